//! The register in which a card describes itself (5.3).

use crate::{DiskError, Result};

pub(crate) struct Csd(pub(crate) [u8; 16]);

impl Csd {
    /// The field whose highest and lowest bits are these, and which spans four bytes at most.
    fn field<const HIGH: usize, const LOW: usize>(&self) -> u32 {
        let bytes = &self.0[15 - HIGH / 8..=15 - LOW / 8];
        let bits = bytes.iter().fold(0, |bits, &byte| bits << 8 | u32::from(byte));
        bits >> (LOW % 8) & ((2 << (HIGH - LOW)) - 1)
    }

    pub(crate) fn sectors(&self) -> Result<u32> {
        match (self.field::<127, 126>(), self.field::<83, 80>()) {
            (0, block_bits @ 9..=11) => {
                let multiplier_bits = self.field::<49, 47>() + 2;
                Ok((self.field::<73, 62>() + 1) << (multiplier_bits + block_bits - 9))
            }
            (1, _) => Ok((self.field::<69, 48>() << 10).saturating_add(1024)),
            _ => Err(DiskError::Unsupported),
        }
    }

    /// For good or for now.
    pub(crate) fn is_write_protected(&self) -> bool {
        self.field::<13, 12>() != 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_register_gives_the_specifications_size_or_is_refused() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..100_000 {
            let bits = rng.u128(..) | if rng.bool() { 0x3f_ffff << 48 } else { 0 };
            let field = |low: u32, width: u32| (bits >> low) as u64 % (1 << width);
            let bytes = match (field(126, 2), field(80, 4)) {
                (0, block @ 9..=11) => {
                    Some((field(62, 12) + 1) * (4 << field(47, 3)) * (1 << block))
                }
                (1, _) => Some((field(48, 22) + 1) * 512 * 1024),
                _ => None,
            };
            let sectors = bytes.map(|bytes| u32::try_from(bytes / 512).unwrap_or(u32::MAX));
            assert_eq!(Csd(bits.to_be_bytes()).sectors().ok(), sectors);
        }
    }
}
