//! Hands the linker the board's script.

fn main() {
    freestd_build::link("aarch64-unknown-none", "link/freestd-aarch64.ld");
}
