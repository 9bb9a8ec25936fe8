//! Terms: the syntax tree with names resolved, operators grouped and most sugar gone.
//!
//! The type checker fills in the dictionaries.

use super::env::{ConstructorId, EvidenceId, LocalId, ValueId};
use crate::syntax::{
    Pos,
    ast::{self, Literal},
    symbol::Symbol,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Var {
    Local(LocalId),
    Global(ValueId),
}

pub(super) struct Expr {
    pub pos: Pos,
    pub kind: ExprKind,
}

pub(super) enum ExprKind {
    /// A variable or a constructor, and the dictionaries that it is given.
    Variable(Var, Vec<EvidenceId>),
    /// A use inside the variable's own group while that was inferred. It passes on the group's dictionaries.
    Recursive(Var),
    /// A number has the dictionary that converts it.
    Literal(Literal, Option<EvidenceId>),
    Apply(Box<Expr>, Vec<Expr>),
    Function(Match),
    Case(Box<Expr>, Match),
    /// `let` and `if`.
    Body(Box<Body>),
    List(Vec<Expr>),
}

pub(super) struct Match {
    pub origin: Origin,
    /// Each has the same number of patterns.
    pub clauses: Vec<Clause>,
}

/// What to blame when no clause matches.
#[derive(Clone, Copy)]
pub(super) enum Origin {
    Function(Symbol),
    Lambda,
    Case,
    Binding,
    RecordUpdate,
}

pub(super) struct Clause {
    pub patterns: Vec<Pattern>,
    pub body: Body,
}

/// A right-hand side, which may fall through to the next one.
pub(super) enum Body {
    Done(Expr),
    Let(Block, Box<Body>),
    If(Expr, Box<Body>),
    Match(Pattern, Expr, Box<Body>),
    /// The first of these that does not fall through.
    First(Vec<Body>),
}

/// Bindings that are all in scope in each other.
pub(super) struct Block {
    /// In the order in which their types can be found. A group of several is mutually recursive.
    pub groups: Vec<Vec<Binding>>,
}

pub(super) struct Binding {
    pub var: Var,
    pub pos: Pos,
    pub typing: Typing,
    pub dictionaries: Vec<LocalId>,
    pub expr: Expr,
}

pub(super) enum Typing {
    /// A global whose type is already known.
    Declared,
    Signature(Box<ast::Scheme>),
    Inferred,
    /// Inferred, but with no dictionaries: the monomorphism restriction.
    Restricted,
    /// A list comprehension's loop. It has one type, and is checked after the list that it is given.
    Loop,
}

pub(super) struct Pattern {
    pub pos: Pos,
    pub kind: PatternKind,
}

pub(super) enum PatternKind {
    Wildcard,
    Variable(LocalId),
    As(LocalId, Box<Pattern>),
    Constructor {
        id: ConstructorId,
        dictionaries: Vec<LocalId>,
        fields: Vec<Pattern>,
    },
    /// A literal, perhaps negated. A number has the dictionary that compares it.
    Literal(Box<Expr>, Option<EvidenceId>),
    Lazy(Box<Pattern>),
    Strict(Box<Pattern>),
    Annotated(Box<Pattern>, Box<ast::Scheme>),
}

impl Expr {
    pub(super) fn variable(pos: Pos, var: Var) -> Expr {
        Expr { pos, kind: ExprKind::Variable(var, Vec::new()) }
    }

    pub(super) fn local(pos: Pos, local: LocalId) -> Expr {
        Expr::variable(pos, Var::Local(local))
    }

    pub(super) fn string(pos: Pos, text: &str) -> Expr {
        Expr {
            pos,
            kind: ExprKind::Literal(Literal::String(text.chars().map(u32::from).collect()), None),
        }
    }

    /// Applies this to `arguments`, in an expression that starts at `pos`.
    pub(super) fn apply(mut self, pos: Pos, arguments: Vec<Expr>) -> Expr {
        if let ExprKind::Apply(_, earlier) = &mut self.kind {
            earlier.extend(arguments);
            return Expr { pos, ..self };
        }
        if arguments.is_empty() {
            self
        } else {
            Expr { pos, kind: ExprKind::Apply(Box::new(self), arguments) }
        }
    }

    pub(super) fn function(pos: Pos, origin: Origin, clauses: Vec<Clause>) -> Expr {
        Expr { pos, kind: ExprKind::Function(Match { origin, clauses }) }
    }

    pub(super) fn lambda(pos: Pos, parameters: &[LocalId], body: Expr) -> Expr {
        let patterns = parameters.iter().map(|&local| Pattern::variable(pos, local)).collect();
        Expr::function(pos, Origin::Lambda, vec![Clause { patterns, body: Body::Done(body) }])
    }

    pub(super) fn case(pos: Pos, scrutinee: Expr, origin: Origin, clauses: Vec<Clause>) -> Expr {
        Expr { pos, kind: ExprKind::Case(Box::new(scrutinee), Match { origin, clauses }) }
    }

    /// Binds `local`, lazily and at one type.
    pub(super) fn sharing(pos: Pos, local: LocalId, value: Expr, body: Expr) -> Expr {
        Expr::case(
            pos,
            value,
            Origin::Case,
            vec![Clause::single(Pattern::variable(pos, local), body)],
        )
    }

    pub(super) fn body(pos: Pos, body: Body) -> Expr {
        Expr { pos, kind: ExprKind::Body(Box::new(body)) }
    }

    pub(super) fn conditional(pos: Pos, condition: Expr, yes: Expr, no: Expr) -> Expr {
        Expr::body(
            pos,
            Body::First(vec![Body::If(condition, Box::new(Body::Done(yes))), Body::Done(no)]),
        )
    }

    /// `let var = value in body`.
    pub(super) fn let_one(var: LocalId, typing: Typing, value: Expr, body: Expr) -> Expr {
        let pos = value.pos;
        let block = Block { groups: vec![vec![Binding::new(Var::Local(var), pos, typing, value)]] };
        Expr::body(pos, Body::Let(block, Box::new(Body::Done(body))))
    }
}

impl Binding {
    pub(super) fn new(var: Var, pos: Pos, typing: Typing, expr: Expr) -> Binding {
        Binding { var, pos, typing, dictionaries: Vec::new(), expr }
    }
}

impl Clause {
    pub(super) fn single(pattern: Pattern, result: Expr) -> Clause {
        Clause { patterns: vec![pattern], body: Body::Done(result) }
    }
}

impl Match {
    /// An empty `\case` takes one argument.
    pub(super) fn arity(&self) -> usize {
        self.clauses.first().map_or(1, |clause| clause.patterns.len())
    }
}

impl Pattern {
    pub(super) fn wildcard(pos: Pos) -> Pattern {
        Pattern { pos, kind: PatternKind::Wildcard }
    }

    pub(super) fn variable(pos: Pos, local: LocalId) -> Pattern {
        Pattern { pos, kind: PatternKind::Variable(local) }
    }

    pub(super) fn constructor(pos: Pos, id: ConstructorId, fields: Vec<Pattern>) -> Pattern {
        Pattern { pos, kind: PatternKind::Constructor { id, dictionaries: Vec::new(), fields } }
    }

    pub(super) fn variables(&self, found: &mut Vec<LocalId>) {
        match &self.kind {
            PatternKind::Wildcard | PatternKind::Literal(..) => {}
            PatternKind::Variable(local) => found.push(*local),
            PatternKind::As(local, inner) => {
                found.push(*local);
                inner.variables(found);
            }
            PatternKind::Constructor { fields, .. } => {
                fields.iter().for_each(|field| field.variables(found))
            }
            PatternKind::Lazy(inner)
            | PatternKind::Strict(inner)
            | PatternKind::Annotated(inner, _) => {
                inner.variables(found);
            }
        }
    }
}
