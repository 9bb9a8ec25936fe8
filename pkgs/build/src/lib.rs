//! What the build script of a freestd board does, and of a program with C in it.
#![forbid(unsafe_code)]

pub mod c;
mod cpu;

use std::{env, path::Path};

pub use cpu::describe_cpu;

fn var(name: &str) -> String {
    env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"))
}

/// When the crate is built for `target`, sets `cfg(on_board)` and hands the linker script at
/// `script` to whichever program links the crate, so that the program needs no cargo configuration.
///
/// `script` starts from the crate's folder. The linker finds it by its file name alone, so that
/// should hold the board's name.
///
/// # Panics
///
/// Outside a build script, and if `script` is not a file.
pub fn link(target: &str, script: &str) {
    println!("cargo::rerun-if-changed={script}");
    println!("cargo::rustc-check-cfg=cfg(on_board)");
    if var("TARGET") != target {
        return;
    }
    let path = Path::new(&var("CARGO_MANIFEST_DIR")).join(script);
    let (Some(folder), Some(name), true) = (path.parent(), path.file_name(), path.is_file()) else {
        panic!("the linker script {} is missing", path.display());
    };
    println!("cargo::rustc-cfg=on_board");
    // A linker reads a "library" that is text as a script.
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static:-bundle,+verbatim={}", name.display());
}
