//! Compiles nested patterns to flat `case`s, a column at a time (Wadler, 1987).
//!
//! Runs of rows that start alike share one `case`. A run that fails falls through to the next, so no
//! right-hand side is ever copied, and values are forced in the order that Haskell requires.

use super::{Lowerer, string, var};
use crate::{
    core::{self, Arm, Expr, Var},
    front::{
        env::{ConstructorId, EvidenceId},
        term::{self, Body, Clause, ExprKind, Origin, Pattern, PatternKind},
    },
    syntax::{Pos, ast::Literal, symbol::Map},
};
use std::{hash::Hash, slice};

struct Row<'t> {
    /// What is left to match, with the next pattern last.
    patterns: Vec<&'t Pattern>,
    bindings: Vec<(Var, Expr)>,
    body: &'t Body,
}

/// What a row asks of the next column.
#[derive(Clone, Copy)]
enum Test<'t> {
    Nothing,
    Constructor(ConstructorId, &'t Pattern),
    Integer(i64),
    Equality(&'t term::Expr, Option<EvidenceId>),
}

type Run<'t> = Vec<(Test<'t>, Row<'t>)>;

impl<'t> Row<'t> {
    fn new(patterns: &'t [Pattern], body: &'t Body) -> Self {
        Row { patterns: patterns.iter().rev().collect(), bindings: Vec::new(), body }
    }
}

fn with_bindings(bindings: Vec<(Var, Expr)>, body: Expr) -> Expr {
    bindings
        .into_iter()
        .rfold(body, |body, (name, value)| Expr::Let(name, Box::new(value), Box::new(body)))
}

/// Gathers the items that have the same key, in the order in which the keys first appear.
fn gather<K: Copy + Eq + Hash, T>(items: impl Iterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (Map::default(), Vec::<(K, Vec<T>)>::new());
    for (key, item) in items {
        let place = *places.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

impl Lowerer<'_> {
    pub(super) fn fail(&mut self) -> Expr {
        self.falls_through = true;
        Expr::Fail
    }

    /// Tries each alternative in turn. Those after one that cannot fall through are dropped.
    pub(super) fn first_of<T>(
        &mut self,
        alternatives: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T) -> Expr,
    ) -> Expr {
        let outer = std::mem::replace(&mut self.falls_through, true);
        let mut lowered = Vec::new();
        for alternative in alternatives {
            if !std::mem::take(&mut self.falls_through) {
                break;
            }
            lowered.push(lower(self, alternative));
        }
        self.falls_through |= outer;
        lowered
            .into_iter()
            .rev()
            .reduce(|rest, first| Expr::Try(Box::new(first), Box::new(rest)))
            .unwrap_or(Expr::Fail)
    }

    /// Makes falling through an error that blames `origin`.
    pub(super) fn total(
        &mut self,
        pos: Pos,
        origin: Origin,
        lower: impl FnOnce(&mut Self) -> Expr,
    ) -> Expr {
        let outer = std::mem::take(&mut self.falls_through);
        let expr = lower(self);
        if !std::mem::replace(&mut self.falls_through, outer) {
            return expr;
        }
        let what = match origin {
            Origin::Function(name) => format!("function {}", &self.env.symbols[name]),
            Origin::Lambda => "lambda".into(),
            Origin::Case => "case".into(),
            Origin::Binding => "pattern binding".into(),
            Origin::RecordUpdate => "record update".into(),
        };
        let message =
            format!("{}: Non-exhaustive patterns in {what}", self.env.place(self.module, pos));
        Expr::Try(Box::new(expr), Box::new(self.call("patternFail", vec![string(&message)])))
    }

    pub(super) fn clauses(&mut self, subjects: &[Var], clauses: &[Clause]) -> Expr {
        if clauses.is_empty() {
            return Expr::Case(
                Box::new(Expr::Var(subjects[0])),
                Vec::new(),
                Some(Box::new(self.fail())),
            );
        }
        self.rows(
            subjects,
            clauses.iter().map(|clause| Row::new(&clause.patterns, &clause.body)).collect(),
        )
    }

    pub(super) fn one_clause(
        &mut self,
        subjects: &[Var],
        patterns: &[Pattern],
        body: &Body,
    ) -> Expr {
        self.rows(subjects, vec![Row::new(patterns, body)])
    }

    fn rows(&mut self, subjects: &[Var], rows: Vec<Row>) -> Expr {
        let Some((&subject, rest)) = subjects.split_first() else {
            return self
                .first_of(rows, |this, row| with_bindings(row.bindings, this.body(row.body)));
        };
        // Each run is paired with whether its first row has a bang, which no earlier run has forced.
        let mut runs: Vec<(bool, Run)> = Vec::new();
        let mut is_forced = false;
        for mut row in rows {
            let (has_bang, test) = self.next_test(subject, &mut row);
            let forces =
                has_bang && !is_forced && matches!(test, Test::Nothing | Test::Equality(..));
            is_forced |= has_bang || matches!(test, Test::Constructor(..) | Test::Integer(_));
            match runs.last_mut() {
                Some((_, run)) if !forces && test.shares_a_case_with(run[0].0) => {
                    run.push((test, row))
                }
                _ => runs.push((forces, vec![(test, row)])),
            }
        }
        self.first_of(runs, |this, (forces, run)| {
            let expr = this.run(subject, rest, run);
            if forces {
                Expr::Case(Box::new(Expr::Var(subject)), Vec::new(), Some(Box::new(expr)))
            } else {
                expr
            }
        })
    }

    /// Takes the row's next pattern, binding its variables. Also returns whether it has a bang.
    fn next_test<'t>(&mut self, subject: Var, row: &mut Row<'t>) -> (bool, Test<'t>) {
        let (mut pattern, mut has_bang) =
            (row.patterns.pop().expect("a pattern for each subject"), false);
        loop {
            pattern = match &pattern.kind {
                PatternKind::Wildcard => return (has_bang, Test::Nothing),
                PatternKind::Variable(local) => {
                    row.bindings.push((var(*local), Expr::Var(subject)));
                    return (has_bang, Test::Nothing);
                }
                PatternKind::As(local, inner) => {
                    row.bindings.push((var(*local), Expr::Var(subject)));
                    inner
                }
                PatternKind::Lazy(inner) => {
                    self.bind_lazily(subject, inner, &mut row.bindings);
                    return (has_bang, Test::Nothing);
                }
                PatternKind::Strict(inner) => {
                    has_bang = true;
                    inner
                }
                PatternKind::Annotated(inner, _) => inner,
                PatternKind::Constructor { id, fields, .. } if self.is_newtype(*id) => &fields[0],
                PatternKind::Constructor { id, .. } => {
                    return (has_bang, Test::Constructor(*id, pattern));
                }
                PatternKind::Literal(value, equality) => {
                    return (
                        has_bang,
                        self.as_integer(value, *equality)
                            .map_or(Test::Equality(value, *equality), Test::Integer),
                    );
                }
            };
        }
    }

    fn bind_lazily(&mut self, subject: Var, pattern: &Pattern, bindings: &mut Vec<(Var, Expr)>) {
        let mut locals = Vec::new();
        pattern.variables(&mut locals);
        let outer = self.selecting;
        for local in locals.into_iter().filter(|&local| outer.is_none_or(|wanted| wanted == local))
        {
            self.selecting = Some(local);
            let result = Body::Done(term::Expr::local(pattern.pos, local));
            let select =
                |this: &mut Self| this.one_clause(&[subject], slice::from_ref(pattern), &result);
            bindings.push((var(local), self.total(pattern.pos, Origin::Binding, select)));
        }
        self.selecting = outer;
    }

    /// The value of a literal pattern that the machine can compare directly.
    fn as_integer(&self, value: &term::Expr, equality: Option<EvidenceId>) -> Option<i64> {
        match &value.kind {
            ExprKind::Literal(Literal::Char(code), _) => Some((*code).into()),
            _ if !self.is_machine_integer(equality?) => None,
            ExprKind::Literal(Literal::Integer(value), _) => value.try_into().ok(),
            ExprKind::Apply(_, negated) => {
                self.as_integer(&negated[0], equality).map(|value| -value)
            }
            _ => None,
        }
    }

    fn run(&mut self, subject: Var, rest: &[Var], mut run: Run) -> Expr {
        let (arms, is_complete) = match run[0].0 {
            Test::Nothing => return self.rows(rest, run.into_iter().map(|(_, row)| row).collect()),
            Test::Equality(value, equality) => {
                return self.equality(subject, value, equality, rest, run.remove(0).1);
            }
            Test::Integer(_) => (self.integer_arms(rest, run), false),
            Test::Constructor(id, _) => {
                let arms = self.constructor_arms(rest, run);
                let is_complete =
                    arms.len() == self.env.data[self.env.constructors[id].data].constructors.len();
                (arms, is_complete)
            }
        };
        Expr::Case(
            Box::new(Expr::Var(subject)),
            arms,
            (!is_complete).then(|| Box::new(self.fail())),
        )
    }

    fn equality(
        &mut self,
        subject: Var,
        value: &term::Expr,
        equality: Option<EvidenceId>,
        rest: &[Var],
        mut row: Row,
    ) -> Expr {
        let mut arguments = Vec::from_iter(equality.map(|id| self.evidence(id)));
        arguments.extend([Expr::Var(subject), self.expression(value)]);
        let condition = self.call(if equality.is_some() { "==" } else { "eqString" }, arguments);
        // The test may need a dictionary that an earlier pattern in the row has bound.
        let bindings = std::mem::take(&mut row.bindings);
        let matched = self.rows(rest, vec![row]);
        with_bindings(bindings, self.guard(condition, matched))
    }

    fn integer_arms(&mut self, rest: &[Var], run: Run) -> Vec<Arm> {
        let keyed = run.into_iter().filter_map(|(test, row)| {
            if let Test::Integer(value) = test { Some((value, row)) } else { None }
        });
        let arm =
            |(value, rows)| Arm { pattern: core::Pattern::Int(value), body: self.rows(rest, rows) };
        gather(keyed).into_iter().map(arm).collect()
    }

    fn constructor_arms(&mut self, rest: &[Var], run: Run) -> Vec<Arm> {
        let keyed = run.into_iter().filter_map(|(test, row)| match test {
            Test::Constructor(
                id,
                Pattern { kind: PatternKind::Constructor { dictionaries, fields, .. }, .. },
            ) => Some((id, (dictionaries, fields, row))),
            _ => None,
        });
        let mut arms = Vec::new();
        for (id, members) in gather(keyed) {
            let (constructor, variables) = self.unpack(id);
            let subjects = [&variables[members[0].0.len()..], rest].concat();
            let rows = members.into_iter().map(|(dictionaries, fields, mut row)| {
                row.bindings.extend(
                    dictionaries
                        .iter()
                        .zip(&variables)
                        .map(|(&local, &held)| (var(local), Expr::Var(held))),
                );
                row.patterns.extend(fields.iter().rev());
                row
            });
            let body = self.rows(&subjects, rows.collect());
            arms.push(Arm { pattern: core::Pattern::Con(constructor, variables), body });
        }
        arms
    }
}

impl Test<'_> {
    fn shares_a_case_with(self, other: Test) -> bool {
        !matches!(self, Test::Equality(..))
            && std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}
