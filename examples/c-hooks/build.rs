//! Compiles the hooks, with `arm-none-eabi-gcc`.

fn main() {
    println!("cargo::rerun-if-changed=src/hooks.c");
    if std::env::var("TARGET").is_ok_and(|target| target != "thumbv7m-none-eabi") {
        println!("cargo::error=src/hooks.c drives the board `cortex-m3`: add --board cortex-m3");
        return;
    }
    cc::Build::new().file("src/hooks.c").flag("-ffreestanding").pic(false).compile("hooks");
}
