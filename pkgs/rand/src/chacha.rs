//! ChaCha20's block function (RFC 8439), with a 64-bit counter and a 64-bit stream number.
//!
//! The `chacha20` crate always makes four blocks, and is slower where it is built for size.

pub(crate) type Key = [u32; 8];

/// "expand 32-byte k".
const CONSTANTS: [u32; 4] = [0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574];

#[repr(align(4))]
pub(crate) struct Block(pub(crate) [[u8; 4]; 16]);

pub(crate) struct ChaCha20([u32; 16]);

impl ChaCha20 {
    pub(crate) fn new(key: Key, stream: u64) -> Self {
        let mut state = [0; 16];
        state[..4].copy_from_slice(&CONSTANTS);
        state[4..12].copy_from_slice(&key);
        [state[14], state[15]] = [stream as u32, (stream >> 32) as u32];
        Self(state)
    }

    #[inline(never)]
    pub(crate) fn next_block(&mut self, block: &mut Block) {
        let mut x = self.0;
        macro_rules! quarter_rounds {
            ($($a:literal $b:literal $c:literal $d:literal),*) => {$(
                quarter_rounds!(@step $a $b $d 16);
                quarter_rounds!(@step $c $d $b 12);
                quarter_rounds!(@step $a $b $d 8);
                quarter_rounds!(@step $c $d $b 7);
            )*};
            (@step $sum:literal $addend:literal $mixed:literal $bits:literal) => {
                x[$sum] = x[$sum].wrapping_add(x[$addend]);
                x[$mixed] = (x[$mixed] ^ x[$sum]).rotate_left($bits);
            };
        }
        for _ in 0..10 {
            quarter_rounds!(0 4 8 12, 1 5 9 13, 2 6 10 14, 3 7 11 15);
            quarter_rounds!(0 5 10 15, 1 6 11 12, 2 7 8 13, 3 4 9 14);
        }
        for ((bytes, word), start) in block.0.iter_mut().zip(x).zip(&self.0) {
            *bytes = word.wrapping_add(*start).to_le_bytes();
        }
        self.0[12] = self.0[12].wrapping_add(1);
        self.0[13] += u32::from(self.0[12] == 0);
    }
}

#[test]
fn agrees_with_the_chacha20_crate() {
    use rand_core::{Rng, SeedableRng};

    let mut rng = fastrand::Rng::with_seed(1);
    for first_block in (0..50).chain([u32::MAX - 1]) {
        let (seed, stream) = ([(); 32].map(|()| rng.u8(..)), rng.u64(..));
        let mut theirs = chacha20::ChaCha20Rng::from_seed(seed);
        theirs.set_stream(stream);
        theirs.set_word_pos(u128::from(first_block) * 16);
        let (mut ours, mut block) =
            (ChaCha20::new(rand_core::utils::read_words(&seed), stream), Block([[0; 4]; 16]));
        ours.0[12] = first_block;
        for _ in 0..5 {
            ours.next_block(&mut block);
            assert_eq!(block.0, [(); 16].map(|()| theirs.next_u32().to_le_bytes()));
        }
    }
}
