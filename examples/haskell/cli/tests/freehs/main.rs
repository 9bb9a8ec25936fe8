//! Tests of the `freehs` command. `scripts/haskell-oracle` records what GHC does with the same files.

mod command;
mod diagnostics;
mod fuzz;
mod limits;
mod machine;
mod programs;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

fn is_full() -> bool {
    env::var_os("FREESTD_TEST_FULL").is_some()
}

/// The programs in a folder of tests. A capitalised name is a module that one of them imports.
fn programs(folder: &str) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let mut paths: Vec<_> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.ends_with(".hs") && name.starts_with(char::is_lowercase)
    });
    paths.sort();
    paths
}

fn recorded(program: &Path, extension: &str) -> String {
    let path = program.with_extension(extension);
    fs::read_to_string(&path)
        .unwrap_or_else(|_| panic!("run scripts/haskell-oracle {}", program.display()))
}

/// `freehs VERB FILE`, in the file's own folder. One that hangs ends with status 124.
fn freehs(verb: &str, file: &Path) -> Command {
    let mut command = Command::new("timeout");
    command.args(["120", env!("CARGO_BIN_EXE_freehs")]);
    command.current_dir(file.parent().unwrap()).arg(verb).arg(file.file_name().unwrap());
    command
}

/// `freehs VERB` on the first of these files.
fn freehs_on(verb: &str, files: &[(&str, &str)]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    freehs(verb, &folder.path().join(files[0].0)).output().unwrap()
}

/// What `freehs check` says of a program that it must reject.
fn rejection(files: &[(&str, &str)]) -> String {
    let output = freehs_on("check", files);
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}
