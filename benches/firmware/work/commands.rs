//! What the command console does with a line. Both builds compile this file.

use alloc::{string::String, vec::Vec};

#[derive(Default)]
pub struct Commands {
    settings: Vec<(String, i32)>,
}

impl Commands {
    /// Returns whether to go on.
    pub fn run(&mut self, line: &str, mut set_led: impl FnMut(bool)) -> bool {
        match line.split_ascii_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["help"] => println!("commands: led on|off, set NAME N, get NAME, list, quit"),
            ["led", state @ ("on" | "off")] => {
                set_led(state == "on");
                println!("the LED is {state}");
            }
            ["set", name, value] => match value.parse() {
                Ok(value) => self.set(name, value),
                Err(_) => println!("error: {value} is not a number"),
            },
            ["get", name] => match self.settings.iter().find(|it| it.0 == name) {
                Some((_, value)) => println!("{name} = {value}"),
                None => println!("error: {name} is not set"),
            },
            ["list"] => {
                for (name, value) in &self.settings {
                    println!("{name:<12}{value:>11}  {value:#010x}");
                }
            }
            ["quit"] => return false,
            [other, ..] => println!("error: cannot do {other}; try help"),
        }
        true
    }

    fn set(&mut self, name: &str, value: i32) {
        match self.settings.iter_mut().find(|it| it.0 == name) {
            Some(setting) => setting.1 = value,
            None => self.settings.push((name.into(), value)),
        }
        println!("{name} = {value}");
    }
}
