//! A function: its code, and the tables that the code refers to.

use crate::{Inst, Label, Reg, Slot, Symbol, Target, Ty, Val};
use std::collections::BTreeMap;

/// A constant that does not fit in a [`Val`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Const {
    /// An integer, or a float's bits.
    Int(i64),
    /// The address of a symbol, plus an offset.
    Symbol(Symbol, i32),
    /// The address of a slot, plus an offset.
    Slot(Slot, i32),
}

/// A [`Val`], taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    /// A register.
    Reg(Reg),
    /// An integer, or a float's bits, in the form that [`Ty::wrap`] gives.
    Int(i64),
    /// The address of a symbol, plus an offset.
    Symbol(Symbol, i32),
    /// The address of a slot, plus an offset.
    Slot(Slot, i32),
}

/// The shape of a [`Slot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlotInfo {
    /// Bytes.
    pub size: u32,
    /// A power of two, at most 16.
    pub align: u32,
}

/// A function's definition.
#[derive(Clone, Debug)]
pub struct Function {
    /// Its name.
    pub symbol: Symbol,
    /// The machine whose calling convention it follows.
    pub target: Target,
    /// Its instructions.
    pub code: Vec<Inst>,
    /// The type of each register, by [`Reg::index`].
    pub reg_types: Vec<Ty>,
    /// Its stack frame.
    pub slots: Vec<SlotInfo>,
    /// The targets of each [`Inst::JumpTable`].
    pub tables: Vec<Vec<Label>>,
    /// How many labels have been made.
    pub label_count: u32,
    /// Whether it takes `...` in registers (x86-64).
    pub variadic: bool,
    /// Whether it calls `setjmp` or the like.
    pub calls_setjmp: bool,
    /// Whether it was declared `inline`.
    pub inline_hint: bool,
    consts: Vec<Const>,
    const_vals: BTreeMap<Const, Val>,
}

impl Function {
    /// A function with no code.
    pub fn new(target: Target, symbol: Symbol) -> Self {
        Self {
            symbol,
            target,
            code: Vec::new(),
            reg_types: vec![Ty::I32],
            slots: Vec::new(),
            tables: Vec::new(),
            label_count: 0,
            variadic: false,
            calls_setjmp: false,
            inline_hint: false,
            consts: Vec::new(),
            const_vals: BTreeMap::new(),
        }
    }

    /// A new register.
    pub fn new_reg(&mut self, ty: Ty) -> Reg {
        self.reg_types.push(ty);
        Reg::new(self.reg_types.len() - 1)
    }

    /// A new label.
    pub fn new_label(&mut self) -> Label {
        self.label_count += 1;
        Label(self.label_count - 1)
    }

    /// A new slot.
    pub fn new_slot(&mut self, size: u32, align: u32) -> Slot {
        self.slots.push(SlotInfo { size, align });
        Slot(self.slots.len() as u32 - 1)
    }

    /// The register's type.
    #[inline]
    pub fn ty(&self, reg: Reg) -> Ty {
        self.reg_types[reg.index()]
    }

    /// An integer of type `ty`, or the float with these bits.
    #[inline]
    pub fn int(&mut self, ty: Ty, bits: i64) -> Val {
        self.val(Operand::Int(ty.wrap(bits)))
    }

    /// Packs an operand.
    pub fn val(&mut self, operand: Operand) -> Val {
        let constant = match operand {
            Operand::Reg(reg) => return reg.into(),
            Operand::Int(value) => match Val::inline(value) {
                Some(val) => return val,
                None => Const::Int(value),
            },
            Operand::Symbol(symbol, offset) => Const::Symbol(symbol, offset),
            Operand::Slot(slot, offset) => Const::Slot(slot, offset),
        };
        *self.const_vals.entry(constant).or_insert_with(|| {
            self.consts.push(constant);
            Val::pooled(self.consts.len() - 1)
        })
    }

    /// Takes an operand apart.
    #[inline]
    pub fn operand(&self, val: Val) -> Operand {
        val.unpack().unwrap_or_else(|index| match self.consts[index] {
            Const::Int(value) => Operand::Int(value),
            Const::Symbol(symbol, offset) => Operand::Symbol(symbol, offset),
            Const::Slot(slot, offset) => Operand::Slot(slot, offset),
        })
    }

    /// The operand's value, if it is an integer or a float's bits.
    #[inline]
    pub fn as_int(&self, val: Val) -> Option<i64> {
        if let Operand::Int(value) = self.operand(val) { Some(value) } else { None }
    }

    /// The address `by` bytes after `address`, if that is the address of a symbol or slot.
    pub fn offset_address(&mut self, address: Val, by: i64) -> Option<Val> {
        let moved = |offset: i32| {
            offset.checked_add(by.try_into().ok()?).filter(|sum| sum.unsigned_abs() < 1 << 30)
        };
        let operand = match self.operand(address) {
            Operand::Symbol(symbol, offset) => Operand::Symbol(symbol, moved(offset)?),
            Operand::Slot(slot, offset) => Operand::Slot(slot, moved(offset)?),
            _ => return None,
        };
        Some(self.val(operand))
    }
}
