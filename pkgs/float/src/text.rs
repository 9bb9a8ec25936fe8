//! The result of a conversion.

/// A float as ASCII text: a sign, then some characters, a run of zeros, and more characters.
///
/// The run keeps `1e300` and `{:.5000}` out of any buffer.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    /// `None` for NaN, which never shows a sign.
    pub(crate) negative: Option<bool>,
    pub(crate) head: &'a [u8],
    pub(crate) zeros: usize,
    pub(crate) tail: &'a [u8],
}

const ZEROS: &[u8] = &[b'0'; 64];

impl<'a> Text<'a> {
    #[inline(always)]
    pub(crate) fn of(head: &'a [u8]) -> Self {
        Self { negative: None, head, zeros: 0, tail: b"" }
    }

    /// `"-"`, `"+"` or `""`. `plus` is the format's `+` flag.
    #[inline]
    pub fn sign(&self, plus: bool) -> &'static str {
        match self.negative {
            Some(true) => "-",
            Some(false) if plus => "+",
            _ => "",
        }
    }

    /// The number of bytes that [`write`](Self::write) gives, each one character.
    #[inline]
    pub fn unsigned_len(&self) -> usize {
        self.head.len() + self.zeros + self.tail.len()
    }

    /// The text after the sign: characters, a count of zeros, and more characters.
    #[inline]
    pub fn parts(&self) -> (&'a str, usize, &'a str) {
        (ascii(self.head), self.zeros, ascii(self.tail))
    }

    /// Passes the text after the sign to `write` in non-empty pieces, stopping at its first error.
    #[inline]
    pub fn write<E>(&self, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let Self { head: mut piece, mut zeros, mut tail, .. } = *self;
        while !piece.is_empty() {
            write(ascii(piece))?;
            piece = if zeros > 0 {
                let run = &ZEROS[..zeros.min(ZEROS.len())];
                zeros -= run.len();
                run
            } else {
                core::mem::take(&mut tail)
            };
        }
        Ok(())
    }
}

#[inline(always)]
fn ascii(bytes: &[u8]) -> &str {
    debug_assert!(bytes.is_ascii());
    // SAFETY: this crate fills a `Text` only with digits and ASCII literals.
    unsafe { core::str::from_utf8_unchecked(bytes) }
}
