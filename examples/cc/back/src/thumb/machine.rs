//! The registers, and which constants an instruction can hold.

use crate::codegen::{Machine, select::word_wishes};
use freecc_ir::{BinOp, Function, Inst, Mem, Operand, Ty, Val};

pub(super) const IP: u8 = 12;
pub(super) const SP: u8 = 13;
pub(super) const LR: u8 = 14;
pub(super) const PC: u8 = 15;
pub(super) const CALLER_SAVED: u32 = 0x0f;

/// Hands out this many of the low registers.
pub(super) struct LowRegisters(pub(super) usize);

impl Machine for LowRegisters {
    fn registers(&self, _: Ty) -> &[u8] {
        &[0, 1, 2, 3, 4, 5, 6, 7][..self.0]
    }

    fn clobbers(&self, _: &Function, inst: Inst) -> u32 {
        if matches!(inst, Inst::Call { .. }) { CALLER_SAVED } else { 0 }
    }

    fn wishes(&self, f: &Function, at: usize, wish: &mut dyn FnMut(Val, u8)) {
        word_wishes(f, at, 4, wish);
    }

    fn overwrites_operand(&self, inst: Inst) -> bool {
        match inst {
            Inst::Binary { op: BinOp::Add | BinOp::Sub, b, .. } => b.reg().is_none(),
            Inst::Binary { op: BinOp::Shl | BinOp::Shr | BinOp::ShrU, b, .. } => b.reg().is_some(),
            _ => matches!(inst, Inst::Binary { .. }),
        }
    }
}

/// Whether a load or store can add `offset` to a register.
pub(super) fn has_offset(mem: Mem, offset: i64) -> bool {
    let size = i64::from(mem.size());
    !matches!(mem, Mem::I8 | Mem::I16) && (0..32 * size).contains(&offset) && offset % size == 0
}

pub(super) fn costly_constants(f: &Function, inst: &mut Inst, hoist: &mut dyn FnMut(&mut Val, Ty)) {
    let within =
        |val: Val, least: i64| f.as_int(val).is_some_and(|value| (least..=255).contains(&value));
    let mut hoist = |val: &mut Val| hoist(val, Ty::I32);
    if let Inst::Store { src, .. } = inst {
        hoist(src);
    }
    match inst {
        Inst::Load { access, base, index, .. } | Inst::Store { access, base, index, .. } => {
            let in_frame = matches!(f.operand(*base), Operand::Slot(..))
                && access.mem == Mem::I32
                && index.reg().is_none();
            if !in_frame {
                hoist(base);
            }
        }
        Inst::Binary { op: BinOp::Add | BinOp::Sub, b, .. } if within(*b, -255) => {}
        Inst::Binary { op: BinOp::Shl | BinOp::Shr | BinOp::ShrU, .. } => {}
        Inst::Compare { b, .. } | Inst::Branch { b, .. } if within(*b, 0) => {}
        Inst::Binary { b, .. } | Inst::Compare { b, .. } | Inst::Branch { b, .. } => hoist(b),
        _ => {}
    }
}
