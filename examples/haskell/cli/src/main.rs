//! The `freehs` command.

#![forbid(unsafe_code)]

use clap::Parser;
use freehs_compiler::{Files, on_large_stack};
use std::{error::Error, path::PathBuf, process::ExitCode};

/// Compiles and runs Haskell programs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Check a module, and those that it imports, without running it
    Check { file: PathBuf },
}

fn main() -> ExitCode {
    execute(Command::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode, Box<dyn Error>> {
    match command {
        Command::Check { file } => on_large_stack(|| freehs_compiler::check(&file, &mut Files))?,
    }
    Ok(ExitCode::SUCCESS)
}
