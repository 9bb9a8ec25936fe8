//! Integer arithmetic, comparisons, and the runs of IR that make one instruction.

use super::{
    emit::{Emitter, suffix},
    machine::{RAX, RCX, RDX, SCRATCH, SPARE, double_width_result, is_double_width},
    operand::{Address, Base, Opd},
};
use freecc_ir::{Access, BinOp, Cond, Inst, Label, Mem, Reg, Ty, UnOp, Val};

/// What the flags must show for a comparison to hold.
#[derive(Clone, Copy)]
pub(super) enum Flags {
    Code(&'static str),
    /// Equal, and ordered.
    FloatEq,
    /// Not equal, or unordered.
    FloatNe,
}

fn code(cond: Cond) -> Flags {
    Flags::Code(["e", "ne", "l", "le", "g", "ge", "b", "be", "a", "ae"][cond as usize])
}

/// The name of an operation that takes any register, memory or immediate operand.
fn simple(op: BinOp) -> Option<&'static str> {
    use BinOp::*;
    [(Add, "add"), (Sub, "sub"), (And, "and"), (Or, "or"), (Xor, "xor")]
        .into_iter()
        .find(|pair| pair.0 == op)
        .map(|pair| pair.1)
}

impl Emitter<'_> {
    pub(super) fn unary(&mut self, op: UnOp, ty: Ty, dst: Reg, src: Val) {
        let (from, register) = (self.opd(src, ty), self.target(dst));
        match [Mem::I8, Mem::U8, Mem::I16, Mem::U16]
            .into_iter()
            .find(|mem| mem.extension() == Some(op))
        {
            Some(mem) => {
                let from = self.register_or_memory(ty, from);
                self.extend(mem, from, 4, register);
            }
            None => {
                self.copy(ty, from, Opd::Reg(register));
                self.sized(
                    &[if op == UnOp::Neg { "neg" } else { "not" }, suffix(ty.size())],
                    &[(Opd::Reg(register), ty.size())],
                );
            }
        }
        self.set(dst, register);
    }

    pub(super) fn register_or_memory(&mut self, ty: Ty, operand: Opd) -> Opd {
        if matches!(operand, Opd::Mem(_)) {
            operand
        } else {
            Opd::Reg(self.in_register(ty, operand, SCRATCH))
        }
    }

    pub(super) fn binary(&mut self, op: BinOp, ty: Ty, dst: Reg, a: Val, b: Val) {
        let (size, to) = (ty.size(), self.place(dst));
        let (mut a, mut b) = (self.opd(a, ty), self.opd(b, if op.shifts() { Ty::I32 } else { ty }));
        if is_double_width(op, ty) {
            return self.double_width(op, ty, dst, a, b);
        }
        if op.commutes() && (b == to || matches!((a, b), (Opd::Mem(_), Opd::Reg(_))) && a != to) {
            (a, b) = (b, a);
        }
        let mut register = self.target(dst);
        if op.shifts() {
            return self.shift(op, ty, dst, a, b);
        }
        if let Some(name) = simple(op).filter(|_| a == to && ty == self.f.ty(dst)) {
            let b = self.beside(size, b, to);
            self.op(name, size, b, to);
            self.flags = Some((to, size));
            return;
        }
        let b = self.beside(size, b, Opd::Reg(register));
        match (op, a, b) {
            (BinOp::Add, Opd::Reg(base), Opd::Imm(offset)) => {
                self.lea(size, Address::new(Base::Reg(base), offset as i32), register)
            }
            (BinOp::Add, Opd::Reg(base), Opd::Reg(index)) => self.lea(
                size,
                Address { base: Base::Reg(base), index: Some((index, 0)), offset: 0 },
                register,
            ),
            (BinOp::Mul, Opd::Reg(_) | Opd::Mem(_), Opd::Imm(_)) => self.sized(
                &["imul", suffix(size)],
                &[(b, size), (a, size), (Opd::Reg(register), size)],
            ),
            _ => {
                let (mut a, mut b) = (a, b);
                if b.reads(register) && a != Opd::Reg(register) {
                    if op.commutes() && matches!(a, Opd::Reg(_)) {
                        (a, b) = (b, a)
                    } else {
                        register = SPARE
                    }
                }
                self.copy(ty, a, Opd::Reg(register));
                self.op(simple(op).unwrap_or("imul"), size, b, Opd::Reg(register));
                self.flags = simple(op).map(|_| (Opd::Reg(register), size));
            }
        }
        self.set(dst, register);
    }

    fn lea(&mut self, size: u32, address: Address, register: u8) {
        self.op("lea", size, Opd::Lea(address), Opd::Reg(register));
    }

    fn shift(&mut self, op: BinOp, ty: Ty, dst: Reg, a: Opd, count: Opd) {
        let (size, mut register) = (ty.size(), self.target(dst));
        let name = match op {
            BinOp::Shl => "shl",
            BinOp::Shr => "sar",
            BinOp::ShrU => "shr",
            _ => "ror",
        };
        match (a, count) {
            (Opd::Reg(x), Opd::Imm(1)) if op == BinOp::Shl && x != register => {
                self.lea(
                    size,
                    Address { base: Base::Reg(x), index: Some((x, 0)), offset: 0 },
                    register,
                );
            }
            (Opd::Reg(_), Opd::Imm(count @ 2..31))
                if op == BinOp::Shl && a != Opd::Reg(register) =>
            {
                self.sized(
                    &["imul", suffix(size)],
                    &[(Opd::Imm(1 << count), size), (a, size), (Opd::Reg(register), size)],
                );
            }
            (_, Opd::Imm(count)) => {
                self.copy(ty, a, Opd::Reg(register));
                self.op(name, size, Opd::Imm(count & i64::from(8 * size - 1)), Opd::Reg(register));
            }
            _ => {
                if register == RCX || count.reads(register) {
                    register = SPARE;
                }
                self.copy(ty, a, Opd::Reg(register));
                self.copy(Ty::I32, count, Opd::Reg(RCX));
                self.sized(
                    &[name, suffix(size)],
                    &[(Opd::Reg(RCX), 1), (Opd::Reg(register), size)],
                );
            }
        }
        self.set(dst, register);
    }

    fn double_width(&mut self, op: BinOp, ty: Ty, dst: Reg, a: Opd, b: Opd) {
        let (a, mut b) = if op.commutes()
            && (b == Opd::Reg(RAX) || matches!(b, Opd::Imm(_)) && a != Opd::Reg(RAX))
        {
            (b, a)
        } else {
            (a, b)
        };
        if b.reads(RAX) || b.reads(RDX) && op.divides() || matches!(b, Opd::Imm(_) | Opd::Lea(_)) {
            self.copy(ty, b, Opd::Reg(SCRATCH));
            b = Opd::Reg(SCRATCH);
        }
        self.copy(ty, a, Opd::Reg(RAX));
        let name = match op {
            BinOp::MulHigh => "imul",
            BinOp::MulHighU => "mul",
            BinOp::Div | BinOp::Rem if ty == Ty::I32 => "cltd\n\tidiv",
            BinOp::Div | BinOp::Rem => "cqto\n\tidiv",
            _ => "xorl %edx, %edx\n\tdiv",
        };
        self.sized(&[name, suffix(ty.size())], &[(b, ty.size())]);
        self.set(dst, double_width_result(op));
    }

    pub(super) fn compare(&mut self, cond: Cond, ty: Ty, a: Val, b: Val) -> Flags {
        let (a, b) = (self.opd(a, ty), self.opd(b, ty));
        if ty.is_float() {
            return self.compare_floats(cond, ty, a, b);
        }
        let size = ty.size();
        match (cond, a, b) {
            (Cond::Eq | Cond::Ne, _, Opd::Imm(0)) if self.flags == Some((a, size)) => {}
            (Cond::Lt, _, Opd::Imm(0)) if self.flags == Some((a, size)) => return Flags::Code("s"),
            (Cond::Ge, _, Opd::Imm(0)) if self.flags == Some((a, size)) => {
                return Flags::Code("ns");
            }
            (_, Opd::Reg(_), Opd::Imm(0)) => self.op("test", size, a, a),
            _ => {
                let a = if matches!(a, Opd::Mem(_)) {
                    a
                } else {
                    Opd::Reg(self.in_register(ty, a, SPARE))
                };
                let b = self.beside(size, b, a);
                self.op("cmp", size, b, a);
            }
        }
        code(cond)
    }

    pub(super) fn set_from_flags(&mut self, flags: Flags, dst: Reg) {
        let register = self.target(dst);
        let (first, second) = match flags {
            Flags::Code(code) => (code, None),
            Flags::FloatEq => ("e", Some("setnp %r10b\n\tand")),
            Flags::FloatNe => ("ne", Some("setp %r10b\n\tor")),
        };
        self.sized(&["set", first], &[(Opd::Reg(register), 1)]);
        if let Some(parity) = second {
            self.op(parity, 1, Opd::Reg(SCRATCH), Opd::Reg(register));
        }
        self.extend(Mem::U8, Opd::Reg(register), 4, register);
        self.set(dst, register);
    }

    pub(super) fn branch_on_flags(&mut self, flags: Flags, target: Label) {
        match flags {
            Flags::Code(code) => self.jump(code, target),
            Flags::FloatEq => {
                self.plain("jp 1f");
                self.jump("e", target);
                self.plain("1:");
            }
            Flags::FloatNe => ["ne", "p"].into_iter().for_each(|code| self.jump(code, target)),
        }
    }

    /// Writes the instruction at `at` together with some that follow, and returns how many in all.
    pub(super) fn fused(&mut self, at: usize) -> Option<usize> {
        let code = &self.f.code[at..];
        let link: Val =
            code[0].pure_def().filter(|&reg| self.allocation.counts.is_link(reg))?.into();
        match *code {
            [Inst::Load { access, dst, base, index }, next, ..] if access.mem != Mem::F80 => {
                let address = self.direct_address(base, index, access.shift)?;
                self.update(access, link, address, code)
                    .or_else(|| self.memory_operand(at, access.mem, dst, address, next))
            }
            [
                Inst::Binary { op: BinOp::And, ty, a, b, .. },
                Inst::Branch {
                    cond: cond @ (Cond::Eq | Cond::Ne),
                    ty: tested_ty,
                    a: tested,
                    b: Val::ZERO,
                    target,
                },
                ..,
            ] if (tested, tested_ty) == (link, ty) => {
                let (a, b) = (self.opd(a, ty), self.opd(b, ty));
                let a = Opd::Reg(self.in_register(ty, a, SPARE));
                let b = self.beside(ty.size(), b, a);
                self.op("test", ty.size(), b, a);
                self.branch_on_flags(self::code(cond), target);
                Some(2)
            }
            [
                Inst::Binary { op, ty, a: x, b: y, .. },
                Inst::Binary { op: BinOp::Add, ty: sum_ty, dst, a, b, .. },
                ..,
            ] if ty == sum_ty && !ty.is_float() && (a == link || b == link) => {
                let other = if a == link { b } else { a };
                let address = match (op, self.opd(x, ty), self.opd(y, ty), self.opd(other, ty)) {
                    (BinOp::Shl, Opd::Reg(index), Opd::Imm(shift @ 1..=3), Opd::Reg(base)) => {
                        Address {
                            base: Base::Reg(base),
                            index: Some((index, shift as u8)),
                            offset: 0,
                        }
                    }
                    (BinOp::Shl, Opd::Reg(x), Opd::Imm(1), Opd::Imm(offset)) => Address {
                        base: Base::Reg(x),
                        index: Some((x, 0)),
                        offset: offset.try_into().ok()?,
                    },
                    (BinOp::Add, Opd::Reg(base), Opd::Reg(index), Opd::Imm(offset))
                    | (BinOp::Add, Opd::Reg(base), Opd::Imm(offset), Opd::Reg(index)) => Address {
                        base: Base::Reg(base),
                        index: Some((index, 0)),
                        offset: offset.try_into().ok()?,
                    },
                    _ => return None,
                };
                let register = self.target(dst);
                self.lea(ty.size(), address, register);
                self.set(dst, register);
                Some(2)
            }
            _ => None,
        }
    }

    /// The address, if it takes no instruction and no scratch register.
    fn direct_address(&mut self, base: Val, index: Val, shift: u8) -> Option<Address> {
        let displaced = self.displaced;
        let part = |val| displaced.filter(|&(sum, ..)| sum == val).map_or(val, |(_, reg, _)| reg);
        let start = self.opd(part(base), Ty::I64);
        let in_register =
            matches!(start, Opd::Reg(_) | Opd::Lea(Address { base: Base::Reg(_), .. }));
        let direct = match self.opd(part(index), Ty::I64) {
            Opd::Imm(0) => in_register || matches!(start, Opd::Lea(_)),
            Opd::Reg(_) | Opd::Imm(-0x8000..0x8000) => in_register,
            _ => false,
        };
        let address = direct.then(|| self.address(base, index, shift));
        self.displaced = displaced;
        address
    }

    /// `memory op= value`.
    fn update(
        &mut self,
        access: Access,
        loaded: Val,
        address: Address,
        code: &[Inst],
    ) -> Option<usize> {
        let [Inst::Load { base, index, .. }, Inst::Binary { op, ty, dst, a, b, .. }, store, ..] =
            *code
        else {
            return None;
        };
        let value = if a == loaded { b } else { (b == loaded && op.commutes()).then_some(a)? };
        let stored = Inst::Store { access, src: dst.into(), base, index };
        let name = simple(op).filter(|_| {
            store == stored
                && ty == access.mem.ty()
                && !ty.is_float()
                && self.allocation.counts.is_link(dst)
        })?;
        let (size, value) = (access.mem.size(), self.opd(value, ty));
        let value = self.beside(size, value, Opd::Mem(address));
        self.op(name, size, value, Opd::Mem(address));
        Some(3)
    }

    /// An instruction that reads its operand straight from memory.
    fn memory_operand(
        &mut self,
        at: usize,
        mem: Mem,
        loaded: Reg,
        address: Address,
        next: Inst,
    ) -> Option<usize> {
        match next {
            Inst::Unary { op, ty: Ty::I32, dst, src }
                if (op, src, mem.ty(), self.f.ty(dst))
                    == (UnOp::Convert, loaded.into(), Ty::I32, Ty::I64) =>
            {
                let register = self.target(dst);
                self.extend(mem, Opd::Mem(address), 8, register);
                self.set(dst, register);
            }
            Inst::Branch { cond: cond @ (Cond::Eq | Cond::Ne), a, b, target, .. }
                if a == loaded.into() && mem.size() < 4 =>
            {
                let value = self.f.as_int(b).filter(|value| (0..128).contains(value))?;
                self.op("cmp", mem.size(), Opd::Imm(value), Opd::Mem(address));
                self.branch_on_flags(code(cond), target);
            }
            Inst::Binary { ty, a, b, .. }
            | Inst::Compare { ty, a, b, .. }
            | Inst::Branch { ty, a, b, .. }
                if mem == ty.mem() && (a == loaded.into() || b == loaded.into()) =>
            {
                self.folded = Some((loaded, address));
                self.single(at + 1);
                self.folded = None;
            }
            _ => return None,
        }
        Some(2)
    }
}
