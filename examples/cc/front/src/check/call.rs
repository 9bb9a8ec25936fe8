//! Calls (C99 6.5.2.2), and the built-ins that look like them.

use super::Checker;
use super::tree::{Expr, ExprKind};
use super::types::Type;
use crate::error::{Loc, Result};
use crate::parse::ast::{self, TypeName};
use crate::token::Keyword;

impl Checker<'_, '_> {
    #[inline(never)]
    pub(super) fn call(
        &mut self,
        callee: ast::Expr,
        written: Vec<ast::Expr>,
        loc: Loc,
    ) -> Result<Expr> {
        let callee = self.value(callee)?;
        let Some(signature) =
            self.types().pointee(callee.ty).and_then(|to| self.types().signature(to)).cloned()
        else {
            bail!(loc, "'{}' is not a function", self.describe(callee.ty));
        };
        if let Some(parameters) = &signature.parameters {
            let (wanted, given) = (parameters.len(), written.len());
            let at_least = if signature.variadic { "at least " } else { "" };
            let fits = given == wanted || given > wanted && signature.variadic;
            ensure!(
                fits,
                loc,
                "the function takes {at_least}{wanted} argument{}, not {given}",
                if wanted == 1 { "" } else { "s" }
            );
        }
        if !signature.returns.is_void() {
            self.require_complete(signature.returns, "the function's result", loc)?;
        }
        let (mut parameters, mut arguments) =
            (signature.parameters.iter().flatten(), Vec::with_capacity(written.len()));
        for argument in written {
            let argument = self.value(argument)?;
            arguments.push(self.argument(argument, parameters.next().copied())?);
        }
        Ok(Expr::new(ExprKind::Call(callee, arguments), signature.returns, loc))
    }

    #[inline(never)]
    fn argument(&mut self, value: Expr, parameter: Option<Type>) -> Result<Expr> {
        self.require_complete(value.ty, "the argument", value.loc)?;
        match parameter {
            Some(parameter) => {
                self.convert_as_if_assigned(value, parameter, "make an argument of type")
            }
            None if value.ty.unqualified() == Type::FLOAT => {
                Ok(self.types().convert(value, Type::DOUBLE))
            }
            None => Ok(self.promote(value)),
        }
    }

    /// The address of a `va_list`'s state.
    fn va_list(&mut self, list: ast::Expr) -> Result<Expr> {
        let list = self.value(list)?;
        ensure!(
            self.types().pointee(list.ty) == Some(Type::VA_STATE),
            list.loc,
            "'{}' is not a va_list",
            self.describe(list.ty)
        );
        Ok(list)
    }

    #[inline(never)]
    pub(super) fn va_arg(
        &mut self,
        list: ast::Expr,
        name: Box<TypeName>,
        loc: Loc,
    ) -> Result<Expr> {
        let (list, ty) = (self.va_list(list)?, self.type_name(name)?.unqualified());
        self.require_complete(ty, "the argument", loc)?;
        let unpromoted =
            self.types().size(self.types().promoted_argument(ty)) != self.types().size(ty);
        ensure!(
            !unpromoted && self.types().element(ty).is_none(),
            loc,
            "'...' never passes '{}' as it is",
            self.describe(ty)
        );
        Ok(Expr::new(ExprKind::VaArg(list), ty, loc))
    }

    #[inline(never)]
    pub(super) fn builtin(
        &mut self,
        keyword: Keyword,
        first: ast::Expr,
        second: ast::Expr,
        loc: Loc,
    ) -> Result<Expr> {
        match keyword {
            Keyword::VaStart => {
                ensure!(
                    self.body(loc)?.variadic,
                    loc,
                    "va_start is used in a function that has no '...'"
                );
                self.expression(second)?;
                Ok(Expr::new(ExprKind::VaStart(self.va_list(first)?), Type::VOID, loc))
            }
            Keyword::VaCopy => {
                let (to, from) = (self.va_list(first)?, self.va_list(second)?);
                let copy =
                    ExprKind::Assign(self.dereference(to, loc)?, self.dereference(from, loc)?);
                Ok(self.types().convert(Expr::new(copy, Type::VA_STATE, loc), Type::VOID))
            }
            _ => {
                self.integer_constant(second, "the expected value")?;
                let value = self.value(first)?;
                self.convert_as_if_assigned(value, Type::LONG, "make an argument of type")
            }
        }
    }
}
