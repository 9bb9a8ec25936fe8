//! Unary, binary, conditional and assignment operators (C99 6.5.3 to 6.5.17).

use super::Checker;
use super::tree::{Expr, ExprKind};
use super::types::Type;
use crate::error::{Fault, Loc, Result};
use crate::parse::ast;
use crate::token::Punct;

impl Checker<'_, '_> {
    #[inline(never)]
    pub(super) fn prefix(&mut self, op: Punct, operand: ast::Expr, loc: Loc) -> Result<Expr> {
        if op == Punct::Increment || op == Punct::Decrement {
            return self.step(op, operand, false, loc);
        }
        let operand = self.expression(operand)?;
        if op == Punct::Amp {
            ensure!(operand.is_lvalue, loc, "'&' needs an object or a function");
            ensure!(operand.width == 0, loc, "a bit-field has no address");
            let ty = operand.ty;
            return self.address(operand, ty);
        }
        let operand = self.decay(operand)?;
        let (types, ty) = (self.types(), operand.ty);
        match op {
            Punct::Star => self.dereference(operand, loc),
            Punct::Bang if types.is_scalar(ty) => {
                self.binary(Punct::Eq, operand, types.int(0, Type::INT, loc), loc)
            }
            Punct::Plus if types.is_arithmetic(ty) => Ok(self.promote(operand)),
            Punct::Minus if types.is_arithmetic(ty) => {
                Ok(types.unary(op, self.promote(operand), loc))
            }
            Punct::Tilde if types.is_integer(ty) => Ok(types.unary(op, self.promote(operand), loc)),
            _ => bail!(loc, "invalid operand to '{}': '{}'", op.text(), self.describe(ty)),
        }
    }

