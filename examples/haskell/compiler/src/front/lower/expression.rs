//! Expressions and right-hand sides.

use super::{Layout, Lowerer, apply, lambda, var};
use crate::{
    core::{self, Arm, Expr},
    front::{
        env::{ConstructorId, EvidenceId},
        term::{self, Body, ExprKind, Origin, Var},
    },
    syntax::ast::Literal,
};
use std::slice;

impl Lowerer<'_> {
    pub(super) fn expression(&mut self, expr: &term::Expr) -> Expr {
        match &expr.kind {
            ExprKind::Variable(..) | ExprKind::Recursive(_) => self.application(expr, &[]),
            ExprKind::Apply(function, arguments) => self.application(function, arguments),
            ExprKind::Literal(literal, evidence) => self.literal(literal, *evidence),
            ExprKind::Function(clauses) => {
                let parameters = self.fresh_many(clauses.arity());
                let body = self.total(expr.pos, clauses.origin, |this| {
                    this.clauses(&parameters, &clauses.clauses)
                });
                lambda(parameters, body)
            }
            ExprKind::Case(scrutinee, clauses) => self.naming(scrutinee, |this, subject| {
                this.total(expr.pos, clauses.origin, |this| {
                    this.clauses(&[subject], &clauses.clauses)
                })
            }),
            ExprKind::Body(body) => self.total(expr.pos, Origin::Case, |this| this.body(body)),
            ExprKind::List(elements) => {
                let elements = elements.iter().map(|element| self.expression(element)).collect();
                self.list(elements)
            }
        }
    }

    /// Gives `inside` a variable that holds `value`.
    fn naming(
        &mut self,
        value: &term::Expr,
        inside: impl FnOnce(&mut Self, core::Var) -> Expr,
    ) -> Expr {
        match self.expression(value) {
            Expr::Var(named) => inside(self, named),
            value => {
                let named = self.fresh();
                Expr::Let(named, Box::new(value), Box::new(inside(self, named)))
            }
        }
    }

    fn application(&mut self, function: &term::Expr, arguments: &[term::Expr]) -> Expr {
        let (variable, mut all) = match &function.kind {
            ExprKind::Variable(variable, evidence) => {
                (Some(*variable), self.all_evidence(evidence))
            }
            ExprKind::Recursive(variable) => {
                let shared = self.env.group_dictionaries.get(variable).into_iter().flatten();
                (Some(*variable), shared.map(|&local| Expr::Var(var(local))).collect())
            }
            _ => (None, Vec::new()),
        };
        all.extend(arguments.iter().map(|argument| self.expression(argument)));
        match variable {
            Some(Var::Global(id)) => self.applied_value(id, all),
            Some(Var::Local(local)) => apply(Expr::Var(var(local)), all),
            None => apply(self.expression(function), all),
        }
    }

    fn literal(&mut self, literal: &Literal, evidence: Option<EvidenceId>) -> Expr {
        let (constant, conversion) = match literal {
            Literal::Char(code) => (core::Literal::Int((*code).into()), ""),
            Literal::String(codes) => (core::Literal::String(codes.to_vec()), ""),
            Literal::Fraction(digits, scale) => {
                (core::Literal::Rational(format!("{digits}e{scale}")), "fromRational")
            }
            Literal::Integer(value) => match i64::try_from(value) {
                Ok(small) => (core::Literal::Int(small), "fromInteger"),
                Err(_) => (core::Literal::BigInteger(value.to_string()), "fromInteger"),
            },
        };
        match evidence {
            Some(evidence)
                if !(matches!(constant, core::Literal::Int(_))
                    && self.is_machine_integer(evidence)) =>
            {
                let dictionary = self.evidence(evidence);
                self.call(conversion, vec![dictionary, Expr::Literal(constant)])
            }
            _ => Expr::Literal(constant),
        }
    }

    pub(super) fn list(&mut self, elements: Vec<Expr>) -> Expr {
        let [nil, cons] =
            [ConstructorId::NIL, ConstructorId::CONS].map(|id| self.layout(Layout::Data(id)));
        elements
            .into_iter()
            .rfold(Expr::Con(nil), |rest, first| apply(Expr::Con(cons), vec![first, rest]))
    }

    pub(super) fn body(&mut self, body: &Body) -> Expr {
        match body {
            Body::Done(expr) => self.expression(expr),
            Body::Let(block, rest) => {
                let bindings =
                    block.groups.iter().flatten().filter_map(|binding| match binding.var {
                        Var::Local(local) => Some((var(local), self.binding(binding))),
                        Var::Global(_) => None,
                    });
                Expr::LetRec(bindings.collect(), Box::new(self.body(rest)))
            }
            Body::If(condition, rest) if self.is_always_true(condition) => self.body(rest),
            Body::If(condition, rest) => {
                let (condition, rest) = (self.expression(condition), self.body(rest));
                self.guard(condition, rest)
            }
            Body::Match(pattern, value, rest) => self.naming(value, |this, subject| {
                this.one_clause(&[subject], slice::from_ref(pattern), rest)
            }),
            Body::First(alternatives) => self.first_of(alternatives, Self::body),
        }
    }

    fn is_always_true(&mut self, condition: &term::Expr) -> bool {
        let ExprKind::Variable(Var::Global(id), _) = condition.kind else { return false };
        id == self.env.standard_value("otherwise") || id == self.env.standard_value("True")
    }

    /// `rest` if the condition holds. Otherwise falls through.
    pub(super) fn guard(&mut self, condition: Expr, rest: Expr) -> Expr {
        let yes = self.env.standard_value("True");
        let pattern =
            core::Pattern::Con(self.layout(Layout::Data(self.env.as_constructor(yes))), Vec::new());
        Expr::Case(
            Box::new(condition),
            vec![Arm { pattern, body: rest }],
            Some(Box::new(self.fail())),
        )
    }
}
