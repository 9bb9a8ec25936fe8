//! Operands, and their text.

use super::{
    machine::{RSP, XMM0},
    name,
};
use freecc_ir::{Symbol, Symbols};
use std::fmt::{self, Write};

/// What an address starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Base {
    Reg(u8),
    Symbol(Symbol),
    /// The entry of a function in the global offset table.
    Got(Symbol),
    /// The floating constant with these bits.
    Float(i64),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Address {
    pub(super) base: Base,
    /// A register and its shift. Only an address that starts from a register has one.
    pub(super) index: Option<(u8, u8)>,
    pub(super) offset: i32,
}

impl Address {
    pub(super) fn new(base: Base, offset: i32) -> Self {
        Self { base, index: None, offset }
    }

    pub(super) fn stack(offset: i32) -> Self {
        Self::new(Base::Reg(RSP), offset)
    }

    pub(super) fn plus(self, bytes: i32) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Opd {
    Reg(u8),
    Imm(i64),
    /// What is at the address.
    Mem(Address),
    /// The address itself, which only `lea` can give.
    Lea(Address),
}

impl Opd {
    pub(super) fn reads(self, register: u8) -> bool {
        match self {
            Self::Reg(own) => own == register,
            Self::Imm(_) => false,
            Self::Mem(address) | Self::Lea(address) => {
                address.base == Base::Reg(register)
                    || address.index.is_some_and(|(index, _)| index == register)
            }
        }
    }

    /// Writes the operand, as one of `size` bytes.
    pub(super) fn write(self, size: u32, symbols: &Symbols, out: &mut String) -> fmt::Result {
        let Address { base, index, offset } = match self {
            Self::Reg(register) => return write_register(register, size, out),
            Self::Imm(value) => return write!(out, "${value}"),
            Self::Mem(address) | Self::Lea(address) => address,
        };
        match base {
            Base::Symbol(symbol) if offset == 0 => write!(out, "{}(%rip)", name(symbols, symbol)),
            Base::Symbol(symbol) => write!(out, "{}{offset:+}(%rip)", name(symbols, symbol)),
            Base::Got(symbol) => write!(out, "{}@GOTPCREL(%rip)", name(symbols, symbol)),
            Base::Float(bits) => write!(out, ".LF{bits:x}(%rip)"),
            Base::Reg(register) => {
                if offset != 0 {
                    write!(out, "{offset}")?;
                }
                out.push('(');
                write_register(register, 8, out)?;
                if let Some((index, shift)) = index {
                    out.push(',');
                    write_register(index, 8, out)?;
                    out.push_str(["", ",2", ",4", ",8"][usize::from(shift)]);
                }
                out.write_char(')')
            }
        }
    }
}

fn write_register(register: u8, size: u32, out: &mut String) -> fmt::Result {
    const LOW: [[&str; 8]; 4] = [
        ["%al", "%cl", "%dl", "%bl", "%spl", "%bpl", "%sil", "%dil"],
        ["%ax", "%cx", "%dx", "%bx", "%sp", "%bp", "%si", "%di"],
        ["%eax", "%ecx", "%edx", "%ebx", "%esp", "%ebp", "%esi", "%edi"],
        ["%rax", "%rcx", "%rdx", "%rbx", "%rsp", "%rbp", "%rsi", "%rdi"],
    ];
    const HIGH: [&str; 8] = ["%r8", "%r9", "%r10", "%r11", "%r12", "%r13", "%r14", "%r15"];
    let width = size.ilog2() as usize;
    match usize::from(register) {
        low @ 0..8 => out.write_str(LOW[width][low]),
        high @ 8..16 => {
            out.push_str(HIGH[high - 8]);
            out.write_str(["b", "w", "d", ""][width])
        }
        _ => write!(out, "%xmm{}", register - XMM0),
    }
}
