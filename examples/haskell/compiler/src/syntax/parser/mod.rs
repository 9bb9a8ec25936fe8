//! A recursive-descent parser that applies the layout rule as it goes.
//!
//! No braces or semicolons are inserted. A token that starts a line at or left of the innermost
//! block's column reads as [`Kind::End`] until [`Parser::block`] starts an item with it. A block
//! also closes at any token that its items cannot take, which is the Report's parse-error rule.

mod declaration;
mod expression;
mod module;
mod types;

use super::{
    Fault, Pos, Result,
    ast::{Literal, Module, Name},
    lexer::{self, Lexed},
    pragma, reject,
    symbol::{Symbol, Symbols},
    token::{Kind, Token},
};

/// How deeply brackets, blocks and types may nest.
const MAX_NESTING: u32 = 1000;
/// The most fields that a tuple has, as in GHC.
const MAX_TUPLE: usize = 62;

pub(crate) fn parse(source: &str, symbols: &mut Symbols) -> Result<Module> {
    let Lexed { tokens, literals, extensions, fault } = lexer::lex(source, symbols);
    let mut parser = Parser {
        tokens,
        literals,
        fault,
        deferred: None,
        symbols,
        at: 0,
        indent: 0,
        item_start: 0,
        nesting: 0,
    };
    let module = parser.module(extensions)?;
    parser.deferred.map_or(Ok(module), Err)
}

struct Parser<'a> {
    tokens: Vec<Token>,
    literals: Vec<Literal>,
    /// The lexer's fault, if the tokens end early.
    fault: Option<Box<Fault>>,
    /// The first fault that parsing went on past. As in GHC, a later parse error outranks it.
    deferred: Option<Box<Fault>>,
    symbols: &'a mut Symbols,
    at: usize,
    /// The column of the innermost block, or zero inside braces.
    indent: u32,
    /// The token that the layout rule lets through, although it is at the block's column.
    item_start: usize,
    nesting: u32,
}

