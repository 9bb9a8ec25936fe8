//! Arguments, errors and logging.

use std::{io, num::ParseIntError, path::PathBuf};

use anyhow::{Context, ensure};
use clap::{Command, arg, value_parser};

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("cannot read {path}")]
    Read { path: PathBuf, source: io::Error },
    #[error("the speed is no number")]
    Speed(#[from] ParseIntError),
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        println!("{:<5} {} {}", record.level(), record.target(), record.args());
    }

    fn flush(&self) {}
}

fn speed(text: &str) -> anyhow::Result<u8> {
    let speed = text.parse().map_err(Fault::from).with_context(|| format!("in {text:?}"))?;
    ensure!(speed < 100);
    Ok(speed)
}

fn main() -> anyhow::Result<()> {
    log::set_boxed_logger(Box::new(Logger))?;
    log::set_max_level(log::LevelFilter::Info);

    let command = Command::new("pump").version("1.0").about("Runs a pump").args([
        arg!(-s --speed <PERCENT> "How fast"),
        arg!(-v --verbose ... "Say more"),
        arg!(<LOG> "Where to write").value_parser(value_parser!(PathBuf)),
    ]);
    for wrong in ["--help", "--sped=3", "--version"] {
        println!("{}", command.clone().try_get_matches_from(["pump", wrong]).unwrap_err());
    }
    let options = command.get_matches_from(["pump", "-vv", "--speed=40", "logs/today.csv"]);
    let path = options.get_one::<PathBuf>("LOG").context("no log")?.clone();
    log::info!("{:?} {}", path.extension(), options.get_count("verbose"));
    log::debug!("filtered out");

    for text in [options.get_one::<String>("speed").context("no speed")?, "fast", "250"] {
        match speed(text) {
            Ok(speed) => log::info!(target: "motor", "{speed}%"),
            Err(error) => log::warn!("{error:#} {:?}", error.downcast_ref::<Fault>()),
        }
    }
    Err(Fault::Read { path, source: io::ErrorKind::NotFound.into() }).context("starting")
}
