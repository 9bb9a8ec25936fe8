//! Objects, the linker and executables, for Thumb and bytecode.

pub mod executable;
mod linker;
mod object;

pub use linker::link;
pub use object::ObjectWriter;

use freecc_ir::Symbol;
use std::{io, ops::Range};

/// One function or object, in the form in which it is linked.
pub(crate) struct Section {
    pub(crate) is_code: bool,
    pub(crate) align: u32,
    pub(crate) size: u32,
    /// Its first bytes, which hold every fixup; the rest are zero.
    pub(crate) bytes: Vec<u8>,
    pub(crate) fixups: Vec<Fixup>,
    /// The data among its instructions. Only a listing needs it.
    pub(crate) pools: Vec<Range<u32>>,
}

impl Section {
    pub(crate) fn code(bytes: Vec<u8>) -> Self {
        Self {
            is_code: true,
            align: 4,
            size: bytes.len() as u32,
            bytes,
            fixups: Vec::new(),
            pools: Vec::new(),
        }
    }
}

/// Four bytes that depend on where a symbol is.
#[derive(Clone, Copy)]
pub(crate) struct Fixup {
    pub(crate) offset: u32,
    pub(crate) kind: FixupKind,
    pub(crate) symbol: Symbol,
    pub(crate) addend: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum FixupKind {
    Address,
    ThumbCall,
}

fn invalid(message: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.to_string())
}

fn write_words(out: &mut impl io::Write, words: &[u32]) -> io::Result<()> {
    words.iter().try_for_each(|word| out.write_all(&word.to_le_bytes()))
}

fn read_words<const N: usize>(input: &mut impl io::Read) -> io::Result<[u32; N]> {
    let mut words = [[0; 4]; N];
    input.read_exact(words.as_flattened_mut())?;
    Ok(words.map(u32::from_le_bytes))
}
