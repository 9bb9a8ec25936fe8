//! The command as cargo's `runner`: it runs a linked program, or each test in one.

use std::{env, ffi::OsString, path::Path, process::Command, time::Duration};

use anyhow::Result;

use crate::{
    args::Runner,
    board::Board,
    emulator::{self, Session},
    image::Image,
    libtest,
    runtime::{Runtime, Source},
    toolchain::Toolchain,
};

/// The argument that makes this command cargo's runner for `board`.
pub(crate) fn cargo_config(board: &Board, timeout: Option<Duration>) -> Result<String> {
    let target = board.target.clone().map_or_else(|| Toolchain::detect().map(|it| it.host), Ok)?;
    let mut runner = vec![env::current_exe()?.display().to_string()];
    runner.extend(arguments(board, timeout));
    // A table would be merged with a package's own runner, but this one replaces it.
    Ok(format!("--config=target.{target:?}.runner={}", toml::Value::from(runner)))
}

pub(crate) fn arguments(board: &Board, timeout: Option<Duration>) -> Vec<String> {
    let mut args = vec!["runner".into(), format!("--board={}", board.package.1.display())];
    args.extend(timeout.map(|timeout| format!("--timeout={}", timeout.as_secs_f64())));
    args
}

pub(crate) fn run(Runner { board, timeout, once, command }: Runner) -> Result<i32> {
    let board = match Board::load(board.as_ref()) {
        Ok(Some(board)) => board,
        _ => Board::select(&board, &Runtime::locate(&Source::own())?.boards()?)?,
    };
    let (path, args) = command.split_first().expect("clap requires one");
    let dir = tempfile::tempdir()?;
    let image = Image::open(board, Path::new(path), dir.path())?;
    if once || !libtest::is_harness(&image) {
        return Ok(emulator::run(&Session::new(&image, args.into(), timeout))?.status());
    }

    // A process for each test keeps their output apart, and ends whatever a hung one holds.
    let (this, timeout) = (env::current_exe()?, timeout.unwrap_or(libtest::DEFAULT_TIMEOUT));
    let launch = |args: &[OsString]| {
        let mut child = Command::new(&this);
        child.args(arguments(&image.board, Some(timeout))).arg("--once").arg(path).args(args);
        child
    };
    libtest::run(
        &libtest::Binary { image: &image, path: path.as_ref(), timeout, launch: &launch },
        args,
    )
}
