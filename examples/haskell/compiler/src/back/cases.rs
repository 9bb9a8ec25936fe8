//! The simplifier's rules for `case`.

use super::{
    globals::Optimiser,
    occurrences::{Binding, Fact},
    simplify::{Lets, is_trivial},
    term::{Arms, Con, Join, Pattern, Term, Var},
};
use std::mem;

/// The most arms that pushing a `case` into another may add.
const MAX_COPIED_ARMS: usize = 8;

impl Optimiser<'_> {
    /// Builds a `case` from a simplified scrutinee, and arms that are not yet simplified.
    pub(super) fn case(&mut self, mut scrutinee: Term, arms: Arms, arguments: Vec<Term>) -> Term {
        if scrutinee.tails().is_empty() {
            return self.case_of_leaf(scrutinee, arms, arguments);
        }
        let (mut known, mut unknown) = (0, 0);
        scrutinee.for_leaves(&mut |leaf| match leaf {
            Term::Int(_) | Term::Con(..) => known += 1,
            _ => unknown += usize::from(!self.is_bottom(leaf)),
        });
        if known + unknown <= 1 {
            let mut pending = Some((arms, arguments));
            scrutinee.for_leaves(&mut |leaf| {
                if !self.is_bottom(leaf)
                    && let Some((arms, arguments)) = pending.take()
                {
                    *leaf = self.case_of_leaf(leaf.take(), arms, arguments);
                }
            });
            self.unfinished = true;
            return scrutinee;
        }
        let decides =
            arms.list.len() > 1 || matches!(arms.list[0].0, Pattern::Con(Con::Data(_), _));
        let arms = self.simplify_arms(None, arms, arguments);
        if known > 0 && decides && unknown * arms.list.len() <= MAX_COPIED_ARMS {
            return self.push_into_leaves(scrutinee, arms);
        }
        rebuild(scrutinee, arms)
    }

    /// Gives each leaf its own `case`, whose arms jump to the shared ones.
    fn push_into_leaves(&mut self, mut scrutinee: Term, mut arms: Arms) -> Term {
        let mut joins = Vec::new();
        for (pattern, body) in arms.list.iter_mut().filter(|(_, body)| !is_trivial(body)) {
            let bound = pattern.fields().iter().chain([&arms.value]);
            let used: Vec<Var> = bound.copied().filter(|&var| body.mentions(var)).collect();
            let label = self.vars.fresh();
            let jump = Term::Jump(label, used.iter().copied().map(Term::Var).collect());
            let mut body = mem::replace(body, jump);
            let parameters = self.vars.several(used.len());
            rename(&mut body, &used, &parameters);
            joins.push(Join { label, parameters, body });
        }
        let template = Term::Case(Box::new(Term::Int(0)), Box::new(arms));
        scrutinee.for_leaves(&mut |leaf| {
            if let Term::Case(_, arms) = self.vars.copy(&template) {
                *leaf = self.case_of_leaf(leaf.take(), *arms, Vec::new());
            }
        });
        self.unfinished = true;
        joins.into_iter().fold(scrutinee, |body, join| Term::Join(Box::new(join), Box::new(body)))
    }

    fn case_of_leaf(&mut self, scrutinee: Term, mut arms: Arms, arguments: Vec<Term>) -> Term {
        if self.is_bottom(&scrutinee) {
            return scrutinee;
        }
        let fact = match &scrutinee {
            Term::Var(var)
                if self.vars[*var].strict_field
                    && matches!(self.vars[*var].fact, Fact::Unknown) =>
            {
                Fact::Evaluated
            }
            Term::Var(var) => self.vars[*var].fact.clone(),
            Term::Int(number) => Fact::Int(*number),
            Term::Double(_) | Term::Lambda(..) => Fact::Evaluated,
            _ => Fact::Unknown,
        };
        let mut lets = Lets::new();
        let (value, body) = match (scrutinee, fact) {
            (Term::Con(con, fields), _) => {
                let (pattern, body) = choose(&mut arms, |pattern| is_con(pattern, con));
                let names = match pattern {
                    Pattern::Con(_, names) => names,
                    _ => self.vars.several(fields.len()),
                };
                for (&name, field) in names.iter().zip(fields) {
                    self.bind_simplified(name, field, &mut lets);
                }
                let atoms = names.into_iter().map(|name| self.atom_for(name)).collect();
                ((con != Con::Result).then_some(Term::Con(con, atoms)), body)
            }
            (scrutinee, Fact::Con(con, fields)) => {
                let (pattern, body) = choose(&mut arms, |pattern| is_con(pattern, con));
                for (&name, field) in pattern.fields().iter().zip(fields.iter()) {
                    self.vars[name].binding = Binding::Atom(field.clone());
                }
                (Some(scrutinee), body)
            }
            (scrutinee, Fact::Int(number)) => {
                let matches =
                    |pattern: &Pattern| matches!(pattern, Pattern::Int(other) if *other == number);
                (Some(scrutinee), choose(&mut arms, matches).1)
            }
            (scrutinee, Fact::Evaluated | Fact::Lambda(_))
                if matches!(arms.list[..], [(Pattern::Any | Pattern::Int(_), _)]) =>
            {
                (Some(scrutinee), choose(&mut arms, |_| true).1)
            }
            (scrutinee, _) => {
                let examined = if let Term::Var(var) = scrutinee { Some(var) } else { None };
                return rebuild(scrutinee, self.simplify_arms(examined, arms, arguments));
            }
        };
        if let Some(value) = value.filter(|_| self.vars[arms.value].uses > 0) {
            self.bind_simplified(arms.value, value, &mut lets);
        }
        self.unfinished = true;
        self.simplify(body, arguments).with_lets(lets)
    }

    fn atom_for(&self, var: Var) -> Term {
        match &self.vars[var].binding {
            Binding::Atom(atom) => atom.clone(),
            _ => Term::Var(var),
        }
    }

    /// `examined` is the scrutinee, if that is a variable. There is one arm, or the arguments are atoms.
    fn simplify_arms(
        &mut self,
        examined: Option<Var>,
        mut arms: Arms,
        mut arguments: Vec<Term>,
    ) -> Arms {
        let subject = examined.unwrap_or(arms.value);
        if subject != arms.value {
            self.vars[arms.value].binding = Binding::Atom(Term::Var(subject));
        }
        let (before, count) = (self.vars[subject].fact.clone(), arms.list.len());
        for (pattern, body) in &mut arms.list {
            self.vars[subject].fact = match pattern {
                Pattern::Con(con, fields) => {
                    Fact::Con(*con, fields.iter().copied().map(Term::Var).collect())
                }
                Pattern::Int(number) => Fact::Int(*number),
                Pattern::Any => Fact::Evaluated,
            };
            let arguments = if count == 1 { mem::take(&mut arguments) } else { arguments.clone() };
            *body = self.simplify(body.take(), arguments);
        }
        self.vars[subject].fact = before;
        arms
    }
}

