//! References to streams, and boxes of them, are streams too.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::Arguments;

use crate::{BufRead, IoSlice, IoSliceMut, Read, Result, Seek, SeekFrom, Write};

macro_rules! forward {
    ($trait:ident $methods:tt) => {
        forward!(&mut T, $trait $methods);
        forward!(Box<T>, $trait $methods);
    };
    ($pointer:ty, $trait:ident {
        $(#[$inline:meta] $method:ident($($name:ident: $type:ty),*) -> $result:ty;)*
    }) => {
        impl<T: $trait + ?Sized> $trait for $pointer {$(
            #[$inline]
            fn $method(&mut self, $($name: $type),*) -> $result {
                T::$method(self, $($name),*)
            }
        )*}
    };
}

forward!(Read {
    #[inline] read(buf: &mut [u8]) -> Result<usize>;
    #[inline] read_vectored(bufs: &mut [IoSliceMut<'_>]) -> Result<usize>;
    #[inline] read_to_end(buf: &mut Vec<u8>) -> Result<usize>;
    #[inline] read_to_string(buf: &mut String) -> Result<usize>;
    #[inline] read_exact(buf: &mut [u8]) -> Result<()>;
});

forward!(BufRead {
    #[inline] fill_buf() -> Result<&[u8]>;
    #[inline] consume(amount: usize) -> ();
    #[inline] read_until(byte: u8, buf: &mut Vec<u8>) -> Result<usize>;
    #[inline] skip_until(byte: u8) -> Result<usize>;
    #[inline] read_line(buf: &mut String) -> Result<usize>;
});

forward!(Write {
    #[inline] write(buf: &[u8]) -> Result<usize>;
    #[inline] flush() -> Result<()>;
    #[inline] write_vectored(bufs: &[IoSlice<'_>]) -> Result<usize>;
    #[inline] write_all(buf: &[u8]) -> Result<()>;
    #[inline(always)] write_fmt(args: Arguments<'_>) -> Result<()>;
});

forward!(Seek {
    #[inline] seek(pos: SeekFrom) -> Result<u64>;
    #[inline] rewind() -> Result<()>;
    #[inline] stream_position() -> Result<u64>;
    #[inline] seek_relative(offset: i64) -> Result<()>;
});
