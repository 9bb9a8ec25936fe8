//! The parser. It knows which names are types, and nothing else about meaning.

pub(crate) mod ast;
mod declaration;
mod expression;
pub(crate) mod print;
mod specifiers;
mod statement;

use self::ast::Item;
use crate::error::{Fault, Loc, Result};
use crate::lex::{Lexer, Token};
use crate::names::{ByName, Name};
use crate::session::Session;
use crate::token::{Keyword, Punct};

/// Takes each item as soon as it is parsed.
pub(crate) type ItemSink<'s> = &'s mut dyn FnMut(Item, Loc) -> Result;

pub(crate) struct Parser<'a, 's> {
    session: &'a Session<'a>,
    lexer: Lexer<'a>,
    sink: ItemSink<'s>,
    token: Token,
    loc: Loc,
    previous_loc: Loc,
    lookahead: Option<(Token, Loc)>,
    is_type: ByName<bool>,
    /// What `is_type` said before each change, to be restored when a scope ends.
    shadowed: Vec<(Name, bool)>,
    /// How many levels are above what is being parsed.
    depth: usize,
    /// The depth of the deepest leaf of the expression that is being parsed.
    peak: usize,
}

/// Parses the whole file into `sink`.
pub(crate) fn parse<'a>(session: &'a Session<'a>, mut lexer: Lexer<'a>, sink: ItemSink) -> Result {
    let (token, loc) = lexer.next()?;
    let (is_type, shadowed) = Default::default();
    let mut parser = Parser {
        session,
        lexer,
        sink,
        token,
        loc,
        previous_loc: loc,
        lookahead: None,
        is_type,
        shadowed,
        depth: 0,
        peak: 0,
    };
    while !matches!(parser.token, Token::End) {
        if !parser.eat(Punct::Semicolon)? {
            parser.declaration(true)?;
            parser.shadowed.clear();
        }
    }
    Ok(())
}

impl Parser<'_, '_> {
    fn advance(&mut self) -> Result<Token> {
        let (token, loc) = self.lookahead.take().map_or_else(|| self.lexer.next(), Ok)?;
        self.previous_loc = std::mem::replace(&mut self.loc, loc);
        Ok(std::mem::replace(&mut self.token, token))
    }

    fn skip(&mut self) -> Result {
        self.advance().map(drop)
    }

    /// The token after the current one.
    fn peek(&mut self) -> Result<&Token> {
        let next = self.lookahead.take().map_or_else(|| self.lexer.next(), Ok)?;
        Ok(&self.lookahead.insert(next).0)
    }

    fn at(&self, punct: Punct) -> bool {
        matches!(self.token, Token::Punct(own) if own == punct)
    }

    fn at_keyword(&self, keyword: Keyword) -> bool {
        matches!(self.token, Token::Keyword(own) if own == keyword)
    }

    fn eat(&mut self, punct: Punct) -> Result<bool> {
        if self.at(punct) { self.skip().map(|()| true) } else { Ok(false) }
    }

    fn eat_keyword(&mut self, keyword: Keyword) -> Result<bool> {
        if self.at_keyword(keyword) { self.skip().map(|()| true) } else { Ok(false) }
    }

    fn expect(&mut self, punct: Punct) -> Result {
        if self.at(punct) {
            return self.skip();
        }
        let mut fault = self.expected(&format!("'{}'", punct.text()));
        // What is missing at the end of a line belongs to that line.
        if self.previous_loc.line != self.loc.line {
            fault.0.0 = self.previous_loc;
        }
        Err(fault)
    }

    #[cold]
    fn expected(&self, what: &str) -> Fault {
        let quote = if matches!(self.token, Token::End) { "" } else { "'" };
        let found: String = self.token.describe(self.session).chars().take(60).collect();
        Fault::new(self.loc, format_args!("expected {what} before {quote}{found}{quote}"))
    }

    fn optional_name(&mut self) -> Result<Option<Name>> {
        let Token::Name(name) = self.token else { return Ok(None) };
        self.skip().map(|()| Some(name))
    }

    fn name(&mut self) -> Result<Name> {
        self.optional_name()?.ok_or_else(|| self.expected("an identifier"))
    }

    /// One or more of something, separated by commas.
    fn separated<T>(&mut self, mut one: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut list = vec![one(self)?];
        while self.eat(Punct::Comma)? {
            list.push(one(self)?);
        }
        Ok(list)
    }

    fn emit(&mut self, item: Item, loc: Loc) -> Result {
        (self.sink)(item, loc).map(|()| self.session.forget_trees())
    }

    /// Counts one more level, which the caller gives back by restoring `depth`.
    fn deepen(&mut self) -> Result {
        self.depth += 1;
        self.peak = self.peak.max(self.depth);
        self.session.check_tree_height(self.depth, self.loc)
    }

    /// Starts an expression one level down, and returns what `end_expression` needs.
    fn start_expression(&mut self) -> Result<usize> {
        let outer_peak = std::mem::take(&mut self.peak);
        self.deepen().map(|()| outer_peak)
    }

    /// Counts an operator that takes the expression so far as its first operand.
    fn wrap_expression(&mut self) -> Result {
        self.peak += 1;
        self.session.check_tree_height(self.peak, self.loc)
    }

    fn end_expression(&mut self, outer_peak: usize) {
        (self.depth, self.peak) = (self.depth - 1, self.peak.max(outer_peak));
    }

    fn declare(&mut self, name: Name, is_type: bool) {
        if self.is_type.get(name) != is_type {
            self.shadowed.push((name, self.is_type.replace(name, is_type)));
        }
    }

    /// Ends the scope that began when `shadowed` had this length.
    fn end_scope(&mut self, mark: usize) {
        for (name, was_type) in self.shadowed.drain(mark..).rev() {
            self.is_type.replace(name, was_type);
        }
    }

    /// Whether `token` is a type's name, or a keyword no later than `last`.
    fn starts(&self, token: &Token, last: Keyword) -> bool {
        match *token {
            Token::Keyword(keyword) => keyword as u8 <= last as u8,
            Token::Name(name) => self.is_type.get(name),
            _ => false,
        }
    }

    fn at_declaration(&self) -> bool {
        self.starts(&self.token, Keyword::StaticAssert)
    }

    /// Whether the current token is `(` and a type name follows it.
    fn at_parenthesised_type(&mut self) -> Result<bool> {
        if !self.at(Punct::LParen) {
            return Ok(false);
        }
        self.peek()?;
        Ok(self.lookahead.as_ref().is_some_and(|next| self.starts(&next.0, Keyword::Typeof)))
    }
}
