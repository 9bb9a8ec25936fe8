use std::{error::Error, num::ParseIntError};

#[derive(Debug)]
struct BadSetting(&'static str, ParseIntError);

impl std::fmt::Display for BadSetting {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}: {}", self.0, self.1)
    }
}

impl Error for BadSetting {}

fn main() -> Result<(), Box<dyn Error>> {
    for (name, text) in [("baud", "115200"), ("bits", "eight")] {
        let value: u32 = text.parse().map_err(|error| BadSetting(name, error))?;
        print!("{name} = {value}; ");
    }
    Ok(())
}
