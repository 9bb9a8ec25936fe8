//! Reads expressions as the patterns that they were meant to be.

use super::{Renamer, fixity::Tree};
use crate::{
    front::{
        env::ConstructorId,
        term::{Pattern, PatternKind},
    },
    syntax::{
        Pos, Result,
        ast::{self, ExprKind as Written, Literal, Name},
        reject,
    },
};
use std::slice;

/// The patterns of one clause, whose variables must all differ.
pub(super) struct Group {
    start: usize,
    /// How many tests they make, since each test nests the clause's body one deeper.
    size: usize,
}

impl Renamer<'_> {
    /// Runs `inside` with the variables of the patterns in scope.
    pub(super) fn with_patterns<T>(
        &mut self,
        written: &[ast::Expr],
        inside: impl FnOnce(&mut Self, Vec<Pattern>) -> Result<T>,
    ) -> Result<T> {
        self.scoped(|this| {
            let mut group = Group { start: this.hidden.len(), size: 0 };
            let patterns = this.patterns(written, &mut group)?;
            let pos = written.first().map_or(Pos::START, |first| first.pos);
            this.deeper(pos, group.size, |this| inside(this, patterns))
        })
    }

    pub(super) fn with_pattern<T>(
        &mut self,
        written: &ast::Expr,
        inside: impl FnOnce(&mut Self, Pattern) -> Result<T>,
    ) -> Result<T> {
        self.with_patterns(slice::from_ref(written), |this, mut patterns| {
            inside(this, patterns.remove(0))
        })
    }

    fn patterns<'t>(
        &mut self,
        written: impl IntoIterator<Item = &'t ast::Expr>,
        group: &mut Group,
    ) -> Result<Vec<Pattern>> {
        written.into_iter().map(|pattern| self.pattern(pattern, group)).collect()
    }

    pub(super) fn variable_pattern(&mut self, name: Name, group: &Group) -> Result<Pattern> {
        Ok(Pattern::variable(name.pos, self.bind(name, group.start)?))
    }

    pub(super) fn pattern(&mut self, written: &ast::Expr, group: &mut Group) -> Result<Pattern> {
        let pos = written.pos;
        group.size += 1;
        let kind = match &written.kind {
            Written::Wildcard => PatternKind::Wildcard,
            Written::Variable(name) if name.qualifier.is_none() => {
                return self.variable_pattern(*name, group);
            }
            Written::Literal(_) => PatternKind::Literal(Box::new(self.expression(written)?), None),
            Written::Constructor(name) => return self.constructor_pattern(pos, *name, Vec::new()),
            Written::Apply(head, fields) if let Written::Constructor(name) = head.kind => {
                let fields = self.patterns(fields, group)?;
                return self.constructor_pattern(pos, name, fields);
            }
            Written::Record(head, fields, has_rest)
                if let Written::Constructor(name) = head.kind =>
            {
                return self.record_pattern(name, fields, *has_rest, group);
            }
            Written::Infix(pieces) => {
                return self.grouped(pos, pieces, |this, tree| this.infix_pattern(tree, group));
            }
            Written::Parenthesised(inner) => return self.pattern(inner, group),
            Written::Tuple(fields) if fields.iter().all(Option::is_some) => {
                let tuple = self.env.tuple(fields.len());
                let fields = self.patterns(fields.iter().flatten(), group)?;
                return Ok(Pattern::constructor(pos, self.env.as_constructor(tuple), fields));
            }
            Written::List(elements) => {
                let elements =
                    self.deeper(pos, elements.len(), |this| this.patterns(elements, group))?;
                let cons =
                    |rest, first| Pattern::constructor(pos, ConstructorId::CONS, vec![first, rest]);
                return Ok(elements
                    .into_iter()
                    .rfold(Pattern::constructor(pos, ConstructorId::NIL, Vec::new()), cons));
            }
            Written::As(name, inner) => PatternKind::As(
                self.bind(*name, group.start)?,
                Box::new(self.pattern(inner, group)?),
            ),
            Written::Lazy(inner) => PatternKind::Lazy(Box::new(self.pattern(inner, group)?)),
            Written::Strict(inner) => PatternKind::Strict(Box::new(self.pattern(inner, group)?)),
            Written::Annotated(inner, scheme)
                if scheme.forall.is_none() && scheme.context.is_empty() =>
            {
                PatternKind::Annotated(Box::new(self.pattern(inner, group)?), scheme.clone())
            }
            _ => reject!(pos, "parse error in a pattern"),
        };
        Ok(Pattern { pos, kind })
    }

    fn infix_pattern(&mut self, tree: Tree, group: &mut Group) -> Result<Pattern> {
        match tree {
            Tree::Operand(operand) => self.pattern(operand, group),
            Tree::Binary(name, left, right) if self.env.symbols.is_constructor(name.symbol) => {
                let fields =
                    vec![self.infix_pattern(*left, group)?, self.infix_pattern(*right, group)?];
                self.constructor_pattern(fields[0].pos, name, fields)
            }
            Tree::Binary(name, ..) => reject!(
                name.pos,
                "parse error in a pattern: `{}` is not a constructor",
                self.env.written(name)
            ),
            Tree::Negate(pos, operand) => match *operand {
                Tree::Operand(
                    number @ ast::Expr {
                        kind: Written::Literal(Literal::Integer(_) | Literal::Fraction(..)),
                        ..
                    },
                ) => {
                    let number = self.expression(number)?;
                    Ok(Pattern {
                        pos,
                        kind: PatternKind::Literal(
                            Box::new(self.call(pos, "negate", vec![number])),
                            None,
                        ),
                    })
                }
                _ => reject!(pos, "parse error in a pattern: only a number can be negated"),
            },
            Tree::Hole => unreachable!("only a section has a hole"),
        }
    }

    pub(super) fn constructor(&mut self, name: Name) -> Result<ConstructorId> {
        self.global(name).map(|value| self.env.as_constructor(value))
    }

    fn constructor_pattern(
        &mut self,
        pos: Pos,
        name: Name,
        fields: Vec<Pattern>,
    ) -> Result<Pattern> {
        let id = self.constructor(name)?;
        let (arity, given) = (self.env.constructors[id].fields.len(), fields.len());
        if arity != given {
            reject!(
                pos,
                "the constructor `{}` has {arity} field(s), but this pattern has {given}",
                self.env.written(name)
            );
        }
        Ok(Pattern::constructor(pos, id, fields))
    }
}
