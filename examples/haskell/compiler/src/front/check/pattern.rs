//! Patterns.

use super::Checker;
use crate::{
    front::{
        env::{ConstructorId, Local, LocalId},
        term::{ExprKind, Pattern, PatternKind},
        types::{Node, Type},
    },
    syntax::{Pos, Result, ast::Literal, reject},
};

impl Checker<'_> {
    /// Whatever the pattern brings into scope stays there until the caller's scope ends.
    pub(super) fn pattern(
        &mut self,
        pattern: &mut Pattern,
        expected: Type,
        is_lazy: bool,
    ) -> Result<()> {
        let pos = pattern.pos;
        match &mut pattern.kind {
            PatternKind::Wildcard => {}
            PatternKind::Variable(local) => self.env.locals[*local] = Local::Monomorphic(expected),
            PatternKind::As(local, inner) => {
                self.env.locals[*local] = Local::Monomorphic(expected);
                self.pattern(inner, expected, is_lazy)?;
            }
            PatternKind::Constructor { id, dictionaries, fields } => {
                let (arguments, assumed) = self.constructor(pos, *id, expected, is_lazy)?;
                *dictionaries = assumed;
                for (index, field) in fields.iter_mut().enumerate() {
                    let ty = self
                        .env
                        .types
                        .substitute(self.env.constructors[*id].fields[index].ty, &arguments);
                    self.pattern(field, ty, is_lazy)?;
                }
            }
            PatternKind::Literal(value, equality) => {
                self.check(value, expected)?;
                if !matches!(
                    value.kind,
                    ExprKind::Literal(Literal::Char(_) | Literal::String(_), _)
                ) {
                    *equality = Some(self.want_standard("Eq", expected, pos));
                }
            }
            PatternKind::Lazy(inner) => self.pattern(inner, expected, true)?,
            PatternKind::Strict(inner) => self.pattern(inner, expected, is_lazy)?,
            PatternKind::Annotated(inner, written) => {
                // A type variable that is not in scope names whatever type is there.
                let scheme = self.convert(written)?;
                let arguments = self.unknowns(scheme.variables.len());
                let ty = self.env.types.substitute(scheme.body, &arguments);
                self.type_variables.extend(scheme.variables.into_iter().zip(arguments));
                self.unify(pos, expected, ty)?;
                self.pattern(inner, ty, is_lazy)?;
            }
        }
        Ok(())
    }

    /// Returns the types for the constructor's variables, and the dictionaries that it holds.
    fn constructor(
        &mut self,
        pos: Pos,
        id: ConstructorId,
        expected: Type,
        is_lazy: bool,
    ) -> Result<(Vec<Type>, Vec<LocalId>)> {
        let constructor = &self.env.constructors[id];
        let (scheme, data) = (self.env.scheme(constructor.value), constructor.data);
        let mut arguments = self.unknowns(self.env.data[data].parameters.len());
        let found = self.env.types.apply(self.env.data[data].ty, &arguments);
        self.unify(pos, expected, found)?;
        let existentials = &scheme.variables[arguments.len()..];
        if !existentials.is_empty() || !scheme.context.is_empty() {
            if is_lazy {
                reject!(pos, "a constructor with an existential type cannot be matched lazily");
            }
            self.level += 1;
            arguments.extend(
                existentials
                    .iter()
                    .map(|variable| self.env.types.add(Node::Rigid(variable.name, self.level))),
            );
        }
        let dictionaries = self.assume_context(&scheme, &arguments);
        Ok((arguments, dictionaries))
    }
}
