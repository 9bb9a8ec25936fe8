//! Runs ten of freehs's test programs, and then one that fills the board's memory.

use freehs_runtime::{Limits, Machine, imports, link};

include!("../tour_programs.rs");

macro_rules! run {
    ($($name:literal)*) => {$(
        let (image, functions) =
            link!(include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".hsi")), imports::STANDARD);
        println!("== {}", $name);
        let limits = Limits { heap: 256 << 10, stack: 32 << 10 };
        assert_eq!(Machine::new(image, functions, limits).run(), 0);
    )*};
}

fn main() {
    tour_programs!(run);
    run!("Memory");
}
