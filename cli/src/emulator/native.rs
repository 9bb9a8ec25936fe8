//! The host board: the program is a process.

use std::process::Command;

use anyhow::{Context, Result};

use super::{Outcome, Session};

pub(super) fn run(session: &Session) -> Result<Outcome> {
    let child = Command::new(&session.image.path).args(&session.args).spawn();
    session.wait(&mut child.context("cannot start the program")?)
}
