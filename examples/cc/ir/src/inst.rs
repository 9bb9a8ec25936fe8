//! Instructions and their operands.

use crate::Operand;
use std::num::NonZeroU32;

/// The type of a value. Narrower integers are held in `I32`, extended as their C type says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Ty {
    I32,
    I64,
    F32,
    F64,
    /// x87's `long double`, in 16 bytes. It has no constants: load it from a [`crate::Data`].
    F80,
}

impl Ty {
    /// The same type in memory.
    pub fn mem(self) -> Mem {
        [Mem::I32, Mem::I64, Mem::F32, Mem::F64, Mem::F80][self as usize]
    }

    /// The size in bytes.
    pub fn size(self) -> u32 {
        self.mem().size()
    }

    /// Whether it is a floating type.
    pub fn is_float(self) -> bool {
        !matches!(self, Self::I32 | Self::I64)
    }

    /// The one form in which constants of this type are kept: 32-bit ones are sign-extended.
    pub fn wrap(self, bits: i64) -> i64 {
        if matches!(self, Self::I32 | Self::F32) { i64::from(bits as i32) } else { bits }
    }
}

/// The type of a scalar in memory. A load extends the narrow ones to `I32`; a store cuts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Mem {
    I8,
    U8,
    I16,
    U16,
    I32,
    I64,
    F32,
    F64,
    F80,
}

impl Mem {
    /// The size in bytes, which is also the alignment that an access needs.
    pub fn size(self) -> u32 {
        [1, 1, 2, 2, 4, 8, 4, 8, 16][self as usize]
    }

    /// The type of the value loaded or stored.
    pub fn ty(self) -> Ty {
        [Ty::I32, Ty::I64, Ty::F32, Ty::F64, Ty::F80][(self as usize).saturating_sub(4)]
    }

    /// What a store and a load do to a value, if anything.
    pub fn extension(self) -> Option<UnOp> {
        [UnOp::Sext8, UnOp::Zext8, UnOp::Sext16, UnOp::Zext16].get(self as usize).copied()
    }
}

/// A virtual register. It has one type, and may be assigned any number of times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reg(NonZeroU32);

impl Reg {
    /// The register of this number, which counts from 1.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(NonZeroU32::new(index as u32).expect("registers count from 1"))
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

/// A place in a function's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

/// A block of a function's stack frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Slot(pub u32);

/// An operand: a register, a small integer, or one of the function's [`crate::Const`]s.
/// Equal constants are equal `Val`s. [`crate::Function::operand`] takes one apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Val(NonZeroU32);

impl Val {
    const REG: u32 = 1;
    const SMALL: u32 = 2;
    const POOLED: u32 = 3;
    /// Zero of any type but `F80`.
    pub const ZERO: Self = Self::small(0);

    #[inline]
    const fn tagged(payload: u32, tag: u32) -> Self {
        Self(NonZeroU32::new(payload << 2 | tag).expect("no tag is zero"))
    }

    /// A small integer.
    #[inline]
    pub const fn small(value: i16) -> Self {
        Self::tagged(value as u32, Self::SMALL)
    }

    #[inline]
    pub(crate) fn inline(value: i64) -> Option<Self> {
        (-1 << 29..1 << 29).contains(&value).then(|| Self::tagged(value as u32, Self::SMALL))
    }

    pub(crate) fn pooled(index: usize) -> Self {
        Self::tagged(index as u32, Self::POOLED)
    }

    /// The operand, or its index among the function's constants.
    #[inline]
    pub(crate) fn unpack(self) -> Result<Operand, usize> {
        let bits = self.0.get();
        match bits & 3 {
            Self::REG => Ok(Operand::Reg(Reg::new(bits as usize >> 2))),
            Self::SMALL => Ok(Operand::Int(i64::from(bits as i32 >> 2))),
            _ => Err(bits as usize >> 2),
        }
    }

