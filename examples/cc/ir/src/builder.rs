//! Appends instructions to a function. Calls are in `abi`, and `switch` in its own module.

use crate::{
    Access, BinOp, Cond, Function, Inst, Label, Mem, Operand, Reg, Symbol, Target, Ty, UnOp, Val,
    abi::Convention,
};

/// Makes a [`Function`].
///
/// A local may be a [`slot`](Self::slot), which the optimiser moves to registers if it can. A
/// scalar whose address is never taken costs less memory and time as a [`variable`](Self::variable).
pub struct Builder {
    /// The function so far.
    pub function: Function,
    pub(crate) convention: Convention,
}

impl Builder {
    pub(crate) fn target(&self) -> Target {
        self.function.target
    }

    pub(crate) fn push(&mut self, inst: Inst) {
        let code = &mut self.function.code;
        // Doubling would waste too much of a small board's memory.
        if code.len() == code.capacity() {
            code.reserve_exact(32 + code.len() / 4);
        }
        code.push(inst);
    }

    pub(crate) fn define(&mut self, ty: Ty, inst: impl FnOnce(Reg) -> Inst) -> Val {
        let dst = self.function.new_reg(ty);
        self.push(inst(dst));
        dst.into()
    }

    /// An integer constant, cut to `ty`.
    pub fn int(&mut self, ty: Ty, value: i64) -> Val {
        self.function.int(ty, value)
    }

    /// A floating constant, rounded to `ty`.
    pub fn float(&mut self, ty: Ty, value: f64) -> Val {
        match ty {
            Ty::F32 => self.int(ty, (value as f32).to_bits().into()),
            Ty::F80 => {
                let double = self.float(Ty::F64, value);
                self.convert(Ty::F64, ty, true, double)
            }
            _ => self.int(ty, value.to_bits() as i64),
        }
    }

    /// The address of a function or object.
    pub fn address(&mut self, symbol: Symbol) -> Val {
        self.function.val(Operand::Symbol(symbol, 0))
    }

    /// The address of a new block of the stack frame. It is a constant, valid in the whole function.
    pub fn slot(&mut self, size: u32, align: u32) -> Val {
        let slot = self.function.new_slot(size, align);
        self.function.val(Operand::Slot(slot, 0))
    }

    /// A register to [`assign`](Self::assign) to. As a [`Val`] it is read when the instruction that
    /// uses it runs, so [`copy`](Self::copy) it to keep its present value.
    pub fn variable(&mut self, ty: Ty) -> Reg {
        self.function.new_reg(ty)
    }

    /// `dst = src`.
    pub fn assign(&mut self, dst: Reg, src: Val) {
        self.push(Inst::Copy { dst, src });
    }

    /// The present value of `src`.
    pub fn copy(&mut self, ty: Ty, src: Val) -> Val {
        self.define(ty, |dst| Inst::Copy { dst, src })
    }

    /// `op src`. For conversions use [`convert`](Self::convert).
    pub fn unary(&mut self, op: UnOp, ty: Ty, src: Val) -> Val {
        self.define(ty, |dst| Inst::Unary { op, ty, dst, src })
    }

    /// Converts as C does. `signed` describes the source if that is an integer, else the result.
    pub fn convert(&mut self, from: Ty, to: Ty, signed: bool, src: Val) -> Val {
        if from == to {
            return src;
        }
        let sign_matters = from.is_float() != to.is_float() || (from, to) == (Ty::I32, Ty::I64);
        let op = if signed || !sign_matters { UnOp::Convert } else { UnOp::ConvertU };
        self.define(to, |dst| Inst::Unary { op, ty: from, dst, src })
    }

    /// `a op b`.
    pub fn binary(&mut self, op: BinOp, ty: Ty, a: Val, b: Val) -> Val {
        self.define(ty, |dst| Inst::Binary { op, ty, exact: false, dst, a, b })
    }

    /// `a op b` on C's signed `int` or wider, which may be taken not to overflow.
    pub fn signed(&mut self, op: BinOp, ty: Ty, a: Val, b: Val) -> Val {
        let exact = ty == Ty::I32 && matches!(op, BinOp::Add | BinOp::Sub | BinOp::Mul);
        self.define(ty, |dst| Inst::Binary { op, ty, exact, dst, a, b })
    }

    /// `a cond b`, as an `I32`.
    pub fn compare(&mut self, cond: Cond, ty: Ty, a: Val, b: Val) -> Val {
        self.define(Ty::I32, |dst| Inst::Compare { cond, ty, dst, a, b })
    }

    /// `address + bytes`.
    pub fn offset(&mut self, address: Val, bytes: i64) -> Val {
        if bytes == 0 {
            return address;
        }
        self.function.offset_address(address, bytes).unwrap_or_else(|| {
            let pointer = self.target().pointer();
            let bytes = self.int(pointer, bytes);
            self.binary(BinOp::Add, pointer, address, bytes)
        })
    }

    /// Reads the scalar at `address`, which is aligned.
    pub fn load(&mut self, mem: Mem, address: Val, volatile: bool) -> Val {
        let access = Access { volatile, ..mem.into() };
        self.define(mem.ty(), |dst| Inst::Load { access, dst, base: address, index: Val::ZERO })
    }

    /// Writes the scalar at `address`, which is aligned.
    pub fn store(&mut self, mem: Mem, address: Val, src: Val, volatile: bool) {
        let access = Access { volatile, ..mem.into() };
        self.push(Inst::Store { access, src, base: address, index: Val::ZERO });
    }

    /// Copies between places that are the same or do not overlap, both aligned to `align`.
    pub fn copy_memory(&mut self, to: Val, from: Val, size: u32, align: u32) {
        self.push(Inst::CopyMemory { to, from, size, align: align.min(16) as u8 });
    }

    /// Clears `size` bytes at `to`, which is aligned to `align`.
    pub fn zero_memory(&mut self, to: Val, size: u32, align: u32) {
        self.push(Inst::ZeroMemory { to, size, align: align.min(16) as u8 });
    }

    /// A label, to be [`place`](Self::place)d once.
    pub fn label(&mut self) -> Label {
        self.function.new_label()
    }

    /// Puts the label here.
    pub fn place(&mut self, label: Label) {
        self.push(Inst::Label(label));
    }

    /// Goes to `target`. Code that cannot be reached may follow.
    pub fn jump(&mut self, target: Label) {
        self.push(Inst::Jump(target));
    }

    /// Goes to `target` if `a cond b`, and otherwise carries on.
    pub fn branch(&mut self, cond: Cond, ty: Ty, a: Val, b: Val, target: Label) {
        self.push(Inst::Branch { cond, ty, a, b, target });
    }

    /// Ends the function. Falling off its end returns nothing.
    pub fn finish(mut self) -> Function {
        if self.function.code.last().is_none_or(|last| last.falls_through()) {
            self.ret(None);
        }
        self.function
    }
}
