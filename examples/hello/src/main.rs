use std::{
    thread,
    time::{Duration, Instant},
};

#[derive(Debug)]
struct Reading {
    sensor: &'static str,
    celsius: f32,
}

fn main() {
    let start = Instant::now();
    println!("Hello from freestd!");

    let readings =
        vec![Reading { sensor: "pump", celsius: 41.5 }, Reading { sensor: "tank", celsius: 18.25 }];
    println!("{readings:?}");
    for Reading { sensor, celsius } in readings {
        println!("{sensor:<6}{celsius:>6.1} °C");
    }

    thread::sleep(Duration::from_millis(10));
    println!("done after {} ms", start.elapsed().as_millis());
}
