//! What is done with constraints that nothing settles (Haskell 2010, section 4.3.4).

use super::{Checker, Wanted};
use crate::{
    front::{
        env::ClassId,
        instances::Reduction,
        types::{Node, Predicate, Type},
    },
    syntax::{Result, symbol::Map},
};

/// Defaulting gives up on a variable that has any other class.
const STANDARD_CLASSES: &[&str] = &[
    "Eq",
    "Ord",
    "Enum",
    "Ix",
    "Bounded",
    "Show",
    "Read",
    "Num",
    "Real",
    "Integral",
    "Fractional",
    "Floating",
    "RealFrac",
    "RealFloat",
    "Semigroup",
    "Monoid",
];

impl Checker<'_> {
    /// Solves every constraint that is left, or reports the first that cannot be solved.
    pub(super) fn finish(mut self) -> Result<()> {
        self.simplify(0)?;
        while self.apply_defaults() {
            self.simplify(0)?;
        }
        let mut left = std::mem::take(&mut self.wanted);
        left.sort_by_key(|wanted| wanted.pos);
        let is_hopeless =
            |wanted: &&Wanted| matches!(self.env.reduce(wanted.predicate), Reduction::NoInstance);
        if let Some(&wanted) = left.iter().find(is_hopeless) {
            return Err(self.no_instance(wanted));
        }
        let Some(&wanted) = left.first() else { return Ok(()) };
        let mut fault = self.unsolved(wanted, "the type is ambiguous in");
        fault.message += "\nadd a type annotation";
        Err(fault)
    }

    /// Returns whether any unknown took a default type.
    fn apply_defaults(&mut self) -> bool {
        let mut classes: Map<Type, Vec<ClassId>> = Map::default();
        for &Wanted { predicate, .. } in &self.wanted {
            if let (unknown, Node::Unknown(_)) = self.env.types.resolve(predicate.ty) {
                classes.entry(unknown).or_default().push(predicate.class);
            }
        }
        let mut progressed = false;
        for (unknown, classes) in classes {
            if let Some(ty) = self.default_for(&classes) {
                self.env.types.set(unknown, Node::Solved(ty));
                progressed = true;
            }
        }
        progressed
    }

    fn default_for(&mut self, classes: &[ClassId]) -> Option<Type> {
        let num = self.env.standard_class("Num");
        let is_standard = |&class| STANDARD_CLASSES.contains(&self.env.standard_class_name(class));
        if !classes.iter().all(is_standard)
            || !classes.iter().any(|&class| self.implies(class, num))
        {
            return None;
        }
        let declared = self.env.modules[self.module].defaults.clone();
        let candidates = declared.unwrap_or_else(|| {
            ["Integer", "Double"].map(|name| self.env.standard_type(name)).into()
        });
        candidates.into_iter().find(|&ty| {
            classes.iter().all(|&class| {
                matches!(self.env.reduce(Predicate { class, ty }), Reduction::Instance(..))
            })
        })
    }
}
