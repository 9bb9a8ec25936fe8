//! The `freestd` command.

mod args;
mod board;
mod cache;
mod commands;
mod compile;
mod emulator;
mod image;
mod project;
mod runtime;
mod size;
mod sysroot;
mod toolchain;
mod tools;
mod wrapper;

use std::process;

use clap::Parser;

fn main() {
    let result = match wrapper::Invocation::from_env() {
        Some(rustc) => rustc.run(),
        None => commands::run(args::Cli::parse().command),
    };
    process::exit(result.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        1
    }));
}
