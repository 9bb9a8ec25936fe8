//! The back end's language. Unlike Core, it binds each variable only once in the whole program.

use crate::core::{ConId, GlobalId};
use freehs_runtime::bytecode::Service;
use std::{mem, rc::Rc};

/// A variable, or the label of a join point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Var(pub(super) u32);

/// An `IO` action is a function of this dummy, and gives a [`Con::Result`].
pub(super) const WORLD: Term = Term::Int(0);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Con {
    /// One with fields, by its tag. Those with none are integers.
    Data(u32),
    Dictionary(ConId),
    /// An action's lazy result. It is never built, and a `case` on it is never moved or dropped.
    Result,
}

/// An instruction, applied to all its operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Prim {
    Arithmetic(u8),
    /// The opcode is a conditional jump.
    Compare(u8),
    /// An array access, whose first two operands are strict.
    Cell(u8),
    /// With how many of the first operands are strict.
    Service(Service, usize),
    Foreign(usize),
}

impl Prim {
    pub(super) fn is_strict_in(self, operand: usize) -> bool {
        match self {
            Self::Cell(_) => operand < 2,
            Self::Service(_, strict) => operand < strict,
            _ => true,
        }
    }
}

#[derive(Debug, Clone)]
pub(super) enum Term {
    Var(Var),
    Global(GlobalId),
    Int(i64),
    Double(f64),
    Text(Rc<[u32]>),
    Con(Con, Vec<Term>),
    App(Box<Term>, Vec<Term>),
    Prim(Prim, Vec<Term>),
    /// Throws a `Raised`, with no promise of when: unlike `throwIO`, it counts as diverging.
    Raise(Box<Term>),
    Lambda(Vec<Var>, Box<Term>),
    Let(Var, Box<Term>, Box<Term>),
    LetRec(Vec<(Var, Term)>, Box<Term>),
    Case(Box<Term>, Box<Arms>),
    /// A class, and the index of a field in its dictionary.
    Select(ConId, usize, Box<Term>),
    /// Code that the tail positions of the second part may jump to.
    Join(Box<Join>, Box<Term>),
    Jump(Var, Vec<Term>),
    /// An argument to evaluate before the call. Only strictness analysis makes these.
    Eager(Box<Term>),
}

#[derive(Debug, Clone)]
pub(super) struct Join {
    pub(super) label: Var,
    pub(super) parameters: Vec<Var>,
    pub(super) body: Term,
}

/// A `case`'s alternatives, of which the last is taken if no other is.
#[derive(Debug, Clone)]
pub(super) struct Arms {
    /// Names the scrutinee's value.
    pub(super) value: Var,
    pub(super) list: Vec<(Pattern, Term)>,
}

#[derive(Debug, Clone)]
pub(super) enum Pattern {
    Con(Con, Vec<Var>),
    Int(i64),
    Any,
}

impl Pattern {
    pub(super) fn fields(&self) -> &[Var] {
        match self {
            Self::Con(_, fields) => fields,
            _ => &[],
        }
    }
}

impl Arms {
    /// Whether the `case` runs an action.
    pub(super) fn is_effect(&self) -> bool {
        matches!(self.list[..], [(Pattern::Con(Con::Result, _), _)])
    }
}

/// Calls `$visit` on each direct part of a term.
macro_rules! for_parts {
    ($term:expr, $visit:ident, $iter:ident $(, $mutable:tt)?) => {
        match $term {
            Term::Var(_) | Term::Global(_) | Term::Int(_) | Term::Double(_) | Term::Text(_) => {}
            Term::Con(_, parts) | Term::Prim(_, parts) | Term::Jump(_, parts) => parts.$iter().for_each($visit),
            Term::Raise(part) | Term::Lambda(_, part) | Term::Select(_, _, part) | Term::Eager(part) => $visit(part),
            Term::App(function, arguments) => {
                $visit(function);
                arguments.$iter().for_each($visit);
            }
            Term::Let(_, value, body) => {
                $visit(value);
                $visit(body);
            }
            Term::LetRec(bindings, body) => {
                bindings.$iter().for_each(|(_, value)| $visit(value));
                $visit(body);
            }
            Term::Case(scrutinee, arms) => {
                $visit(scrutinee);
                arms.list.$iter().for_each(|(_, body)| $visit(body));
            }
            Term::Join(join, body) => {
                $visit(&$($mutable)? join.body);
                $visit(body);
            }
        }
    };
}

/// Gives the parts that are in tail position, or nothing if the term is a leaf.
macro_rules! tails {
    ($term:expr, $iter:ident $(, $mutable:tt)?) => {
        match $term {
            Term::Let(_, _, body) | Term::LetRec(_, body) => vec![body],
            Term::Case(_, arms) => arms.list.$iter().map(|(_, body)| body).collect(),
            Term::Join(join, body) => vec![&$($mutable)? join.body, body],
            _ => Vec::new(),
        }
    };
}

