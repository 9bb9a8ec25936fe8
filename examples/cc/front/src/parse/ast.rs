//! The syntax tree. Only expressions and types are trees: declarations, initialisers and statements
//! are a flat stream of [`Item`]s, so no stage ever holds a function's body or a table's initialiser.

use crate::error::Loc;
use crate::lex::StringLiteral;
use crate::lex::literal::Constant;
use crate::names::Name;
use crate::token::{Keyword, Punct};

pub(crate) enum Item {
    /// Starts a declaration. `alone` says that no declarator follows.
    Specifiers {
        specifiers: Specifiers,
        alone: bool,
    },
    /// With `initialised`, the parts of one initialiser follow.
    Declarator {
        declarator: Declarator,
        initialised: bool,
    },
    Initialiser(InitPart),
    /// Starts a definition's body. An old-style one declares its parameters in `parameters`.
    Function {
        declarator: Declarator,
        parameters: Vec<Declaration>,
    },
    EndFunction,
    StaticAssert(Box<StaticAssert>),
    Statement(Statement<Expr>),
}

/// A statement, or an edge of one that holds others. The checker passes on the same shapes.
pub(crate) enum Statement<E> {
    Open,
    Close,
    Expr(E),
    If(E),
    Else,
    EndIf,
    /// `while` or `for`, whose first clause comes before it, inside an `Open`.
    Loop {
        condition: Option<E>,
        step: Option<E>,
    },
    EndLoop,
    Do,
    EndDo(E),
    Switch(E),
    EndSwitch,
    Case(E),
    Default,
    Label(Name),
    Goto(Name),
    Break,
    Continue,
    Return(Option<E>),
}

pub(crate) enum InitPart {
    Open,
    Close,
    /// `first` marks the start of a list of designators.
    Designator {
        designator: Designator,
        first: bool,
    },
    Value(Expr),
}

pub(crate) enum Designator {
    Member(Name),
    Index(Expr),
}

pub(crate) struct StaticAssert {
    pub condition: Expr,
    pub message: StringLiteral,
}

pub(crate) struct Expr {
    pub kind: Box<ExprKind>,
    pub loc: Loc,
}

pub(crate) enum ExprKind {
    Name(Name),
    Constant(Constant),
    String(Box<StringLiteral>),
    FunctionName,
    Prefix(Punct, Expr),
    Postfix(Punct, Expr),
    /// Assignments and the comma too.
    Binary(Punct, Expr, Expr),
    Conditional(Box<[Expr; 3]>),
    Index(Expr, Expr),
    Call(Expr, Vec<Expr>),
    Member {
        base: Expr,
        name: Name,
        arrow: bool,
    },
    Cast(Box<TypeName>, Expr),
    CompoundLiteral(Box<TypeName>, Vec<(InitPart, Loc)>),
    /// `sizeof` or `_Alignof`.
    Measure(Keyword, Operand),
    Generic(Expr, Vec<(Option<TypeName>, Expr)>),
    Offsetof(Box<TypeName>, Vec<Designator>),
    VaArg(Expr, Box<TypeName>),
    /// `va_start`, `va_copy` or `__builtin_expect`.
    Builtin(Keyword, Expr, Expr),
}

pub(crate) enum Operand {
    Type(Box<TypeName>),
    Expr(Expr),
}

pub(crate) struct TypeName {
    pub specifiers: Specifiers,
    pub declarator: Declarator,
}

/// A set of qualifiers.
pub(crate) type Qualifiers = u8;
pub(crate) const CONST: Qualifiers = 1;
pub(crate) const VOLATILE: Qualifiers = 2;
pub(crate) const RESTRICT: Qualifiers = 4;

pub(crate) struct Specifiers {
    pub loc: Loc,
    pub storage: Option<Keyword>,
    pub qualifiers: Qualifiers,
    pub inline: bool,
    pub base: Base,
    pub attributes: Attributes,
}

/// The attributes that change layout. Alignments come from `_Alignas` too.
#[derive(Default)]
pub(crate) struct Attributes {
    pub packed: bool,
    pub alignments: Vec<Expr>,
}

/// `void` and the arithmetic types, the integers in order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Basic {
    Void,
    Bool,
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Float,
    Double,
    LongDouble,
}

pub(crate) enum Base {
    Basic(Basic),
    VaList,
    Typedef(Name),
    Typeof(Operand),
    Record(Box<Record>),
    Enum(Box<Enum>),
}

pub(crate) struct Record {
    pub is_union: bool,
    pub tag: Option<Name>,
    pub members: Option<Vec<Member>>,
    pub attributes: Attributes,
    /// What `#pragma pack` said, or zero.
    pub pack: u8,
}

pub(crate) enum Member {
    Fields(Declaration),
    StaticAssert(Box<StaticAssert>),
}

pub(crate) struct Enum {
    pub tag: Option<Name>,
    pub enumerators: Option<Vec<Enumerator>>,
}

pub(crate) type Enumerator = (Name, Loc, Option<Expr>);

pub(crate) struct Declaration {
    pub specifiers: Specifiers,
    pub declarators: Vec<Declarator>,
}

pub(crate) struct Declarator {
    pub name: Option<Name>,
    pub loc: Loc,
    /// From the name outwards: `*a[3]` is an array, then a pointer.
    pub derived: Vec<Derived>,
    pub attributes: Attributes,
    /// A bit-field's width.
    pub width: Option<Expr>,
}

pub(crate) enum Derived {
    Pointer(Qualifiers),
    /// `decorated` is for `static`, `*` or a qualifier in the brackets, which only a parameter may have.
    Array {
        length: Option<Expr>,
        qualifiers: Qualifiers,
        decorated: bool,
    },
    Prototype {
        parameters: Vec<TypeName>,
        variadic: bool,
    },
    /// `()`, or the names of an old-style definition.
    Names(Vec<Name>),
}
