//! `bcrun PROGRAM [ARGS]`.

use bcrun::{Error, Host};
use std::{env, fs::File, io, process::ExitCode};

fn main() -> ExitCode {
    let args = Vec::from_iter(env::args_os().skip(1));
    let Some(path) = args.first().filter(|&first| first != "--help" && first != "-h") else {
        eprintln!("usage: bcrun PROGRAM [ARGS]\nRuns a bytecode or Thumb executable from freecc.");
        return ExitCode::from(if args.is_empty() { 2 } else { 0 });
    };
    let text = Vec::from_iter(args.iter().map(|arg| arg.to_string_lossy()));
    let text = Vec::from_iter(text.iter().map(AsRef::as_ref));
    let executable = File::open(path).map(io::BufReader::new).map_err(Error::Load);
    match executable.and_then(|file| bcrun::run(file, &text, &mut Host::standard())) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            eprintln!("bcrun: {}: {error}", text[0]);
            ExitCode::from(if let Error::Fault(fault) = error {
                128 + fault.signal() as u8
            } else {
                126
            })
        }
    }
}