    /// The register, if it is one.
    #[inline]
    pub fn reg(self) -> Option<Reg> {
        let bits = self.0.get();
        NonZeroU32::new(bits >> 2).filter(|_| bits & 3 == Self::REG).map(Reg)
    }
}

impl From<Reg> for Val {
    #[inline]
    fn from(reg: Reg) -> Self {
        Self::tagged(reg.0.get(), Self::REG)
    }
}

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnOp {
    /// `-x`.
    Neg,
    /// `~x`.
    Not,
    /// `(signed char)x`, on `I32`.
    Sext8,
    /// `(unsigned char)x`, on `I32`.
    Zext8,
    /// `(short)x`, on `I32`.
    Sext16,
    /// `(unsigned short)x`, on `I32`.
    Zext16,
    /// C's conversion to the destination's type, with any integers signed.
    Convert,
    /// The same, with any integers unsigned.
    ConvertU,
}

/// An operation on two values of one type, except that a shift's count is `I32`. Integers wrap.
/// `Div`, `Rem` and `Shr` are signed; floats have `Add`, `Sub`, `Mul` and `Div`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum BinOp {
    Add,
    Sub,
    Mul,
    Div,
    DivU,
    Rem,
    RemU,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    ShrU,
    /// The upper half of the signed product. Only the optimiser makes it.
    MulHigh,
    /// The upper half of the unsigned product. Only the optimiser makes it.
    MulHighU,
    /// Rotation to the right. Only the optimiser makes it.
    Rotate,
}

impl BinOp {
    /// Whether the operands may change places.
    pub fn commutes(self) -> bool {
        use BinOp::*;
        matches!(self, Add | Mul | And | Or | Xor | MulHigh | MulHighU)
    }

    /// Whether the second operand is a count of bits.
    pub fn shifts(self) -> bool {
        matches!(self, Self::Shl | Self::Shr | Self::ShrU | Self::Rotate)
    }

    /// Whether it is a quotient or a remainder.
    pub fn divides(self) -> bool {
        matches!(self, Self::Div | Self::DivU | Self::Rem | Self::RemU)
    }
}

/// A comparison. `U` means unsigned for integers; for floats it means "or unordered".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Cond {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    LtU,
    LeU,
    GtU,
    GeU,
}

impl Cond {
    /// The comparison that holds for operands of `ty` exactly when this one does not.
    pub fn negated(self, ty: Ty) -> Self {
        use Cond::*;
        let floats = [Ne, Eq, GeU, GtU, LeU, LtU, Ge, Gt, Le, Lt];
        let integers = [Ne, Eq, Ge, Gt, Le, Lt, GeU, GtU, LeU, LtU];
        (if ty.is_float() { floats } else { integers })[self as usize]
    }

    /// The same test once the operands have changed places.
    pub fn swapped(self) -> Self {
        use Cond::*;
        [Eq, Ne, Gt, Ge, Lt, Le, GtU, GeU, LtU, LeU][self as usize]
    }
}

/// How a load or store reaches memory. The address is `base + (index << shift)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    /// What is there.
    pub mem: Mem,
    /// The scale of the index. It is 0 until a back end chooses addressing modes.
    pub shift: u8,
    /// Whether it must happen exactly as written.
    pub volatile: bool,
}

impl From<Mem> for Access {
    fn from(mem: Mem) -> Self {
        Self { mem, shift: 0, volatile: false }
    }
}

