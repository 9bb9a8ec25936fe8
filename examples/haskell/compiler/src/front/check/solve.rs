//! Solves wanted constraints from assumptions and instances.

use super::{Checker, Wanted};
use crate::{
    front::{
        MAX_REDUCTIONS,
        env::{Evidence, EvidenceId, Table},
        instances::Reduction,
        print::Printer,
        types::{Node, Predicate},
    },
    syntax::{Fault, Result},
};

impl Checker<'_> {
    pub(super) fn given(
        &self,
        innermost: Option<usize>,
        predicate: Predicate,
    ) -> Option<EvidenceId> {
        let mut chain = std::iter::successors(innermost, |&index| self.givens[index].outer)
            .map(|index| &self.givens[index]);
        chain
            .find(|given| self.env.types.same_predicate(given.predicate, predicate))
            .map(|given| given.evidence)
    }

    /// Solves what it can of the constraints from `start` on, and leaves the rest there.
    pub(super) fn simplify(&mut self, start: usize) -> Result<()> {
        self.wanted.split_off(start).into_iter().try_for_each(|wanted| {
            self.env.types.bounded(wanted.predicate.ty, wanted.pos)?;
            self.solve(wanted, 0)
        })
    }

    pub(super) fn solve(&mut self, wanted: Wanted, depth: usize) -> Result<()> {
        if let Some(given) = self.given(wanted.innermost_given, wanted.predicate) {
            self.env.evidence[wanted.evidence] = self.env.evidence[given].clone();
            return Ok(());
        }
        if depth == MAX_REDUCTIONS {
            return Err(self.unsolved(wanted, "the search for an instance does not end, at"));
        }
        self.env.evidence[wanted.evidence] = match self.env.reduce(wanted.predicate) {
            Reduction::Instance(id, context) => {
                Evidence::Instance(id, self.solve_parts(wanted, context, depth)?)
            }
            Reduction::Typeable(data, context) => {
                Evidence::Typeable(data, self.solve_parts(wanted, context, depth)?)
            }
            Reduction::Overlapping => {
                return Err(self.unsolved(wanted, "instances may not overlap, and several match"));
            }
            // An assumption may yet come to match it. If none does, a mismatch elsewhere is the likelier cause.
            Reduction::NoInstance | Reduction::Stuck => {
                self.wanted.push(wanted);
                Evidence::Wanted
            }
        };
        Ok(())
    }

    fn solve_parts(
        &mut self,
        whole: Wanted,
        parts: Vec<Predicate>,
        depth: usize,
    ) -> Result<Vec<EvidenceId>> {
        let solve = |predicate| {
            let evidence = self.env.evidence.add(Evidence::Wanted);
            self.solve(Wanted { predicate, evidence, ..whole }, depth + 1).map(|()| evidence)
        };
        parts.into_iter().map(solve).collect()
    }

    pub(super) fn no_instance(&self, wanted: Wanted) -> Box<Fault> {
        let mut fault = self.unsolved(wanted, "no instance for");
        if let Node::Rigid(..) = self.env.types.head(wanted.predicate.ty) {
            fault.message += "\nadd it to the context of the signature or instance";
        }
        fault
    }

    pub(super) fn unsolved(&self, wanted: Wanted, problem: &str) -> Box<Fault> {
        let predicate = Printer::new(self.env, &[]).predicate(wanted.predicate);
        let cause = wanted.cause.map(|name| format!(", which `{}` needs", &self.env.symbols[name]));
        wanted.pos.fault(format!("{problem} `{predicate}`{}", cause.unwrap_or_default()))
    }
}
