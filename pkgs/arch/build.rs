//! Tells the crate its architecture, and offers the linker script that a board's own script includes.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=link");
    let Some(arch) = freestd_build::describe_cpu() else { return };
    let read = |name| fs::read_to_string(format!("link/{name}.ld")).expect("the script exists");
    let out_dir = env::var("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out_dir).join("freestd-arch.ld"), read(arch) + &read("sections"))
        .expect("OUT_DIR is writable");
    println!("cargo::rustc-link-search=native={out_dir}");
}
