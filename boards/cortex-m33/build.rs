//! Hands the linker the board's script.

fn main() {
    freestd_build::link("thumbv8m.main-none-eabihf", "link/freestd-cortex-m33.ld");
}
