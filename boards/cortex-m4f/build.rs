//! Hands the linker the board's script.

fn main() {
    freestd_build::link("thumbv7em-none-eabihf", "link/freestd-cortex-m4f.ld");
}