fn is_con(pattern: &Pattern, con: Con) -> bool {
    matches!(pattern, Pattern::Con(other, _) if *other == con)
}

fn choose(arms: &mut Arms, matches: impl Fn(&Pattern) -> bool) -> (Pattern, Term) {
    let index = arms.list.iter().position(|(pattern, _)| matches(pattern));
    arms.list.swap_remove(index.unwrap_or(arms.list.len() - 1))
}

/// Leaves out a `case` that only gives back its scrutinee, and merges one that goes on testing it.
fn rebuild(scrutinee: Term, mut arms: Arms) -> Term {
    let subject = if let Term::Var(var) = scrutinee { var } else { arms.value };
    let is = |term: &Term, var: Var| matches!(term, Term::Var(other) if *other == var);
    if let Some((Pattern::Any, Term::Case(inner, _))) = arms.list.last()
        && is(inner, subject)
        && let Some((_, Term::Case(_, inner))) = arms.list.pop()
    {
        let seen = |pattern: &Pattern| {
            arms.list.iter().any(|(earlier, _)| match (earlier, pattern) {
                (Pattern::Int(a), Pattern::Int(b)) => a == b,
                (Pattern::Con(con, _), _) => is_con(pattern, *con),
                _ => false,
            })
        };
        let new: Vec<_> = inner.list.into_iter().filter(|(pattern, _)| !seen(pattern)).collect();
        arms.list.extend(new);
    }
    let returns_it = |(pattern, body): &(Pattern, Term)| match (pattern, body) {
        (Pattern::Int(a), Term::Int(b)) => a == b,
        (Pattern::Con(Con::Result, names), Term::Con(Con::Result, fields)) => {
            is(&fields[0], names[0])
        }
        _ => is(body, subject),
    };
    if arms.list.iter().all(returns_it) {
        scrutinee
    } else {
        Term::Case(Box::new(scrutinee), Box::new(arms))
    }
}

fn rename(term: &mut Term, old: &[Var], new: &[Var]) {
    if let Term::Var(var) = term
        && let Some(index) = old.iter().position(|other| other == var)
    {
        *var = new[index];
    }
    term.for_parts_mut(|part| rename(part, old, new));
}
