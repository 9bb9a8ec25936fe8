//! The expression of an `#if` (C99 6.10.1), in which every integer has 64 bits.

use super::scan::{PpKind, PpToken, spell_all};
use super::{Context, Preprocessor};
use crate::error::{Loc, Result};
use crate::lex::literal::{self, Constant};
use crate::token::Punct;

#[derive(Clone, Copy)]
struct Value {
    bits: i64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), unsigned: false }
    }
}

struct Evaluator<'p, 'a> {
    preprocessor: &'p mut Preprocessor<'a>,
    token: PpToken,
}

impl Preprocessor<'_> {
    /// Reads the rest of the line as a condition.
    pub(super) fn condition(&mut self, loc: Loc) -> Result<bool> {
        let tokens = self.source.scanner.rest_of_line()?.into_iter();
        ensure!(tokens.len() > 0, loc, "expected a condition");
        self.contexts.push(Context { tokens, from: None, sealed: true });
        let mut evaluator = Evaluator { token: self.next()?, preprocessor: self };
        let value = evaluator.conditional(true)?;
        ensure!(
            evaluator.token.is_end(),
            evaluator.token.loc,
            "expected an operator in the condition"
        );
        self.contexts.pop();
        Ok(value.bits != 0)
    }

    fn defined_operator(&mut self) -> Result<bool> {
        let first = self.next_unexpanded()?;
        let parenthesised = first.is(Punct::LParen);
        let operand = if parenthesised { self.next_unexpanded()? } else { first };
        let PpKind::Name(name) = operand.kind else {
            bail!(operand.loc, "expected a macro name after 'defined'")
        };
        ensure!(
            !parenthesised || self.next_unexpanded()?.is(Punct::RParen),
            operand.loc,
            "expected ')'"
        );
        Ok(self.macros.get(name).is_some())
    }

    fn has_include_operator(&mut self, loc: Loc) -> Result<bool> {
        ensure!(self.next()?.is(Punct::LParen), loc, "expected '(' after __has_include");
        let mut name = Vec::new();
        loop {
            match self.next_unexpanded()? {
                close if close.is(Punct::RParen) => break,
                end if end.is_end() => bail!(loc, "expected ')'"),
                token => name.push(token),
            }
        }
        if matches!(name.first(), Some(PpToken { kind: PpKind::Name(_), .. })) {
            name = self.expand_all(name, loc)?;
        }
        Ok(self.find_header(&spell_all(&name, self.session), false, loc)?.is_some())
    }
}

// `live` is false in an operand that `&&`, `||` or `?:` does not evaluate.
impl Evaluator<'_, '_> {
    fn advance(&mut self) -> Result {
        self.token = self.preprocessor.next()?;
        Ok(())
    }

    fn require(&self, punct: Punct) -> Result {
        ensure!(
            self.token.is(punct),
            self.token.loc,
            "expected '{}' in the condition",
            punct.text()
        );
        Ok(())
    }

    fn conditional(&mut self, live: bool) -> Result<Value> {
        let condition = self.binary(1, live)?;
        if !self.token.is(Punct::Question) {
            return Ok(condition);
        }
        let holds = condition.bits != 0;
        self.advance()?;
        let yes = self.conditional(live && holds)?;
        self.require(Punct::Colon)?;
        self.advance()?;
        let no = self.conditional(live && !holds)?;
        Ok(Value {
            bits: if holds { yes.bits } else { no.bits },
            unsigned: yes.unsigned || no.unsigned,
        })
    }

    fn binary(&mut self, weakest: u8, live: bool) -> Result<Value> {
        let mut left = self.unary(live)?;
        while let PpKind::Punct(op) = self.token.kind
            && op.precedence() >= weakest
        {
            let loc = self.token.loc;
            self.advance()?;
            let decided = op == if left.bits == 0 { Punct::AndAnd } else { Punct::OrOr };
            let right = self.binary(op.precedence() + 1, live && !decided)?;
            let shifts = matches!(op, Punct::Shl | Punct::Shr);
            let unsigned = left.unsigned || right.unsigned && !shifts;
            let bits = crate::check::fold::integers(op, left.bits, right.bits, unsigned);
            ensure!(bits.is_some() || !live, loc, "division by zero in the condition");
            let is_truth = matches!(op.precedence(), 1 | 2 | 6 | 7);
            left = Value { bits: bits.unwrap_or(0), unsigned: unsigned && !is_truth };
        }
        Ok(left)
    }

    fn unary(&mut self, live: bool) -> Result<Value> {
        let (loc, session) = (self.token.loc, self.preprocessor.session);
        session.check_stack(loc)?;
        let value = match &self.token.kind {
            &PpKind::Punct(op @ (Punct::Plus | Punct::Minus | Punct::Tilde | Punct::Bang)) => {
                self.advance()?;
                let operand = self.unary(live)?;
                return Ok(match op {
                    Punct::Plus => operand,
                    Punct::Minus => Value { bits: operand.bits.wrapping_neg(), ..operand },
                    Punct::Tilde => Value { bits: !operand.bits, ..operand },
                    _ => (operand.bits == 0).into(),
                });
            }
            PpKind::Punct(Punct::LParen) => {
                self.advance()?;
                let inner = self.conditional(live)?;
                self.require(Punct::RParen)?;
                inner
            }
            PpKind::Name(name) => match session.text(*name).as_str() {
                "defined" => self.preprocessor.defined_operator()?.into(),
                "__has_include" => self.preprocessor.has_include_operator(loc)?.into(),
                _ => false.into(),
            },
            PpKind::Text(text) => match literal::constant(text, loc)? {
                Constant::Integer { value, unsigned, .. } => {
                    Value { bits: value as i64, unsigned: unsigned || (value as i64) < 0 }
                }
                Constant::Character { value, .. } => Value { bits: value.into(), unsigned: false },
                _ => bail!(loc, "a condition cannot hold a floating constant"),
            },
            _ => bail!(loc, "expected a value in the condition"),
        };
        self.advance()?;
        Ok(value)
    }
}
