//! The `freehs` command.

#![forbid(unsafe_code)]

use clap::Parser;
use freehs_compiler::{Files, on_large_stack};
use freehs_runtime::{Image, Limits, Machine, imports};
use std::{error::Error, path::PathBuf, process::ExitCode};

/// Compiles and runs Haskell programs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Check a module, and those that it imports, without running it
    Check { file: PathBuf },
    /// Compile a program and run it
    Run { file: PathBuf },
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
        Command::Run { file } => {
            let bytes = on_large_stack(|| freehs_compiler::compile(&file, &mut Files))?;
            let image = Image::new(&bytes)?;
            let functions = image.link(imports::STANDARD)?;
            let status = Machine::new(image, &functions, Limits::default()).run();
            return Ok(ExitCode::from(status as u8));
        }
    }
    Ok(ExitCode::SUCCESS)
}
