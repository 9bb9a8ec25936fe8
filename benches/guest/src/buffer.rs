//! The RAM buffer that every peer writes to.

use core::fmt::{Error, Result, Write};

pub struct Buffer {
    len: usize,
    bytes: [u8; crate::routine::LEN],
}

impl Buffer {
    pub(crate) const EMPTY: Self = Self { len: 0, bytes: [0; _] };

    /// Lets `write` fill the free space and say how many bytes it used.
    #[inline]
    pub fn fill(&mut self, write: impl FnOnce(&mut [u8]) -> usize) -> Result {
        self.len += write(self.bytes.get_mut(self.len..).ok_or(Error)?);
        Ok(())
    }

    /// Counts every byte as written, and points to the first.
    #[inline(always)]
    pub fn whole(&mut self) -> *mut u8 {
        self.len = self.bytes.len();
        self.bytes.as_mut_ptr()
    }

    pub(crate) fn take(&mut self) -> &[u8] {
        self.bytes.get(..core::mem::take(&mut self.len)).unwrap_or_default()
    }
}

impl Write for Buffer {
    /// The empty program has this and its `memcpy`, so no peer's flash includes them.
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> Result {
        let end = self.len + text.len();
        let free = self.bytes.get_mut(self.len..end).ok_or(Error)?;
        self.len = end;
        free.copy_from_slice(text.as_bytes());
        Ok(())
    }
}

impl ufmt::uWrite for Buffer {
    type Error = Error;

    #[inline]
    fn write_str(&mut self, text: &str) -> Result {
        Write::write_str(self, text)
    }
}