    /// `++` or `--`.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        op: Punct,
        operand: ast::Expr,
        yields_old: bool,
        loc: Loc,
    ) -> Result<Expr> {
        let target = self.expression(operand)?;
        self.require_modifiable(&target, op, loc)?;
        let one = self.types().int(1, Type::INT, loc);
        self.update(
            if op == Punct::Increment { Punct::Plus } else { Punct::Minus },
            target,
            one,
            yields_old,
            loc,
        )
    }

    /// `a + b + c` leans left, and is checked in a loop so that a long one needs little stack.
    #[inline(never)]
    pub(super) fn chain(&mut self, mut first: ast::Expr) -> Result<Expr> {
        let mut rest = Vec::new();
        while let ast::ExprKind::Binary(op, left, right) = *first.kind {
            rest.push((op, right, first.loc));
            first = left;
        }
        // Each operator may add a conversion.
        self.session.reserve_for_tree(2 * rest.len());
        let mut left = self.expression(first)?;
        while let Some((op, right, loc)) = rest.pop() {
            let right = self.value(right)?;
            left = self.infix(op, left, right, loc)?;
        }
        Ok(left)
    }

    #[inline(never)]
    fn infix(&mut self, op: Punct, left: Expr, right: Expr, loc: Loc) -> Result<Expr> {
        if op == Punct::Assign || op.compounded().is_some() {
            return self.assignment(op, left, right, loc);
        }
        let left = self.decay(left)?;
        self.binary(op, left, right, loc)
    }

    fn require_modifiable(&self, target: &Expr, op: Punct, loc: Loc) -> Result {
        let (types, op) = (self.types(), op.text());
        ensure!(target.is_lvalue, loc, "'{op}' needs an object to change, not a value");
        let assignable = types.is_complete(target.ty) && types.element(target.ty).is_none();
        ensure!(
            assignable,
            loc,
            "'{op}' cannot change something of type '{}'",
            self.describe(target.ty)
        );
        ensure!(!types.has_const(target.ty), loc, "'{op}' cannot change something that is const");
        Ok(())
    }

    #[inline(never)]
    fn assignment(&mut self, op: Punct, target: Expr, value: Expr, loc: Loc) -> Result<Expr> {
        self.require_modifiable(&target, op, loc)?;
        if let Some(op) = op.compounded() {
            return self.update(op, target, value, false, loc);
        }
        let (ty, width) = (target.ty.unqualified(), target.width);
        let value = self.convert_as_if_assigned(value, ty, "assign")?;
        Ok(Expr { width, ..Expr::new(ExprKind::Assign(target, value), ty, loc) })
    }

    fn update(
        &mut self,
        op: Punct,
        target: Expr,
        operand: Expr,
        yields_old: bool,
        loc: Loc,
    ) -> Result<Expr> {
        let (ty, width) = (target.ty.unqualified(), target.width);
        if !self.types().is_arithmetic(operand.ty) {
            return Err(self.invalid_operands(op, ty, operand.ty, loc));
        }
        let value =
            self.binary(op, Expr { width, ..Expr::new(ExprKind::Old, ty, loc) }, operand, loc)?;
        let value = self.types().convert(value, ty);
        Ok(Expr { width, ..Expr::new(ExprKind::Update { target, value, yields_old }, ty, loc) })
    }

    #[cold]
    fn invalid_operands(&self, op: Punct, a: Type, b: Type, loc: Loc) -> Fault {
        Fault::new(
            loc,
            format_args!(
                "invalid operands to '{}': '{}' and '{}'",
                op.text(),
                self.describe(a),
                self.describe(b)
            ),
        )
    }

    /// Any binary operator but assignment, on values.
    #[inline(never)]
    pub(super) fn binary(&mut self, op: Punct, a: Expr, b: Expr, loc: Loc) -> Result<Expr> {
        use Punct::*;
        let types = self.types();
        let both = |test: &dyn Fn(Type) -> bool| test(a.ty) && test(b.ty);
        let (arithmetic, integers) =
            (both(&|ty| types.is_arithmetic(ty)), both(&|ty| types.is_integer(ty)));
        let compares = matches!(op, Eq | Ne | Lt | Le | Gt | Ge);
        match op {
            Comma => {
                let (ty, width) = (b.ty.unqualified(), b.width);
                Ok(Expr { width, ..Expr::new(ExprKind::Binary(op, a, b), ty, loc) })
            }
            AndAnd | OrOr if both(&|ty| types.is_scalar(ty)) => {
                Ok(types.binary(op, a, b, Type::INT, loc))
            }
            Shl | Shr if integers => {
                let a = self.promote(a);
                let ty = a.ty.unqualified();
                Ok(types.binary(op, a, types.convert(b, Type::INT), ty, loc))
            }
            _ if integers
                || arithmetic && (compares || matches!(op, Plus | Minus | Star | Slash)) =>
            {
                let (a, b, common) = self.balance(a, b);
                Ok(types.binary(op, a, b, if compares { Type::INT } else { common }, loc))
            }
            Plus | Minus if types.pointee(a.ty).is_some() && types.is_integer(b.ty) => {
                self.move_pointer(op, a, b, loc)
            }
            Plus if types.is_integer(a.ty) && types.pointee(b.ty).is_some() => {
                self.move_pointer(op, b, a, loc)
            }
            _ if compares || op == Minus => self.relate_pointers(op, a, b, loc),
            _ => Err(self.invalid_operands(op, a.ty, b.ty, loc)),
        }
    }

    /// The size of what a pointer points at, as a `long`.
    fn stride(&self, pointer: Type, loc: Loc) -> Result<Expr> {
        let types = self.types();
        let to = types
            .pointee(pointer)
            .map(|to| if to.is_void() && self.session.is_lenient(loc) { Type::CHAR } else { to });
        match to.filter(|&to| types.is_complete(to)) {
            Some(to) => Ok(types.int(types.size(to).into(), Type::LONG, loc)),
            None => bail!(
                loc,
                "arithmetic on '{}', which points to something of unknown size",
                self.describe(pointer)
            ),
        }
    }

    fn move_pointer(&self, op: Punct, pointer: Expr, count: Expr, loc: Loc) -> Result<Expr> {
        let (types, ty) = (self.types(), pointer.ty.unqualified());
        let (stride, count) = (self.stride(ty, loc)?, types.convert(count, Type::LONG));
        let bytes = if stride.as_int() == Some(1) {
            count
        } else {
            types.binary(Punct::Star, count, stride, Type::LONG, loc)
        };
        Ok(types.binary(op, pointer, bytes, ty, loc))
    }

    /// The pointer type that both sides of `==` or `:` convert to.
    fn common_pointer(&mut self, a: &Expr, b: &Expr) -> Option<Type> {
        let lenient = self.session.is_lenient(a.loc);
        match (self.types().pointee(a.ty), self.types().pointee(b.ty)) {
            (Some(_), _) if self.is_null_pointer(b) || lenient && self.types().is_integer(b.ty) => {
                Some(a.ty.unqualified())
            }
            (_, Some(_)) if self.is_null_pointer(a) || lenient && self.types().is_integer(a.ty) => {
                Some(b.ty.unqualified())
            }
            (Some(a), Some(b)) => self
                .common_pointee(a, b)
                .or(lenient.then_some(Type::VOID))
                .map(|to| self.unit.types.pointer(to)),
            _ => None,
        }
    }

    /// Compares or subtracts two pointers.
    fn relate_pointers(&mut self, op: Punct, a: Expr, b: Expr, loc: Loc) -> Result<Expr> {
        let tests_equality = op == Punct::Eq || op == Punct::Ne;
        let excused = tests_equality
            && !self.is_pedantic()
            && self.types().pointee(a.ty).is_some()
            && self.types().are_alike(a.ty, b.ty);
        let (common, types) =
            (self.common_pointer(&a, &b).or(excused.then_some(a.ty)), self.types());
        let pointees = types.pointee(a.ty).zip(types.pointee(b.ty));
        let alike = pointees
            .is_some_and(|(a, b)| a.is_void() == b.is_void() && types.signature(a).is_none());
        let related = alike || tests_equality || op != Punct::Minus && self.session.is_lenient(loc);
        let Some(common) = common.filter(|_| related) else {
            return Err(self.invalid_operands(op, a.ty, b.ty, loc));
        };
        if op != Punct::Minus {
            return Ok(types.binary(
                op,
                types.convert(a, common),
                types.convert(b, common),
                Type::INT,
                loc,
            ));
        }
        let size = self.stride(a.ty, loc)?.as_int().unwrap_or(1).max(1);
        let bytes = types.binary(
            op,
            types.convert(a, Type::LONG),
            types.convert(b, Type::LONG),
            Type::LONG,
            loc,
        );
        // The division is exact, so a shift does as well.
        let (op, by) = match size.count_ones() {
            1 => (Punct::Shr, types.int(size.ilog2().into(), Type::INT, loc)),
            _ => (Punct::Slash, types.int(size, Type::LONG, loc)),
        };
        Ok(if size == 1 { bytes } else { types.binary(op, bytes, by, Type::LONG, loc) })
    }

    #[inline(never)]
    #[expect(
        clippy::boxed_local,
        reason = "unboxing here keeps the recursive caller's frame small"
    )]
    pub(super) fn conditional(&mut self, operands: Box<[ast::Expr; 3]>, loc: Loc) -> Result<Expr> {
        let [condition, yes, no] = *operands;
        let (condition, yes, no) = (self.condition(condition)?, self.value(yes)?, self.value(no)?);
        self.choose(condition, yes, no, loc)
    }

    #[inline(never)]
    fn choose(&mut self, condition: Expr, yes: Expr, no: Expr, loc: Loc) -> Result<Expr> {
        let (yes, no, ty) = if self.types().is_arithmetic(yes.ty)
            && self.types().is_arithmetic(no.ty)
        {
            self.balance(yes, no)
        } else {
            let same =
                (yes.ty.unqualified() == no.ty.unqualified()).then_some(yes.ty.unqualified());
            let discarded = ((yes.ty.is_void() || no.ty.is_void()) && self.session.is_lenient(loc))
                .then_some(Type::VOID);
            let Some(ty) = same.or(discarded).or_else(|| self.common_pointer(&yes, &no)) else {
                return Err(self.invalid_operands(Punct::Colon, yes.ty, no.ty, loc));
            };
            (self.types().convert(yes, ty), self.types().convert(no, ty), ty)
        };
        Ok(match condition.truth() {
            Some(true) => yes,
            Some(false) => no,
            None => Expr::new(ExprKind::Conditional(Box::new([condition, yes, no])), ty, loc),
        })
    }
}
