//! Eta-expansion: giving a function the parameters that its body would go on to take.

use super::{
    globals::Optimiser,
    term::{Prim, Term},
};

/// The parameters of a function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    arity: usize,
    /// Whether the last makes it an action.
    action: bool,
}

impl Optimiser<'_> {
    /// What a function, or a partial application of a known one, still takes.
    pub(super) fn shape(&mut self, term: &Term) -> Option<Shape> {
        match term {
            Term::Lambda(parameters, _) => Some(Shape {
                arity: parameters.len(),
                action: self.vars[*parameters.last()?].world,
            }),
            Term::Global(global) => self.global(*global).shape,
            Term::Var(var) => self.vars[*var].shape,
            Term::App(function, arguments) if function.is_atom() => {
                let Shape { arity, action } = self.shape(function)?;
                (arity > arguments.len()).then(|| Shape { arity: arity - arguments.len(), action })
            }
            _ => None,
        }
    }

    pub(super) fn is_partial(&mut self, term: &Term) -> bool {
        matches!(term, Term::App(..)) && self.shape(term).is_some()
    }

    pub(super) fn expand(&mut self, term: Term) -> Term {
        let (parameters, body) = match term {
            Term::Lambda(parameters, body) => (parameters, *body),
            _ if term.is_atom() => return term,
            _ => (Vec::new(), term),
        };
        let missing = if parameters.last().is_some_and(|&last| self.vars[last].world) {
            None
        } else if self.is_action(&body) {
            Some(Shape { arity: 1, action: true })
        } else {
            self.cheap_shape(&body, !parameters.is_empty()).flatten()
        };
        let Some(Shape { arity, action }) = missing else { return Term::lambda(parameters, body) };
        let mut added = self.vars.several(arity - usize::from(action));
        added.extend(action.then(|| self.vars.world()));
        self.unfinished = true;
        let applied = body.apply(added.iter().copied().map(Term::Var).collect());
        Term::lambda(parameters, Term::lambda(added, applied))
    }

    /// The shape that a recursive function would have if its calls of itself were cheap, when some
    /// branch gives a function.
    pub(super) fn hoped_shape(&mut self, function: &Term) -> Option<Shape> {
        let Term::Lambda(parameters, body) = function else { return None };
        let Shape { arity, action } = self.least_shape(body)?;
        Some(Shape { arity: arity + parameters.len(), action })
    }

    fn least_shape(&mut self, term: &Term) -> Option<Shape> {
        let branches = term.tails().into_iter().filter_map(|tail| self.least_shape(tail));
        branches.min_by_key(|shape| shape.arity).or_else(|| self.shape(term))
    }

    /// Whether some branch shows the term to be an action.
    fn is_action(&mut self, term: &Term) -> bool {
        match term {
            // This is `unsafePerformIO`, whose effect must not be repeated.
            Term::Case(_, arms) if arms.is_effect() => false,
            _ => {
                self.shape(term) == Some(Shape { arity: 1, action: true })
                    || term.tails().into_iter().any(|tail| self.is_action(tail))
            }
        }
    }

    /// What the term takes, if it gets there with no work worth sharing. The inner `None` is for a
    /// term that never gives a value.
    fn cheap_shape(&mut self, term: &Term, may_branch: bool) -> Option<Option<Shape>> {
        let cheap = match term {
            Term::Let(_, value, _) => {
                self.is_cheap(value) && (may_branch || value.tails().is_empty())
            }
            Term::LetRec(bindings, _) => {
                bindings.iter().all(|(_, value)| matches!(value, Term::Lambda(..)))
            }
            Term::Case(scrutinee, _) => may_branch && self.is_cheap(scrutinee),
            Term::Join(..) => true,
            Term::Jump(_, arguments) => return arguments.iter().all(Term::is_atom).then_some(None),
            _ if self.is_bottom(term) => return Some(None),
            _ => return self.shape(term).filter(|_| self.is_cheap(term)).map(Some),
        };
        let mut tails = cheap.then(|| term.tails())?.into_iter();
        tails.try_fold(None, |least: Option<Shape>, tail| {
            let shapes = least.into_iter().chain(self.cheap_shape(tail, may_branch)?);
            Some(shapes.min_by_key(|shape| shape.arity))
        })
    }

    fn is_cheap(&mut self, term: &Term) -> bool {
        match term {
            Term::Lambda(..) | Term::Text(_) => true,
            Term::Case(scrutinee, _) => {
                scrutinee.is_atom() && term.tails().into_iter().all(|tail| self.is_cheap(tail))
            }
            Term::LetRec(bindings, body) => {
                bindings.iter().all(|(_, value)| matches!(value, Term::Lambda(..)))
                    && self.is_cheap(body)
            }
            Term::Con(_, parts) | Term::Prim(Prim::Compare(_), parts) => {
                parts.iter().all(|part| self.is_cheap(part))
            }
            Term::App(_, parts) => {
                self.is_partial(term) && parts.iter().all(|part| self.is_cheap(part))
            }
            _ => term.is_atom(),
        }
    }
}
