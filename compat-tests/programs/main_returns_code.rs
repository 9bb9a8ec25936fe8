use std::process::ExitCode;

fn main() -> ExitCode {
    println!("{:?} {}", ExitCode::FAILURE, ExitCode::default() == ExitCode::SUCCESS);
    eprintln!("to stderr");
    ExitCode::from(7)
}
