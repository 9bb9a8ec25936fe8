//! Arithmetic, comparisons and memory accesses. None needs more than two scratch registers.

use super::{
    emit::{Emitter, Opd},
    machine::{IP, PC, has_offset},
};
use freecc_ir::{BinOp, Cond, Mem, Reg, UnOp};

/// The opcodes of a load with an immediate offset and with a register offset.
fn load_opcodes(mem: Mem) -> (u16, u16) {
    [(0, 0x5600), (0x7800, 0x5c00), (0, 0x5e00), (0x8800, 0x5a00), (0x6800, 0x5800)][mem as usize]
}

/// What turns the opcode of an unsigned load into that of a store.
const LOAD_BIT: u16 = 0x0800;

impl Emitter<'_> {
    /// `register`, if it may be overwritten while `other` is still wanted.
    fn unless_holding(register: u8, other: Opd) -> Option<u8> {
        (other != Opd::Reg(register)).then_some(register)
    }

    /// Both operands in registers, one of which may be `spare`.
    fn sources(&mut self, a: Opd, b: Opd, spare: Option<u8>) -> (u8, u8) {
        let a = self.source(a, spare.and_then(|spare| Self::unless_holding(spare, b)));
        (a, self.source(b, spare.filter(|&spare| spare != a)))
    }

    pub(super) fn unary(&mut self, op: UnOp, dst: Reg, src: Opd) {
        let to = self.target(dst);
        let from = self.source(src, Some(to));
        self.fields([0x4240, 0x43c0, 0xb240, 0xb2c0, 0xb200, 0xb280][op as usize], to, from, 0);
        self.set(dst, to);
    }

    pub(super) fn binary(&mut self, op: BinOp, dst: Reg, a: Opd, b: Opd) {
        use BinOp::*;
        let to = self.target(dst);
        match (op, b) {
            (Add, Opd::Literal((None, value @ -255..=255))) => self.add_small(to, a, value),
            (Sub, Opd::Literal((None, value @ -255..=255))) => self.add_small(to, a, -value),
            (Add | Sub, _) => {
                let (a, b) = self.sources(a, b, Some(to));
                self.fields(if op == Add { 0x1800 } else { 0x1a00 }, to, a, b);
            }
            (Shl | Shr | ShrU, Opd::Literal((None, count))) => {
                let (from, count) = (self.source(a, Some(to)), count as u8 % 32);
                // A right shift by 0 would mean 32.
                self.fields(
                    if count == 0 {
                        0
                    } else {
                        [0x0000, 0x1000, 0x0800][op as usize - Shl as usize]
                    },
                    to,
                    from,
                    count,
                );
            }
            _ => self.in_place(op, to, a, b),
        }
        self.flags = Some(to);
        self.set(dst, to);
    }

    fn add_small(&mut self, to: u8, a: Opd, value: i32) {
        let from = self.source(a, Some(to));
        if from != to && value.abs() < 8 {
            return self.fields(
                if value < 0 { 0x1e00 } else { 0x1c00 },
                to,
                from,
                value.unsigned_abs() as u8,
            );
        }
        self.load(to, Opd::Reg(from));
        self.immediate(if value < 0 { 0x3800 } else { 0x3000 }, to, value.abs());
    }

    /// An operation whose result replaces its first operand.
    fn in_place(&mut self, op: BinOp, to: u8, a: Opd, b: Opd) {
        use BinOp::*;
        let swap =
            op.commutes() && a != Opd::Reg(to) && (b == Opd::Reg(to) || !matches!(b, Opd::Reg(_)));
        let (a, mut b) = if swap { (b, a) } else { (a, b) };
        if b == Opd::Reg(to) && a != b {
            let aside = self.scratch();
            self.load(aside, b);
            b = Opd::Reg(aside);
        }
        self.load(to, a);
        let b = self.source(b, None);
        let opcodes = [
            (And, 0x4000),
            (Xor, 0x4040),
            (Shl, 0x4080),
            (ShrU, 0x40c0),
            (Shr, 0x4100),
            (Rotate, 0x41c0),
            (Or, 0x4300),
            (Mul, 0x4340),
        ];
        self.fields(
            opcodes.into_iter().find(|pair| pair.0 == op).expect("the rest are calls").1,
            to,
            b,
            0,
        );
    }

    /// Returns the condition code under which `a cond b`.
    pub(super) fn compare(&mut self, cond: Cond, a: Opd, b: Opd, spare: Option<u8>) -> u16 {
        let shown = b == Opd::Literal((None, 0)) && self.flags.map(Opd::Reg) == Some(a);
        match (cond, b) {
            (Cond::Eq | Cond::Ne, _) if shown => {}
            (Cond::Lt | Cond::Ge, _) if shown => return if cond == Cond::Lt { 4 } else { 5 },
            (_, Opd::Literal((None, value @ 0..=255))) => {
                let a = self.source(a, spare);
                self.immediate(0x2800, a, value);
            }
            _ => {
                let (a, b) = self.sources(a, b, spare);
                self.fields(0x4280, a, b, 0);
            }
        }
        [0, 1, 11, 13, 12, 10, 3, 9, 8, 2][cond as usize]
    }

    pub(super) fn compare_to_register(&mut self, cond: Cond, dst: Reg, a: Opd, b: Opd) {
        let (cond, a, b) = if cond == Cond::GtU { (Cond::LtU, b, a) } else { (cond, a, b) };
        let to = self.target(dst);
        let condition = self.compare(cond, a, b, Some(to));
        if cond == Cond::LtU {
            // sbcs; negs
            self.fields(0x4180, to, to, 0);
            self.fields(0x4240, to, to, 0);
        } else {
            // b<cond> 1f; movs #0; b 2f; 1: movs #1; 2:
            self.half(0xd001 | condition << 8);
            self.immediate(0x2000, to, 0);
            self.half(0xe000);
            self.immediate(0x2000, to, 1);
        }
        self.set(dst, to);
    }

    /// The offset from the stack pointer of a word that one instruction can reach.
    fn stack_word(mem: Mem, base: Opd, index: Opd) -> Option<i32> {
        let (Mem::I32, Opd::Frame(start), Opd::Literal((None, offset))) = (mem, base, index) else {
            return None;
        };
        start.checked_add(offset).filter(|sum| (0..=1020).contains(sum) && sum % 4 == 0)
    }

    /// The opcode and the two fields that load a `mem` from `base + index`.
    fn addressing(&mut self, mem: Mem, base: Opd, index: Opd, spare: Option<u8>) -> (u16, u8, u8) {
        match index {
            Opd::Literal((None, offset)) if has_offset(mem, offset.into()) => {
                (load_opcodes(mem).0, self.source(base, spare), offset as u8 / mem.size() as u8)
            }
            _ => {
                let (base, index) = self.sources(base, index, spare);
                (load_opcodes(mem).1, base, index)
            }
        }
    }

    pub(super) fn load_from(&mut self, mem: Mem, dst: Reg, base: Opd, index: Opd) {
        let to = self.target(dst);
        match Self::stack_word(mem, base, index) {
            Some(offset) => self.load(to, Opd::Stack(offset)),
            None => {
                let (opcode, base, index) = self.addressing(mem, base, index, Some(to));
                self.fields(opcode, to, base, index);
            }
        }
        self.set(dst, to);
    }

    pub(super) fn store_to(&mut self, mem: Mem, src: Opd, base: Opd, index: Opd) {
        if let Some(offset) = Self::stack_word(mem, base, index) {
            return self.copy(src, Opd::Stack(offset));
        }
        let mem = [Mem::U8, Mem::U16, Mem::I32][mem.size().ilog2() as usize];
        let none_in_registers =
            [src, base, index].iter().all(|operand| !matches!(operand, Opd::Reg(_)));
        let (mut opcode, base, mut index) = self.addressing(mem, base, index, None);
        let mut spare = None;
        if none_in_registers && opcode == load_opcodes(mem).1 {
            self.fields(0x1800, base, base, index);
            (opcode, spare, index) = (load_opcodes(mem).0, Some(index), 0);
        }
        let src = self.source(src, spare);
        self.fields(opcode & !LOAD_BIT, src, base, index);
    }

    pub(super) fn jump_table(&mut self, index: Opd, table: u32) {
        let offset = self.scratch();
        let index = self.source(index, Some(offset));
        self.fields(0x0000, offset, index, 2);
        self.asm.align();
        // The table starts one or two words past what `pc` reads as here, and where it does in the jump.
        self.high(0x4400, offset, PC);
        if self.busy >> offset & 1 == 0 {
            self.fields(0x6800, offset, offset, 1);
            self.high(0x4400, PC, offset);
        } else {
            self.fields(0x6800, offset, offset, 2);
            self.high(0x4600, IP, offset);
            self.give_back();
            self.high(0x4400, PC, IP);
        }
        self.asm.align();
        self.asm.table(&self.f.tables[table as usize]);
    }
}
