//! Conversions, implicit and cast (C99 6.3, 6.5.4, 6.5.16.1).

use super::Checker;
use super::fold::address_constant;
use super::tree::{Expr, ExprKind};
use super::types::{Kind, Type};
use crate::error::{Loc, Result};
use crate::parse::ast::{self, TypeName};

impl Checker<'_, '_> {
    /// Checks an expression that is used for its value.
    pub(super) fn value(&mut self, expr: ast::Expr) -> Result<Expr> {
        let expr = self.expression(expr)?;
        self.decay(expr)
    }

    /// An array or function becomes a pointer, and an object its value.
    #[inline(never)]
    pub(super) fn decay(&mut self, expr: Expr) -> Result<Expr> {
        match *self.types().kind(expr.ty) {
            Kind::Array(of, _) => return self.address(expr, of),
            Kind::Function(_) => {
                let function = expr.ty;
                return self.address(expr, function);
            }
            Kind::Record(_) => self.require_complete(expr.ty, "the expression", expr.loc)?,
            _ => {}
        }
        Ok(Expr { is_lvalue: false, ..expr })
    }

    /// The address of `object`, as a pointer to `to`.
    pub(super) fn address(&mut self, object: Expr, to: Type) -> Result<Expr> {
        let (loc, ty) = (object.loc, self.unit.types.pointer(to));
        let mut whole = &object;
        while let ExprKind::Member { base, .. } = &*whole.kind {
            whole = base;
        }
        ensure!(
            !matches!(*whole.kind, ExprKind::Local { register: true, .. }),
            loc,
            "a 'register' variable has no address"
        );
        // `&((T *)0)->member` is how older code writes `offsetof`.
        let from_integer =
            matches!(&*whole.kind, ExprKind::Deref(pointer) if pointer.as_int().is_some());
        let address = Expr::new(ExprKind::Address(self.place_string(object)?), ty, loc);
        Ok(match from_integer.then(|| address_constant(&address, self.types())) {
            Some(Some((None, value))) => self.types().int(value, ty, loc),
            _ => address,
        })
    }

    pub(super) fn condition(&mut self, expr: ast::Expr) -> Result<Expr> {
        let value = self.value(expr)?;
        ensure!(
            self.types().is_scalar(value.ty),
            value.loc,
            "a condition must be a number or a pointer, not '{}'",
            self.describe(value.ty)
        );
        Ok(value)
    }

    pub(super) fn integer_constant(&mut self, expr: ast::Expr, what: &str) -> Result<i64> {
        let value = self.value(expr)?;
        match value.as_int() {
            Some(constant) if self.types().is_integer(value.ty) => Ok(constant),
            _ => bail!(value.loc, "{what} must be an integer constant"),
        }
    }

    /// The integer promotions, under which a narrow bit-field is an `int` whatever its declared type.
    pub(super) fn promote(&self, value: Expr) -> Expr {
        let to = match value.width {
            1..32 => Type::INT,
            32 if self.types().is_signed(value.ty) => Type::INT,
            32 => Type::UINT,
            _ => self.types().promoted(value.ty),
        };
        self.types().convert(value, to)
    }

    /// The usual arithmetic conversions.
    pub(super) fn balance(&self, a: Expr, b: Expr) -> (Expr, Expr, Type) {
        let (a, b) = (self.promote(a), self.promote(b));
        let common = self.types().common(a.ty.unqualified(), b.ty.unqualified());
        (self.types().convert(a, common), self.types().convert(b, common), common)
    }

    pub(super) fn is_null_pointer(&self, value: &Expr) -> bool {
        value.as_int() == Some(0)
            && self.types().pointee(value.ty).is_none_or(|to| to == Type::VOID)
    }

    /// What two pointers may both be taken to point at, with the qualifiers of both.
    pub(super) fn common_pointee(&mut self, a: Type, b: Type) -> Option<Type> {
        let types = &mut self.unit.types;
        let qualifiers = types.innermost(a).qualifiers() | types.innermost(b).qualifiers();
        if a.is_void() || b.is_void() {
            return Some(types.qualify(Type::VOID, qualifiers));
        }
        let (a, b) = (types.qualify(a, qualifiers), types.qualify(b, qualifiers));
        types.composite(a, b)
    }

    /// `verb` says what needs the conversion.
    pub(super) fn convert_as_if_assigned(
        &mut self,
        value: Expr,
        to: Type,
        verb: &str,
    ) -> Result<Expr> {
        let (from, to, loc) = (value.ty.unqualified(), to.unqualified(), value.loc);
        let types = self.types();
        let problem = match (types.pointee(from), types.pointee(to)) {
            _ if from == to && !to.is_void() => None,
            _ if types.is_arithmetic(from) && types.is_arithmetic(to) => None,
            (Some(_), None) if to == Type::BOOL => None,
            (_, Some(_)) if self.is_null_pointer(&value) => None,
            (Some(_), Some(_)) if self.session.is_lenient(loc) => None,
            (Some(source), Some(target)) => {
                let discards = source.qualifiers() & !types.innermost(target).qualifiers() != 0;
                if !self.is_pedantic() && types.differ_in_sign(source, target)
                    || self.common_pointee(source, target).is_some()
                {
                    discards.then_some(": that discards a qualifier")
                } else {
                    Some(" without a cast")
                }
            }
            (Some(_), None) | (None, Some(_)) if types.is_integer(from) || types.is_integer(to) => {
                (!self.session.is_lenient(loc)).then_some(" without a cast")
            }
            _ => Some(""),
        };
        if let Some(problem) = problem {
            bail!(
                loc,
                "cannot {verb} '{}' from '{}'{problem}",
                self.describe(to),
                self.describe(from)
            );
        }
        Ok(self.types().convert(value, to))
    }

    #[inline(never)]
    pub(super) fn cast(
        &mut self,
        name: Box<TypeName>,
        operand: ast::Expr,
        loc: Loc,
    ) -> Result<Expr> {
        let (to, value) = (self.type_name(name)?, self.value(operand)?);
        let (types, from) = (self.types(), value.ty);
        let mixes = |a: Type, b: Type| a.is_floating() && types.pointee(b).is_some();
        let allowed = to.is_void()
            || types.is_scalar(from) && types.is_scalar(to) && !mixes(from, to) && !mixes(to, from);
        ensure!(allowed, loc, "cannot cast '{}' to '{}'", self.describe(from), self.describe(to));
        Ok(Expr { loc, ..types.convert(value, to) })
    }
}
