//! Hands the linker the board's script, so that a program needs no cargo configuration.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=link/freestd-pizero.ld");
    println!("cargo::rustc-check-cfg=cfg(bcm2835)");
    let var = |name| env::var(name).unwrap_or_else(|_| panic!("cargo sets {name}"));
    if var("TARGET") == "armv6-none-eabihf" {
        println!("cargo::rustc-cfg=bcm2835");
        // A linker reads a "library" that is text as a script.
        println!("cargo::rustc-link-search=native={}/link", var("CARGO_MANIFEST_DIR"));
        println!("cargo::rustc-link-lib=static:-bundle,+verbatim=freestd-pizero.ld");
    }
}
