//! The three-address code between freecc's front end and its back ends.
//!
//! The front end names things in [`Symbols`], makes each [`Function`] with a [`Builder`], and hands
//! it, or a [`Data`] object, to a [`Backend`]. Only one function is in memory at a time.
//!
//! ```
//! use freecc_ir::{BinOp, Builder, Kind, Linkage, Passed, Symbols, Target, Ty, Val};
//!
//! let mut symbols = Symbols::default();
//! let name = symbols.named("twice", Kind::Function, Linkage::External);
//! let int = Passed::Scalar(Ty::I32);
//! let mut builder = Builder::new(Target::Thumb, name, Some(int));
//! let x = builder.param(int);
//! let sum = builder.binary(BinOp::Mul, Ty::I32, x, Val::small(2));
//! builder.ret(Some(sum));
//! let text = builder.finish().display(&symbols).to_string();
//! assert_eq!(text, "function twice\n    %1 = param.i32\n    %2 = mul.i32 %1, 2\n    return %2\n");
//! ```
#![forbid(unsafe_code)]

mod abi;
mod builder;
mod function;
mod inst;
mod print;
mod switch;
mod symbols;
pub mod system;
mod target;

pub use abi::{Aggregate, Passed};
pub use builder::Builder;
pub use function::{Const, Function, Operand, SlotInfo};
pub use inst::{Access, BinOp, Cond, Inst, Label, Mem, Reg, Slot, Ty, UnOp, Val};
pub use symbols::{Kind, Linkage, Symbol, Symbols};
pub use target::Target;

use std::io;

/// An object of static storage duration.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Data {
    /// Its name.
    pub symbol: Symbol,
    /// Its size in bytes.
    pub size: u32,
    /// Its alignment, a power of two.
    pub align: u32,
    /// Whether the program never writes to it.
    pub read_only: bool,
    /// Its first bytes; the rest are zero.
    pub bytes: Vec<u8>,
    /// The pointers in it, in any order. Each replaces the bytes at its offset.
    pub relocations: Vec<Relocation>,
}

/// A pointer inside a [`Data`] object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    /// Where in the object the pointer is.
    pub offset: u32,
    /// What it points into.
    pub symbol: Symbol,
    /// How far into that it points.
    pub addend: i32,
}

/// Takes a translation unit one definition at a time. A symbol is defined at most once.
pub trait Backend {
    /// Takes a function.
    fn function(&mut self, function: Function, symbols: &mut Symbols) -> io::Result<()>;
    /// Takes an object.
    fn data(&mut self, data: Data, symbols: &mut Symbols) -> io::Result<()>;
    /// Ends the unit.
    fn finish(&mut self, symbols: &mut Symbols) -> io::Result<()>;
}

/// The back end that writes the IR as text.
pub struct Printer<W>(pub W);

impl<W: io::Write> Backend for Printer<W> {
    fn function(&mut self, function: Function, symbols: &mut Symbols) -> io::Result<()> {
        writeln!(self.0, "{}", function.display(symbols))
    }

    fn data(&mut self, data: Data, symbols: &mut Symbols) -> io::Result<()> {
        writeln!(self.0, "{}", data.display(symbols))
    }

    fn finish(&mut self, _: &mut Symbols) -> io::Result<()> {
        self.0.flush()
    }
}
