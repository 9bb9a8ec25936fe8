//! Walks a function whose registers are allocated, and moves values between places.

use super::{
    Unit,
    machine::{CALLEE_SAVED, Places, SCRATCH, SPARE, SystemV, XMM_SCRATCH, XMM_SPARE, XMM0},
    name,
    operand::{Address, Base, Opd},
};
use crate::codegen::{Allocation, Frame, Location, allocate, select::arguments};
use freecc_ir::{
    Access, BinOp, Function, Inst, Kind, Label, Linkage, Mem, Operand, Reg, Symbols, Ty, UnOp, Val,
};
use std::io;

/// Six integer and eight SSE registers.
const REGISTER_SAVE_AREA: u32 = 176;

pub(super) struct Emitter<'a> {
    pub(super) f: &'a Function,
    pub(super) symbols: &'a Symbols,
    pub(super) unit: &'a mut Unit,
    pub(super) allocation: Allocation,
    frame: Frame,
    /// The registers that the prologue pushes.
    pub(super) saved: Vec<u8>,
    /// How far it then moves the stack pointer.
    pub(super) frame_size: u32,
    /// Where a variadic function saves its argument registers.
    pub(super) save_area: i32,
    /// A load that has been put off, to be the next instruction's memory operand.
    pub(super) folded: Option<(Reg, Address)>,
    /// A sum of a register and a constant that has been put off, to be part of the next address.
    pub(super) displaced: Option<(Val, Val, i32)>,
    /// The register and size whose comparison with zero the flags hold.
    pub(super) flags: Option<(Opd, u32)>,
}

pub(super) fn function(f: &Function, symbols: &Symbols, unit: &mut Unit) -> io::Result<()> {
    let allocation = allocate(f, &SystemV);
    let calls =
        (0..f.code.len()).filter(|&at| matches!(f.code[at], Inst::Call { .. }) && !is_jump(f, at));
    let outgoing =
        calls.map(|at| Places::after(f, arguments(f, at)).stack.next_multiple_of(16)).max();
    let frame = Frame::new(f, symbols, outgoing.unwrap_or(0), allocation.spill_bytes)?;
    let saved = Vec::from_iter(
        (0..16).filter(|register| allocation.used & CALLEE_SAVED & 1 << register != 0),
    );
    let save_area = frame.size.next_multiple_of(16);
    let mut frame_size = save_area + if f.variadic { REGISTER_SAVE_AREA } else { 0 };
    if (frame_size > 0 || outgoing.is_some()) && saved.len() % 2 == 0 {
        frame_size += 8;
    }
    unit.line(format_args!("\t.text\n\t.p2align 4"));
    unit.define(f.symbol, symbols, "function");
    let save_area = save_area as i32;
    let mut emitter = Emitter {
        f,
        symbols,
        unit,
        allocation,
        frame,
        saved,
        frame_size,
        save_area,
        folded: None,
        displaced: None,
        flags: None,
    };
    let mut at = emitter.prologue();
    while at < f.code.len() {
        at += emitter.next(at);
    }
    unit.line(format_args!("\t.size {0}, .-{0}", name(symbols, f.symbol)));
    unit.labels += f.label_count;
    Ok(())
}

/// Whether the call at `at` is made by jumping.
pub(super) fn is_jump(f: &Function, at: usize) -> bool {
    matches!(f.code[at], Inst::Call { tail: true, .. })
        && Places::after(f, arguments(f, at)).stack == 0
}

pub(super) fn suffix(size: u32) -> &'static str {
    ["b", "w", "l", "q"][size.ilog2() as usize]
}

