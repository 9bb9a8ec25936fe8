//! Compiles the Haskell programs.

include!("src/tour_programs.rs");

macro_rules! embed {
    ($($name:literal)*) => {
        $(freehs_compiler::embed(concat!("../cli/tests/programs/", $name, ".hs"));)*
    };
}

fn main() {
    freehs_compiler::embed("haskell/Smallest.hs");
    freehs_compiler::embed("haskell/Memory.hs");
    tour_programs!(embed);
}