impl Parser<'_> {
    fn token(&self) -> &Token {
        &self.tokens[self.at]
    }

    fn pos(&self) -> Pos {
        self.token().pos
    }

    fn peek_at(&self, ahead: usize) -> Kind {
        let at = (self.at + ahead).min(self.tokens.len() - 1);
        let token = &self.tokens[at];
        let offside = token.starts_line && token.pos.column <= self.indent && at != self.item_start;
        if offside { Kind::End } else { token.kind }
    }

    fn peek(&self) -> Kind {
        self.peek_at(0)
    }

    fn sees(&self, reserved: Symbol) -> bool {
        self.peek() == Kind::Reserved(reserved)
    }

    fn eat_kind(&mut self, kind: Kind) -> bool {
        let found = self.peek() == kind && self.token().qualifier.is_none();
        self.at += usize::from(found);
        found
    }

    fn eat(&mut self, reserved: Symbol) -> bool {
        self.eat_kind(Kind::Reserved(reserved))
    }

    fn expect(&mut self, reserved: Symbol) -> Result<()> {
        if self.eat(reserved) {
            return Ok(());
        }
        Err(self.unexpected(&format!("`{}`", &self.symbols[reserved])))
    }

    #[cold]
    fn unexpected(&mut self, expected: &str) -> Box<Fault> {
        let token = *self.token();
        let found = match token.kind {
            Kind::Invalid => {
                return self.fault.take().expect("the parser stops at the first fault");
            }
            Kind::End => "the end of the file".into(),
            Kind::Literal(_) => "a literal".into(),
            Kind::Reserved(symbol)
            | Kind::Variable(symbol)
            | Kind::Constructor(symbol)
            | Kind::Operator(symbol)
            | Kind::ConstructorOperator(symbol) => format!("`{}`", &self.symbols[symbol]),
        };
        let hint = if token.starts_line { " (is the indentation right?)" } else { "" };
        token.pos.fault(format!("parse error: expected {expected}, found {found}{hint}"))
    }

    fn defer(&mut self, pos: Pos, message: impl Into<String>) {
        self.deferred.get_or_insert(pos.fault(message));
    }

    fn unsupported<T>(&self, extension: &str) -> Result<T> {
        Err(pragma::unsupported(self.pos(), extension))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.nesting == MAX_NESTING {
            reject!(self.pos(), "this is nested more than {MAX_NESTING} deep");
        }
        self.nesting += 1;
        let result = parse(self);
        self.nesting -= 1;
        result
    }

    /// Runs `parse` between explicit braces, where layout has no meaning.
    fn braced<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = std::mem::replace(&mut self.indent, 0);
        self.expect(Symbol::OPEN_BRACE)?;
        let result = parse(self)?;
        self.expect(Symbol::CLOSE_BRACE)?;
        self.indent = outer;
        Ok(result)
    }

    /// Calls `item` for each item of a block that is indented further than the enclosing one.
    fn block(&mut self, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.block_from(self.indent + 1, item)
    }

    fn block_from(
        &mut self,
        least_column: u32,
        item: &mut dyn FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if self.token().kind == Kind::Reserved(Symbol::OPEN_BRACE) {
            return self.nested(|parser| parser.braced(|parser| parser.items(item)));
        }
        if self.pos().column < least_column {
            return Ok(());
        }
        let outer = std::mem::replace(&mut self.indent, self.tokens[self.at].pos.column);
        self.nested(|parser| parser.items(item))?;
        self.indent = outer;
        self.item_start = usize::MAX;
        Ok(())
    }

    fn items(&mut self, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        loop {
            if self.pos().column == self.indent {
                self.item_start = self.at;
            }
            if self.eat(Symbol::SEMICOLON) {
                continue;
            }
            if !self.starts_item() {
                return Ok(());
            }
            item(self)?;
            if !self.sees(Symbol::SEMICOLON) && !self.at_block_column() {
                return Ok(());
            }
        }
    }

    fn at_block_column(&self) -> bool {
        self.token().starts_line && self.pos().column == self.indent
    }

    fn starts_item(&self) -> bool {
        use Symbol as S;
        match self.peek() {
            Kind::Reserved(symbol) => !matches!(
                symbol,
                S::WHERE
                    | S::IN
                    | S::OF
                    | S::THEN
                    | S::ELSE
                    | S::COMMA
                    | S::BAR
                    | S::BACKQUOTE
                    | S::CLOSE
                    | S::CLOSE_SQUARE
                    | S::CLOSE_BRACE
            ),
            Kind::Operator(symbol) => symbol == S::MINUS,
            Kind::ConstructorOperator(_) | Kind::End => false,
            _ => true,
        }
    }

    fn separated<T>(
        &mut self,
        separator: Symbol,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// A list in parentheses, which may be empty.
    fn parenthesised<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.expect(Symbol::OPEN)?;
        let is_empty = self.sees(Symbol::CLOSE);
        let items = if is_empty { Vec::new() } else { self.separated(Symbol::COMMA, item)? };
        self.expect(Symbol::CLOSE)?;
        Ok(items)
    }

    fn take_name(&mut self, symbol: Symbol) -> Name {
        let Token { qualifier, pos, .. } = *self.token();
        self.at += 1;
        Name { qualifier, symbol, pos }
    }

    /// An identifier, or an operator in parentheses, if one comes next.
    fn prefix_name(&mut self) -> Option<Name> {
        match self.peek() {
            Kind::Variable(symbol) | Kind::Constructor(symbol) => Some(self.take_name(symbol)),
            Kind::Reserved(Symbol::OPEN) => match (self.peek_at(1), self.peek_at(2)) {
                (
                    Kind::Operator(symbol) | Kind::ConstructorOperator(symbol),
                    Kind::Reserved(Symbol::CLOSE),
                ) => {
                    let name = Name {
                        qualifier: self.tokens[self.at + 1].qualifier,
                        symbol,
                        pos: self.pos(),
                    };
                    self.at += 3;
                    Some(name)
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// An operator, or an identifier in backquotes, if one comes next.
    fn infix_name(&mut self) -> Result<Option<Name>> {
        if let Kind::Operator(symbol) | Kind::ConstructorOperator(symbol) = self.peek() {
            return Ok(Some(self.take_name(symbol)));
        }
        if !self.eat(Symbol::BACKQUOTE) {
            return Ok(None);
        }
        let (Kind::Variable(symbol) | Kind::Constructor(symbol)) = self.peek() else {
            return Err(self.unexpected("a name"));
        };
        let name = self.take_name(symbol);
        self.expect(Symbol::BACKQUOTE)?;
        Ok(Some(name))
    }

    fn any_name(&mut self) -> Result<Name> {
        self.prefix_name().ok_or_else(|| self.unexpected("a name"))
    }

    fn variable(&mut self) -> Result<Name> {
        let name = self.any_name()?;
        if self.symbols.is_constructor(name.symbol) {
            reject!(name.pos, "expected a variable, found `{}`", &self.symbols[name.symbol]);
        }
        Ok(name)
    }

    fn constructor(&mut self) -> Result<Name> {
        let name = self.any_name()?;
        if !self.symbols.is_constructor(name.symbol) {
            reject!(
                name.pos,
                "expected a capitalised name, found `{}`",
                &self.symbols[name.symbol]
            );
        }
        Ok(name)
    }

    fn tuple_name(&mut self, size: usize, pos: Pos) -> Result<Name> {
        if size > MAX_TUPLE {
            reject!(pos, "a tuple has at most {MAX_TUPLE} fields");
        }
        Ok(builtin(self.symbols.tuple(size), pos))
    }
}

fn builtin(symbol: Symbol, pos: Pos) -> Name {
    Name { qualifier: None, symbol, pos }
}

/// Checks a name that is being defined.
fn binder(name: Name) -> Result<Name> {
    if name.qualifier.is_some() {
        reject!(name.pos, "a name that is being defined cannot be qualified");
    }
    Ok(name)
}
