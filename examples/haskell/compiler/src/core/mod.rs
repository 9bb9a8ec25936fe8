//! Core: the untyped lazy language that the front end hands to the back end.
//!
//! The front end need not optimise. It may emit every definition of every module that it loaded,
//! with any number of trivial `let`s and applied lambdas.
//!
//! | Haskell | Core |
//! |---|---|
//! | class | a [`Constructor`] with `dictionary` set: a field for each superclass and method |
//! | method | a global, `\d -> Select(class, index, d)` |
//! | default method | a global that takes the dictionary |
//! | instance | a global, `\context.. -> App(Con(class), fields)`, with no lambda if it has no context; the fields name the instance itself as `App(Global(instance), context..)` |
//! | constraint | a leading lambda parameter, and an argument at each use |
//! | existential's context | leading fields of the constructor |
//! | `newtype` | nothing: its constructor is `\x -> x`, and its pattern is the inner pattern |
//! | strict field | [`Constructor::strict`]; the back end evaluates it |
//! | `!x`, `seq` | [`Expr::Case`] with only a default |
//! | `1`, `1.5` | `fromInteger d (Int 1)`, `fromRational d (Rational "1.5")`; the back end folds them |
//! | falling through to the next clause | [`Expr::Try`] and [`Expr::Fail`] |
//! | no clause matches | `patternFail "FILE:SPAN: Non-exhaustive patterns in function f"` |
//! | `IO` | an abstract type with an ordinary `Monad` instance |
//! | `foreign import prim "name" f :: T` | [`Definition::Primitive`]; `T` is any type, and is trusted |
//! | `foreign import ccall "name" f :: T` | [`Definition::Foreign`] |
//!
//! The front end defines lists (`[]` has tag 0 and `:` tag 1), `()`, tuples and `->`. The libraries
//! define all else, `Int`, `Char` and `IO` as `data` with no constructors. See [`names`].

pub mod names;

/// A whole program, libraries included.
#[derive(Debug, Clone, Default)]
pub struct Program {
    /// Indexed by [`GlobalId`].
    pub globals: Vec<Global>,
    /// Indexed by [`ConId`].
    pub constructors: Vec<Constructor>,
    /// `Main.main`.
    pub main: GlobalId,
}

/// An index into [`Program::globals`].
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct GlobalId(pub u32);

/// An index into [`Program::constructors`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ConId(pub u32);

/// A local variable. Any numbering will do: an inner binding shadows an outer one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Var(pub u32);

/// A top-level value.
#[derive(Debug, Clone)]
pub struct Global {
    /// `Module.name` for what the source names, which is how the back end finds
    /// [`names::BACK_END`]. Generated globals may have any other name.
    pub name: String,
    /// What it is.
    pub definition: Definition,
}

/// What a global stands for.
#[derive(Debug, Clone)]
pub enum Definition {
    /// An expression with no free variables.
    Expr(Expr),
    /// An operation that the back end knows by this name.
    Primitive(String),
    /// A Rust function that the embedder supplies.
    Foreign(Foreign),
}

/// A foreign import.
#[derive(Debug, Clone)]
pub struct Foreign {
    /// The name that the embedder's table gives it.
    pub name: String,
    /// Its parameters, with synonyms and newtypes expanded.
    pub parameters: Vec<ForeignType>,
    /// Its result, inside any `IO`.
    pub result: ForeignType,
    /// Whether the result is in `IO`.
    pub io: bool,
}

/// A type that can cross to Rust.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ForeignType {
    /// `()`, `Bool`, `Char`, `Int` or `Double`. `Word`, `Word8`, `Float` and so on are newtypes.
    Scalar,
    /// A list of `Char` or `Int`, and so `String` and `[Word8]`.
    List,
}

/// A data constructor, or a class's dictionary.
#[derive(Debug, Clone)]
pub struct Constructor {
    /// For dumps only.
    pub name: String,
    /// Its position in its type, from 0.
    pub tag: u32,
    /// How many constructors its type has.
    pub siblings: u32,
    /// For each field, whether it is strict.
    pub strict: Vec<bool>,
    /// Whether it is a dictionary, which only [`Expr::Select`] takes apart.
    pub dictionary: bool,
}

/// An expression.
#[derive(Debug, Clone)]
pub enum Expr {
    /// A local variable.
    Var(Var),
    /// A top-level value.
    Global(GlobalId),
    /// A constructor, as a curried function of its fields.
    Con(ConId),
    /// A constant.
    Literal(Literal),
    /// A function applied to any number of any expressions.
    App(Box<Expr>, Vec<Expr>),
    /// A curried function. With no parameters it is its body.
    Lambda(Vec<Var>, Box<Expr>),
    /// A lazy binding that is in scope only in the second expression.
    Let(Var, Box<Expr>, Box<Expr>),
    /// Lazy bindings that may refer to each other. The back end sorts them by dependency.
    LetRec(Vec<(Var, Expr)>, Box<Expr>),
    /// Evaluates the scrutinee and takes the arm that matches it, or else the default. There is a
    /// default unless the arms cover every value that can occur.
    Case(Box<Expr>, Vec<Arm>, Option<Box<Expr>>),
    /// A field of a dictionary of this class.
    Select(ConId, u32, Box<Expr>),
    /// The first expression, or the second if the first reaches [`Expr::Fail`].
    Try(Box<Expr>, Box<Expr>),
    /// Goes to the second half of the nearest [`Expr::Try`] whose first half this is in. Only
    /// `let` bodies, `case` arms and the halves of other `Try`s may lie between the two.
    Fail,
}

/// One alternative of a `case`.
#[derive(Debug, Clone)]
pub struct Arm {
    /// What it matches. No two arms of a `case` match the same value.
    pub pattern: Pattern,
    /// Its value.
    pub body: Expr,
}

/// A pattern with no nesting.
#[derive(Debug, Clone)]
pub enum Pattern {
    /// A constructor, with a variable for every field.
    Con(ConId, Vec<Var>),
    /// A `Char`, an `Int` or an `Integer`. Other literal patterns are tests with `==`.
    Int(i64),
}

/// A constant.
#[derive(Debug, Clone)]
pub enum Literal {
    /// An `Int`, a `Char`, or an `Integer` that fits: all three have one representation.
    Int(i64),
    /// A larger `Integer`, as decimal digits.
    BigInteger(String),
    /// A `Rational`, as it is written in Haskell with no sign: `1.5`, `2e-3`.
    Rational(String),
    /// A `String`, as code points.
    String(Vec<u32>),
}
