//! Ordinary Rust over hooks that are written in C: `freestd run examples/c-hooks --board cortex-m3`.

use std::{
    thread,
    time::{Duration, Instant, UNIX_EPOCH},
};

fn main() {
    let start = Instant::now();
    thread::sleep(Duration::from_millis(5));
    println!("slept for {} ms", start.elapsed().as_millis());
    println!("{} s since 1970", UNIX_EPOCH.elapsed().unwrap().as_secs());
    if std::rand::secure_bytes(&mut [0; 16]).is_err() {
        eprintln!("no entropy, so no keys");
    }
}
