//! Hands the linker the board's script.

fn main() {
    freestd_build::link(
        "thumbv6m-none-eabi",
        "../../../boards/cortex-m3/link/freestd-cortex-m3.ld",
    );
}
