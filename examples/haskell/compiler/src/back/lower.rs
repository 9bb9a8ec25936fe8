//! From Core to terms.

use super::{
    globals::Optimiser,
    term::{Con, Join, Pattern, Term, Var},
};
use crate::core::{self, ConId, Definition, Expr, Literal, names};
use std::collections::BTreeMap;

impl Optimiser<'_> {
    pub(super) fn lower(&mut self, definition: &Definition) -> Term {
        match definition {
            Definition::Expr(expr) => {
                Lowering { optimiser: self, scope: BTreeMap::new(), fail: None }.expr(expr)
            }
            Definition::Primitive(name) => self.primitive(name),
            Definition::Foreign(foreign) => self.foreign(foreign),
        }
    }
}

struct Lowering<'a, 'p> {
    optimiser: &'a mut Optimiser<'p>,
    /// The innermost meaning of each of Core's variables is last.
    scope: BTreeMap<core::Var, Vec<Var>>,
    fail: Option<Var>,
}

impl Lowering<'_, '_> {
    fn bind<T>(
        &mut self,
        names: &[core::Var],
        inside: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<Var>, T) {
        let vars = self.optimiser.vars.several(names.len());
        for (&name, &var) in names.iter().zip(&vars) {
            self.scope.entry(name).or_default().push(var);
        }
        let result = inside(self);
        for name in names {
            self.scope.get_mut(name).and_then(Vec::pop);
        }
        (vars, result)
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Term {
        match expr {
            Expr::Var(name) => Term::Var(*self.scope[name].last().expect("Core is closed")),
            Expr::Global(global) => Term::Global(*global),
            Expr::Con(con) => self.construct(*con, Vec::new()),
            Expr::Literal(literal) => self.literal(literal),
            Expr::App(function, arguments) => match (&**function, self.exprs(arguments)) {
                (Expr::Con(con), arguments) => self.construct(*con, arguments),
                (_, arguments) => self.expr(function).apply(arguments),
            },
            Expr::Lambda(names, body) => {
                let (parameters, body) = self.bind(names, |this| this.expr(body));
                Term::lambda(parameters, body)
            }
            Expr::Let(name, value, body) => {
                let value = self.expr(value);
                let (vars, body) = self.bind(&[*name], |this| this.expr(body));
                body.with_lets(vec![(vars[0], value)])
            }
            Expr::LetRec(bindings, body) => {
                let names: Vec<_> = bindings.iter().map(|(name, _)| *name).collect();
                let (vars, (values, body)) = self.bind(&names, |this| {
                    let values: Vec<_> =
                        bindings.iter().map(|(_, value)| this.expr(value)).collect();
                    (values, this.expr(body))
                });
                Term::LetRec(vars.into_iter().zip(values).collect(), Box::new(body))
            }
            Expr::Case(scrutinee, arms, default) => {
                let mut list: Vec<_> = arms.iter().map(|arm| self.arm(arm)).collect();
                list.extend(default.iter().map(|body| (Pattern::Any, self.expr(body))));
                if list.is_empty() {
                    return self.expr(scrutinee);
                }
                self.expr(scrutinee).case(self.optimiser.vars.fresh(), list)
            }
            Expr::Select(class, index, dictionary) => {
                Term::Select(*class, *index as usize, Box::new(self.expr(dictionary)))
            }
            Expr::Try(first, second) => {
                let (label, body) = (self.optimiser.vars.fresh(), self.expr(second));
                let outer = self.fail.replace(label);
                let first = self.expr(first);
                self.fail = outer;
                Term::Join(Box::new(Join { label, parameters: Vec::new(), body }), Box::new(first))
            }
            Expr::Fail => Term::Jump(self.fail.expect("`Fail` is inside `Try`"), Vec::new()),
        }
    }

    fn arm(&mut self, arm: &core::Arm) -> (Pattern, Term) {
        match &arm.pattern {
            core::Pattern::Int(number) => (Pattern::Int(*number), self.expr(&arm.body)),
            core::Pattern::Con(con, names) => {
                let constructor = self.optimiser.constructor(*con);
                let (fields, body) = self.bind(names, |this| this.expr(&arm.body));
                for (&field, &strict) in fields.iter().zip(&constructor.strict) {
                    self.optimiser.vars[field].strict_field = strict;
                }
                match names[..] {
                    [] => (Pattern::Int(constructor.tag.into()), body),
                    _ => (Pattern::Con(Con::Data(constructor.tag), fields), body),
                }
            }
        }
    }

    fn construct(&mut self, id: ConId, arguments: Vec<Term>) -> Term {
        let constructor = self.optimiser.constructor(id);
        let con =
            if constructor.dictionary { Con::Dictionary(id) } else { Con::Data(constructor.tag) };
        if constructor.strict.is_empty() && !constructor.dictionary {
            return Term::Int(constructor.tag.into());
        }
        let lazy = constructor.dictionary || !constructor.strict.contains(&true);
        if lazy && arguments.len() == constructor.strict.len() {
            return Term::Con(con, arguments);
        }
        let vars = &mut self.optimiser.vars;
        let [parameters, values] = [(); 2].map(|()| vars.several(constructor.strict.len()));
        let fields = parameters.iter().zip(&values).zip(&constructor.strict);
        let held =
            fields.clone().map(|((&given, &value), &strict)| if strict { value } else { given });
        let built = Term::Con(con, held.map(Term::Var).collect());
        let forced =
            fields.filter(|(_, strict)| **strict).rfold(built, |body, ((&given, &value), _)| {
                Term::Var(given).case(value, vec![(Pattern::Any, body)])
            });
        Term::lambda(parameters, forced).apply(arguments)
    }

    fn literal(&mut self, literal: &Literal) -> Term {
        match literal {
            Literal::Int(number) => Term::Int(*number),
            Literal::BigInteger(digits) => self.integer(digits),
            Literal::String(text) if text.is_empty() => Term::Int(0),
            Literal::String(text) => Term::Text(text.as_slice().into()),
            Literal::Rational(text) => {
                let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
                let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
                let beyond = if power.starts_with('-') { i32::MIN } else { i32::MAX };
                let power = i64::from(power.parse().unwrap_or(beyond)) - fraction.len() as i64;
                let arguments = vec![self.integer(&[whole, fraction].concat()), Term::Int(power)];
                Term::Global(self.optimiser.named(names::DECIMAL)).apply(arguments)
            }
        }
    }

    fn integer(&mut self, digits: &str) -> Term {
        digits.parse().map(Term::Int).unwrap_or_else(|_| {
            let text = Term::Text(digits.chars().map(u32::from).collect());
            Term::Global(self.optimiser.named(names::INTEGER_FROM_DIGITS)).apply(vec![text])
        })
    }
}
