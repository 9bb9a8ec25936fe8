//! The x86-64 back end: position-independent GNU assembly for System V.

mod call;
mod data;
mod emit;
mod float;
mod integer;
mod machine;
mod operand;
mod select;

use crate::opt::blocks;
use freecc_ir::{Backend, Data, Function, Linkage, Symbol, Symbols};
use std::{collections::BTreeSet, fmt, io};

/// Writes a unit as assembly.
pub struct X86<W> {
    out: W,
    unit: Unit,
}

/// What lasts from one function to the next.
#[derive(Default)]
struct Unit {
    /// The text that is yet to be written.
    text: String,
    /// How many labels earlier functions have had.
    labels: u32,
    /// The bits of the floating constants in use.
    floats: BTreeSet<i64>,
}

impl Unit {
    fn line(&mut self, line: fmt::Arguments) {
        fmt::Write::write_fmt(&mut self.text, line).expect("a string takes any text");
        self.text.push('\n');
    }

    fn define(&mut self, symbol: Symbol, symbols: &Symbols, kind: &str) {
        let name = name(symbols, symbol);
        if symbols.linkage(symbol) == Linkage::External {
            self.line(format_args!("\t.globl {name}"));
        }
        self.line(format_args!("\t.type {name}, @{kind}\n{name}:"));
    }
}

/// A symbol as the assembler reads it, for which a leading `$` would mark a number.
fn name(symbols: &Symbols, symbol: Symbol) -> impl fmt::Display {
    fmt::from_fn(move |f| match symbols.name(symbol) {
        name if name.starts_with('$') => write!(f, "\"{name}\""),
        _ => fmt::Display::fmt(&symbols.display(symbol), f),
    })
}

impl<W: io::Write> X86<W> {
    /// Writes to `out`, once for each definition.
    pub fn new(out: W) -> Self {
        Self { out, unit: Unit::default() }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(self.unit.text.as_bytes())?;
        self.unit.text.clear();
        Ok(())
    }
}

impl<W: io::Write> Backend for X86<W> {
    fn function(&mut self, mut f: Function, symbols: &mut Symbols) -> io::Result<()> {
        blocks::lower(&mut f, symbols);
        select::run(&mut f);
        emit::function(&f, symbols, &mut self.unit)?;
        self.flush()
    }

    fn data(&mut self, data: Data, symbols: &mut Symbols) -> io::Result<()> {
        data::object(data, symbols, &mut self.unit);
        self.flush()
    }

    fn finish(&mut self, _: &mut Symbols) -> io::Result<()> {
        data::trailer(&mut self.unit);
        self.flush()?;
        self.out.flush()
    }
}
