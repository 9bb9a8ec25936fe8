//! One program that times every case, and reports a line for each: its name, the ticks of the machine's
//! counter, the number of calls, and a digest of the results, which every library must share.
#![no_main]
#![cfg_attr(feature = "kit", no_std)]

extern crate alloc;

#[macro_use]
mod library;
mod cases;
mod machine;
mod meter;

#[unsafe(no_mangle)]
extern "C" fn wide() {
    library::start();
    cases::all(&mut meter::Meter::new());
    // The host takes a report that lacks this last, empty line as a failure.
    machine::report(b'\n');
}
