//! Constant evaluation (C99 6.6). Nodes are folded as they are made, so a constant expression is a leaf.

use freecc_ir::Symbol;

use super::tree::{Expr, ExprKind};
use super::types::{Type, Types};
use crate::error::Loc;
use crate::lex::floating::Extended;
use crate::token::Punct;

fn compare<T: PartialOrd>(op: Punct, a: T, b: T) -> Option<bool> {
    Some(match op {
        Punct::Eq => a == b,
        Punct::Ne => a != b,
        Punct::Lt => a < b,
        Punct::Le => a <= b,
        Punct::Gt => a > b,
        Punct::Ge => a >= b,
        _ => return None,
    })
}

/// A binary operator on 64-bit integers. Division by zero has no value.
pub(crate) fn integers(op: Punct, a: i64, b: i64, unsigned: bool) -> Option<i64> {
    let (ua, ub) = (a as u64, b as u64);
    Some(match op {
        Punct::Plus => a.wrapping_add(b),
        Punct::Minus => a.wrapping_sub(b),
        Punct::Star => a.wrapping_mul(b),
        Punct::Slash | Punct::Percent if b == 0 => return None,
        Punct::Slash if unsigned => (ua / ub) as i64,
        Punct::Slash => a.wrapping_div(b),
        Punct::Percent if unsigned => (ua % ub) as i64,
        Punct::Percent => a.wrapping_rem(b),
        Punct::Amp => a & b,
        Punct::Pipe => a | b,
        Punct::Caret => a ^ b,
        Punct::Shl => a.unbounded_shl(ub.min(64) as u32),
        Punct::Shr if unsigned => ua.unbounded_shr(ub.min(64) as u32) as i64,
        Punct::Shr => a >> ub.min(63),
        Punct::AndAnd => (a != 0 && b != 0).into(),
        Punct::OrOr => (a != 0 || b != 0).into(),
        _ if unsigned => compare(op, ua, ub)?.into(),
        _ => compare(op, a, b)?.into(),
    })
}

fn extended_arithmetic(op: Punct, a: &Expr, b: &Expr) -> Option<Extended> {
    let operand = |expr: &Expr| match *expr.kind {
        ExprKind::Float(value) if !value.is_nan() => Some(Extended::from_f64(value)),
        ExprKind::Extended(value) => Some(value),
        _ => None,
    };
    let [a, b] = [a, b].map(|expr| operand(expr).filter(|value| value.is_ordinary()));
    let (a, mut b) = (a?, b?);
    b.negative ^= op == Punct::Minus;
    Some(match op {
        Punct::Star => a.times(b),
        Punct::Slash => a.over(b),
        _ => a.plus(b),
    })
}

/// The symbol, if any, and the offset that an address constant stands for.
pub(super) fn address_constant(mut expr: &Expr, types: &Types) -> Option<(Option<Symbol>, i64)> {
    // Whether `expr` stands for its address rather than its value.
    let (mut located, mut offset) = (false, 0_i64);
    loop {
        let pointer_sized =
            !expr.ty.is_floating() && types.size(expr.ty) == types.target.pointer().size();
        let (inner, step) = match (&*expr.kind, located) {
            (&ExprKind::Global(symbol), true) => return Some((Some(symbol), offset)),
            (&ExprKind::Int(value), false) => return Some((None, offset.wrapping_add(value))),
            (ExprKind::Member { base, offset, bits: None }, true) => (base, (*offset).into()),
            (ExprKind::Deref(inner), true) | (ExprKind::Address(inner), false) => {
                located = !located;
                (inner, 0)
            }
            (_, true) => return None,
            _ if !pointer_sized => return None,
            (ExprKind::Convert(inner), _) => (inner, 0),
            (ExprKind::Binary(Punct::Plus, a, b), _) => {
                a.as_int().map(|step| (b, step)).or(b.as_int().map(|step| (a, step)))?
            }
            (ExprKind::Binary(Punct::Minus, a, b), _) => (a, b.as_int()?.wrapping_neg()),
            _ => return None,
        };
        (expr, offset) = (inner, offset.wrapping_add(step));
    }
}

impl Types {
    /// An integer or pointer constant, cut to `ty`.
    pub(super) fn int(&self, value: i64, ty: Type, loc: Loc) -> Expr {
        let unused = 64 - 8 * self.size(ty);
        let value = if self.is_signed(ty) {
            value << unused >> unused
        } else {
            ((value as u64) << unused >> unused) as i64
        };
        Expr::new(ExprKind::Int(value), ty, loc)
    }

