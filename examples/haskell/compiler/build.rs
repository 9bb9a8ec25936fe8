//! Lists the Haskell libraries, so that the compiler can embed them.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).expect("cargo sets it"));
    println!("cargo::rerun-if-changed=../lib");
    let mut entries = Vec::new();
    list(&folder("CARGO_MANIFEST_DIR").join("../lib"), "", &mut entries)?;
    entries.sort();
    fs::write(folder("OUT_DIR").join("library.rs"), format!("&[{}]", entries.concat()))
}

fn list(folder: &Path, prefix: &str, entries: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let module = format!("{prefix}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            list(&path, &format!("{module}."), entries)?;
        } else if path.extension().is_some_and(|extension| extension == "hs") {
            entries.push(format!("({module:?}, include_str!({path:?})),\n"));
        }
    }
    Ok(())
}
