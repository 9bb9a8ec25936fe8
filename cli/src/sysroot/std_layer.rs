//! The sysroot's upper layer: `freestd-base` and its dependencies, behind the `std` and `test` shims.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use toml::toml;
use walkdir::WalkDir;

use super::Sysroot;
use crate::{
    cache,
    runtime::Runtime,
    toolchain::{self, Toolchain},
    tools,
};

pub(super) fn build(toolchain: &Toolchain, runtime: &Runtime, core: &Sysroot) -> Result<Sysroot> {
    let target = &core.target;
    let versions = fs::read(&runtime.lock_file)?;
    let contents = sources(runtime)?.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let key = cache::key((&core.core_key, contents, &versions));
    let dir = cache::entry(&format!("std/{target}/{key}"), |dir| {
        eprintln!("    Building freestd for {target}");
        // One workspace serves every target, so that the macros are compiled once.
        let work = cache::path("std/work").join(cache::key(&runtime.base));
        let _lock = cache::lock(&work)?;
        let base = runtime.base.display().to_string();
        let shim = |name| runtime.base.join("sysroot").join(name).display().to_string();
        let (std_shim, test_shim) = (shim("std.rs"), shim("test.rs"));
        let test = toml! {
            package = { name = "test", edition = "2024" }
            lib = { path = test_shim }
            workspace = {}
            dependencies = { std = { path = "std" } }
        };
        let std = toml! {
            package = { name = "std", edition = "2024" }
            lib = { path = std_shim }
            dependencies = { freestd-base = { path = base } }
        };
        cache::write(&work.join("Cargo.toml"), test.to_string())?;
        cache::write(&work.join("std/Cargo.toml"), std.to_string())?;
        cache::write(&work.join("Cargo.lock"), versions)?;

        let mut flags = core.flags.clone();
        flags.push(format!("--sysroot={}", core.dir.display()));
        flags.push("--cfg=freestd_in_sysroot".into());
        // A program may depend on the same version of a crate as base does.
        flags.push("-Cmetadata=freestd-sysroot".into());
        // Panic locations are stored in flash, so they should be short and the same everywhere.
        for folder in &runtime.sysroot_crates {
            let name = folder.file_name().unwrap_or_default().display();
            flags.push(format!("--remap-path-prefix={}=freestd/{name}", folder.display()));
        }
        super::install(super::cargo_build(&work, target, &flags), toolchain, target, dir)?;
        for file in fs::read_dir(core.lib_dir())? {
            let file = file?;
            fs::hard_link(file.path(), super::lib_dir(dir, target).join(file.file_name()))?;
        }
        add_published_view(runtime, core, dir)?;
        core.save(dir)
    })?;
    Sysroot::open(dir)
}

/// Adds a second sysroot, whose `std` re-exports the first one's but for some macros.
fn add_published_view(runtime: &Runtime, core: &Sysroot, dir: &Path) -> Result<()> {
    let view = super::lib_dir(&dir.join(super::PUBLISHED_VIEW), &core.target);
    fs::create_dir_all(&view)?;
    for file in fs::read_dir(core.lib_dir())? {
        let file = file?;
        fs::hard_link(file.path(), view.join(file.file_name()))?;
    }
    let mut rustc = toolchain::rustc();
    rustc.args(["--crate-name=std", "--crate-type=rlib", "--edition=2024", "-Cmetadata=published"]);
    rustc.args(["--target", &core.target]).args(&core.flags).arg("--sysroot").arg(dir);
    rustc.arg("--out-dir").arg(view).arg(runtime.base.join("sysroot/published.rs"));
    tools::output(&mut rustc).map(drop)
}

/// Every file that goes into the layer.
pub(super) fn sources(runtime: &Runtime) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for folder in &runtime.sysroot_crates {
        let compiled = |name: &str| !["target", "tests", "benches", "examples"].contains(&name);
        let walk = WalkDir::new(folder).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|it| it.depth() != 1 || it.file_name().to_str().is_some_and(compiled))
        {
            let entry = entry?;
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            }
        }
    }
    Ok(files)
}
