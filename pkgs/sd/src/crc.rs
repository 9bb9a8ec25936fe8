//! The two checksums (4.5), with no tables.

/// The last byte of a command: its CRC7, and the end bit.
pub(crate) fn command(bytes: &[u8]) -> u8 {
    let step = |crc: u8, _| crc << 1 ^ if crc & 0x80 == 0 { 0 } else { 0x09 << 1 };
    bytes.iter().fold(0, |crc, byte| (0..8).fold(crc ^ byte, step)) | 1
}

/// The CRC16 that follows a block.
pub(crate) fn block(bytes: &[u8]) -> [u8; 2] {
    // Bits above the sixteenth never reach the lower ones, so they need no clearing.
    let step = |crc: u32, &byte: &u8| {
        let top = u32::from((crc >> 8) as u8 ^ byte);
        let quotient = top ^ top >> 4;
        crc << 8 ^ quotient << 12 ^ quotient << 5 ^ quotient
    };
    (bytes.iter().fold(0, step) as u16).to_be_bytes()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_specifications_examples() {
        assert_eq!(super::command(&[0x40, 0, 0, 0, 0]), 0x95);
        assert_eq!(super::command(&[0x51, 0, 0, 0, 0]), 0x55);
        assert_eq!(super::block(&[0xff; 512]), [0x7f, 0xa1]);
    }
}
