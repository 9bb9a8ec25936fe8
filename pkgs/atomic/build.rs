//! Says which widths the hardware itself has, and names the target for `require_lock_free!`.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!(r#"cargo::rustc-check-cfg=cfg(lock_free, values("8", "16", "32", "64", "ptr"))"#);

    let var = |name| env::var(name).unwrap_or_default();
    println!("cargo::rustc-env=FREESTD_TARGET={}", var("TARGET"));

    // The sysroot claims every width, so there `target_has_atomic` says nothing about the chip.
    let native = match env::var_os("CARGO_CFG_FREESTD_SYSROOT") {
        Some(_) => var("CARGO_CFG_FREESTD_NATIVE_ATOMIC"),
        None => var("CARGO_CFG_TARGET_HAS_ATOMIC"),
    };
    for width in native.split(',').filter(|width| ["8", "16", "32", "64"].contains(width)) {
        println!(r#"cargo::rustc-cfg=lock_free="{width}""#);
        if width == var("CARGO_CFG_TARGET_POINTER_WIDTH") {
            println!(r#"cargo::rustc-cfg=lock_free="ptr""#);
        }
    }
}
