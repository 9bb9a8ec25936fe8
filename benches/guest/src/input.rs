//! One case, as the host lays it out in RAM where the optimiser cannot see it.

#[repr(C)]
pub struct Input {
    values: [u64; 6],
    text_len: usize,
    /// Ends with a zero byte, for C.
    text: [u8; 44],
}

impl Input {
    #[inline(always)]
    pub fn u64(&self, index: usize) -> u64 {
        self.values[index]
    }

    #[inline(always)]
    pub fn u32(&self, index: usize) -> u32 {
        self.u64(index) as u32
    }

    #[inline(always)]
    pub fn i32(&self, index: usize) -> i32 {
        self.u64(index) as i32
    }

    #[inline(always)]
    pub fn f32(&self, index: usize) -> f32 {
        f32::from_bits(self.u32(index))
    }

    #[inline(always)]
    pub fn f64(&self, index: usize) -> f64 {
        f64::from_bits(self.u64(index))
    }

    #[inline(always)]
    pub fn text(&self) -> &str {
        // SAFETY: the host copies a `String` that fits, and its length.
        unsafe { core::str::from_utf8_unchecked(self.text.get_unchecked(..self.text_len)) }
    }
}
