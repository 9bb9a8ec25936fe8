//! x86-64's last steps, which are the system's assembler and linker.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use crate::error::{Result, about};
use crate::sources::BUFFER_SIZE;

fn succeeded(tool: &str, status: std::io::Result<ExitStatus>) -> Result {
    match status.map_err(about(format_args!("cannot run the {tool}")))? {
        status if status.success() => Ok(()),
        status => bail!("the {tool} failed ({status})"),
    }
}

/// Assembles what `write` writes, while it is being written.
pub(crate) fn assemble(object: &Path, write: impl FnOnce(&mut dyn Write) -> Result) -> Result {
    let mut command = Command::new("as");
    let mut child = command
        .arg("-o")
        .arg(object)
        .stdin(Stdio::piped())
        .spawn()
        .map_err(about("cannot run the assembler, `as`"))?;
    let mut pipe = child.stdin.take().map(|pipe| BufWriter::with_capacity(BUFFER_SIZE, pipe));
    let written = pipe.as_mut().map_or(Ok(()), |pipe| write(pipe));
    if written.is_err() {
        // It would complain of the unfinished text.
        _ = child.kill();
    }
    drop(pipe);
    let status = child.wait();
    written.and_then(|()| succeeded("assembler", status))
}

/// Links through `gcc`, which knows where the C library's start files are.
pub(crate) fn link(arguments: &[String], program: &Path) -> Result {
    let mut command = Command::new("gcc");
    command
        .arg("-fno-use-linker-plugin")
        .arg("-o")
        .arg(program)
        .args(arguments)
        .args(["-Wl,--as-needed", "-lm"]);
    succeeded("linker, `gcc`", command.status())
}
