//! Hands the linker the board's script.

fn main() {
    freestd_build::link("thumbv6m-none-eabi", "link/freestd-pico.ld");
}
