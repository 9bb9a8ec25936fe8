//! Statements (C99 6.8).

use super::Parser;
use super::ast::{Expr, Item, Statement};
use crate::error::{Loc, Result};
use crate::lex::Token;
use crate::token::{Keyword, Punct};

impl Parser<'_, '_> {
    #[inline(never)]
    fn emit_statement(&mut self, statement: Statement<Expr>, loc: Loc) -> Result {
        self.emit(Item::Statement(statement), loc)
    }

    /// The declarations and statements after a `{`. It stops at the `}`.
    pub(super) fn block_items(&mut self) -> Result {
        while !self.at(Punct::RBrace) {
            if matches!(self.token, Token::End) {
                return Err(self.expected("'}'"));
            } else if self.at_declaration() && !self.at_named_label()? {
                self.declaration(false)?;
            } else {
                self.statement()?;
            }
        }
        Ok(())
    }

    fn at_named_label(&mut self) -> Result<bool> {
        Ok(matches!(self.token, Token::Name(_))
            && matches!(self.peek()?, Token::Punct(Punct::Colon)))
    }

    fn statement(&mut self) -> Result {
        self.deepen()?;
        self.labels()?;
        match self.token {
            Token::Punct(Punct::LBrace) => self.block()?,
            Token::Keyword(Keyword::If) => self.if_chain()?,
            Token::Keyword(
                keyword @ (Keyword::While | Keyword::Do | Keyword::For | Keyword::Switch),
            ) => {
                let mark = self.shadowed.len();
                self.head(keyword)?;
                self.statement()?;
                self.tail(keyword)?;
                self.end_scope(mark);
            }
            _ => self.simple_statement()?,
        }
        self.depth -= 1;
        Ok(())
    }

    #[inline(never)]
    fn labels(&mut self) -> Result {
        loop {
            let loc = self.loc;
            let label = if self.eat_keyword(Keyword::Case)? {
                Statement::Case(self.conditional()?)
            } else if self.eat_keyword(Keyword::Default)? {
                Statement::Default
            } else if self.at_named_label()? {
                Statement::Label(self.name()?)
            } else {
                return Ok(());
            };
            self.expect(Punct::Colon)?;
            self.emit_statement(label, loc)?;
        }
    }

    fn block(&mut self) -> Result {
        let mark = self.shadowed.len();
        self.emit_statement(Statement::Open, self.loc)?;
        self.skip()?;
        self.block_items()?;
        self.end_scope(mark);
        self.emit_statement(Statement::Close, self.loc)?;
        self.skip()
    }

    /// A chain of `else if` is a loop here, so it may be any length.
    fn if_chain(&mut self) -> Result {
        let mut open = 0;
        loop {
            self.head(Keyword::If)?;
            open += 1;
            self.statement()?;
            if !self.eat_keyword(Keyword::Else)? {
                break;
            }
            self.emit_statement(Statement::Else, self.previous_loc)?;
            if !self.at_keyword(Keyword::If) {
                self.statement()?;
                break;
            }
        }
        (0..open).try_for_each(|_| self.emit_statement(Statement::EndIf, self.previous_loc))
    }

    /// What comes before the body of an `if`, a loop or a `switch`.
    #[inline(never)]
    fn head(&mut self, keyword: Keyword) -> Result {
        let loc = self.loc;
        self.skip()?;
        let head = match keyword {
            Keyword::If => Statement::If(self.parenthesised()?),
            Keyword::Switch => Statement::Switch(self.parenthesised()?),
            Keyword::While => {
                Statement::Loop { condition: Some(self.parenthesised()?), step: None }
            }
            Keyword::Do => Statement::Do,
            _ => {
                self.expect(Punct::LParen)?;
                self.emit_statement(Statement::Open, loc)?;
                if self.at_declaration() {
                    self.loop_declaration()?;
                } else if let Some(first) = self.expression_until(Punct::Semicolon)? {
                    self.emit_statement(Statement::Expr(first), loc)?;
                }
                let condition = self.expression_until(Punct::Semicolon)?;
                Statement::Loop { condition, step: self.expression_until(Punct::RParen)? }
            }
        };
        self.emit_statement(head, loc)
    }

    /// What comes after the body of a loop or a `switch`.
    #[inline(never)]
    fn tail(&mut self, keyword: Keyword) -> Result {
        let loc = self.previous_loc;
        match keyword {
            Keyword::Switch => self.emit_statement(Statement::EndSwitch, loc),
            Keyword::While => self.emit_statement(Statement::EndLoop, loc),
            Keyword::For => {
                self.emit_statement(Statement::EndLoop, loc)?;
                self.emit_statement(Statement::Close, loc)
            }
            _ => {
                if !self.eat_keyword(Keyword::While)? {
                    return Err(self.expected("'while'"));
                }
                let condition = self.parenthesised()?;
                self.expect(Punct::Semicolon)?;
                self.emit_statement(Statement::EndDo(condition), loc)
            }
        }
    }

    fn expression_until(&mut self, end: Punct) -> Result<Option<Expr>> {
        let expr = if self.at(end) { None } else { Some(self.expression()?) };
        self.expect(end)?;
        Ok(expr)
    }

    #[inline(never)]
    fn simple_statement(&mut self) -> Result {
        let loc = self.loc;
        self.attributes(&mut Default::default())?;
        let statement = if self.at(Punct::Semicolon) {
            return self.skip();
        } else if self.eat_keyword(Keyword::Goto)? {
            Statement::Goto(self.name()?)
        } else if self.eat_keyword(Keyword::Break)? {
            Statement::Break
        } else if self.eat_keyword(Keyword::Continue)? {
            Statement::Continue
        } else if self.eat_keyword(Keyword::Return)? {
            Statement::Return(if self.at(Punct::Semicolon) {
                None
            } else {
                Some(self.expression()?)
            })
        } else {
            ensure!(!self.at_keyword(Keyword::Asm), loc, "inline assembly is not supported");
            ensure!(
                !self.at_declaration(),
                loc,
                "expected a statement: a declaration needs a block here"
            );
            Statement::Expr(self.expression()?)
        };
        self.expect(Punct::Semicolon)?;
        self.emit_statement(statement, loc)
    }
}
