//! The syntax tree. Operators are not yet grouped, and patterns are parsed as expressions.

use super::{Extensions, Pos, symbol::Symbol};
use num_bigint::BigInt;
use std::rc::Rc;

/// A name as it was written, perhaps with a qualifier.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Name {
    pub qualifier: Option<Symbol>,
    pub symbol: Symbol,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Literal {
    Integer(BigInt),
    /// The digits, and the power of ten that scales them.
    Fraction(BigInt, i32),
    Char(u32),
    /// Code points, which unlike Rust's may be surrogates.
    String(Rc<[u32]>),
}

pub(crate) struct Module {
    pub name: Name,
    pub exports: Option<Vec<Export>>,
    pub imports: Vec<Import>,
    pub extensions: Extensions,
    pub declarations: Declarations,
}

pub(crate) enum Export {
    Item(Item),
    Module(Name),
}

/// An entry in an import or export list.
pub(crate) struct Item {
    pub name: Name,
    pub is_type: bool,
    /// The constructors, fields or methods. `None` stands for `(..)`.
    pub members: Option<Vec<Name>>,
}

pub(crate) struct Import {
    pub module: Name,
    pub qualified: bool,
    pub alias: Symbol,
    pub hiding: bool,
    pub items: Option<Vec<Item>>,
}

#[derive(Default)]
pub(crate) struct Declarations {
    pub data: Vec<Data>,
    pub synonyms: Vec<Synonym>,
    pub classes: Vec<Class>,
    pub instances: Vec<Instance>,
    pub foreign: Vec<Foreign>,
    pub defaults: Option<Vec<Type>>,
    pub block: Block,
}

/// The declarations of a `let`, a `where`, a class, an instance or the top level.
#[derive(Default)]
pub(crate) struct Block {
    pub bindings: Vec<Binding>,
    pub signatures: Vec<Signature>,
    pub fixities: Vec<(Name, Fixity)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Associativity {
    Left,
    Right,
    Neither,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fixity {
    pub associativity: Associativity,
    pub precedence: u8,
}

impl Fixity {
    pub(crate) const DEFAULT: Fixity = Fixity { associativity: Associativity::Left, precedence: 9 };
}

pub(crate) struct Signature {
    pub names: Vec<Name>,
    pub scheme: Scheme,
}

pub(crate) enum Binding {
    Function(Name, Vec<Clause>),
    Pattern(Expr, Body),
}

pub(crate) struct Clause {
    pub pos: Pos,
    pub patterns: Vec<Expr>,
    pub body: Body,
}

/// A right-hand side. One with no guards is a single branch with no conditions.
pub(crate) struct Body {
    pub branches: Vec<(Vec<Statement>, Expr)>,
    pub locals: Option<Box<Block>>,
}

pub(crate) enum Statement {
    Bind(Expr, Expr),
    Let(Pos, Block),
    Expr(Expr),
}

pub(crate) struct Expr {
    pub pos: Pos,
    pub kind: ExprKind,
}

pub(crate) enum ExprKind {
    Variable(Name),
    Constructor(Name),
    Literal(Literal),
    Apply(Box<Expr>, Vec<Expr>),
    Infix(Vec<Piece>),
    /// A section: the sequence lacks its first or its last operand.
    Section(Vec<Piece>),
    Parenthesised(Box<Expr>),
    /// A lambda, or `\case` with one pattern in each clause.
    Lambda(Vec<Clause>),
    Let(Box<Block>, Box<Expr>),
    If(Box<[Expr; 3]>),
    MultiIf(Body),
    Case(Box<Expr>, Vec<Clause>),
    Do(Vec<Statement>),
    /// A missing field makes a tuple section.
    Tuple(Vec<Option<Expr>>),
    List(Vec<Expr>),
    Range {
        from: Box<Expr>,
        then: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    Comprehension(Box<Expr>, Vec<Statement>),
    /// Construction or update. The flag is for a trailing `..`.
    Record(Box<Expr>, Vec<(Name, Expr)>, bool),
    Annotated(Box<Expr>, Box<Scheme>),
    Wildcard,
    As(Name, Box<Expr>),
    Lazy(Box<Expr>),
    Strict(Box<Expr>),
}

/// Part of an operator sequence.
pub(crate) enum Piece {
    Operand(Expr),
    Operator(Name),
    Negate(Pos),
}

#[derive(Clone)]
pub(crate) struct Type {
    pub pos: Pos,
    pub kind: TypeKind,
}

#[derive(Clone)]
pub(crate) enum TypeKind {
    Variable(Symbol),
    /// Lists, tuples and functions appear under their prefix names: `[]`, `(,)` and `->`.
    Constructor(Name),
    Apply(Box<Type>, Vec<Type>),
}

/// A type variable where it is bound, with its kind if one was written.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: Name,
    pub kind: Option<Type>,
}

#[derive(Clone)]
pub(crate) struct Constraint {
    pub class: Name,
    pub argument: Type,
}

#[derive(Clone)]
pub(crate) struct Scheme {
    pub forall: Option<Vec<Parameter>>,
    pub context: Vec<Constraint>,
    pub body: Type,
}

pub(crate) struct Data {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub constructors: Vec<Constructor>,
    pub deriving: Vec<Name>,
    pub is_newtype: bool,
}

pub(crate) struct Constructor {
    pub name: Name,
    pub existentials: Vec<Parameter>,
    pub context: Vec<Constraint>,
    pub fields: Vec<Field>,
    pub is_infix: bool,
}

pub(crate) struct Field {
    pub label: Option<Name>,
    pub is_strict: bool,
    pub ty: Type,
}

pub(crate) struct Synonym {
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Type,
}

pub(crate) struct Class {
    pub name: Name,
    pub parameter: Parameter,
    pub superclasses: Vec<Constraint>,
    pub block: Block,
}

pub(crate) struct Instance {
    pub class: Name,
    /// The context, and the type that the class is applied to.
    pub head: Scheme,
    pub block: Block,
}

pub(crate) struct Foreign {
    pub name: Name,
    pub convention: Name,
    pub entity: Option<String>,
    pub scheme: Scheme,
}
