//! Hands the linker the board's script.

fn main() {
    freestd_build::link("riscv32imac-unknown-none-elf", "link/freestd-rv32imac.ld");
}
