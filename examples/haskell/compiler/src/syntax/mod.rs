//! From source text to a syntax tree: the lexer, the layout rule and the parser.

pub(crate) mod ast;
mod lexer;
mod literal;
mod parser;
mod pragma;
pub(crate) mod symbol;
mod token;

pub(crate) use parser::parse;
pub(crate) use pragma::Extensions;

/// A place in a source file. Both count from one, and a tab moves to the next multiple of eight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pos {
    pub line: u32,
    pub column: u32,
}

/// What is wrong, and where, in a module that the caller knows.
#[derive(Debug)]
pub(crate) struct Fault {
    pub pos: Pos,
    pub message: String,
}

/// Boxed, because results pass through every frame of the recursive passes.
pub(crate) type Result<T> = std::result::Result<T, Box<Fault>>;

impl Pos {
    pub(crate) const START: Pos = Pos { line: 1, column: 1 };

    #[cold]
    pub(crate) fn fault(self, message: impl Into<String>) -> Box<Fault> {
        Box::new(Fault { pos: self, message: message.into() })
    }
}

/// Returns a [`Fault`] at a position, with a formatted message.
macro_rules! reject {
    ($pos:expr, $($message:tt)*) => {
        return Err($pos.fault(format!($($message)*)))
    };
}
pub(crate) use reject;