    fn float(&self, value: f64, ty: Type, loc: Loc) -> Expr {
        Expr::new(
            ExprKind::Float(if ty == Type::FLOAT { (value as f32).into() } else { value }),
            ty,
            loc,
        )
    }

    /// `value` rounded to the floating type `ty`.
    pub(super) fn extended(&self, value: Extended, ty: Type, loc: Loc) -> Expr {
        let nearest = if ty == Type::FLOAT { value.to_f32().into() } else { value.to_f64() };
        let exact =
            !self.is_extended(ty) || Extended::from_f64(nearest).to_bits() == value.to_bits();
        Expr::new(if exact { ExprKind::Float(nearest) } else { ExprKind::Extended(value) }, ty, loc)
    }

    /// Converts to a scalar type or `void`; the caller has checked that C allows it.
    pub(super) fn convert(&self, expr: Expr, to: Type) -> Expr {
        let (to, loc) = (to.unqualified(), expr.loc);
        match *expr.kind {
            _ if expr.ty.unqualified() == to => Expr { is_lvalue: false, width: 0, ..expr },
            _ if to.is_void() => Expr::new(ExprKind::Convert(expr), to, loc),
            ExprKind::Int(_) | ExprKind::Float(_) if to == Type::BOOL => {
                self.int((expr.truth() == Some(true)).into(), to, loc)
            }
            ExprKind::Int(value) if to.is_floating() => {
                let value =
                    if self.is_signed(expr.ty) { value.into() } else { (value as u64).into() };
                self.extended(Extended::from_integer(value), to, loc)
            }
            ExprKind::Int(value) => self.int(value, to, loc),
            ExprKind::Float(value) if to.is_floating() => self.float(value, to, loc),
            ExprKind::Float(value) => {
                self.int(if value < 0.0 { value as i64 } else { value as u64 as i64 }, to, loc)
            }
            ExprKind::Extended(value) if to.is_floating() => self.extended(value, to, loc),
            _ => Expr::new(ExprKind::Convert(expr), to, loc),
        }
    }

    /// `-` or `~` on a promoted operand.
    pub(super) fn unary(&self, op: Punct, operand: Expr, loc: Loc) -> Expr {
        let ty = operand.ty.unqualified();
        match *operand.kind {
            ExprKind::Int(value) => {
                self.int(if op == Punct::Minus { value.wrapping_neg() } else { !value }, ty, loc)
            }
            ExprKind::Float(value) => self.float(-value, ty, loc),
            ExprKind::Extended(mut value) => {
                value.negative ^= true;
                self.extended(value, ty, loc)
            }
            _ => Expr::new(ExprKind::Unary(op, operand), ty, loc),
        }
    }

    /// A binary operator on converted operands, with a result of type `ty`.
    pub(super) fn binary(&self, op: Punct, a: Expr, b: Expr, ty: Type, loc: Loc) -> Expr {
        let folded = match (&*a.kind, &*b.kind) {
            _ if op == Punct::AndAnd || op == Punct::OrOr => {
                let decided = a.truth().and_then(|first| {
                    if first == (op == Punct::OrOr) { Some(first) } else { b.truth() }
                });
                decided.map(|truth| self.int(truth.into(), ty, loc))
            }
            (&ExprKind::Int(x), &ExprKind::Int(y)) => {
                integers(op, x, y, !self.is_signed(a.ty)).map(|value| self.int(value, ty, loc))
            }
            _ if self.is_extended(ty)
                && let Some(value) = extended_arithmetic(op, &a, &b) =>
            {
                Some(self.extended(value, ty, loc))
            }
            (&ExprKind::Float(x), &ExprKind::Float(y)) => self.floats(op, x, y, ty, loc),
            _ => None,
        };
        folded.unwrap_or_else(|| Expr::new(ExprKind::Binary(op, a, b), ty, loc))
    }

    /// A `double` has enough digits that rounding its result again gives the right `float`. A
    /// `long double` gets here only with a zero, an infinity or a NaN, and then the result is exact.
    fn floats(&self, op: Punct, x: f64, y: f64, ty: Type, loc: Loc) -> Option<Expr> {
        let value = match op {
            Punct::Plus => x + y,
            Punct::Minus => x - y,
            Punct::Star => x * y,
            Punct::Slash => x / y,
            _ => return Some(self.int(compare(op, x, y)?.into(), ty, loc)),
        };
        // The sign of a new NaN would otherwise depend on the machine that the compiler runs on.
        Some(self.float(if value.is_nan() { f64::NAN } else { value }, ty, loc))
    }
}
