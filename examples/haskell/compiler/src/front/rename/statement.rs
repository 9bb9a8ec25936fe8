//! The three meanings of a statement: in a `do` block, in a list comprehension and in a guard.

use super::Renamer;
use crate::{
    front::{
        env::ConstructorId,
        term::{Body, Clause, Expr, Origin, Pattern, PatternKind, Typing, Var},
    },
    syntax::{
        Result,
        ast::{self, Statement},
        reject,
    },
};

impl Renamer<'_> {
    pub(super) fn do_block(&mut self, statements: &[Statement]) -> Result<Expr> {
        match statements {
            [Statement::Expr(last)] => self.expression(last),
            [Statement::Bind(ast::Expr { pos, .. }, _) | Statement::Let(pos, _)] => {
                reject!(pos, "the last statement of a `do` block must be an expression")
            }
            [Statement::Expr(action), rest @ ..] => {
                let actions = vec![
                    self.expression(action)?,
                    self.deeper(action.pos, 1, |this| this.do_block(rest))?,
                ];
                Ok(self.call(action.pos, ">>", actions))
            }
            [Statement::Let(pos, block), rest @ ..] => {
                self.let_in(*pos, block, |this| this.do_block(rest))
            }
            [Statement::Bind(pattern, action), rest @ ..] => self.do_bind(pattern, action, rest),
            [] => unreachable!("the parser refuses an empty `do` block"),
        }
    }

    fn do_bind(
        &mut self,
        pattern: &ast::Expr,
        action: &ast::Expr,
        rest: &[Statement],
    ) -> Result<Expr> {
        let (pos, action) = (pattern.pos, self.expression(action)?);
        let mut clauses = vec![self.with_pattern(pattern, |this, pattern| {
            Ok(Clause::single(pattern, this.do_block(rest)?))
        })?];
        if self.can_fail(&clauses[0].patterns[0]) {
            let message = format!("Pattern match failure in do expression at {}", self.place(pos));
            let failure = self.call(pos, "fail", vec![Expr::string(pos, &message)]);
            clauses.push(Clause::single(Pattern::wildcard(pos), failure));
        }
        Ok(self.call(pos, ">>=", vec![action, Expr::function(pos, Origin::Lambda, clauses)]))
    }

    fn can_fail(&self, pattern: &Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Wildcard | PatternKind::Variable(_) | PatternKind::Lazy(_) => false,
            PatternKind::Literal(..) => true,
            PatternKind::As(_, inner)
            | PatternKind::Strict(inner)
            | PatternKind::Annotated(inner, _) => self.can_fail(inner),
            PatternKind::Constructor { id, fields, .. } => {
                self.env.data[self.env.constructors[*id].data].constructors.len() > 1
                    || fields.iter().any(|field| self.can_fail(field))
            }
        }
    }

    /// `[element | qualifiers] ++ tail`, with no intermediate lists.
    pub(super) fn comprehension(
        &mut self,
        element: &ast::Expr,
        qualifiers: &[Statement],
        tail: Expr,
    ) -> Result<Expr> {
        let pos = element.pos;
        match qualifiers {
            [] => {
                let cons = Var::Global(self.env.constructors[ConstructorId::CONS].value);
                Ok(Expr::variable(pos, cons).apply(pos, vec![self.expression(element)?, tail]))
            }
            [Statement::Let(pos, block), rest @ ..] => {
                self.let_in(*pos, block, |this| this.comprehension(element, rest, tail))
            }
            [Statement::Expr(condition), rest @ ..] => {
                let (condition, shared) = (self.expression(condition)?, self.fresh());
                let kept = self.deeper(pos, 1, |this| {
                    this.comprehension(element, rest, Expr::local(pos, shared))
                })?;
                Ok(Expr::sharing(
                    pos,
                    shared,
                    tail,
                    Expr::conditional(pos, condition, kept, Expr::local(pos, shared)),
                ))
            }
            [Statement::Bind(pattern, list), rest @ ..] => {
                // let go (pattern : xs) = [element | rest] ++ go xs; go (_ : xs) = go xs; go [] = tail in go list
                let (list, go, others) = (self.expression(list)?, self.fresh(), self.fresh());
                let next = || Expr::local(pos, go).apply(pos, vec![Expr::local(pos, others)]);
                let cell = |first| {
                    Pattern::constructor(
                        pos,
                        ConstructorId::CONS,
                        vec![first, Pattern::variable(pos, others)],
                    )
                };
                let (can_fail, first) = self.with_pattern(pattern, |this, pattern| {
                    Ok((
                        this.can_fail(&pattern),
                        Clause::single(cell(pattern), this.comprehension(element, rest, next())?),
                    ))
                })?;
                let mut clauses = vec![
                    Clause::single(Pattern::constructor(pos, ConstructorId::NIL, Vec::new()), tail),
                    first,
                ];
                clauses
                    .extend(can_fail.then(|| Clause::single(cell(Pattern::wildcard(pos)), next())));
                let start = Expr::local(pos, go).apply(pos, vec![list]);
                Ok(Expr::let_one(
                    go,
                    Typing::Loop,
                    Expr::function(pos, Origin::Case, clauses),
                    start,
                ))
            }
        }
    }

    pub(super) fn guarded(&mut self, guards: &[Statement], result: &ast::Expr) -> Result<Body> {
        let Some((first, rest)) = guards.split_first() else {
            return self.expression(result).map(Body::Done);
        };
        let rest = |this: &mut Self| this.guarded(rest, result);
        match first {
            Statement::Let(_, block) => self.block(block, rest),
            Statement::Expr(condition) => Ok(Body::If(
                self.expression(condition)?,
                Box::new(self.deeper(condition.pos, 1, rest)?),
            )),
            Statement::Bind(pattern, value) => {
                let value = self.expression(value)?;
                self.with_pattern(pattern, |this, pattern| {
                    Ok(Body::Match(pattern, value, Box::new(rest(this)?)))
                })
            }
        }
    }
}
