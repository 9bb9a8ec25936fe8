//! The lexer: preprocessing tokens become keywords, names and literals with values (C99 5.1.1.2, phases 5 to 7).

pub(crate) mod floating;
pub(crate) mod literal;

use std::fmt;

use self::literal::{Constant, Encoding};
use crate::Printer;
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::preprocess::{PpKind, PpToken, Preprocessor};
use crate::session::Session;
use crate::token::{Keyword, Punct};

/// Adjacent string literals, joined and decoded, without the final zero.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StringLiteral {
    pub bytes: Vec<u8>,
    pub encoding: Encoding,
}

#[derive(Debug)]
pub(crate) enum Token {
    Name(Name),
    Keyword(Keyword),
    Punct(Punct),
    Constant(Constant),
    String(Box<StringLiteral>),
    End,
}

impl Token {
    /// The token much as it was written.
    pub(crate) fn describe(&self, session: &Session) -> String {
        match self {
            Self::Name(name) => session.text(*name),
            Self::Keyword(keyword) => keyword.text().into(),
            Self::Punct(punct) => punct.text().into(),
            Self::Constant(constant) => constant.to_string(),
            Self::String(string) => string.to_string(),
            Self::End => "the end of the file".into(),
        }
    }
}

impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Integer { value, unsigned, longs, .. } => {
                write!(f, "{value}{}{}", if unsigned { "u" } else { "" }, &"ll"[..longs.into()])
            }
            Self::Float(value) => write!(f, "{value:?}f"),
            Self::Double(value) => write!(f, "{value:?}"),
            Self::LongDouble(value) => write!(f, "{:?}l", value.to_f64()),
            Self::Character { value, .. } => match u8::try_from(value) {
                Ok(byte) => write!(f, "'{}'", byte.escape_ascii()),
                Err(_) => write!(f, "{value}"),
            },
        }
    }
}

impl fmt::Display for StringLiteral {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{}\"{}\"",
            ["", "L", "u", "U"][self.encoding as usize],
            self.bytes.escape_ascii()
        )
    }
}

pub(crate) struct Lexer<'a> {
    preprocessor: Preprocessor<'a>,
    /// The token that ended a run of string literals.
    held: Option<PpToken>,
    /// The greatest alignment that `#pragma pack` allows a member, or zero for any.
    pub pack: u8,
    pushed_packs: Vec<u8>,
}

impl<'a> Lexer<'a> {
    pub(crate) fn new(preprocessor: Preprocessor<'a>) -> Self {
        Self { preprocessor, held: None, pack: 0, pushed_packs: Vec::new() }
    }

    pub(crate) fn next(&mut self) -> Result<(Token, Loc)> {
        loop {
            let PpToken { kind, loc, .. } =
                self.held.take().map_or_else(|| self.preprocessor.next(), Ok)?;
            let token = match kind {
                PpKind::Name(name) => {
                    Keyword::from_name(name).map_or(Token::Name(name), Token::Keyword)
                }
                PpKind::Punct(punct @ (Punct::Hash | Punct::HashHash)) => {
                    bail!(loc, "stray '{}' in the program", punct.text())
                }
                PpKind::Punct(punct) => Token::Punct(punct),
                PpKind::Text(text) if literal::is_string(&text) => {
                    Token::String(self.string(text, loc)?)
                }
                PpKind::Text(text) => Token::Constant(literal::constant(&text, loc)?),
                PpKind::Pragma(text) => {
                    self.pragma(&String::from_utf8_lossy(&text), loc)?;
                    continue;
                }
                PpKind::Parameter(_) | PpKind::End => Token::End,
            };
            if !matches!(token, Token::Keyword(Keyword::Extension)) {
                return Ok((token, loc));
            }
        }
    }

    fn string(&mut self, first: std::rc::Rc<[u8]>, loc: Loc) -> Result<Box<StringLiteral>> {
        let mut pieces = vec![(first, loc)];
        self.held = loop {
            match self.preprocessor.next()? {
                PpToken { kind: PpKind::Text(text), loc, .. } if literal::is_string(&text) => {
                    pieces.push((text, loc))
                }
                other => break Some(other),
            }
        };
        let mut wide = pieces
            .iter()
            .map(|piece| Encoding::of(&piece.0))
            .filter(|&own| own != Encoding::Narrow);
        let encoding = wide.next().unwrap_or(Encoding::Narrow);
        ensure!(
            wide.all(|other| other == encoding),
            loc,
            "these string literals have different prefixes"
        );
        let mut bytes = Vec::with_capacity(pieces.iter().map(|piece| piece.0.len()).sum());
        for (text, loc) in pieces {
            literal::decode_quoted(&text, encoding.unit_size(), &mut bytes, loc)?;
        }
        Ok(Box::new(StringLiteral { bytes, encoding }))
    }

    /// Obeys `pack`. Other pragmas are ignored, as the standard asks.
    fn pragma(&mut self, text: &str, loc: Loc) -> Result {
        let Some(("pack", operands)) = text.split_once('(').map(|(word, rest)| (word.trim(), rest))
        else {
            return Ok(());
        };
        for operand in operands.trim_end_matches(')').split(',').map(str::trim) {
            match (operand, operand.parse()) {
                ("push", _) => self.pushed_packs.push(self.pack),
                ("pop", _) => self.pack = self.pushed_packs.pop().unwrap_or(0),
                ("", _) => self.pack = 0,
                (_, Ok(pack @ (1 | 2 | 4 | 8 | 16))) => self.pack = pack,
                _ => bail!(loc, "#pragma pack takes push, pop, 1, 2, 4, 8 or 16"),
            }
        }
        Ok(())
    }

    /// `--lex`: one token to a line.
    pub(crate) fn print(&mut self, out: &mut Printer) -> Result {
        loop {
            let (token, loc) = self.next()?;
            let kind = match token {
                Token::Name(_) => "identifier",
                Token::Keyword(_) => "keyword",
                Token::Punct(_) => "punctuator",
                Token::Constant(_) => "constant",
                Token::String(_) => "string",
                Token::End => return Ok(()),
            };
            out.line(format_args!(
                "{}:{} {kind} {}",
                loc.line,
                loc.column,
                token.describe(self.preprocessor.session)
            ))?;
        }
    }
}
