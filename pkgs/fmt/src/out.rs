//! Where formatted text goes.

use core::fmt::{Result, Write};
use core::marker::PhantomData;
use core::mem;

/// A `Write::write_str` with its `Self` erased.
pub(crate) type WriteStr = unsafe fn(*mut (), &str) -> Result;

/// A borrowed writer. Unlike `dyn Write` it has no vtable, which would link `write_char`,
/// `write_fmt` and through that `core::fmt::write`.
pub struct Out<'a> {
    writer: *mut (),
    write_str: WriteStr,
    /// The last width that an argument gave.
    pub width: u16,
    /// The last precision that an argument gave.
    pub precision: u16,
    borrow: PhantomData<&'a mut ()>,
}

/// The two halves of an [`Out`], which travel in registers.
#[inline(always)]
pub(crate) fn erase<W: Write>(writer: &mut W) -> (*mut (), WriteStr) {
    // SAFETY: `&mut W` and `*mut ()` are ABI-compatible, because `W` is sized.
    let write_str = unsafe { mem::transmute::<fn(&mut W, &str) -> Result, WriteStr>(W::write_str) };
    ((&raw mut *writer).cast(), write_str)
}

impl Out<'_> {
    /// # Safety
    /// `write_str` may be called on `writer` for as long as the result lives.
    #[inline(always)]
    pub(crate) unsafe fn from_raw(writer: *mut (), write_str: WriteStr) -> Self {
        Self { writer, write_str, width: 0, precision: 0, borrow: PhantomData }
    }

    /// The arguments of [`Self::from_raw`].
    #[inline(always)]
    pub(crate) fn parts(&mut self) -> (*mut (), WriteStr) {
        (self.writer, self.write_str)
    }

    /// Writes `text` as it is.
    #[inline(always)]
    pub fn text(&mut self, text: &str) -> Result {
        // SAFETY: the contract of `from_raw`.
        unsafe { (self.write_str)(self.writer, text) }
    }
}

impl Write for Out<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        self.text(text)
    }
}
