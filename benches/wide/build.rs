use std::env::var;

fn main() {
    println!("cargo::rerun-if-changed=link.x");
    println!("cargo::rustc-check-cfg=cfg(cortex_m)");
    let origin: u32 = match &var("TARGET").expect("cargo sets TARGET")[..4] {
        "thum" => {
            println!("cargo::rustc-cfg=cortex_m");
            0
        }
        "armv" => 0x8000,
        "risc" => 0x8000_0000,
        _ => return,
    };
    println!("cargo::rustc-link-arg-bins=--defsym=ORIGIN_OF_RAM={origin}");
    println!("cargo::rustc-link-arg-bins=-T{}/link.x", env!("CARGO_MANIFEST_DIR"));
}
