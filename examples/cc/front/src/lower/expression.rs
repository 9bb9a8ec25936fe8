//! Expressions, as values and as branches.

use freecc_ir::{BinOp, Cond, Data, Label, Operand, Ty, UnOp, Val};

use super::Context;
use crate::check::tree::{Expr, ExprKind};
use crate::check::types::Type;
use crate::error::Result;
use crate::lex::floating::Extended;
use crate::output_error;
use crate::token::Punct;

/// Functions that can return more than once, without their leading underscores.
const RETURNS_TWICE: [&str; 4] = ["setjmp", "sigsetjmp", "getcontext", "vfork"];

fn comparison(op: Punct, signed: bool) -> Option<Cond> {
    let choices = match op {
        Punct::Eq => [Cond::Eq; 2],
        Punct::Ne => [Cond::Ne; 2],
        Punct::Lt => [Cond::LtU, Cond::Lt],
        Punct::Le => [Cond::LeU, Cond::Le],
        Punct::Gt => [Cond::GtU, Cond::Gt],
        Punct::Ge => [Cond::GeU, Cond::Ge],
        _ => return None,
    };
    Some(choices[usize::from(signed)])
}

fn operation(op: Punct, signed: bool) -> BinOp {
    match (op, signed) {
        (Punct::Plus, _) => BinOp::Add,
        (Punct::Minus, _) => BinOp::Sub,
        (Punct::Star, _) => BinOp::Mul,
        (Punct::Slash, true) => BinOp::Div,
        (Punct::Slash, false) => BinOp::DivU,
        (Punct::Percent, true) => BinOp::Rem,
        (Punct::Percent, false) => BinOp::RemU,
        (Punct::Amp, _) => BinOp::And,
        (Punct::Pipe, _) => BinOp::Or,
        (Punct::Caret, _) => BinOp::Xor,
        (Punct::Shl, _) => BinOp::Shl,
        (_, true) => BinOp::Shr,
        (_, false) => BinOp::ShrU,
    }
}

/// Whether it is the old value in a compound assignment, perhaps converted.
fn is_old(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Convert(inner) => is_old(inner),
        kind => matches!(kind, ExprKind::Old),
    }
}

