//! What the boot ROM does with a UF2 file (RP2040 datasheet, 2.8.4.2).

use crate::{ERASED, Error, FLASH_BASE, FLASH_SIZE};

const BLOCK: usize = 512;
const HEADER: usize = 32;
const PAGE: usize = 256;
const MAGIC: [u32; 3] = [0x0a32_4655, 0x9e5d_5157, 0x0ab1_6f30];
const HAS_FAMILY: u32 = 0x2000;
const FAMILY: u32 = 0xe48b_ff56;

/// The contents of flash after `uf2` has been dropped on an erased Pico.
pub fn flash_image(uf2: &[u8]) -> Result<Vec<u8>, Error> {
    let (blocks, rest) = uf2.as_chunks::<BLOCK>();
    if !rest.is_empty() {
        return Err(Error::BadUf2(blocks.len()));
    }
    let mut flash = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        let word = |at: usize| u32::from_le_bytes(block.as_chunks().0[at]);
        let offset = word(3).wrapping_sub(FLASH_BASE) as usize;
        let valid = [word(0), word(1), word(BLOCK / 4 - 1)] == MAGIC
            && [word(2), word(7)] == [HAS_FAMILY, FAMILY]
            && [4, 5, 6].map(|at| word(at) as usize) == [PAGE, index, blocks.len()]
            && offset.is_multiple_of(PAGE)
            && offset < FLASH_SIZE;
        if !valid {
            return Err(Error::BadUf2(index));
        }
        flash.resize(flash.len().max(offset + PAGE), ERASED);
        flash[offset..][..PAGE].copy_from_slice(&block[HEADER..][..PAGE]);
    }
    Ok(flash)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_to_a_block_is_refused_or_harmless() {
        let header = [MAGIC[0], MAGIC[1], HAS_FAMILY, FLASH_BASE, 256, 0, 1, FAMILY];
        let words = header.into_iter().chain([0x0707_0707; 119]).chain([MAGIC[2]]);
        let good: Vec<u8> = words.flat_map(u32::to_le_bytes).collect();
        assert_eq!(flash_image(&good).unwrap(), [7; PAGE]);

        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            assert!(flash_image(&good[..rng.usize(1..BLOCK)]).is_err());
            let (mut damaged, at) = (good.clone(), rng.usize(..HEADER));
            damaged[at] ^= rng.u8(1..);
            if let Ok(flash) = flash_image(&damaged) {
                assert!((13..15).contains(&at), "only the page's address may vary");
                assert!(flash.len() <= FLASH_SIZE && flash.ends_with(&[7; PAGE]));
            }
        }
    }
}
