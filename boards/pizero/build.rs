//! Hands the linker the board's script.

fn main() {
    freestd_build::link("armv6-none-eabihf", "link/freestd-pizero.ld");
}
