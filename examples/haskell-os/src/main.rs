//! Boots the operating system in `os/` on the machine in `machine/`.

mod packing;

use std::process::ExitCode;

use freehs_runtime::{Image, link};

/// Only its length and its imports reach the kernel.
const IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Main.hsi"));
const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/Main.packed"));

fn main() -> ExitCode {
    let (_, functions) = link!(IMAGE, haskell_os_machine::IMPORTS);
    let bytes = packing::unpack(PACKED, IMAGE.len());
    let Ok(image) = Image::new(&bytes) else { panic!("the kernel is damaged") };
    haskell_os_machine::boot(image, functions)
}
