//! Readers as iterators.

use alloc::{string::String, vec::Vec};

use crate::{BufRead, Read, Result};

/// A reader's bytes; see [`Read::bytes`].
#[derive(Debug)]
pub struct Bytes<R> {
    pub(crate) inner: R,
}

impl<R: Read> Iterator for Bytes<R> {
    type Item = Result<u8>;

    #[inline]
    fn next(&mut self) -> Option<Result<u8>> {
        let mut byte = [0];
        loop {
            match self.inner.read(&mut byte).map_err(crate::Error::unless_interrupted) {
                Ok(count) => return (count > 0).then_some(Ok(byte[0])),
                Err(Err(error)) => return Some(Err(error)),
                Err(Ok(())) => {}
            }
        }
    }
}

/// A reader's lines; see [`BufRead::lines`].
#[derive(Debug)]
pub struct Lines<B> {
    pub(crate) buf: B,
}

impl<B: BufRead> Iterator for Lines<B> {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Result<String>> {
        let mut line = String::new();
        let count = self.buf.read_line(&mut line);
        if line.ends_with('\n') {
            line.pop();
            if line.ends_with('\r') {
                line.pop();
            }
        }
        count.map(|count| (count > 0).then_some(line)).transpose()
    }
}

/// The pieces of a reader between delimiters; see [`BufRead::split`].
#[derive(Debug)]
pub struct Split<B> {
    pub(crate) buf: B,
    pub(crate) delim: u8,
}

impl<B: BufRead> Iterator for Split<B> {
    type Item = Result<Vec<u8>>;

    fn next(&mut self) -> Option<Result<Vec<u8>>> {
        let mut piece = Vec::new();
        let count = self.buf.read_until(self.delim, &mut piece);
        piece.pop_if(|last| *last == self.delim);
        count.map(|count| (count > 0).then_some(piece)).transpose()
    }
}
