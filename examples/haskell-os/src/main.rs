//! Boots the operating system in `os/` on the machine in `machine/`.

use std::process::ExitCode;

fn main() -> ExitCode {
    let (image, functions) = freehs_runtime::link!(
        include_bytes!(concat!(env!("OUT_DIR"), "/Main.hsi")),
        haskell_os_machine::IMPORTS
    );
    haskell_os_machine::boot(image, functions)
}
