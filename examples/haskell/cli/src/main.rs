//! The `freehs` command.

#![forbid(unsafe_code)]

use clap::Parser;
use freehs_compiler::{Files, on_large_stack};
use freehs_runtime::{
    Image, Limits, Machine,
    imports::{Arguments, STANDARD},
};
use std::{
    error::Error,
    fmt::Display,
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

const IMAGE_EXTENSION: &str = "hsi";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Compiles and runs Haskell programs.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Compile a program and run it, or run an image that `build` made
    Run {
        /// The most heap that the program may take
        #[arg(long, value_name = "MIB", value_parser = clap::value_parser!(u16).range(1..=1024))]
        heap: Option<u16>,
        /// The .hs or .hsi file, and then the program's own arguments
        #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"])]
        program: Vec<String>,
    },
    /// Check a module, and those that it imports, without running it
    Check { file: PathBuf },
    /// Compile a program to an image, which runs on every board
    Build {
        file: PathBuf,
        /// Where to write the image [default: FILE with the extension .hsi]
        #[arg(short, long)]
        out: Option<PathBuf>,
    },
}

fn main() -> ExitCode {
    execute(Command::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn execute(command: Command) -> Result<ExitCode> {
    match command {
        Command::Run { heap, program } => return run(program, heap),
        Command::Check { file } => on_large_stack(|| freehs_compiler::check(&file, &mut Files))?,
        Command::Build { file, out } => {
            build(&file, &out.unwrap_or_else(|| file.with_extension(IMAGE_EXTENSION)))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn about(file: &Path, error: impl Display) -> String {
    format!("{}: error: {error}", file.display())
}

fn has_extension(file: &Path, wanted: &str) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

fn compile(file: &Path) -> Result<Vec<u8>> {
    Ok(on_large_stack(|| freehs_compiler::compile(file, &mut Files))?)
}

fn build(file: &Path, out: &Path) -> Result<()> {
    let is_input =
        fs::canonicalize(out).is_ok_and(|out| fs::canonicalize(file).is_ok_and(|file| file == out));
    if is_input || has_extension(out, "hs") {
        return Err(about(out, "an image may not replace a source file").into());
    }
    Ok(fs::write(out, compile(file)?).map_err(|error| about(out, error))?)
}

fn run(mut arguments: Vec<String>, heap: Option<u16>) -> Result<ExitCode> {
    let file = PathBuf::from(&arguments[0]);
    let bytes = match has_extension(&file, IMAGE_EXTENSION) {
        true => fs::read(&file).map_err(|error| about(&file, error))?,
        false => compile(&file)?,
    };
    let image = Image::new(&bytes).map_err(|error| about(&file, error))?;
    let functions = image.link(STANDARD).map_err(|error| about(&file, error))?;
    let mut limits = Limits::default();
    limits.heap = heap.map_or(limits.heap, |mebibytes| usize::from(mebibytes) << 20);
    let mut machine = Machine::new(image, &functions, limits);
    arguments[0] = file.file_name().unwrap_or_default().display().to_string();
    *machine.state() = Arguments(arguments);
    Ok(ExitCode::from(machine.run() as u8))
}
