//! Hands the linker the board's script.

fn main() {
    freestd_build::link("thumbv7m-none-eabi", "link/freestd-cortex-m3.ld");
}
