//! Compiles the operating system.

fn main() {
    freehs_compiler::embed("os/Main.hs");
}
