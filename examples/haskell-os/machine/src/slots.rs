//! Rust values that Haskell holds by number.

use freehs_runtime::{Error, Outcome};

use crate::failure;

pub(crate) struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Slots<T> {
    /// Keeps a value, and replies with its number.
    pub(crate) fn keep(&mut self, value: T) -> Outcome {
        let index = self.0.iter().position(Option::is_none).unwrap_or(self.0.len());
        match self.0.get_mut(index) {
            Some(slot) => *slot = Some(value),
            None => self.0.push(Some(value)),
        }
        Ok((index as i64).into())
    }

    pub(crate) fn get(&mut self, number: i64) -> Result<&mut T, Error> {
        self.0.get_mut(number as usize).and_then(Option::as_mut).ok_or(failure("already closed"))
    }

    pub(crate) fn release(&mut self, number: i64) -> Outcome {
        self.0.get_mut(number as usize).map(Option::take);
        Ok(().into())
    }
}
