//! The ring oscillator's random bit (RP2040 datasheet, 2.17.5).

use std::io;

use crate::RandomBit;

pub(crate) struct Rosc {
    source: RandomBit,
    /// The bits still to come, the next one last.
    bits: Vec<bool>,
    pub(crate) failure: Option<io::Error>,
}

impl Rosc {
    pub(crate) fn new(source: RandomBit) -> Self {
        Self { source, bits: Vec::new(), failure: None }
    }

    pub(crate) fn sample(&mut self) -> bool {
        if self.bits.is_empty() {
            match &self.source {
                RandomBit::Repeating(pattern) => self.bits.extend(pattern.iter().rev()),
                RandomBit::Random => match getrandom::u64() {
                    Ok(word) => self.bits.extend((0..u64::BITS).map(|bit| word >> bit & 1 != 0)),
                    Err(error) => self.failure = Some(io::Error::other(error.to_string())),
                },
            }
        }
        self.bits.pop().unwrap_or_default()
    }
}
