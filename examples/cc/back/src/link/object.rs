//! The format of an object: a signature, a record for each definition, and the names.
//!
//! Each record, and the names, end with a CRC-32. A library is objects, one after another.

use super::{
    Fixup, FixupKind, Section,
    executable::{Checked, LARGEST_ALIGNMENT, check_signature, signature},
    invalid, read_words, write_words,
};
use crate::{bytecode, thumb};
use freecc_ir::{Backend, Data, Function, Linkage, Symbol, Symbols, Target};
use std::io::{self, Read, Write};

const MAGIC: u32 = u32::from_le_bytes(*b"\x7fFCO");
/// In place of a record's symbol: the names follow.
const NAMES: u32 = u32::MAX;
/// Marks the code among records, and the calls among fixups.
const FLAG: u32 = 1 << 31;

/// Writes a unit as a Thumb or bytecode object, one definition at a time.
pub struct ObjectWriter<W> {
    target: Target,
    out: Checked<W>,
    listing: bool,
    started: bool,
}

impl<W: Write> ObjectWriter<W> {
    /// Writes an object for `target`, which is not x86-64, to `out`, which is best buffered.
    pub fn new(target: Target, out: W) -> Self {
        Self { target, out: Checked::new(out), listing: false, started: false }
    }

    /// Writes the same code as text.
    pub fn listing(target: Target, out: W) -> Self {
        Self { listing: true, ..Self::new(target, out) }
    }

    fn start(&mut self) -> io::Result<()> {
        if !std::mem::replace(&mut self.started, true) {
            write_words(&mut self.out, &signature(MAGIC, self.target))?;
            self.out.seal()?;
        }
        Ok(())
    }

    fn record(&mut self, symbol: Symbol, section: &Section) -> io::Result<()> {
        let Section { is_code, align, size, bytes, fixups, .. } = section;
        self.start()?;
        write_words(
            &mut self.out,
            &[
                symbol.0,
                align | if *is_code { FLAG } else { 0 },
                *size,
                bytes.len() as u32,
                fixups.len() as u32,
            ],
        )?;
        for fixup in fixups {
            let flag = if fixup.kind == FixupKind::ThumbCall { FLAG } else { 0 };
            write_words(
                &mut self.out,
                &[fixup.offset | flag, fixup.symbol.0, fixup.addend as u32],
            )?;
        }
        self.out.write_all(bytes)?;
        self.out.seal()
    }
}

impl<W: Write> Backend for ObjectWriter<W> {
    fn function(&mut self, f: Function, symbols: &mut Symbols) -> io::Result<()> {
        let (symbol, thumb) = (f.symbol, self.target == Target::Thumb);
        let section =
            if thumb { thumb::compile(f, symbols) } else { bytecode::compile(f, symbols) }?;
        if !self.listing {
            return self.record(symbol, &section);
        }
        writeln!(self.out, "{}:", symbols.display(symbol))?;
        if thumb {
            thumb::list(&section, symbols, &mut self.out)
        } else {
            bytecode::list(&section, symbols, &mut self.out)
        }
    }

    fn data(&mut self, data: Data, symbols: &mut Symbols) -> io::Result<()> {
        if self.listing {
            return write!(self.out, "{}", data.display(symbols));
        }
        let Data { symbol, size, align, mut bytes, relocations, .. } = data;
        let given = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        bytes.resize(
            relocations.iter().map(|pointer| pointer.offset as usize + 4).fold(given, usize::max),
            0,
        );
        let fixups = relocations.iter().map(|pointer| Fixup {
            offset: pointer.offset,
            kind: FixupKind::Address,
            symbol: pointer.symbol,
            addend: pointer.addend,
        });
        self.record(
            symbol,
            &Section {
                is_code: false,
                align,
                size,
                fixups: fixups.collect(),
                ..Section::code(bytes)
            },
        )
    }

    fn finish(&mut self, symbols: &mut Symbols) -> io::Result<()> {
        if !self.listing {
            self.start()?;
            write_words(&mut self.out, &[NAMES, symbols.all().len() as u32])?;
            for symbol in symbols.all() {
                let (name, external) =
                    (symbols.name(symbol), symbols.linkage(symbol) == Linkage::External);
                write_words(&mut self.out, &[name.len() as u32 | if external { FLAG } else { 0 }])?;
                self.out.write_all(name.as_bytes())?;
            }
            self.out.seal()?;
        }
        self.out.flush()
    }
}

pub(super) fn damaged() -> io::Error {
    invalid("the object is damaged")
}

/// Reads `count` bytes, without trusting that there are so many.
fn read_bytes(input: &mut impl Read, count: u32) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(count.min(1 << 14) as usize);
    input.take(count.into()).read_to_end(&mut bytes)?;
    if bytes.len() == count as usize { Ok(bytes) } else { Err(damaged()) }
}

/// Reads the start of an object, and returns its target.
pub(super) fn read_signature(input: impl Read) -> io::Result<Target> {
    let mut input = Checked::new(input);
    let target = check_signature(read_words(&mut input).unwrap_or_default(), MAGIC, "object")?;
    if input.verify()? { Ok(target) } else { Err(damaged()) }
}

/// Reads a definition. At the end of the object it instead shows `name` each symbol's name and linkage.
pub(super) fn read_record(
    input: impl Read,
    mut name: impl FnMut(&str, Linkage),
) -> io::Result<Option<(Symbol, Section)>> {
    let mut input = Checked::new(input);
    let [symbol, count_or_align] = read_words(&mut input)?;
    if symbol == NAMES {
        for _ in 0..count_or_align {
            let [length] = read_words(&mut input)?;
            let text = String::from_utf8(read_bytes(&mut input, length & !FLAG)?)
                .map_err(|_| damaged())?;
            name(&text, if length & FLAG == 0 { Linkage::Internal } else { Linkage::External });
        }
        return if input.verify()? { Ok(None) } else { Err(damaged()) };
    }
    let [size, given, count] = read_words(&mut input)?;
    let fixup = |_| {
        let [offset, symbol, addend] = read_words(&mut input)?;
        let kind = if offset & FLAG == 0 { FixupKind::Address } else { FixupKind::ThumbCall };
        Ok(Fixup { offset: offset & !FLAG, kind, symbol: Symbol(symbol), addend: addend as i32 })
    };
    let fixups = (0..count).map(fixup).collect::<io::Result<Vec<_>>>()?;
    let (bytes, align) = (read_bytes(&mut input, given)?, count_or_align & !FLAG);
    if !input.verify()?
        || given > size
        || !align.is_power_of_two()
        || align > LARGEST_ALIGNMENT
        || fixups.iter().any(|fixup| fixup.offset + 4 > given)
    {
        return Err(damaged());
    }
    Ok(Some((
        Symbol(symbol),
        Section {
            is_code: count_or_align & FLAG != 0,
            align,
            size,
            fixups,
            ..Section::code(bytes)
        },
    )))
}
