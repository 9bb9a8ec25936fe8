//! What the lexer hands to the parser.

use super::{Pos, symbol::Symbol};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A reserved word, a reserved operator or a bracket.
    Reserved(Symbol),
    Variable(Symbol),
    Constructor(Symbol),
    Operator(Symbol),
    ConstructorOperator(Symbol),
    /// An index into the module's literals.
    Literal(u32),
    /// The end of the file, or of an item that layout delimits.
    End,
    /// Where the lexer gave up. Its fault is reported only if the parser gets this far.
    Invalid,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    pub qualifier: Option<Symbol>,
    pub pos: Pos,
    pub starts_line: bool,
}
