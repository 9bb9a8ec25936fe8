//! The `freecc` program.
#![forbid(unsafe_code)]

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use freecc::{Command, Error};

fn run(command: &Command) -> Result<(), Error> {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let result = command.run(&mut stdout);
    result.and(stdout.flush().map_err(|error| Error::Other(format!("standard output: {error}"))))
}

/// On a desktop, untouched stack costs nothing, so nesting is limited only by its stated depth.
#[cfg(any(unix, windows))]
fn run_on_large_stack(mut command: Command) -> Result<(), Error> {
    const STACK_BYTES: usize = 128 << 20;
    command.front.stack_bytes = STACK_BYTES / 4 * 3;
    command.front.now = std::time::SystemTime::now();
    let compiler = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&command));
    let compiler =
        compiler.map_err(|error| Error::Other(format!("cannot start a thread: {error}")))?;
    compiler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn main() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.into_string());
    let arguments = arguments
        .collect::<Result<Vec<_>, _>>()
        .map_err(|argument| Error::Other(format!("{argument:?} is not UTF-8")));
    let command = arguments.and_then(Command::parse);
    #[cfg(any(unix, windows))]
    let result = command.and_then(run_on_large_stack);
    #[cfg(not(any(unix, windows)))]
    let result = command.and_then(|command| run(&command));
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
