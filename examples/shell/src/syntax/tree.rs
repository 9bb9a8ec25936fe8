//! What the parser makes.

use std::sync::{Arc, OnceLock};

use crate::Bytes;

pub(crate) type Word = Vec<Part>;

pub(crate) enum Part {
    Text { text: Bytes, quoted: bool },
    Home,
    Parameter { name: Bytes, operation: Option<Box<Operation>>, quoted: bool },
    Command { body: Box<Node>, quoted: bool },
    Arithmetic { expression: Word, quoted: bool },
}

pub(crate) enum Operation {
    Length,
    /// `-`, `=`, `?` or `+`. With `colon`, an empty value counts as unset.
    Default {
        sign: u8,
        colon: bool,
        word: Word,
    },
    Trim {
        suffix: bool,
        longest: bool,
        pattern: Word,
    },
}

pub(crate) struct Redirect {
    pub(crate) fd: usize,
    pub(crate) target: Target,
}

pub(crate) enum Target {
    Read(Word),
    Write {
        name: Word,
        append: bool,
    },
    Copy(Word),
    /// Its text comes on later lines than the command.
    HereDocument(Arc<OnceLock<Word>>),
}

#[derive(Default)]
pub(crate) struct Simple {
    pub(crate) assignments: Vec<(Bytes, Word)>,
    pub(crate) words: Vec<Word>,
    pub(crate) redirects: Vec<Redirect>,
}

pub(crate) enum Node {
    Simple(Box<Simple>),
    List(Vec<Node>),
    /// Each after the first runs if the success of the status so far is as given.
    AndOr(Vec<(bool, Node)>),
    Not(Box<Node>),
    Pipeline(Vec<Node>),
    Subshell(Box<Node>),
    Background(Arc<(Bytes, Node)>),
    Redirected(Box<(Node, Vec<Redirect>)>),
    /// Conditions and their bodies; `else` has no condition.
    If(Vec<(Option<Node>, Node)>),
    While(Box<While>),
    For(Box<For>),
    Case(Box<Case>),
    Function(Box<(Bytes, Arc<Node>)>),
}

pub(crate) struct While {
    pub(crate) until: bool,
    pub(crate) condition: Node,
    pub(crate) body: Node,
}

pub(crate) struct For {
    pub(crate) name: Bytes,
    pub(crate) words: Vec<Word>,
    pub(crate) body: Node,
}

pub(crate) struct Case {
    pub(crate) subject: Word,
    pub(crate) arms: Vec<(Vec<Word>, Node)>,
}

impl Node {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::List(nodes) if nodes.is_empty())
    }
}

/// The word's text, if it has neither quotes nor expansions.
pub(crate) fn plain(word: &[Part]) -> Option<&[u8]> {
    match word {
        [Part::Text { text, quoted: false }] => Some(text),
        _ => None,
    }
}
