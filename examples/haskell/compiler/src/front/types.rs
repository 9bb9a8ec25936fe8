//! Types and kinds, which share one arena and one unifier.

use super::env::{ClassId, DataId};
use crate::syntax::{Fault, Pos, symbol::Symbol};

/// An index into [`Types`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Type(u32);

/// A type built from [`DataId::STAR`] and arrows.
pub(super) type Kind = Type;

/// How many bindings enclose the place where a variable was made. A variable is generalised if its
/// level is deeper than the binding's, so the environment is never searched.
pub(super) type Level = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Node {
    Constructor(DataId),
    Apply(Type, Type),
    /// A variable that unification may fill in.
    Unknown(Level),
    /// An unknown that has been filled in.
    Solved(Type),
    /// A variable of a signature, inside the definition that it belongs to.
    Rigid(Symbol, Level),
    /// A variable of the enclosing [`Scheme`], by its index.
    Bound(u32),
}

/// A class applied to a type.
#[derive(Clone, Copy, Debug)]
pub(super) struct Predicate {
    pub class: ClassId,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Variable {
    pub name: Symbol,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(super) struct Scheme {
    pub variables: Vec<Variable>,
    /// How many of the first variables can be named inside the definition.
    pub scoped: usize,
    pub context: Vec<Predicate>,
    pub body: Type,
}

/// Why two types are not the same.
#[derive(Clone, Copy, Debug)]
pub(super) enum Clash {
    Different(Type, Type),
    Infinite(Type, Type),
    /// This rigid variable would leave its scope.
    Escape(Type),
    TooLarge,
}

/// How many constructors, variables and applications a type may have.
const MAX_TYPE_SIZE: usize = 20_000;

pub(super) fn too_large(pos: Pos) -> Box<Fault> {
    pos.fault(format!("a type here has more than {MAX_TYPE_SIZE} parts"))
}

const HAS_BOUND: u8 = 1;
const HAS_FREE: u8 = 2;

pub(super) struct Types {
    nodes: Vec<Node>,
    /// What each type held when it was built, which lets most walks stop early.
    contents: Vec<u8>,
}

impl Types {
    pub(super) const STAR: Kind = Type(0);
    pub(super) const ARROW: Type = Type(1);
    pub(super) const LIST: Type = Type(2);

    pub(super) fn new() -> Self {
        let nodes = [DataId::STAR, DataId::ARROW, DataId::LIST].map(Node::Constructor).to_vec();
        Types { contents: vec![0; nodes.len()], nodes }
    }

    pub(super) fn add(&mut self, node: Node) -> Type {
        self.contents.push(match node {
            Node::Constructor(_) => 0,
            Node::Apply(f, x) => self.contents[f.0 as usize] | self.contents[x.0 as usize],
            Node::Bound(_) => HAS_BOUND,
            _ => HAS_FREE,
        });
        self.nodes.push(node);
        Type(self.nodes.len() as u32 - 1)
    }

    pub(super) fn set(&mut self, unknown: Type, node: Node) {
        self.nodes[unknown.0 as usize] = node;
    }

    fn holds(&self, ty: Type, what: u8) -> bool {
        self.contents[ty.0 as usize] & what != 0
    }

    /// Looks through solved unknowns.
    pub(super) fn resolve(&self, mut ty: Type) -> (Type, Node) {
        loop {
            match self.nodes[ty.0 as usize] {
                Node::Solved(next) => ty = next,
                node => return (ty, node),
            }
        }
    }

    pub(super) fn node(&self, ty: Type) -> Node {
        self.resolve(ty).1
    }

    pub(super) fn apply(&mut self, head: Type, arguments: &[Type]) -> Type {
        arguments.iter().fold(head, |head, &argument| self.add(Node::Apply(head, argument)))
    }

    pub(super) fn function(&mut self, parameters: &[Type], result: Type) -> Type {
        parameters.iter().rfold(result, |to, &from| self.apply(Self::ARROW, &[from, to]))
    }

    /// The first `count` variables of a scheme.
    pub(super) fn bound(&mut self, count: usize) -> Vec<Type> {
        (0..count as u32).map(|index| self.add(Node::Bound(index))).collect()
    }

    pub(super) fn as_function(&self, ty: Type) -> Option<(Type, Type)> {
        let Node::Apply(partial, to) = self.node(ty) else { return None };
        let Node::Apply(head, from) = self.node(partial) else { return None };
        (self.node(head) == Node::Constructor(DataId::ARROW)).then_some((from, to))
    }

    pub(super) fn head(&self, mut ty: Type) -> Node {
        loop {
            match self.node(ty) {
                Node::Apply(function, _) => ty = function,
                node => return node,
            }
        }
    }

    pub(super) fn head_constructor(&self, ty: Type) -> Option<DataId> {
        if let Node::Constructor(data) = self.head(ty) { Some(data) } else { None }
    }

    /// What is at the head of a type, and what that is applied to.
    pub(super) fn spine(&self, mut ty: Type) -> (Type, Vec<Type>) {
        let mut arguments = Vec::new();
        while let Node::Apply(function, argument) = self.node(ty) {
            arguments.push(argument);
            ty = function;
        }
        arguments.reverse();
        (self.resolve(ty).0, arguments)
    }

    /// Replaces each bound variable by its argument.
    pub(super) fn substitute(&mut self, ty: Type, arguments: &[Type]) -> Type {
        match self.nodes[ty.0 as usize] {
            Node::Bound(index) => arguments[index as usize],
            Node::Apply(f, x) if self.holds(ty, HAS_BOUND) => {
                let node =
                    Node::Apply(self.substitute(f, arguments), self.substitute(x, arguments));
                self.add(node)
            }
            _ => ty,
        }
    }

