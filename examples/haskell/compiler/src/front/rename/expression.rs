//! Expressions.

use super::{Renamer, fixity::Tree};
use crate::{
    front::term::{Body, Clause, Expr, ExprKind, Origin, Typing, Var},
    syntax::{
        Pos, Result,
        ast::{self, ExprKind as Written},
        reject,
    },
};

impl Renamer<'_> {
    pub(super) fn expression(&mut self, written: &ast::Expr) -> Result<Expr> {
        self.deeper(written.pos, 1, |this| this.expression_here(written))
    }

    fn expressions<'t>(
        &mut self,
        written: impl IntoIterator<Item = &'t ast::Expr>,
    ) -> Result<Vec<Expr>> {
        written.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn expression_here(&mut self, written: &ast::Expr) -> Result<Expr> {
        let pos = written.pos;
        match &written.kind {
            Written::Variable(name) | Written::Constructor(name) => self.variable(*name),
            Written::Literal(literal) => {
                Ok(Expr { pos, kind: ExprKind::Literal(literal.clone(), None) })
            }
            Written::Apply(head, arguments) => self.deeper(pos, arguments.len(), |this| {
                Ok(this.expression(head)?.apply(pos, this.expressions(arguments)?))
            }),
            Written::Infix(pieces) => self.grouped(pos, pieces, Self::operators),
            Written::Section(pieces) => {
                self.grouped(pos, pieces, |this, tree| this.section(pos, tree))
            }
            Written::Parenthesised(inner) => self.expression(inner),
            Written::Lambda(clauses) => {
                Ok(Expr::function(pos, Origin::Lambda, self.clauses(pos, clauses)?))
            }
            Written::Let(block, body) => self.let_in(pos, block, |this| this.expression(body)),
            Written::If(parts) => self.conditional(pos, parts),
            Written::MultiIf(body) => Ok(Expr::body(pos, self.body(body)?)),
            Written::Case(scrutinee, clauses) => self.case(pos, scrutinee, clauses),
            Written::Do(statements) => self.do_block(statements),
            Written::Tuple(fields) => self.tuple(pos, fields),
            Written::List(elements) => self.deeper(pos, elements.len(), |this| {
                Ok(Expr { pos, kind: ExprKind::List(this.expressions(elements)?) })
            }),
            Written::Range { from, then, to } => {
                self.range(pos, from, then.as_deref(), to.as_deref())
            }
            Written::Comprehension(element, qualifiers) => self.comprehension(
                element,
                qualifiers,
                Expr { pos, kind: ExprKind::List(Vec::new()) },
            ),
            Written::Record(head, fields, has_rest) => self.record(head, fields, *has_rest),
            Written::Annotated(inner, scheme) => {
                self.expression(inner).map(|inner| self.annotated(inner, scheme))
            }
            Written::Wildcard | Written::As(..) | Written::Lazy(_) | Written::Strict(_) => {
                reject!(pos, "this is a pattern, where an expression is expected")
            }
        }
    }

    fn conditional(&mut self, pos: Pos, [condition, yes, no]: &[ast::Expr; 3]) -> Result<Expr> {
        Ok(Expr::conditional(
            pos,
            self.expression(condition)?,
            self.expression(yes)?,
            self.expression(no)?,
        ))
    }

    fn case(&mut self, pos: Pos, scrutinee: &ast::Expr, clauses: &[ast::Clause]) -> Result<Expr> {
        Ok(Expr::case(pos, self.expression(scrutinee)?, Origin::Case, self.clauses(pos, clauses)?))
    }

    fn range(
        &mut self,
        pos: Pos,
        from: &ast::Expr,
        then: Option<&ast::Expr>,
        to: Option<&ast::Expr>,
    ) -> Result<Expr> {
        let method = match (then, to) {
            (None, None) => "enumFrom",
            (None, Some(_)) => "enumFromTo",
            (Some(_), None) => "enumFromThen",
            (Some(_), Some(_)) => "enumFromThenTo",
        };
        let bounds = self.expressions([Some(from), then, to].into_iter().flatten())?;
        Ok(self.call(pos, method, bounds))
    }

    /// `e :: t` is `let { x :: t; x = e } in x`.
    pub(super) fn annotated(&mut self, expr: Expr, scheme: &ast::Scheme) -> Expr {
        let (local, pos) = (self.fresh(), expr.pos);
        Expr::let_one(
            local,
            Typing::Signature(Box::new(scheme.clone())),
            expr,
            Expr::local(pos, local),
        )
    }

    fn operators(&mut self, tree: Tree) -> Result<Expr> {
        match tree {
            Tree::Operand(operand) => self.expression(operand),
            Tree::Negate(pos, operand) => {
                self.operators(*operand).map(|operand| self.call(pos, "negate", vec![operand]))
            }
            Tree::Binary(name, left, right) => {
                let (left, operator, right) =
                    (self.operators(*left)?, self.variable(name)?, self.operators(*right)?);
                let pos = left.pos;
                Ok(if self.is_dollar(&operator) {
                    left.apply(pos, vec![right])
                } else {
                    operator.apply(pos, vec![left, right])
                })
            }
            Tree::Hole => unreachable!("a section checks that its hole is at the root"),
        }
    }

    /// `f $ x` is treated as `f x`, which is quicker to check and gives plainer errors.
    fn is_dollar(&self, operator: &Expr) -> bool {
        matches!(operator.kind, ExprKind::Variable(Var::Global(id), _)
            if self.env.value_name(id) == "$" && self.env.modules[self.env.values[id].module].is_library)
    }

    fn section(&mut self, pos: Pos, tree: Tree) -> Result<Expr> {
        match tree {
            Tree::Binary(name, left, right) if matches!(*right, Tree::Hole) => {
                Ok(self.variable(name)?.apply(pos, vec![self.operators(*left)?]))
            }
            Tree::Binary(name, left, right) if matches!(*left, Tree::Hole) => {
                let (missing, given) = (self.fresh(), self.fresh());
                let (operator, operand) = (self.variable(name)?, self.operators(*right)?);
                let call = operator
                    .apply(pos, vec![Expr::local(pos, missing), Expr::local(operand.pos, given)]);
                Ok(Expr::sharing(pos, given, operand, Expr::lambda(pos, &[missing], call)))
            }
            _ => reject!(
                pos,
                "a section's operator must bind less tightly than those in its operand"
            ),
        }
    }

    fn tuple(&mut self, pos: Pos, fields: &[Option<ast::Expr>]) -> Result<Expr> {
        let constructor = Expr::variable(pos, Var::Global(self.env.tuple(fields.len())));
        let given = self.expressions(fields.iter().flatten())?;
        if given.len() == fields.len() {
            return Ok(constructor.apply(pos, given));
        }
        let locals: Vec<_> = fields.iter().map(|_| self.fresh()).collect();
        let tuple =
            constructor.apply(pos, locals.iter().map(|&local| Expr::local(pos, local)).collect());
        let select = |present| {
            locals
                .iter()
                .zip(fields)
                .filter(move |(_, field)| field.is_some() == present)
                .map(|(&local, _)| local)
        };
        let function = Expr::lambda(pos, &select(false).collect::<Vec<_>>(), tuple);
        Ok(select(true)
            .zip(given)
            .fold(function, |body, (local, value)| Expr::sharing(pos, local, value, body)))
    }

    pub(super) fn clauses(&mut self, pos: Pos, written: &[ast::Clause]) -> Result<Vec<Clause>> {
        let clause = |this: &mut Self, clause: &ast::Clause| {
            this.with_patterns(&clause.patterns, |this, patterns| {
                Ok(Clause { patterns, body: this.body(&clause.body)? })
            })
        };
        self.deeper(pos, written.len(), |this| {
            written.iter().map(|each| clause(this, each)).collect()
        })
    }

    pub(super) fn body(&mut self, written: &ast::Body) -> Result<Body> {
        let branches = |this: &mut Self| match &written.branches[..] {
            [(guards, result)] => this.guarded(guards, result),
            all => this.deeper(all[0].1.pos, all.len(), |this| {
                all.iter()
                    .map(|(guards, result)| this.guarded(guards, result))
                    .collect::<Result<_>>()
                    .map(Body::First)
            }),
        };
        match &written.locals {
            Some(block) => self.block(block, branches),
            None => branches(self),
        }
    }
}