impl Context<'_> {
    /// Evaluates an expression for its side effects.
    pub(super) fn effect(&mut self, expr: &Expr) -> Result {
        match &*expr.kind {
            ExprKind::Update { target, value, .. } => self.update(target, value, false).map(drop),
            _ => self.value(expr).map(drop),
        }
    }

    /// A scalar's value, an aggregate's address, or for `void` anything.
    pub(super) fn value(&mut self, expr: &Expr) -> Result<Val> {
        use ExprKind::*;
        self.session.check_stack(expr.loc)?;
        let ty = self.types().held(expr.ty);
        match &*expr.kind {
            &Int(value) => Ok(self.body.builder.int(ty, value)),
            &Float(value) => Ok(self.body.builder.float(ty, value)),
            &Extended(value) => self.extended(value),
            String(_) => bail!(expr.loc, "the string has no storage"),
            Local { .. } | Global(_) | Literal { .. } | Deref(_) | Member { .. } => {
                self.place(expr).map(|place| self.read(place))
            }
            Address(object) => self.address(object),
            Convert(inner) if expr.ty.is_void() => self.effect(inner).map(|()| Val::ZERO),
            Convert(inner) => self.value(inner).map(|value| self.convert(value, inner.ty, expr.ty)),
            Unary(op, operand) => {
                let op = if *op == Punct::Minus { UnOp::Neg } else { UnOp::Not };
                self.value(operand).map(|value| self.body.builder.unary(op, ty, value))
            }
            Binary(Punct::Comma, first, second) => {
                self.effect(first).and_then(|()| self.value(second))
            }
            Binary(Punct::AndAnd | Punct::OrOr, ..) => self.logical(expr),
            Binary(op, a, b) => self.binary(*op, a, b),
            Conditional(operands) => self.conditional(operands, expr.ty),
            Assign(target, value) => self.assign(target, value),
            Update { target, value, yields_old } => self.update(target, value, *yields_old),
            Old => Ok(self.old()),
            Call(callee, arguments) => self.call(callee, arguments, expr.ty),
            VaStart(list) | VaArg(list) => self.variable_argument(list, expr.ty),
        }
    }

    #[inline(never)]
    fn extended(&mut self, value: Extended) -> Result<Val> {
        let (symbol, bytes) = (self.unit.symbols.anonymous(), value.to_bits().to_le_bytes().into());
        let data =
            Data { symbol, size: 16, align: 16, read_only: true, bytes, relocations: Vec::new() };
        self.backend.data(data, &mut self.unit.symbols).map_err(output_error)?;
        let address = self.body.builder.address(symbol);
        Ok(self.body.builder.load(Ty::F80.mem(), address, false))
    }

    pub(super) fn zero(&mut self, ty: Type) -> Val {
        if ty.is_floating() {
            self.body.builder.float(self.unit.types.held(ty), 0.0)
        } else {
            Val::ZERO
        }
    }

    /// Cuts and extends a value to a narrow integer type. Other types need nothing.
    pub(super) fn extend(&mut self, value: Val, ty: Type) -> Val {
        match self.types().mem(ty).extension() {
            Some(op) if self.types().is_scalar(ty) => self.body.builder.unary(op, Ty::I32, value),
            _ => value,
        }
    }

    #[inline(never)]
    pub(super) fn convert(&mut self, value: Val, from: Type, to: Type) -> Val {
        let types = &self.unit.types;
        let (source, result) = (types.held(from), types.held(to));
        if from.unqualified() == to.unqualified() {
            return value;
        } else if to.unqualified() == Type::BOOL {
            let zero = self.zero(from);
            return self.body.builder.compare(Cond::Ne, source, value, zero);
        }
        // Every value of a narrow type is also a signed `int`, and those convert faster.
        let integer = if from.is_floating() { to } else { from };
        let value = self.body.builder.convert(
            source,
            result,
            types.is_signed(integer)
                || types.size(integer) < 4 && source.is_float() != result.is_float(),
            value,
        );
        let widens =
            types.size(from) < types.size(to) && (types.is_signed(to) || !types.is_signed(from));
        if widens { value } else { self.extend(value, to) }
    }

    #[inline(never)]
    fn binary(&mut self, op: Punct, a: &Expr, b: &Expr) -> Result<Val> {
        // A call on the right of `+=` must finish before the old value is read (C11 6.5.16.2).
        let (x, y) = if is_old(a) {
            let y = self.value(b)?;
            (self.value(a)?, y)
        } else {
            (self.value(a)?, self.value(b)?)
        };
        let (ty, signed) = (self.types().held(a.ty), self.types().is_signed(a.ty));
        let builder = &mut self.body.builder;
        Ok(match (comparison(op, signed), b.as_int()) {
            (Some(cond), _) => builder.compare(cond, ty, x, y),
            (None, Some(bytes)) if op == Punct::Plus && self.unit.types.pointee(a.ty).is_some() => {
                builder.offset(x, bytes)
            }
            (None, _) if signed => builder.signed(operation(op, signed), ty, x, y),
            (None, _) => builder.binary(operation(op, signed), ty, x, y),
        })
    }

    /// Goes to `target` if the truth of `condition` is `when`, and otherwise carries on.
    pub(super) fn branch(&mut self, condition: &Expr, when: bool, target: Label) -> Result {
        self.session.check_stack(condition.loc)?;
        match &*condition.kind {
            ExprKind::Int(_) | ExprKind::Float(_) if condition.truth() == Some(when) => {
                self.body.builder.jump(target)
            }
            ExprKind::Int(_) | ExprKind::Float(_) => {}
            ExprKind::Binary(op @ (Punct::AndAnd | Punct::OrOr), a, b) => {
                // The truth of the left operand that settles the result.
                let settles = *op == Punct::OrOr;
                let settled = if settles == when { target } else { self.body.builder.label() };
                self.branch(a, settles, settled)?;
                self.branch(b, when, target)?;
                if settles != when {
                    self.body.builder.place(settled);
                }
            }
            ExprKind::Binary(Punct::Comma, first, second) => {
                self.effect(first).and_then(|()| self.branch(second, when, target))?
            }
            ExprKind::Binary(op @ (Punct::Eq | Punct::Ne), a, b) if b.as_int() == Some(0) => {
                self.branch(a, when == (*op == Punct::Ne), target)?
            }
            // `__builtin_expect` widens its operand.
            ExprKind::Convert(inner) if inner.ty == Type::INT && condition.ty == Type::LONG => {
                self.branch(inner, when, target)?
            }
            _ => self.test(condition, when, target)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn test(&mut self, condition: &Expr, when: bool, target: Label) -> Result {
        let (cond, ty, a, b) = if let ExprKind::Binary(op, a, b) = &*condition.kind
            && let Some(cond) = comparison(*op, self.types().is_signed(a.ty))
        {
            (cond, a.ty, self.value(a)?, self.value(b)?)
        } else {
            (Cond::Ne, condition.ty, self.value(condition)?, self.zero(condition.ty))
        };
        let ty = self.types().held(ty);
        self.body.builder.branch(if when { cond } else { cond.negated(ty) }, ty, a, b, target);
        Ok(())
    }

    #[inline(never)]
    fn logical(&mut self, expr: &Expr) -> Result<Val> {
        let (result, done) = (self.body.builder.variable(Ty::I32), self.body.builder.label());
        self.body.builder.assign(result, Val::ZERO);
        self.branch(expr, false, done)?;
        self.body.builder.assign(result, Val::small(1));
        self.body.builder.place(done);
        Ok(result.into())
    }

    #[inline(never)]
    fn conditional(&mut self, [condition, yes, no]: &[Expr; 3], ty: Type) -> Result<Val> {
        let builder = &mut self.body.builder;
        let (otherwise, done) = (builder.label(), builder.label());
        let result = (!ty.is_void()).then(|| builder.variable(self.unit.types.held(ty)));
        self.branch(condition, false, otherwise)?;
        for (arm, next) in [(yes, otherwise), (no, done)] {
            let value = self.value(arm)?;
            result.into_iter().for_each(|result| self.body.builder.assign(result, value));
            if next != done {
                self.body.builder.jump(done);
            }
            self.body.builder.place(next);
        }
        Ok(result.map_or(Val::ZERO, Val::from))
    }

    #[inline(never)]
    fn assign(&mut self, target: &Expr, value: &Expr) -> Result<Val> {
        let (value, place) = (self.value(value)?, self.place(target)?);
        Ok(self.write(place, value))
    }

    #[inline(never)]
    fn update(&mut self, target: &Expr, value: &Expr, yields_old: bool) -> Result<Val> {
        let place = self.place(target)?;
        let old = yields_old.then(|| {
            let old = self.read(place);
            self.body.builder.copy(self.unit.types.held(target.ty), old)
        });
        let outer = self.body.updating.replace((place, old));
        let value = self.value(value)?;
        self.body.updating = outer;
        let new = self.write(place, value);
        Ok(old.unwrap_or(new))
    }

    fn old(&mut self) -> Val {
        self.body.updating.map_or(Val::ZERO, |(place, old)| old.unwrap_or_else(|| self.read(place)))
    }

    #[inline(never)]
    fn call(&mut self, callee: &Expr, arguments: &[Expr], returns: Type) -> Result<Val> {
        let mut passed = Vec::with_capacity(arguments.len());
        for argument in arguments {
            passed.push((self.types().passed(argument.ty), self.value(argument)?));
        }
        let address = self.value(callee)?;
        let (types, builder) = (&self.unit.types, &mut self.body.builder);
        let signature = types.pointee(callee.ty).and_then(|function| types.signature(function));
        let fixed = signature
            .filter(|signature| signature.variadic)
            .and_then(|signature| Some(signature.parameters.as_ref()?.len()));
        if let Operand::Symbol(symbol, _) = builder.function.operand(address) {
            builder.function.calls_setjmp |=
                RETURNS_TWICE.contains(&self.unit.symbols.name(symbol).trim_start_matches('_'));
        }
        let result = builder.call(address, &passed, fixed, types.returned(returns));
        Ok(result.map_or(Val::ZERO, |result| self.extend(result, returns)))
    }

    /// `va_arg`, or for `void`, `va_start`.
    #[inline(never)]
    fn variable_argument(&mut self, list: &Expr, ty: Type) -> Result<Val> {
        let list = self.value(list)?;
        if ty.is_void() {
            self.body.builder.va_start(list);
            return Ok(Val::ZERO);
        }
        Ok(self.body.builder.va_arg(list, self.unit.types.passed(ty)))
    }
}
