//! Runs each executable on its standard input: Thumb code natively, and bytecode on the machine.

use bcrun::{Host, Limits, Process, native};
use freecc_back::executable::{HEADER_SIZE, Loader};
use freecc_ir::Target;
use std::io::{self, Read};

fn main() {
    let mut start = [0; HEADER_SIZE];
    while io::stdin().read_exact(&mut start).is_ok() {
        let (executable, mut host) = (start.chain(io::stdin()), Host::standard());
        let limits = Limits { stack: 24 << 10, memory: 160 << 10 };
        let status = if Loader::new(&start[..]).unwrap().header.target == Target::Thumb {
            // SAFETY: the tests send programs with no undefined behaviour and little recursion.
            unsafe { native::run(executable, &["program"], limits, &mut host) }.unwrap()
        } else {
            Process::load(executable, &["program"], limits).unwrap().finish(&mut host).unwrap()
        };
        assert_eq!(status, 0);
    }
}