impl Term {
    pub(super) fn apply(self, arguments: Vec<Self>) -> Self {
        match self {
            _ if arguments.is_empty() => self,
            Self::App(function, mut earlier) => {
                earlier.extend(arguments);
                Self::App(function, earlier)
            }
            _ => Self::App(Box::new(self), arguments),
        }
    }

    pub(super) fn lambda(mut parameters: Vec<Var>, body: Self) -> Self {
        match body {
            _ if parameters.is_empty() => body,
            Self::Lambda(more, inner) => {
                parameters.extend(more);
                Self::Lambda(parameters, inner)
            }
            _ => Self::Lambda(parameters, Box::new(body)),
        }
    }

    pub(super) fn case(self, value: Var, list: Vec<(Pattern, Self)>) -> Self {
        Self::Case(Box::new(self), Box::new(Arms { value, list }))
    }

    pub(super) fn with_lets(self, bindings: Vec<(Var, Self)>) -> Self {
        let wrap = |body, (var, value)| Self::Let(var, Box::new(value), Box::new(body));
        bindings.into_iter().rfold(self, wrap)
    }

    pub(super) fn take(&mut self) -> Self {
        mem::replace(self, Self::Int(0))
    }

    /// Whether copying it costs nothing.
    pub(super) fn is_atom(&self) -> bool {
        matches!(self, Self::Var(_) | Self::Global(_) | Self::Int(_) | Self::Double(_))
    }

    pub(super) fn for_parts<'a>(&'a self, mut visit: impl FnMut(&'a Self)) {
        for_parts!(self, visit, iter);
    }

    pub(super) fn for_parts_mut(&mut self, mut visit: impl FnMut(&mut Self)) {
        for_parts!(self, visit, iter_mut, mut);
    }

    /// Visits the term and everything in it.
    pub(super) fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.for_parts(|part| part.walk(visit));
    }

    pub(super) fn tails(&self) -> Vec<&Self> {
        tails!(self, iter)
    }

    /// Visits the terms that can give this one's value. Jumps are not among them.
    pub(super) fn for_leaves(&mut self, visit: &mut impl FnMut(&mut Self)) {
        match self {
            Self::Let(..) | Self::LetRec(..) | Self::Case(..) | Self::Join(..) => {
                let tails: Vec<&mut Self> = tails!(self, iter_mut, mut);
                tails.into_iter().for_each(|tail| tail.for_leaves(visit));
            }
            Self::Jump(..) => {}
            _ => visit(self),
        }
    }

    /// Visits the variables that the outermost construct binds.
    pub(super) fn for_binders(&mut self, mut visit: impl FnMut(&mut Var)) {
        match self {
            Self::Lambda(parameters, _) => parameters.iter_mut().for_each(visit),
            Self::Let(var, ..) => visit(var),
            Self::LetRec(bindings, _) => bindings.iter_mut().for_each(|(var, _)| visit(var)),
            Self::Case(_, arms) => {
                visit(&mut arms.value);
                for (pattern, _) in &mut arms.list {
                    if let Pattern::Con(_, fields) = pattern {
                        fields.iter_mut().for_each(&mut visit);
                    }
                }
            }
            Self::Join(join, _) => {
                visit(&mut join.label);
                join.parameters.iter_mut().for_each(visit);
            }
            _ => {}
        }
    }

    /// Roughly its instructions. Counting stops soon after `limit`.
    pub(super) fn size(&self, limit: usize) -> usize {
        let mut size = match self {
            Self::App(..) | Self::Let(..) | Self::Join(..) | Self::Con(Con::Result, _) => 0,
            Self::Case(_, arms) => arms.list.len() - 1,
            Self::Global(_) | Self::Text(_) => 2,
            Self::Lambda(..) | Self::LetRec(..) => 3,
            _ => 1,
        };
        self.for_parts(|part| size += if size > limit { 0 } else { part.size(limit - size) });
        size
    }

    /// The record, and the position from its last field, if the term only takes a field.
    pub(super) fn selection(&self) -> Option<(Var, usize)> {
        let Self::Case(scrutinee, arms) = self else { return None };
        let (Self::Var(record), [(Pattern::Con(Con::Data(_), fields), body)]) =
            (&**scrutinee, &arms.list[..])
        else {
            return None;
        };
        let field = body.as_variable()?;
        Some((*record, fields.iter().rev().position(|&other| other == field)?))
    }

    /// The variable that the term is, through any `let`s that only rename.
    fn as_variable(&self) -> Option<Var> {
        match self {
            Self::Var(var) => Some(*var),
            Self::Let(name, value, body) => body
                .as_variable()
                .and_then(|var| if var == *name { value.as_variable() } else { Some(var) }),
            _ => None,
        }
    }

    pub(super) fn mentions(&self, var: Var) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= matches!(part, Self::Var(other) if *other == var));
        found
    }
}
