//! A hook sees a panic, and can pass it on to the default hook.

use std::{panic, thread};

fn main() {
    panic::set_hook(Box::new(|_| println!("replaced before any panic")));
    drop(panic::take_hook());
    let default = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        println!("{info}\n{:?} {}", info.payload().downcast_ref::<String>(), thread::panicking());
        default(info);
    }));
    panic!("valve {} is stuck", std::hint::black_box(7));
}
