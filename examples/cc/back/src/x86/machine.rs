//! The registers, and where System V puts arguments and results.

use crate::{
    codegen::{Machine, select::arguments},
    edit::param_count,
};
use freecc_ir::{BinOp, Function, Inst, Ty, UnOp, Val};

pub(super) const RAX: u8 = 0;
pub(super) const RCX: u8 = 1;
pub(super) const RDX: u8 = 2;
pub(super) const RSP: u8 = 4;
pub(super) const XMM0: u8 = 16;
/// Never allocated: for an operand on its way from memory.
pub(super) const SCRATCH: u8 = 10;
/// Never allocated: for an address, or a result on its way to memory.
pub(super) const SPARE: u8 = 11;
pub(super) const XMM_SCRATCH: u8 = 30;
pub(super) const XMM_SPARE: u8 = 31;
pub(super) const CALLEE_SAVED: u32 = 0xf028;
pub(super) const INTEGER_ARGS: [u8; 6] = [7, 6, RDX, RCX, 8, 9];

/// Where an argument travels.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Reg(u8),
    Stack(i32),
}

/// Hands out places to arguments or parameters, in order.
#[derive(Default)]
pub(super) struct Places {
    pub(super) integers: usize,
    pub(super) floats: u8,
    pub(super) stack: u32,
}

impl Places {
    pub(super) fn next(&mut self, f: &Function, inst: Inst) -> Place {
        let ty = match inst {
            Inst::Param { dst } => f.ty(dst),
            Inst::Arg { ty, .. } => ty,
            Inst::ParamMemory { size, align, .. } | Inst::ArgMemory { size, align, .. } => {
                return self.on_stack(size, align.into());
            }
            _ => unreachable!("only arguments and parameters have places"),
        };
        match ty {
            Ty::I32 | Ty::I64 if self.integers < INTEGER_ARGS.len() => {
                self.integers += 1;
                Place::Reg(INTEGER_ARGS[self.integers - 1])
            }
            Ty::F32 | Ty::F64 if self.floats < 8 => {
                self.floats += 1;
                Place::Reg(XMM0 + self.floats - 1)
            }
            _ => self.on_stack(ty.size(), ty.size()),
        }
    }

    fn on_stack(&mut self, size: u32, align: u32) -> Place {
        let offset = self.stack.next_multiple_of(align.max(8));
        self.stack = offset.saturating_add(size.next_multiple_of(8)).min(1 << 30);
        Place::Stack(offset as i32)
    }

    /// The places left once `all` have theirs.
    pub(super) fn after(f: &Function, all: &[Inst]) -> Self {
        let mut places = Self::default();
        all.iter().for_each(|&inst| _ = places.next(f, inst));
        places
    }
}

/// The registers of a function's two results.
pub(super) fn result_registers(tys: [Ty; 2]) -> [u8; 2] {
    let first = |ty: Ty| if ty.is_float() { XMM0 } else { RAX };
    let second = if tys[1].is_float() { XMM0 + 1 } else { RDX };
    [first(tys[0]), if tys[0].is_float() == tys[1].is_float() { second } else { first(tys[1]) }]
}

/// Whether the operation works in `rax` and `rdx`.
pub(super) fn is_double_width(op: BinOp, ty: Ty) -> bool {
    !ty.is_float() && (op.divides() || matches!(op, BinOp::MulHigh | BinOp::MulHighU))
}

pub(super) fn double_width_result(op: BinOp) -> u8 {
    if matches!(op, BinOp::Div | BinOp::DivU) { RAX } else { RDX }
}

pub(super) struct SystemV;

impl Machine for SystemV {
    fn registers(&self, ty: Ty) -> &[u8] {
        match ty {
            Ty::I32 | Ty::I64 => &[RAX, RDX, RCX, 6, 7, 8, 9, 3, 5, 12, 13, 14, 15],
            Ty::F32 | Ty::F64 => &[16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29],
            Ty::F80 => &[],
        }
    }

    fn clobbers(&self, _: &Function, inst: Inst) -> u32 {
        match inst {
            Inst::Call { .. } => !CALLEE_SAVED,
            Inst::Binary { op, ty, .. } if is_double_width(op, ty) => 1 << RAX | 1 << RDX,
            Inst::Binary { op, b, .. } if op.shifts() && b.reg().is_some() => 1 << RCX,
            _ => 0,
        }
    }

    fn wishes(&self, f: &Function, at: usize, wish: &mut dyn FnMut(Val, u8)) {
        let mut passed = |all: &[Inst]| {
            let mut places = Places::default();
            for &inst in all {
                match (inst, places.next(f, inst)) {
                    (Inst::Param { dst }, Place::Reg(register)) => wish(dst.into(), register),
                    (Inst::Arg { src, .. }, Place::Reg(register)) => wish(src, register),
                    _ => {}
                }
            }
        };
        let (values, tys) = match f.code[at] {
            Inst::Param { .. } | Inst::ParamMemory { .. } if at == 0 => {
                return passed(&f.code[..param_count(f)]);
            }
            Inst::Call { results, .. } => {
                passed(arguments(f, at));
                (
                    results.map(|reg| reg.map(Val::from)),
                    results.map(|reg| reg.map_or(Ty::I32, |reg| f.ty(reg))),
                )
            }
            Inst::Return { values, tys } => (values, tys),
            Inst::Binary { op, ty, dst, a, .. } if is_double_width(op, ty) => {
                wish(a, RAX);
                return wish(dst.into(), double_width_result(op));
            }
            Inst::Binary { op, b, .. } if op.shifts() => return wish(b, RCX),
            _ => return,
        };
        values
            .into_iter()
            .flatten()
            .zip(result_registers(tys))
            .for_each(|(val, register)| wish(val, register));
    }

    fn overwrites_operand(&self, inst: Inst) -> bool {
        match inst {
            Inst::Binary { op, ty, .. } => !is_double_width(op, ty),
            _ => matches!(inst, Inst::Unary { op: UnOp::Neg | UnOp::Not, .. }),
        }
    }
}
