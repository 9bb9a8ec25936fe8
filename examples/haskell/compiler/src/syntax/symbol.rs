//! Interned names.

use std::{ops::Index, rc::Rc};

/// A hash map with a quick hasher that gives the same order on every run.
pub(crate) type Map<K, V> = std::collections::HashMap<K, V, foldhash::fast::FixedState>;
/// The set that matches [`Map`].
pub(crate) type Set<K> = std::collections::HashSet<K, foldhash::fast::FixedState>;

/// A name, as an index into [`Symbols`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Symbol(u32);

macro_rules! predefined {
    ($($name:ident $text:literal)*) => {
        #[allow(clippy::upper_case_acronyms, non_camel_case_types)]
        enum Order { $($name),* }
        impl Symbol { $(pub(crate) const $name: Symbol = Symbol(Order::$name as u32);)* }
        const PREDEFINED: &[&str] = &[$($text),*];
    };
}

// The reserved words and operators come first, up to `DOUBLE_ARROW`.
predefined! {
    CASE "case" CLASS "class" DATA "data" DEFAULT "default" DERIVING "deriving" DO "do" ELSE "else"
    FOREIGN "foreign" IF "if" IMPORT "import" IN "in" INFIX "infix" INFIXL "infixl" INFIXR "infixr"
    INSTANCE "instance" LET "let" MODULE "module" NEWTYPE "newtype" OF "of" THEN "then" TYPE "type"
    WHERE "where" WILDCARD "_" DOTS ".." HAS_TYPE "::" EQUALS "=" LAMBDA "\\" BAR "|" FROM "<-"
    ARROW "->" AT "@" DOUBLE_ARROW "=>"

    OPEN "(" CLOSE ")" OPEN_SQUARE "[" CLOSE_SQUARE "]" OPEN_BRACE "{" CLOSE_BRACE "}" COMMA ","
    SEMICOLON ";" BACKQUOTE "`" BANG "!" TILDE "~" MINUS "-" DOT "." STAR "*" CONS ":" NIL "[]"
    UNIT "()" AS "as" QUALIFIED "qualified" HIDING "hiding" FORALL "forall" SAFE "safe"
    UNSAFE "unsafe" FAMILY "family" KIND_OF_TYPES "Type" MAIN_MODULE "Main" MAIN "main"
    PRELUDE "Prelude" TEMPORARY "x"
}

impl Symbol {
    pub(crate) fn is_reserved(self) -> bool {
        self <= Symbol::DOUBLE_ARROW
    }
}

/// Every name that the compiler has met.
pub(crate) struct Symbols {
    texts: Vec<Rc<str>>,
    indices: Map<Rc<str>, Symbol>,
}

impl Symbols {
    pub(crate) fn new() -> Self {
        let mut symbols = Symbols { texts: Vec::new(), indices: Map::default() };
        for text in PREDEFINED {
            symbols.intern(text);
        }
        symbols
    }

    pub(crate) fn intern(&mut self, text: &str) -> Symbol {
        if let Some(&symbol) = self.indices.get(text) {
            return symbol;
        }
        let symbol = Symbol(self.texts.len() as u32);
        let text: Rc<str> = text.into();
        self.texts.push(text.clone());
        self.indices.insert(text, symbol);
        symbol
    }

    /// The name of the tuple constructor with `size` fields, such as `(,,)`.
    pub(crate) fn tuple(&mut self, size: usize) -> Symbol {
        self.intern(&format!("({})", ",".repeat(size.saturating_sub(1))))
    }

    pub(crate) fn is_operator(&self, symbol: Symbol) -> bool {
        !self[symbol].starts_with(|c: char| c.is_alphabetic() || "_([".contains(c))
    }

    pub(crate) fn is_constructor(&self, symbol: Symbol) -> bool {
        self[symbol].starts_with(|c: char| c.is_uppercase() || ":([".contains(c))
    }
}

impl Index<Symbol> for Symbols {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.texts[symbol.0 as usize]
    }
}
