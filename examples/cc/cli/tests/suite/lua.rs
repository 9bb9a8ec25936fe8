//! Lua, from the `lua-src` crate: real code that was not written for freecc.

use std::path::{Path, PathBuf};
use std::process::Command;

use freestd_compat_tests::finish;

use crate::{Folder, fixture};

const MAIN: &str = r#"
#include "lauxlib.h"
#include "lualib.h"
int main(void) {
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    int failed = luaL_dofile(state, "check.lua");
    if (failed) fputs(lua_tostring(state, -1), stderr);
    lua_close(state);
    return failed;
}
"#;

fn sources(version: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    let metadata =
        finish(cargo.args(["metadata", "--format-version=1", "--filter-platform=host-tuple"]), &[])
            .expect_status(0);
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let package = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .find(|package| package["name"] == "lua-src")
        .unwrap();
    let entries =
        Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap().read_dir().unwrap();
    entries
        .map(|entry| entry.unwrap())
        .find(|entry| entry.file_name().to_string_lossy().starts_with(version))
        .unwrap()
        .path()
}

#[test]
fn lua_runs_scripts_as_gccs_build_does() {
    let versions =
        if freestd_compat_tests::full() { &["lua-5.4", "lua-5.5"][..] } else { &["lua-5.4"] };
    for version in versions {
        let folder = Folder::with(&[
            ("main.c", MAIN),
            ("check.lua", &std::fs::read_to_string(fixture("check.lua")).unwrap()),
        ]);
        std::os::unix::fs::symlink(sources(version), folder.path("lua")).unwrap();
        let names = folder
            .path("lua")
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let files: String =
            names.filter(|name| name.ends_with(".c")).map(|name| format!(" lua/{name}")).collect();
        let arguments = format!("-DLUA_USE_LINUX -Ilua main.c{files} -lm -ldl");
        folder.run("gcc", &format!("{arguments} -pipe -o oracle")).expect_status(0);
        folder.freecc(&arguments).expect_status(0);
        let expected = folder.execute("oracle").expect_status(0).text();
        assert!(expected.ends_with("1971-01-01 00:00:00\n"), "{expected}");
        folder.execute("main").expect_status(0).expect_stdout(&expected);
    }
}