impl Emitter<'_> {
    /// Writes an instruction whose name is in pieces and whose operands each have a size.
    pub(super) fn sized(&mut self, name: &[&str], operands: &[(Opd, u32)]) {
        let text = &mut self.unit.text;
        text.push('\t');
        name.iter().for_each(|piece| text.push_str(piece));
        for (index, &(operand, size)) in operands.iter().enumerate() {
            text.push_str(if index == 0 { " " } else { ", " });
            operand.write(size, self.symbols, text).expect("a string takes any text");
        }
        text.push('\n');
        self.flags = None;
    }

    /// An integer instruction on `size` bytes.
    pub(super) fn op(&mut self, name: &str, size: u32, from: Opd, to: Opd) {
        self.sized(&[name, suffix(size)], &[(from, size), (to, size)]);
    }

    /// An instruction or label with no operand that needs working out.
    pub(super) fn plain(&mut self, text: &str) {
        self.sized(&[text], &[]);
    }

    pub(super) fn jump(&mut self, condition: &str, target: Label) {
        let number = self.unit.labels + target.0;
        self.unit.line(format_args!("\tj{condition} .L{number}"));
    }

    /// Where `val` is. A floating constant is put in memory.
    pub(super) fn opd(&mut self, val: Val, ty: Ty) -> Opd {
        match self.f.operand(val) {
            Operand::Reg(reg) => match (self.folded, self.allocation.location(reg)) {
                (Some((loaded, address)), _) if loaded == reg => Opd::Mem(address),
                (_, Location::Reg(register)) => Opd::Reg(register),
                (_, Location::Spill(offset)) => {
                    Opd::Mem(Address::stack((self.frame.spills + offset) as i32))
                }
                (_, Location::Const(val)) => self.opd(val, ty),
                (_, Location::Unused) => Opd::Reg(if ty.is_float() { XMM_SPARE } else { SPARE }),
            },
            Operand::Int(bits) if ty.is_float() => self.float_constant(bits),
            Operand::Int(value) => Opd::Imm(ty.wrap(value)),
            Operand::Slot(slot, offset) => {
                Opd::Lea(Address::stack(self.frame.offset(slot, offset)))
            }
            Operand::Symbol(symbol, offset) => {
                match (self.symbols.kind(symbol), self.symbols.linkage(symbol), offset) {
                    (Kind::Function, Linkage::External, 0) => {
                        Opd::Mem(Address::new(Base::Got(symbol), 0))
                    }
                    _ => Opd::Lea(Address::new(Base::Symbol(symbol), offset)),
                }
            }
        }
    }

    pub(super) fn float_constant(&mut self, bits: i64) -> Opd {
        self.unit.floats.insert(bits);
        Opd::Mem(Address::new(Base::Float(bits), 0))
    }

    pub(super) fn place(&mut self, reg: Reg) -> Opd {
        self.opd(reg.into(), self.f.ty(reg))
    }

    /// The register in which to work out `dst`.
    pub(super) fn target(&mut self, dst: Reg) -> u8 {
        match self.place(dst) {
            Opd::Reg(register) => register,
            _ if self.f.ty(dst).is_float() => XMM_SPARE,
            _ => SPARE,
        }
    }

    /// Puts a result where `dst` lives.
    pub(super) fn set(&mut self, dst: Reg, register: u8) {
        let to = self.place(dst);
        self.copy(self.f.ty(dst), Opd::Reg(register), to);
    }

    /// Any move. It may use the scratch registers, and change the flags.
    pub(super) fn copy(&mut self, ty: Ty, from: Opd, to: Opd) {
        let size = ty.size();
        match (from, to) {
            _ if from == to => {}
            _ if ty == Ty::F80 => {
                self.sized(&["movups"], &[(from, 8), (Opd::Reg(XMM_SCRATCH), 8)]);
                self.sized(&["movups"], &[(Opd::Reg(XMM_SCRATCH), 8), (to, 8)]);
            }
            (Opd::Reg(XMM0..), Opd::Reg(_)) => self.sized(&["movaps"], &[(from, 8), (to, 8)]),
            (Opd::Mem(Address { base: Base::Float(0), .. }), Opd::Reg(XMM0..)) => {
                self.sized(&["xorps"], &[(to, 8), (to, 8)])
            }
            (Opd::Reg(XMM0..), _) | (_, Opd::Reg(XMM0..)) => self.sse("mov", ty, from, to),
            (Opd::Imm(0), Opd::Reg(_)) => self.op("xor", 4, to, to),
            (Opd::Imm(1..=0xffff_ffff), Opd::Reg(_)) => self.op("mov", 4, from, to),
            (Opd::Lea(_), Opd::Reg(_)) => self.op("lea", size, from, to),
            (_, Opd::Reg(_)) => self.op("mov", size, from, to),
            _ => self.store(size, from, to),
        }
    }

    fn store(&mut self, size: u32, from: Opd, to: Opd) {
        let from = match from {
            Opd::Mem(Address { base: Base::Float(bits), .. }) => Opd::Imm(bits),
            other => other,
        };
        let from = self.beside(size, from, to);
        self.op("mov", size, from, to);
    }

    /// `operand` in a form that an integer instruction takes together with `other`.
    pub(super) fn beside(&mut self, size: u32, operand: Opd, other: Opd) -> Opd {
        match (operand, other) {
            (Opd::Imm(value), _) if size < 8 => {
                Opd::Imm(value << (64 - 8 * size) >> (64 - 8 * size))
            }
            (Opd::Imm(value), _) if i32::try_from(value).is_ok() => operand,
            (Opd::Mem(_), Opd::Reg(_)) => operand,
            _ => Opd::Reg(self.in_register(
                if size == 8 { Ty::I64 } else { Ty::I32 },
                operand,
                SCRATCH,
            )),
        }
    }

    /// The register that holds `operand`, which is `otherwise` if it was in none.
    pub(super) fn in_register(&mut self, ty: Ty, operand: Opd, otherwise: u8) -> u8 {
        let Opd::Reg(register) = operand else {
            self.copy(ty, operand, Opd::Reg(otherwise));
            return otherwise;
        };
        register
    }

    /// The address `base + (index << shift)`, which may be left in the spare register.
    pub(super) fn address(&mut self, base: Val, index: Val, shift: u8) -> Address {
        match self.displaced.take() {
            Some((sum, reg, bytes)) if sum == base => {
                return self.address(reg, index, shift).plus(bytes);
            }
            Some((_, reg, steps)) => return self.address(base, reg, shift).plus(steps << shift),
            None => {}
        }
        let (base, index) = (self.opd(base, Ty::I64), self.opd(index, Ty::I64));
        let mut address = match (base, index) {
            (Opd::Lea(address), Opd::Imm(0))
            | (Opd::Lea(address @ Address { base: Base::Reg(_), .. }), _) => address,
            _ => Address::new(Base::Reg(self.in_register(Ty::I64, base, SPARE)), 0),
        };
        match index {
            Opd::Imm(offset) if offset.unsigned_abs() < 1 << 24 => {
                return address.plus((offset << shift) as i32);
            }
            _ => address.index = Some((self.in_register(Ty::I64, index, SCRATCH), shift)),
        }
        if Opd::Mem(address).reads(SCRATCH) {
            self.op("lea", 8, Opd::Lea(address), Opd::Reg(SPARE));
            return Address::new(Base::Reg(SPARE), 0);
        }
        address
    }

    /// Extends the integer `from`, which is a `mem`, to `size` bytes.
    pub(super) fn extend(&mut self, mem: Mem, from: Opd, size: u32, to: u8) {
        let name = if matches!(mem, Mem::U8 | Mem::U16) { "movz" } else { "movs" };
        self.sized(
            &[name, suffix(mem.size()), suffix(size)],
            &[(from, mem.size()), (Opd::Reg(to), size)],
        );
    }

    fn load(&mut self, access: Access, dst: Reg, base: Val, index: Val) {
        let (from, register) =
            (Opd::Mem(self.address(base, index, access.shift)), self.target(dst));
        match access.mem {
            Mem::F80 => {
                let to = self.place(dst);
                return self.copy(Ty::F80, from, to);
            }
            mem if mem.size() < 4 => self.extend(mem, from, 4, register),
            mem => self.copy(mem.ty(), from, Opd::Reg(register)),
        }
        self.set(dst, register);
    }

    fn jump_table(&mut self, index: Val, table: u32) {
        let index = self.opd(index, Ty::I32);
        let index = self.beside(4, index, Opd::Reg(SCRATCH));
        self.op("mov", 4, index, Opd::Reg(SCRATCH));
        self.plain(
            "leaq 1f(%rip), %r11\n\tmovslq (%r11,%r10,4), %r10\n\taddq %r11, %r10\n\tjmp *%r10",
        );
        self.plain(".section .rodata\n\t.balign 4\n1:");
        for label in &self.f.tables[table as usize] {
            let number = self.unit.labels + label.0;
            self.unit.line(format_args!("\t.long .L{number}-1b"));
        }
        self.plain(".text");
    }

    /// Writes the instruction at `at` and any that join with it, and returns how many in all.
    fn next(&mut self, at: usize) -> usize {
        if let [
            Inst::Binary { op: BinOp::Add, ty: Ty::I64, dst, a, b, .. },
            Inst::Load { base, index, .. } | Inst::Store { base, index, .. },
            ..,
        ] = self.f.code[at..]
            && self.allocation.counts.is_link(dst)
            && [base, index].contains(&dst.into())
            && let Some(offset @ -0x10000..0x10000) = self.f.as_int(b)
        {
            self.displaced = Some((dst.into(), a, offset as i32));
            return 1;
        }
        let covered = self.fused(at).unwrap_or_else(|| self.single(at));
        self.displaced = None;
        covered
    }

    /// Writes the instruction at `at`, and returns how many that covers.
    pub(super) fn single(&mut self, at: usize) -> usize {
        match self.f.code[at] {
            Inst::Copy { dst, .. }
                if matches!(self.allocation.location(dst), Location::Const(_)) => {}
            Inst::Copy { dst, src } => {
                let (from, to) = (self.opd(src, self.f.ty(dst)), self.place(dst));
                self.copy(self.f.ty(dst), from, to);
            }
            Inst::Unary { op: op @ (UnOp::Convert | UnOp::ConvertU), ty, dst, src } => {
                self.convert(op == UnOp::Convert, ty, dst, src)
            }
            Inst::Unary { ty, dst, src, .. } if ty.is_float() => self.negate_float(ty, dst, src),
            Inst::Unary { op, ty, dst, src } => self.unary(op, ty, dst, src),
            Inst::Binary { op, ty, dst, a, b, .. } if ty.is_float() => {
                self.float_binary(op, ty, dst, a, b)
            }
            Inst::Binary { op, ty, dst, a, b, .. } => self.binary(op, ty, dst, a, b),
            Inst::Compare { cond, ty, dst, a, b } => {
                let flags = self.compare(cond, ty, a, b);
                self.set_from_flags(flags, dst);
            }
            Inst::Branch { cond, ty, a, b, target } => {
                let flags = self.compare(cond, ty, a, b);
                self.branch_on_flags(flags, target);
            }
            Inst::Load { access, dst, base, index } => self.load(access, dst, base, index),
            Inst::Store { access: Access { mem, shift, .. }, src, base, index } => {
                let (to, from) =
                    (Opd::Mem(self.address(base, index, shift)), self.opd(src, mem.ty()));
                if mem.size() < 4 {
                    self.store(mem.size(), from, to)
                } else {
                    self.copy(mem.ty(), from, to)
                }
            }
            Inst::VaStart { list } => self.va_start(list),
            Inst::Call { .. } => return self.call(at),
            Inst::Label(label) => {
                let number = self.unit.labels + label.0;
                self.unit.line(format_args!(".L{number}:"));
                self.flags = None;
            }
            Inst::Jump(target) => self.jump("mp", target),
            Inst::JumpTable { index, table } => self.jump_table(index, table),
            Inst::Return { values, tys } => self.ret(values, tys),
            Inst::Nop | Inst::Arg { .. } | Inst::ArgMemory { .. } => {}
            inst => unreachable!("{inst:?} has been lowered"),
        }
        1
    }
}
