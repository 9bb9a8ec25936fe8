//! Hands the linker script to whichever program links this crate, with no cargo configuration.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=link");
    if env::var("TARGET").is_ok_and(|target| target == "thumbv6m-none-eabi") {
        // The linker reads a "library" that is no archive as a script.
        let package = env::var("CARGO_MANIFEST_DIR").expect("cargo sets it");
        println!("cargo::rustc-link-search=native={package}/link");
        println!("cargo::rustc-link-lib=static:-bundle,+verbatim=freestd-pico.ld");
    }
}
