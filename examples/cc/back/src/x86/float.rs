//! Floating arithmetic in SSE registers, `long double` on the x87 stack, and conversions.

use super::{
    emit::{Emitter, suffix},
    integer::Flags,
    machine::{SCRATCH, SPARE, XMM_SCRATCH, XMM_SPARE},
    operand::{Address, Opd},
};
use freecc_ir::{BinOp, Cond, Mem, Reg, Ty, Val};

/// 2^63 and 2^64, as the bits of doubles.
const TWO_63: i64 = 0x43e0 << 48;
const TWO_64: i64 = 0x43f0 << 48;

fn precision(ty: Ty) -> &'static str {
    if ty == Ty::F32 { "ss" } else { "sd" }
}

/// Eight bytes of the red zone, through which values pass to and from the x87.
fn transfer() -> Opd {
    Opd::Mem(Address::stack(-8))
}

impl Emitter<'_> {
    pub(super) fn sse(&mut self, name: &str, ty: Ty, from: Opd, to: Opd) {
        self.sized(&[name, precision(ty)], &[(from, 8), (to, 8)]);
    }

    pub(super) fn x87(&mut self, name: &str, operand: Opd) {
        self.sized(&[name], &[(operand, 8)]);
    }

    pub(super) fn float_binary(&mut self, op: BinOp, ty: Ty, dst: Reg, a: Val, b: Val) {
        let name = ["add", "sub", "mul", "div"][op as usize];
        let (mut a, mut b, to) = (self.opd(a, ty), self.opd(b, ty), self.place(dst));
        if ty == Ty::F80 {
            self.x87("fldt", b);
            self.x87("fldt", a);
            self.sized(&["f", name, " %st(1), %st"], &[]);
            self.x87("fstpt", to);
            return self.plain("fstp %st(0)");
        }
        if op.commutes() && b == to {
            (a, b) = (b, a);
        }
        let register = if b == to && a != to { XMM_SPARE } else { self.target(dst) };
        self.copy(ty, a, Opd::Reg(register));
        self.sse(name, ty, b, Opd::Reg(register));
        self.set(dst, register);
    }

    pub(super) fn negate_float(&mut self, ty: Ty, dst: Reg, src: Val) {
        let (from, to, register) = (self.opd(src, ty), self.place(dst), self.target(dst));
        if ty == Ty::F80 {
            self.x87("fldt", from);
            return self.x87("fchs\n\tfstpt", to);
        }
        self.copy(ty, from, Opd::Reg(register));
        let sign = self.float_constant(1 << (8 * ty.size() - 1));
        self.sized(&["xorps"], &[(sign, 8), (Opd::Reg(register), 8)]);
        self.set(dst, register);
    }

    pub(super) fn compare_floats(&mut self, cond: Cond, ty: Ty, a: Opd, b: Opd) -> Flags {
        use Cond::*;
        // Unordered operands compare as "below".
        let (cond, a, b) =
            if matches!(cond, Lt | Le | GtU | GeU) { (cond.swapped(), b, a) } else { (cond, a, b) };
        if ty == Ty::F80 {
            self.x87("fldt", b);
            self.x87("fldt", a);
            self.plain("fucomip %st(1), %st\n\tfstp %st(0)");
        } else {
            let a = self.in_register(ty, a, XMM_SPARE);
            self.sse("ucomi", ty, b, Opd::Reg(a));
        }
        match cond {
            Eq => Flags::FloatEq,
            Ne => Flags::FloatNe,
            Gt => Flags::Code("a"),
            Ge => Flags::Code("ae"),
            LtU => Flags::Code("b"),
            _ => Flags::Code("be"),
        }
    }

    pub(super) fn convert(&mut self, signed: bool, from_ty: Ty, dst: Reg, src: Val) {
        let (to_ty, register, mut from) =
            (self.f.ty(dst), self.target(dst), self.opd(src, from_ty));
        let mut size = from_ty.size();
        if !from_ty.is_float() {
            from = self.register_or_memory(from_ty, from);
        }
        if from_ty == Ty::I32 && !signed {
            let wide = if to_ty == Ty::I64 { register } else { SCRATCH };
            self.op("mov", 4, from, Opd::Reg(wide));
            (from, size) = (Opd::Reg(wide), 8);
        }
        let unsigned_64 = !signed && (from_ty == Ty::I64 || to_ty == Ty::I64);
        let to = Opd::Reg(register);
        match (from_ty.is_float(), to_ty.is_float()) {
            (false, false) if size < to_ty.size() => self.extend(Mem::I32, from, 8, register),
            (false, false) => self.copy(to_ty, from, to),
            _ if unsigned_64 || from_ty == Ty::F80 || to_ty == Ty::F80 => {
                return self.convert_on_x87(unsigned_64, from_ty, size, from, dst);
            }
            (true, true) => self
                .sized(&["cvt", precision(from_ty), "2", precision(to_ty)], &[(from, 8), (to, 8)]),
            (false, true) => {
                // The conversion keeps the upper lanes, and would wait for whatever last wrote them.
                self.sized(&["xorps"], &[(to, 8), (to, 8)]);
                self.sized(&["cvtsi2", precision(to_ty), suffix(size)], &[(from, size), (to, 8)]);
            }
            (true, false) => self.sized(
                &["cvtt", precision(from_ty), "2si"],
                &[(from, 8), (to, if signed { to_ty.size() } else { 8 })],
            ),
        }
        self.set(dst, register);
    }

    /// The x87 holds every 64-bit integer exactly, so a conversion through it rounds once.
    fn convert_on_x87(&mut self, unsigned_64: bool, from_ty: Ty, size: u32, from: Opd, dst: Reg) {
        match from_ty {
            Ty::F80 => self.x87("fldt", from),
            Ty::F32 | Ty::F64 => {
                let register = self.in_register(from_ty, from, XMM_SCRATCH);
                self.copy(from_ty, Opd::Reg(register), transfer());
                self.x87(if from_ty == Ty::F32 { "flds" } else { "fldl" }, transfer());
            }
            Ty::I32 | Ty::I64 => {
                self.copy(if size == 8 { Ty::I64 } else { Ty::I32 }, from, transfer());
                self.x87(if size == 8 { "fildq" } else { "fildl" }, transfer());
                if unsigned_64 {
                    let wrap = self.float_constant(TWO_64);
                    self.x87("cmpq $0, -8(%rsp)\n\tjns 1f\n\tfaddl", wrap);
                    self.plain("1:");
                }
            }
        }
        let (to_ty, to) = (self.f.ty(dst), self.place(dst));
        match to_ty {
            Ty::F80 => return self.x87("fstpt", to),
            Ty::F32 | Ty::F64 => {
                self.x87(if to_ty == Ty::F32 { "fstps" } else { "fstpl" }, transfer())
            }
            Ty::I64 if unsigned_64 => {
                let (half, wrap) = (self.float_constant(TWO_63), self.float_constant(TWO_64));
                self.x87("fldl", half);
                self.x87("fucomip %st(1), %st\n\tja 1f\n\tfsubl", wrap);
                self.x87("1:\tfisttpq", transfer());
            }
            Ty::I32 | Ty::I64 => self.x87("fisttpq", transfer()),
        }
        let register = if to_ty.is_float() { XMM_SPARE } else { SPARE };
        self.copy(to_ty, transfer(), Opd::Reg(register));
        self.set(dst, register);
    }
}
