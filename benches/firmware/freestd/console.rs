extern crate alloc;

#[path = "../work/commands.rs"]
mod commands;

use std::{board::embedded_hal::digital::OutputPin, io};

fn main() {
    let mut led = std::board::take().unwrap().pins.gpio25.into_push_pull_output();
    let (mut commands, mut line) = (commands::Commands::default(), String::new());
    loop {
        print!("> ");
        line.clear();
        let Ok(1..) = io::stdin().read_line(&mut line) else { break };
        if !commands.run(&line, |on| _ = led.set_state(on.into())) {
            break;
        }
    }
}
