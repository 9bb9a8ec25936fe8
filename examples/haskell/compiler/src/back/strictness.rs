//! Finds what a term is sure to evaluate, so that those parts need no thunk.

use super::{
    globals::Optimiser,
    term::{Pattern, Term, Var},
};
use crate::core::GlobalId;
use std::collections::BTreeSet;

/// The variables that a term evaluates. `None` is all of them: the term never returns.
type Demand = Option<BTreeSet<Var>>;

/// What a call with all its arguments evaluates.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Signature {
    parameters: Vec<bool>,
    free: Demand,
}

impl Signature {
    fn diverging(arity: usize) -> Self {
        Self { parameters: vec![true; arity], free: None }
    }

    fn new(parameters: &[Var], mut demand: Demand) -> Self {
        let parameters =
            parameters.iter().map(|&parameter| remove(&mut demand, parameter)).collect();
        Self { parameters, free: demand }
    }
}

fn nothing() -> Demand {
    Some(BTreeSet::new())
}

/// Returns whether the variable was demanded.
fn remove(demand: &mut Demand, var: Var) -> bool {
    demand.as_mut().is_none_or(|vars| vars.remove(&var))
}

fn both(a: Demand, b: Demand) -> Demand {
    let (a, b) = (a?, b?);
    let (mut larger, smaller) = if a.len() < b.len() { (b, a) } else { (a, b) };
    larger.extend(smaller);
    Some(larger)
}

fn either(a: Demand, b: Demand) -> Demand {
    match (a, b) {
        (Some(a), Some(b)) => Some(&a & &b),
        (a, b) => a.or(b),
    }
}

fn split(term: &mut Term) -> (&[Var], &mut Term) {
    match term {
        Term::Lambda(parameters, body) => (parameters, body),
        body => (&[], body),
    }
}

