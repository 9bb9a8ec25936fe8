//! Puts the C library's headers into the compiler.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// The files of one of the C library's folders, in order.
fn files(folder: &str) -> std::io::Result<Vec<PathBuf>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../libc").join(folder);
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    let mut folders = vec![folder];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() { folders.push(path) } else { files.push(path) }
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut table = String::from("[");
    for path in [files("freestanding")?, files("include")?].concat() {
        let path = path.to_string_lossy().replace('\\', "/");
        let name = path.rsplit("/libc/").next().unwrap_or_default();
        table += &format!("({name:?}, include_bytes!({path:?})),");
    }
    Ok(fs::write(out.join("headers.rs"), table + "]")?)
}
