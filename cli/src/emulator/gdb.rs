//! QEMU's gdb stub, on loopback only.

use std::{
    fs,
    net::{Ipv4Addr, TcpListener},
    os::fd::AsRawFd,
    process::Command,
};

use anyhow::{Context, Result};
use rustix::io::{FdFlags, fcntl_setfd};

use crate::image::Image;

/// The port that debuggers expect of QEMU.
const USUAL_PORT: u16 = 1234;

/// Makes `qemu` wait for a debugger, and says how to connect one. QEMU inherits the socket, so the
/// port cannot be lost in between; keep it until QEMU has started.
pub(super) fn wait_for_debugger(qemu: &mut Command, image: &Image) -> Result<TcpListener> {
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, USUAL_PORT))
        .or_else(|_| TcpListener::bind((Ipv4Addr::LOCALHOST, 0)))
        .context("cannot listen for a debugger")?;
    fcntl_setfd(&socket, FdFlags::empty())?;
    let device = format!("socket,id=gdb,fd={},server=on,wait=off,nodelay=on", socket.as_raw_fd());
    qemu.args(["-chardev", &device, "-gdb", "chardev:gdb", "-S"]);

    let elf = image.path.with_extension("elf");
    if elf != image.path {
        fs::write(&elf, &image.linked)
            .with_context(|| format!("cannot write {}", elf.display()))?;
    }
    eprintln!(
        "Waiting for a debugger. Connect one with\n  gdb-multiarch '{}' -ex 'target remote {}'",
        elf.display().to_string().replace('\'', r"'\''"),
        socket.local_addr()?,
    );
    Ok(socket)
}