/// One instruction, in 16 bytes. `ty` is the type of the operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant describes its fields")]
pub enum Inst {
    /// Nothing: what a pass leaves in place of an instruction.
    Nop,
    /// `dst` = the next parameter. Parameters come first, and in order.
    Param { dst: Reg },
    /// `dst` = the address of the next parameter, which is `size` bytes on the stack (x86-64).
    ParamMemory { dst: Reg, size: u32, align: u8 },
    /// `dst = src`.
    Copy { dst: Reg, src: Val },
    /// `dst = op src`.
    Unary { op: UnOp, ty: Ty, dst: Reg, src: Val },
    /// `dst = a op b`. If it is `exact`, a signed overflow is undefined.
    Binary { op: BinOp, ty: Ty, exact: bool, dst: Reg, a: Val, b: Val },
    /// `dst = a cond b`, as an `I32` of 0 or 1.
    Compare { cond: Cond, ty: Ty, dst: Reg, a: Val, b: Val },
    /// `dst = base[index]`.
    Load { access: Access, dst: Reg, base: Val, index: Val },
    /// `base[index] = src`.
    Store { access: Access, src: Val, base: Val, index: Val },
    /// Copies `size` bytes between places that are the same or do not overlap.
    CopyMemory { to: Val, from: Val, size: u32, align: u8 },
    /// Clears `size` bytes.
    ZeroMemory { to: Val, size: u32, align: u8 },
    /// Fills the `va_list` at `list` (x86-64).
    VaStart { list: Val },
    /// An argument. A call's arguments stand directly before it, in order.
    Arg { ty: Ty, src: Val },
    /// An argument of `size` bytes, copied to the stack from the address `from` (x86-64).
    ArgMemory { from: Val, size: u32, align: u8 },
    /// A call, with up to two results. A `tail` call takes the place of the return after it.
    Call { callee: Val, results: [Option<Reg>; 2], variadic: bool, tail: bool },
    /// The target of jumps.
    Label(Label),
    /// Goes to the label.
    Jump(Label),
    /// Goes to `target` if `a cond b`.
    Branch { cond: Cond, ty: Ty, a: Val, b: Val, target: Label },
    /// Goes to the label at `index`, an `I32` known to be in range, of one of the function's tables.
    JumpTable { index: Val, table: u32 },
    /// Returns up to two values.
    Return { values: [Option<Val>; 2], tys: [Ty; 2] },
}

const _: () = assert!(size_of::<Inst>() == 16);

impl Inst {
    /// Calls `visit` with each operand that is read.
    #[inline]
    pub fn uses_mut(&mut self, mut visit: impl FnMut(&mut Val)) {
        use Inst::*;
        match self {
            Nop | Param { .. } | ParamMemory { .. } | Label(_) | Jump(_) => {}
            Copy { src: a, .. }
            | Unary { src: a, .. }
            | ZeroMemory { to: a, .. }
            | VaStart { list: a }
            | Arg { src: a, .. }
            | ArgMemory { from: a, .. }
            | Call { callee: a, .. }
            | JumpTable { index: a, .. } => visit(a),
            Binary { a, b, .. }
            | Compare { a, b, .. }
            | Load { base: a, index: b, .. }
            | CopyMemory { to: a, from: b, .. }
            | Branch { a, b, .. } => {
                visit(a);
                visit(b);
            }
            Store { src, base, index, .. } => {
                visit(src);
                visit(base);
                visit(index);
            }
            Return { values, .. } => values.iter_mut().flatten().for_each(visit),
        }
    }

    /// Calls `visit` with each register that is read.
    #[inline]
    pub fn reads(mut self, mut visit: impl FnMut(Reg)) {
        self.uses_mut(|val| {
            if let Some(reg) = val.reg() {
                visit(reg);
            }
        });
    }

    /// Calls `visit` with each register that is written.
    #[inline]
    pub fn defs_mut(&mut self, mut visit: impl FnMut(&mut Reg)) {
        use Inst::*;
        match self {
            Param { dst }
            | ParamMemory { dst, .. }
            | Copy { dst, .. }
            | Unary { dst, .. }
            | Binary { dst, .. }
            | Compare { dst, .. }
            | Load { dst, .. } => visit(dst),
            Call { results, .. } => results.iter_mut().flatten().for_each(visit),
            _ => {}
        }
    }

    /// Calls `visit` with each register that is written.
    #[inline]
    pub fn writes(mut self, mut visit: impl FnMut(Reg)) {
        self.defs_mut(|reg| visit(*reg));
    }

    /// The register written, if writing it is all that the instruction does.
    #[inline]
    pub fn pure_def(self) -> Option<Reg> {
        use Inst::*;
        match self {
            Copy { dst, .. } | Unary { dst, .. } | Binary { dst, .. } | Compare { dst, .. } => {
                Some(dst)
            }
            Load { dst, access, .. } if !access.volatile => Some(dst),
            _ => None,
        }
    }

    /// Whether the next instruction can run after this one.
    #[inline]
    pub fn falls_through(self) -> bool {
        !matches!(self, Self::Jump(_) | Self::JumpTable { .. } | Self::Return { .. })
    }
}
