//! Puts standard input on the card and compiles it there. The executable goes to standard output,
//! and the heap's peak, the time and any error to standard error.

use std::fs::File;
use std::time::Instant;
use std::{alloc::System, arena::Tracker, io};

#[global_allocator]
static HEAP: Tracker<System> = Tracker::new(System);

fn main() -> io::Result<()> {
    io::copy(&mut io::stdin(), &mut File::create("program.c")?)?;
    let start = Instant::now();
    let result = freecc::Command::parse(["--target", "thumb", "program.c"])
        .and_then(|command| command.run(&mut io::sink()));
    eprintln!("{} bytes of heap, {:.2?}", HEAP.stats().peak, start.elapsed());
    match result {
        Ok(()) => _ = io::copy(&mut File::open("program")?, &mut io::stdout())?,
        Err(error) => eprintln!("{error}"),
    }
    Ok(())
}
