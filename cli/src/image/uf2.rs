//! UF2, the file that an RP2040's boot ROM takes over USB (its datasheet, 2.8.4.2).

use anyhow::{Result, ensure};

use super::elf;

const MAGIC_START: [u32; 2] = [0x0a32_4655, 0x9e5d_5157];
const MAGIC_END: u32 = 0x0ab1_6f30;
const HAS_FAMILY: u32 = 0x2000;
const RP2040_FAMILY: u32 = 0xe48b_ff56;
const BLOCK: usize = 512;
/// The boot ROM takes only whole, aligned pages of flash.
const PAGE: usize = 256;

/// Gaps are written too, as the boot ROM mishandles a sector with missing pages (erratum RP2040-E14).
pub(super) fn from_elf(linked: &[u8]) -> Result<Vec<u8>> {
    let (start, bytes) = elf::flatten(linked)?;
    ensure!(
        start.is_multiple_of(PAGE as u64) && start + bytes.len() as u64 <= 1 << 32,
        "the program loads at {start:#x}, which starts no page of flash; check its linker script"
    );
    let count = bytes.len().div_ceil(PAGE);
    let mut file = Vec::with_capacity(count * BLOCK);
    for (index, page) in bytes.chunks(PAGE).enumerate() {
        let [address, size, number, total] =
            [start as usize + index * PAGE, PAGE, index, count].map(|field| field as u32);
        let fields = [HAS_FAMILY, address, size, number, total, RP2040_FAMILY];
        file.extend(MAGIC_START.into_iter().chain(fields).flat_map(u32::to_le_bytes));
        file.extend(page);
        file.resize((index + 1) * BLOCK - size_of_val(&MAGIC_END), 0);
        file.extend(MAGIC_END.to_le_bytes());
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::from_elf;

    /// An Arm executable whose one segment runs in RAM and is stored at `address`.
    fn executable(os_abi: u8, address: u32, payload: &[u8]) -> Vec<u8> {
        let size = payload.len() as u32;
        let identity = [0x464c_457f, u32::from_le_bytes([1, 1, 1, os_abi]), 0, 0];
        let header = [40 << 16 | 2, 1, address, 52, 0, 0, 32 << 16 | 52, 40 << 16 | 1, 0];
        let segment = [1, 84, 0x2000_0000, address, size, size, 5, 4];
        let words = identity.into_iter().chain(header).chain(segment);
        words.flat_map(u32::to_le_bytes).chain(payload.iter().copied()).collect()
    }

    #[test]
    fn the_boot_rom_gets_the_program_whatever_the_os_abi() {
        for size in [1, 255, 256, 257, 5000_usize] {
            let mut payload: Vec<u8> = (0..size).map(|index| (index % 251) as u8).collect();
            let [system_v, gnu] =
                [0, 3].map(|abi| from_elf(&executable(abi, 0x1000_0000, &payload)).unwrap());
            assert_eq!(system_v, gnu);
            payload.resize(size.next_multiple_of(256), 0);
            assert_eq!(freestd_rp2040::flash_image(&gnu).unwrap(), payload);
        }
    }

    #[test]
    fn a_program_that_starts_inside_a_page_is_refused() {
        let error = from_elf(&executable(0, 0x1000_0004, &[1])).unwrap_err();
        assert!(error.to_string().contains("0x10000004"), "{error}");
    }
}
