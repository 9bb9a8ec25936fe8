//! Links the C library that a feature names, with the C half of the layer.

use std::{env, path::Path};

use freestd_build::c::{Compiler, Library};

fn main() -> std::io::Result<()> {
    for input in ["c", "include", "link"] {
        println!("cargo::rerun-if-changed={input}");
    }
    let var = |name| env::var(name).unwrap_or_default();
    let target = var("TARGET");
    if var("CARGO_CFG_TARGET_OS") != "none" {
        return Ok(());
    }
    freestd_build::link(&target, "link/freestd-libc.ld");
    let Some(library) = Library::of_features() else { return Ok(()) };
    let compiler = Compiler::new(&target, library, Path::new(&var("CARGO_MANIFEST_DIR")))?;
    compiler.build_library(Path::new(&var("OUT_DIR")))?;
    println!("cargo::rustc-link-search=native={}", var("OUT_DIR"));
    for name in ["freestd_c", "freestd_m", "freestd_gcc"] {
        println!("cargo::rustc-link-lib=static:-bundle={name}");
    }
    Ok(())
}
