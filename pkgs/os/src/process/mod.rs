//! Child processes, which a board cannot start.

mod child;
mod command;

pub use child::{Child, ChildStderr, ChildStdin, ChildStdout, ExitStatus, Output, Stdio};
pub use command::{Command, CommandArgs, CommandEnvs};

/// Always 1: the program is the only process.
#[must_use]
pub fn id() -> u32 {
    1
}
