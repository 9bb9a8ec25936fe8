//! Hands the linker the board's script.

fn main() {
    freestd_build::link("riscv32imc-unknown-none-elf", "link/freestd-rv32imc.ld");
}
