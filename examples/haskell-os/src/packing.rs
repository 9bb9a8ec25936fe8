//! Packs the bytecode by arithmetic coding, each bit predicted from the byte before. That saves a
//! little less than Deflate, but a general decompressor is as large as the saving.

#![allow(dead_code, reason = "the build script packs, and the kernel unpacks")]

const CERTAIN: u32 = 1 << 12;
/// A prediction moves an eighth of the way to each bit that it sees.
const ADAPTATION: u32 = 3;

/// The interval that the packed number is known to lie in.
struct Coder {
    low: u32,
    high: u32,
    /// The chance of a 1, by the last byte and the bits so far of this one.
    chances: Vec<u16>,
    last: u8,
}

impl Coder {
    fn new() -> Self {
        Self { low: 0, high: u32::MAX, chances: vec![CERTAIN as u16 / 2; 1 << 16], last: 0 }
    }

    /// Narrows the interval by eight bits. `decide` gets a bit's place and the greatest number that
    /// means 1. `settle` gets each top byte on which the interval's ends have come to agree.
    fn byte<S>(
        &mut self,
        stream: &mut S,
        decide: impl Fn(&S, u32, u32) -> bool,
        settle: impl Fn(&mut S, u8),
    ) -> u8 {
        let mut bits = 1;
        for place in (0..8).rev() {
            let slot = &mut self.chances[usize::from(self.last) << 8 | bits];
            let middle = self.low + (self.high - self.low) / CERTAIN * u32::from(*slot);
            let bit = decide(stream, place, middle);
            if bit {
                (self.high, *slot) = (middle, *slot + ((CERTAIN as u16 - *slot) >> ADAPTATION));
            } else {
                (self.low, *slot) = (middle + 1, *slot - (*slot >> ADAPTATION));
            }
            bits = bits << 1 | usize::from(bit);
            while (self.low ^ self.high) >> 24 == 0 {
                settle(stream, (self.low >> 24) as u8);
                (self.low, self.high) = (self.low << 8, self.high << 8 | 0xff);
            }
        }
        self.last = bits as u8;
        self.last
    }
}

pub(crate) fn pack(bytes: &[u8]) -> Vec<u8> {
    let (mut coder, mut packed) = (Coder::new(), Vec::new());
    for byte in bytes {
        coder.byte(&mut packed, |_, place, _| byte >> place & 1 == 1, Vec::push);
    }
    packed.extend(coder.low.to_be_bytes());
    packed
}

pub(crate) fn unpack(mut packed: &[u8], length: usize) -> Vec<u8> {
    let number = |rest: &[u8]| rest.first_chunk().map_or(0, |&four| u32::from_be_bytes(four));
    let (mut coder, mut bytes) = (Coder::new(), vec![0; length]);
    bytes.fill_with(|| {
        let advance = |rest: &mut &[u8], _| _ = rest.split_off_first();
        coder.byte(&mut packed, |rest, _, middle| number(rest) <= middle, advance)
    });
    bytes
}
