//! Passes on the target's architecture, which `cfg` can test but not spell.

fn main() {
    let arch = std::env::var("CARGO_CFG_TARGET_ARCH").expect("cargo sets it");
    println!("cargo::rustc-env=FREESTD_TARGET_ARCH={arch}");
    println!("cargo::rerun-if-changed=build.rs");
}
