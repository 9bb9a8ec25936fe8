//! What the checker makes: expressions with every type known and every conversion written out.

use freecc_ir::{Data, Symbol, Symbols};

use super::types::{Bits, Type, Types};
use crate::error::Loc;
use crate::lex::StringLiteral;
use crate::lex::floating::Extended;
use crate::parse::ast::Statement;
use crate::token::Punct;

/// The tables that [`Checked`] items refer to.
pub(crate) struct Unit {
    pub types: Types,
    pub symbols: Symbols,
}

/// The checker's stream. A function's locals are numbered from zero, parameters first.
pub(crate) enum Checked {
    Data(Data),
    Function(Box<Header>),
    EndFunction,
    /// An inline definition turns out to be the external one too.
    Export {
        inline: Symbol,
        external: Symbol,
    },
    /// Declares the next local. If it is `initialised`, its stores and an `Initialised` follow.
    Local {
        ty: Type,
        align: u32,
        initialised: bool,
    },
    Store(Store),
    /// `ty` is now complete. With `partial`, the local must be cleared before its stores.
    Initialised {
        ty: Type,
        partial: bool,
    },
    Statement(Statement<Expr>),
}

pub(crate) struct Header {
    pub symbol: Symbol,
    pub returns: Type,
    /// Each parameter's type, and the type that it arrives as.
    pub parameters: Vec<(Type, Type)>,
    pub variadic: bool,
    pub inline: bool,
    /// An `Export` may follow.
    pub exportable: bool,
}

/// Where a member or element lies in the object that is being initialised.
#[derive(Clone, Copy)]
pub(crate) struct Subobject {
    pub ty: Type,
    pub offset: u32,
    /// What its address is known to be a multiple of.
    pub align: u32,
    pub bits: Option<Bits>,
}

/// One step of an initialiser. With no value, it clears what earlier steps stored.
pub(crate) struct Store {
    pub to: Subobject,
    pub value: Option<Expr>,
}

pub(crate) struct Expr {
    pub kind: Box<ExprKind>,
    pub ty: Type,
    pub loc: Loc,
    pub is_lvalue: bool,
    /// The width of the bit-field that the value came from, which decides its promotion; or zero.
    pub width: u8,
}

/// A node that names an object also stands for the object's value.
pub(crate) enum ExprKind {
    /// An integer or pointer, extended to 64 bits as its type says.
    Int(i64),
    Float(f64),
    /// A `long double` that no `double` equals.
    Extended(Extended),
    /// It becomes a `Global` before it leaves the checker.
    String(Box<StringLiteral>),
    Local {
        number: u32,
        register: bool,
    },
    Global(Symbol),
    /// A compound literal inside a function.
    Literal {
        stores: Vec<Store>,
        partial: bool,
    },
    Deref(Expr),
    Member {
        base: Expr,
        offset: u32,
        bits: Option<Bits>,
    },
    Address(Expr),
    Convert(Expr),
    /// `-` or `~`.
    Unary(Punct, Expr),
    /// Any binary operator but assignment. Pointer arithmetic is already in bytes.
    Binary(Punct, Expr, Expr),
    Conditional(Box<[Expr; 3]>),
    Assign(Expr, Expr),
    /// A compound assignment, increment or decrement. `value` mentions `Old` once.
    Update {
        target: Expr,
        value: Expr,
        yields_old: bool,
    },
    Old,
    Call(Expr, Vec<Expr>),
    VaStart(Expr),
    VaArg(Expr),
}

impl Expr {
    pub(crate) fn new(kind: ExprKind, ty: Type, loc: Loc) -> Self {
        Self { kind: Box::new(kind), ty, loc, is_lvalue: false, width: 0 }
    }

    pub(crate) fn lvalue(kind: ExprKind, ty: Type, loc: Loc) -> Self {
        Self { is_lvalue: true, ..Self::new(kind, ty, loc) }
    }

    pub(crate) fn as_int(&self) -> Option<i64> {
        if let ExprKind::Int(value) = *self.kind { Some(value) } else { None }
    }

    /// Whether it is not zero, if it is a constant.
    pub(crate) fn truth(&self) -> Option<bool> {
        match *self.kind {
            ExprKind::Int(value) => Some(value != 0),
            ExprKind::Float(value) => Some(value != 0.0),
            _ => None,
        }
    }
}

/// The alignment of an address `offset` bytes after one that is aligned to `align`.
pub(crate) fn align_at(align: u32, offset: u32) -> u32 {
    1 << (align | offset).trailing_zeros()
}
