//! The whole reducer with next to no program, which shows what the reducer costs.

use freehs_runtime::{Import, Limits, Machine, link};
use std::io::{self, Write};

/// With no buffer and no files, the console needs only these.
const CONSOLE: &[Import] = &[
    ("io.write", |call| Ok(io::stdout().write_all(call.string(1).as_bytes())?.into())),
    ("io.flush", |_| Ok(().into())),
];

fn main() {
    let (image, functions) =
        link!(include_bytes!(concat!(env!("OUT_DIR"), "/Smallest.hsi")), &[CONSOLE]);
    std::process::exit(Machine::new(image, functions, Limits::default()).run());
}
