//! Splits a module into tokens (Haskell 2010, chapter 2).

use super::{
    Fault, Pos, Result,
    ast::Literal,
    literal,
    pragma::{Extensions, unsupported},
    reject,
    symbol::{Symbol, Symbols},
    token::{Kind, Token},
};

const TAB_STOP: u32 = 8;

#[derive(Default)]
pub(super) struct Lexed {
    /// Ends with [`Kind::End`], or with [`Kind::Invalid`] if there is a fault.
    pub tokens: Vec<Token>,
    pub literals: Vec<Literal>,
    pub extensions: Extensions,
    pub fault: Option<Box<Fault>>,
}

pub(super) fn lex(source: &str, symbols: &mut Symbols) -> Lexed {
    let source = source.strip_prefix('\u{feff}').unwrap_or(source);
    let out = Lexed { tokens: Vec::with_capacity(source.len() / 4), ..Lexed::default() };
    let mut lexer = Lexer { source, at: 0, pos: Pos::START, starts_line: true, symbols, out };
    let fault = lexer.run().err();
    let kind = if fault.is_some() { Kind::Invalid } else { Kind::End };
    lexer.out.tokens.push(Token { kind, qualifier: None, pos: lexer.pos, starts_line: false });
    Lexed { fault, ..lexer.out }
}

fn is_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '\''
}

fn is_symbol(c: char) -> bool {
    match c {
        '!' | '#'..='&' | '*' | '+' | '-'..='/' | ':' | '<'..='@' | '\\' | '^' | '|' | '~' => true,
        '\0'..='\u{a0}' | '\u{2018}'..='\u{201f}' | '\u{feff}' | '\u{fffd}' => false,
        _ => !c.is_alphanumeric() && !c.is_whitespace(),
    }
}

fn prefix(text: &str, accept: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|c| !accept(c)).unwrap_or(text.len())]
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    pos: Pos,
    starts_line: bool,
    symbols: &'a mut Symbols,
    out: Lexed,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn advance(&mut self, length: usize) {
        for &byte in &self.source.as_bytes()[self.at..self.at + length] {
            match byte {
                b'\n' => self.pos = Pos { line: self.pos.line + 1, column: 1 },
                b'\t' => self.pos.column = self.pos.column.next_multiple_of(TAB_STOP) + 1,
                0x80..0xc0 => {}
                _ => self.pos.column += 1,
            }
        }
        self.at += length;
    }

    fn push(&mut self, kind: Kind, qualifier: Option<Symbol>, length: usize) {
        let starts_line = std::mem::take(&mut self.starts_line);
        self.out.tokens.push(Token { kind, qualifier, pos: self.pos, starts_line });
        self.advance(length);
    }

    fn run(&mut self) -> Result<()> {
        while let Some(first) = self.rest().chars().next() {
            let rest = self.rest();
            match first {
                _ if first.is_whitespace() => {
                    self.starts_line |= first == '\n';
                    self.advance(first.len_utf8());
                }
                '{' if rest.starts_with("{-") => self.block_comment()?,
                '-' if is_dashes(prefix(rest, is_symbol)) => self.skip_line(),
                '#' if self.pos.column == 1 && rest.starts_with("#!") => self.skip_line(),
                '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' | '`' => self.punctuation(first),
                '0'..='9' => self.literal(literal::number(rest))?,
                '\'' => self.literal(literal::character(rest))?,
                '"' => self.literal(literal::string(rest))?,
                '@' if self.is_prefix_occurrence() => {
                    return Err(unsupported(self.pos, "TypeApplications"));
                }
                _ if first.is_alphabetic() || first == '_' || is_symbol(first) => self.name(),
                _ => reject!(self.pos, "unexpected character {first:?}"),
            }
        }
        Ok(())
    }

    fn skip_line(&mut self) {
        self.at += self.rest().find('\n').unwrap_or(self.rest().len());
    }

    fn punctuation(&mut self, mark: char) {
        let symbol = match mark {
            '(' => Symbol::OPEN,
            ')' => Symbol::CLOSE,
            '[' => Symbol::OPEN_SQUARE,
            ']' => Symbol::CLOSE_SQUARE,
            '{' => Symbol::OPEN_BRACE,
            '}' => Symbol::CLOSE_BRACE,
            ',' => Symbol::COMMA,
            ';' => Symbol::SEMICOLON,
            _ => Symbol::BACKQUOTE,
        };
        self.push(Kind::Reserved(symbol), None, 1);
    }

    fn block_comment(&mut self) -> Result<()> {
        let rest = self.rest();
        let (mut depth, mut end) = (1, 2);
        while depth > 0 {
            (depth, end) = match &rest.as_bytes()[end..] {
                [] => reject!(self.pos, "this `{{-` is not closed"),
                [b'{', b'-', ..] => (depth + 1, end + 2),
                [b'-', b'}', ..] => (depth - 1, end + 2),
                _ => (depth, end + 1),
            };
        }
        let pragma = rest[..end].strip_prefix("{-#").and_then(|text| text.strip_suffix("#-}"));
        if let Some(pragma) = pragma.filter(|_| self.out.tokens.is_empty()) {
            self.out.extensions.read(pragma, self.pos)?;
        }
        self.advance(end);
        Ok(())
    }

    fn literal(&mut self, scanned: std::result::Result<(Literal, usize), &str>) -> Result<()> {
        let (literal, length) = scanned.map_err(|message| self.pos.fault(message))?;
        self.push(Kind::Literal(self.out.literals.len() as u32), None, length);
        self.out.literals.push(literal);
        Ok(())
    }

    /// An identifier or an operator, with its qualifier.
    fn name(&mut self) {
        let rest = self.rest();
        let mut start = 0;
        let mut word = word_at(rest);
        while word.starts_with(char::is_uppercase)
            && let Some(after) = rest[start + word.len()..].strip_prefix('.')
            && after.starts_with(|c: char| c.is_alphabetic() || c == '_' || is_symbol(c))
        {
            start += word.len() + 1;
            word = word_at(after);
        }
        let qualifier = (start > 0).then(|| self.symbols.intern(&rest[..start - 1]));
        let symbol = self.symbols.intern(word);
        let is_mark = symbol == Symbol::BANG || symbol == Symbol::TILDE;
        let kind = match word.chars().next() {
            _ if start == 0 && (symbol.is_reserved() || is_mark && self.is_prefix_occurrence()) => {
                Kind::Reserved(symbol)
            }
            Some(':') => Kind::ConstructorOperator(symbol),
            Some(c) if c.is_uppercase() => Kind::Constructor(symbol),
            Some(c) if is_symbol(c) => Kind::Operator(symbol),
            _ => Kind::Variable(symbol),
        };
        self.push(kind, qualifier, start + word.len());
    }

    /// GHC tells the pattern `f !x` from the operator in `a ! i` and `a!i` by the spaces around it.
    fn is_prefix_occurrence(&self) -> bool {
        !self.source[..self.at].ends_with(|c| is_name(c) || ")]}\"".contains(c))
            && self.rest()[1..].starts_with(|c| is_name(c) || "([\"".contains(c))
    }
}

fn word_at(text: &str) -> &str {
    if text.starts_with(is_symbol) { prefix(text, is_symbol) } else { prefix(text, is_name) }
}

fn is_dashes(operator: &str) -> bool {
    operator.len() >= 2 && operator.bytes().all(|byte| byte == b'-')
}
