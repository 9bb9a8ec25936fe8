//! Compiles the operating system, and packs it.

#[path = "src/packing.rs"]
mod packing;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    freehs_compiler::embed("os/Main.hs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo runs this"));
    let image = fs::read(folder.join("Main.hsi"))?;
    let packed = packing::pack(&image);
    assert!(packing::unpack(&packed, image.len()) == image, "packing has lost something");
    fs::write(folder.join("Main.packed"), packed)
}
