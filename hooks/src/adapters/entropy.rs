//! The hook `entropy`.

use rand_core::TryCryptoRng;

use super::slot::Slot;

/// Entropy from a [`rand_core`] generator that is fit for cryptography.
pub struct Entropy<T> {
    slot: Slot<T>,
}

impl<T> Entropy<T> {
    /// An adapter with no generator yet.
    pub const fn new() -> Self {
        Self { slot: Slot::new() }
    }

    device_methods!(slot);
}

impl<T: TryCryptoRng> Entropy<T> {
    /// The hook `entropy`. It has nothing while the generator fails or is in use.
    pub fn fill(&self, buf: &mut [u8]) -> usize {
        match self.with(|generator| generator.try_fill_bytes(buf)) {
            Some(Ok(())) => buf.len(),
            _ => 0,
        }
    }
}

impl<T> Default for Entropy<T> {
    fn default() -> Self {
        Self::new()
    }
}