impl Optimiser<'_> {
    pub(super) fn diverges(&mut self, global: GlobalId) -> bool {
        self.global(global).signature.as_ref().is_some_and(|signature| signature.free.is_none())
    }

    /// Whether the term is sure not to return.
    pub(super) fn is_bottom(&mut self, term: &Term) -> bool {
        let (function, given) = match term {
            Term::App(function, arguments) => (&**function, arguments.len()),
            _ => (term, 0),
        };
        match function {
            Term::Global(global) => matches!(
                &self.global(*global).signature,
                Some(Signature { parameters, free: None }) if parameters.len() <= given
            ),
            _ => matches!(function, Term::Raise(_)),
        }
    }

    /// Starts from the hope that the function is strict in everything, and weakens that until it holds.
    pub(super) fn find_signature(&mut self, global: GlobalId, definition: &Term) {
        let mut definition = definition.clone();
        let (parameters, body) = split(&mut definition);
        let mut signature = Signature::diverging(parameters.len());
        loop {
            self.global(global).signature = Some(signature.clone());
            let found = Signature::new(parameters, self.demand(body, false));
            if std::mem::replace(&mut signature, found) == signature || !self.global(global).opaque
            {
                break;
            }
        }
        self.global(global).signature = Some(signature);
    }

    /// Marks the arguments and bindings of a definition that can be evaluated at once.
    pub(super) fn mark_strict(&mut self, definition: &mut Term) {
        self.count_occurrences(definition);
        self.demand(definition, true);
    }

    /// With `mark` set, this also rewrites the term.
    fn demand(&mut self, term: &mut Term, mark: bool) -> Demand {
        match term {
            Term::Var(var) => Some([*var].into()),
            Term::Global(_) => (!self.is_bottom(term)).then(BTreeSet::new),
            Term::App(function, arguments) => {
                let signature = match **function {
                    Term::Global(global) => self.global(global).signature.clone(),
                    Term::Var(var) => self.vars[var].signature.clone(),
                    _ => None,
                };
                both(self.demand(function, mark), self.call_demand(signature, arguments, mark))
            }
            Term::Jump(label, arguments) => {
                self.call_demand(self.vars[*label].signature.clone(), arguments, mark)
            }
            Term::Prim(prim, operands) => {
                let parameters =
                    (0..operands.len()).map(|index| prim.is_strict_in(index)).collect();
                self.call_demand(Some(Signature { parameters, free: nothing() }), operands, mark)
            }
            Term::Select(_, _, inner) | Term::Eager(inner) => self.demand(inner, mark),
            Term::Let(..) => self.let_demand(term, mark),
            Term::LetRec(bindings, body) => {
                self.recursive_signatures(bindings, mark);
                let mut demand = self.demand(body, mark);
                bindings.iter().for_each(|(var, _)| _ = remove(&mut demand, *var));
                demand
            }
            Term::Join(join, body) => {
                let demand = self.demand(&mut join.body, mark);
                self.vars[join.label].signature = Some(Signature::new(&join.parameters, demand));
                self.demand(body, mark)
            }
            Term::Case(..) => self.case_demand(term, mark),
            _ => {
                term.for_parts_mut(|part| self.mark_inside(part, mark));
                (!matches!(term, Term::Raise(_))).then(BTreeSet::new)
            }
        }
    }

    /// For a part that may never be evaluated.
    fn mark_inside(&mut self, term: &mut Term, mark: bool) {
        if mark {
            self.demand(term, true);
        }
    }

    fn call_demand(
        &mut self,
        signature: Option<Signature>,
        arguments: &mut [Term],
        mark: bool,
    ) -> Demand {
        let signature = signature.filter(|signature| signature.parameters.len() <= arguments.len());
        let Signature { parameters, free: mut demand } =
            signature.unwrap_or(Signature { parameters: Vec::new(), free: nothing() });
        // The arguments of `error` stay lazy, as its handler may not want them.
        let returns = demand.is_some();
        for (index, argument) in arguments.iter_mut().enumerate() {
            if returns && parameters.get(index) == Some(&true) {
                demand = both(demand, self.demand(argument, mark));
                if mark && !argument.is_atom() && !matches!(argument, Term::Lambda(..)) {
                    *argument = Term::Eager(Box::new(argument.take()));
                }
            } else {
                self.mark_inside(argument, mark);
            }
        }
        demand
    }

    fn let_demand(&mut self, term: &mut Term, mark: bool) -> Demand {
        let Term::Let(var, value, body) = term else { unreachable!("the caller matched it") };
        if let Term::Lambda(parameters, inner) = &mut **value {
            self.vars[*var].signature = Some(Signature::new(parameters, self.demand(inner, mark)));
            let mut demand = self.demand(body, mark);
            remove(&mut demand, *var);
            return demand;
        }
        let mut demand = self.demand(body, mark);
        if demand.is_none() || !remove(&mut demand, *var) {
            self.mark_inside(value, mark);
            return demand;
        }
        let demand = both(demand, self.demand(value, mark));
        if mark {
            *term = value.take().case(*var, vec![(Pattern::Any, body.take())]);
        }
        demand
    }

    fn case_demand(&mut self, term: &mut Term, mark: bool) -> Demand {
        let Term::Case(scrutinee, arms) = term else { unreachable!("the caller matched it") };
        let mut later = None;
        let effect = arms.is_effect();
        for (pattern, body) in &mut arms.list {
            // What follows an effect must not be evaluated before it.
            let mut demand = if effect && !mark { nothing() } else { self.demand(body, mark) };
            pattern
                .fields()
                .iter()
                .chain([&arms.value])
                .for_each(|&var| _ = remove(&mut demand, var));
            later = either(later, if effect { nothing() } else { demand });
        }
        let demand = both(self.demand(scrutinee, mark), later);
        // A value that is computed only to be passed on is computed in its place on the stack.
        if mark
            && self.vars[arms.value].uses == 1
            && let [(Pattern::Any, body)] = &mut arms.list[..]
            && let Term::Con(_, parts) | Term::App(_, parts) | Term::Prim(_, parts) = body
            && let Some(part) =
                parts.iter_mut().find(|part| matches!(part, Term::Var(var) if *var == arms.value))
        {
            *part = Term::Eager(Box::new(scrutinee.take()));
            *term = body.take();
        }
        demand
    }

    fn recursive_signatures(&mut self, bindings: &mut [(Var, Term)], mark: bool) {
        for (var, value) in &*bindings {
            if let Term::Lambda(parameters, _) = value {
                self.vars[*var].signature = Some(Signature::diverging(parameters.len()));
            }
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (var, value) in &mut *bindings {
                if let Term::Lambda(parameters, body) = value {
                    let found = Some(Signature::new(parameters, self.demand(body, false)));
                    changed |= found != self.vars[*var].signature;
                    self.vars[*var].signature = found;
                }
            }
        }
        bindings.iter_mut().for_each(|(_, value)| self.mark_inside(value, mark));
    }
}
