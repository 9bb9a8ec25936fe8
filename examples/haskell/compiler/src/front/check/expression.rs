//! Expressions.

use super::Checker;
use crate::{
    front::{
        env::{EvidenceId, Local},
        term::{Body, Expr, ExprKind, Match, Typing, Var},
        types::{Type, Types},
    },
    syntax::{Pos, Result, ast::Literal, reject},
};

impl Checker<'_> {
    pub(super) fn check(&mut self, expr: &mut Expr, expected: Type) -> Result<()> {
        let pos = expr.pos;
        match &mut expr.kind {
            ExprKind::Variable(..) | ExprKind::Recursive(_) => {
                let found = self.infer(expr)?;
                self.unify(pos, expected, found)
            }
            ExprKind::Literal(literal, evidence) => {
                *evidence = self.literal(pos, literal, expected)?;
                Ok(())
            }
            ExprKind::Apply(function, arguments) => {
                self.application(pos, function, arguments, expected)
            }
            ExprKind::Function(clauses) => {
                let (parameters, result) = self.function_parts(expected, clauses.arity());
                if parameters.len() < clauses.arity() {
                    let (parameters, result) = (self.unknowns(clauses.arity()), self.unknown());
                    let found = self.env.types.function(&parameters, result);
                    return self.unify(pos, expected, found);
                }
                self.clauses(clauses, &parameters, result)
            }
            ExprKind::Case(scrutinee, clauses) => {
                let ty = self.infer(scrutinee)?;
                self.clauses(clauses, &[ty], expected)
            }
            ExprKind::Body(body) => self.body(body, expected),
            ExprKind::List(elements) => {
                let element = self.unknown();
                let list = self.env.types.apply(Types::LIST, &[element]);
                self.unify(pos, expected, list)?;
                elements.iter_mut().try_for_each(|each| self.check(each, element))
            }
        }
    }

    fn infer(&mut self, expr: &mut Expr) -> Result<Type> {
        let &mut ExprKind::Variable(var, ref mut evidence) = &mut expr.kind else {
            let ty = self.unknown();
            return self.check(expr, ty).map(|()| ty);
        };
        let ty = self.instantiate(expr.pos, var, evidence)?;
        if self.inferring.contains(&var) {
            expr.kind = ExprKind::Recursive(var);
        }
        Ok(ty)
    }

    fn instantiate(&mut self, pos: Pos, var: Var, evidence: &mut Vec<EvidenceId>) -> Result<Type> {
        let (scheme, cause) = match var {
            Var::Local(local) => match &self.env.locals[local] {
                Local::Monomorphic(ty) => return Ok(*ty),
                Local::Polymorphic(scheme) => (scheme.clone(), None),
                Local::Untyped => unreachable!("bindings are checked before their uses"),
            },
            Var::Global(id) => match &self.env.values[id].scheme {
                Some(scheme) => (scheme.clone(), Some(self.env.values[id].name)),
                None => reject!(
                    pos,
                    "`{}` has an existential type, so only a pattern can select it",
                    self.env.value_name(id)
                ),
            },
        };
        let arguments = self.unknowns(scheme.variables.len());
        for &predicate in &scheme.context {
            let predicate = self.env.types.substitute_in(predicate, &arguments);
            evidence.push(self.want(predicate, pos, cause));
        }
        Ok(self.env.types.substitute(scheme.body, &arguments))
    }

    fn literal(
        &mut self,
        pos: Pos,
        literal: &Literal,
        expected: Type,
    ) -> Result<Option<EvidenceId>> {
        let found = match literal {
            Literal::Integer(_) => return Ok(Some(self.want_standard("Num", expected, pos))),
            Literal::Fraction(..) => {
                return Ok(Some(self.want_standard("Fractional", expected, pos)));
            }
            Literal::Char(_) => self.env.standard_type("Char"),
            Literal::String(_) => {
                let char = self.env.standard_type("Char");
                self.env.types.apply(Types::LIST, &[char])
            }
        };
        self.unify(pos, expected, found).map(|()| None)
    }

    /// Splits off up to `count` parameters, stopping early at a type that is not a function.
    fn function_parts(&mut self, mut ty: Type, count: usize) -> (Vec<Type>, Type) {
        let mut parameters = Vec::with_capacity(count);
        while parameters.len() < count {
            let parts = self.env.types.as_function(ty).or_else(|| {
                let (from, to) = (self.unknown(), self.unknown());
                let function = self.env.types.function(&[from], to);
                self.env.types.unify(ty, function).ok().map(|()| (from, to))
            });
            let Some((from, to)) = parts else { break };
            parameters.push(from);
            ty = to;
        }
        (parameters, ty)
    }

    /// The result is unified first, so that a mismatch is blamed on the innermost argument.
    fn application(
        &mut self,
        pos: Pos,
        function: &mut Expr,
        arguments: &mut [Expr],
        expected: Type,
    ) -> Result<()> {
        let found = self.infer(function)?;
        let (parameters, result) = self.function_parts(found, arguments.len());
        if parameters.len() < arguments.len() {
            let given = arguments
                .iter_mut()
                .map(|argument| self.infer(argument))
                .collect::<Result<Vec<_>>>()?;
            let needed = self.env.types.function(&given, expected);
            return self.unify(pos, needed, found);
        }
        self.unify(pos, expected, result)?;
        arguments.iter_mut().zip(parameters).try_for_each(|(argument, ty)| self.check(argument, ty))
    }

    fn clauses(&mut self, clauses: &mut Match, parameters: &[Type], result: Type) -> Result<()> {
        clauses.clauses.iter_mut().try_for_each(|clause| {
            self.scoped(|this| {
                for (pattern, &ty) in clause.patterns.iter_mut().zip(parameters) {
                    this.pattern(pattern, ty, false)?;
                }
                this.body(&mut clause.body, result)
            })
        })
    }

    fn body(&mut self, body: &mut Body, expected: Type) -> Result<()> {
        match body {
            Body::Done(expr) => self.check(expr, expected),
            Body::Let(block, rest) => match &mut block.groups[..] {
                [group] if matches!(group[0].typing, Typing::Loop) => {
                    let element = self.unknown();
                    let list = self.env.types.apply(Types::LIST, &[element]);
                    let ty = self.env.types.function(&[list], expected);
                    self.set_type(group[0].var, ty);
                    self.body(rest, expected)?;
                    self.check(&mut group[0].expr, ty)
                }
                _ => self.block(block).and_then(|()| self.body(rest, expected)),
            },
            Body::If(condition, rest) => {
                let bool = self.env.standard_type("Bool");
                self.check(condition, bool)?;
                self.body(rest, expected)
            }
            Body::Match(pattern, value, rest) => {
                let ty = self.infer(value)?;
                self.scoped(|this| {
                    this.pattern(pattern, ty, false).and_then(|()| this.body(rest, expected))
                })
            }
            Body::First(alternatives) => {
                alternatives.iter_mut().try_for_each(|each| self.body(each, expected))
            }
        }
    }
}