    pub(super) fn substitute_in(&mut self, predicate: Predicate, arguments: &[Type]) -> Predicate {
        Predicate { ty: self.substitute(predicate.ty, arguments), ..predicate }
    }

    /// The reverse of [`Self::substitute`]: replaces each of `variables` by a bound variable.
    pub(super) fn abstract_over(&mut self, ty: Type, variables: &[Type]) -> Type {
        match self.resolve(ty) {
            (ty, Node::Apply(f, x)) if self.holds(ty, HAS_FREE) => {
                let (f, x) = (self.abstract_over(f, variables), self.abstract_over(x, variables));
                self.add(Node::Apply(f, x))
            }
            (ty, _) => match variables.iter().position(|&variable| variable == ty) {
                Some(index) => self.add(Node::Bound(index as u32)),
                None => ty,
            },
        }
    }

    /// Whether `test` holds for any variable in the type, visiting them from the left.
    pub(super) fn any_variable(&self, ty: Type, test: &mut impl FnMut(Type, Node) -> bool) -> bool {
        match self.resolve(ty) {
            (ty, _) if !self.holds(ty, HAS_BOUND | HAS_FREE) => false,
            (_, Node::Apply(f, x)) => self.any_variable(f, test) || self.any_variable(x, test),
            (ty, node) => test(ty, node),
        }
    }

    pub(super) fn mentions(&self, ty: Type, bound: usize) -> bool {
        self.any_variable(ty, &mut |_, node| node == Node::Bound(bound as u32))
    }

    /// Adds to `found` each unknown of at least this level that it lacks.
    pub(super) fn unknowns(&self, ty: Type, least: Level, found: &mut Vec<Type>) {
        self.any_variable(ty, &mut |ty, node| {
            if matches!(node, Node::Unknown(level) if level >= least) && !found.contains(&ty) {
                found.push(ty);
            }
            false
        });
    }

    /// Sharing lets a short program have a type that no walk could finish, so such types are refused.
    pub(super) fn bounded(&self, ty: Type, pos: Pos) -> Result<Type, Box<Fault>> {
        if self.exceeds(ty, &mut { MAX_TYPE_SIZE }) { Err(too_large(pos)) } else { Ok(ty) }
    }

    /// Whether the type, written out, has more nodes than `budget`, which it uses up.
    fn exceeds(&self, ty: Type, budget: &mut usize) -> bool {
        let Some(left) = budget.checked_sub(1) else { return true };
        *budget = left;
        matches!(self.node(ty), Node::Apply(f, x) if self.exceeds(f, budget) || self.exceeds(x, budget))
    }

    pub(super) fn equal(&self, a: Type, b: Type) -> bool {
        match (self.resolve(a), self.resolve(b)) {
            ((a, _), (b, _)) if a == b => true,
            ((_, Node::Apply(f, x)), (_, Node::Apply(g, y))) => {
                self.equal(f, g) && self.equal(x, y)
            }
            ((_, a @ (Node::Constructor(_) | Node::Bound(_))), (_, b)) => a == b,
            _ => false,
        }
    }

    pub(super) fn same_predicate(&self, a: Predicate, b: Predicate) -> bool {
        a.class == b.class && self.equal(a.ty, b.ty)
    }

    pub(super) fn unify(&mut self, a: Type, b: Type) -> Result<(), Clash> {
        match (self.resolve(a), self.resolve(b)) {
            ((a, _), (b, _)) if a == b => Ok(()),
            // The newer points to the older, which keeps chains of solved unknowns short.
            ((a, Node::Unknown(_)), (b, Node::Unknown(level))) if a.0 < b.0 => {
                self.solve(b, level, a)
            }
            ((unknown, Node::Unknown(level)), (ty, _))
            | ((ty, _), (unknown, Node::Unknown(level))) => self.solve(unknown, level, ty),
            ((_, Node::Apply(f, x)), (_, Node::Apply(g, y))) => {
                self.unify(f, g)?;
                self.unify(x, y)
            }
            ((a, _), (b, _)) if self.equal(a, b) => Ok(()),
            ((a, _), (b, _)) => Err(Clash::Different(a, b)),
        }
    }

    fn solve(&mut self, unknown: Type, level: Level, ty: Type) -> Result<(), Clash> {
        self.adopt(unknown, level, ty, &mut { MAX_TYPE_SIZE }).map_err(|clash| match clash {
            Clash::Infinite(..) => Clash::Infinite(unknown, ty),
            other => other,
        })?;
        self.set(unknown, Node::Solved(ty));
        Ok(())
    }

    /// Moves the unknowns in `ty` out to `level`. Fails at `unknown`, or at a deeper rigid variable.
    fn adopt(
        &mut self,
        unknown: Type,
        level: Level,
        ty: Type,
        budget: &mut usize,
    ) -> Result<(), Clash> {
        *budget = budget.checked_sub(1).ok_or(Clash::TooLarge)?;
        match self.resolve(ty) {
            (ty, _) if ty == unknown => return Err(Clash::Infinite(unknown, ty)),
            (ty, Node::Rigid(_, own)) if own > level => return Err(Clash::Escape(ty)),
            (ty, Node::Unknown(own)) => self.set(ty, Node::Unknown(own.min(level))),
            (ty, Node::Apply(f, x)) if self.holds(ty, HAS_FREE) => {
                self.adopt(unknown, level, f, budget)?;
                self.adopt(unknown, level, x, budget)?;
            }
            _ => {}
        }
        Ok(())
    }
}
