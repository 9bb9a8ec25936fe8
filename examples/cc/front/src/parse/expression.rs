//! Expressions (C99 6.5), by precedence climbing.

use super::Parser;
use super::ast::{Designator, Expr, ExprKind, Operand, TypeName};
use crate::error::{Loc, Result};
use crate::lex::Token;
use crate::token::{Keyword, Punct};

pub(super) fn node(kind: ExprKind, loc: Loc) -> Expr {
    Expr { kind: Box::new(kind), loc }
}

// The levels of the operators that `Punct::precedence` leaves out, and the offset of the others.
const COMMA: u8 = 1;
const ASSIGNMENT: u8 = 2;
const CONDITIONAL: u8 = 3;

fn level(op: Punct) -> u8 {
    match op {
        Punct::Comma => COMMA,
        Punct::Question => CONDITIONAL,
        _ if op.precedence() > 0 => CONDITIONAL + op.precedence(),
        _ if op == Punct::Assign || op.compounded().is_some() => ASSIGNMENT,
        _ => 0,
    }
}

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.binary(COMMA)
    }

    pub(super) fn assignment(&mut self) -> Result<Expr> {
        self.binary(ASSIGNMENT)
    }

    pub(super) fn conditional(&mut self) -> Result<Expr> {
        self.binary(CONDITIONAL)
    }

    pub(super) fn parenthesised(&mut self) -> Result<Expr> {
        self.expect(Punct::LParen)?;
        let inner = self.expression()?;
        self.expect(Punct::RParen)?;
        Ok(inner)
    }

    fn binary(&mut self, weakest: u8) -> Result<Expr> {
        let outer = self.start_expression()?;
        let mut left = self.unary()?;
        while let Token::Punct(op) = self.token
            && level(op) >= weakest
        {
            let loc = self.loc;
            self.skip()?;
            self.wrap_expression()?;
            let kind = match level(op) {
                CONDITIONAL => {
                    let yes = self.expression()?;
                    self.expect(Punct::Colon)?;
                    ExprKind::Conditional(Box::new([left, yes, self.conditional()?]))
                }
                ASSIGNMENT => ExprKind::Binary(op, left, self.assignment()?),
                own => ExprKind::Binary(op, left, self.binary(own + 1)?),
            };
            left = node(kind, loc);
        }
        self.end_expression(outer);
        Ok(left)
    }

    fn unary(&mut self) -> Result<Expr> {
        use Punct::{Amp, Bang, Decrement, Increment, Minus, Plus, Star, Tilde};
        let loc = self.loc;
        let at_type = self.at_parenthesised_type()?;
        let expr = match self.token {
            Token::Punct(
                op @ (Amp | Star | Plus | Minus | Tilde | Bang | Increment | Decrement),
            ) => {
                self.skip()?;
                node(ExprKind::Prefix(op, self.operand()?), loc)
            }
            Token::Keyword(keyword @ (Keyword::Sizeof | Keyword::Alignof)) => {
                self.measure(keyword)?
            }
            _ if at_type => match self.type_or_compound_literal()? {
                Operand::Type(target) => node(ExprKind::Cast(target, self.operand()?), loc),
                Operand::Expr(literal) => literal,
            },
            _ => {
                let primary = self.primary()?;
                self.postfix(primary)?
            }
        };
        Ok(expr)
    }

    /// What a prefix operator or a cast applies to.
    fn operand(&mut self) -> Result<Expr> {
        let outer = self.start_expression()?;
        let operand = self.unary()?;
        self.end_expression(outer);
        Ok(operand)
    }

    #[inline(never)]
    fn measure(&mut self, keyword: Keyword) -> Result<Expr> {
        let loc = self.loc;
        self.skip()?;
        let operand = if self.at_parenthesised_type()? {
            self.type_or_compound_literal()?
        } else {
            Operand::Expr(self.operand()?)
        };
        Ok(node(ExprKind::Measure(keyword, operand), loc))
    }

    #[inline(never)]
    fn type_or_compound_literal(&mut self) -> Result<Operand> {
        let loc = self.loc;
        self.skip()?;
        let target = self.last_type_name()?;
        if !self.at(Punct::LBrace) {
            return Ok(Operand::Type(target));
        }
        let mut parts = Vec::new();
        self.initialiser(&mut |_, part, loc| {
            parts.push((part, loc));
            Ok(())
        })?;
        self.postfix(node(ExprKind::CompoundLiteral(target, parts), loc)).map(Operand::Expr)
    }

    /// A type name and the `)` after it.
    pub(super) fn last_type_name(&mut self) -> Result<Box<TypeName>> {
        let name = Box::new(self.type_name()?);
        self.expect(Punct::RParen)?;
        Ok(name)
    }

    fn postfix(&mut self, mut base: Expr) -> Result<Expr> {
        use Punct::{Arrow, Decrement, Dot, Increment, LBracket, LParen};
        while let Token::Punct(op @ (LBracket | LParen | Dot | Arrow | Increment | Decrement)) =
            self.token
        {
            let loc = if op == LParen { base.loc } else { self.loc };
            self.skip()?;
            self.wrap_expression()?;
            let kind = match op {
                LBracket => {
                    let index = self.expression()?;
                    self.expect(Punct::RBracket)?;
                    ExprKind::Index(base, index)
                }
                LParen => {
                    let arguments = if self.at(Punct::RParen) {
                        Vec::new()
                    } else {
                        self.separated(Self::assignment)?
                    };
                    self.expect(Punct::RParen)?;
                    ExprKind::Call(base, arguments)
                }
                Dot | Arrow => ExprKind::Member { base, name: self.name()?, arrow: op == Arrow },
                _ => ExprKind::Postfix(op, base),
            };
            base = node(kind, loc);
        }
        Ok(base)
    }

    fn primary(&mut self) -> Result<Expr> {
        if self.at(Punct::LParen) { self.parenthesised() } else { self.leaf() }
    }

    #[inline(never)]
    fn leaf(&mut self) -> Result<Expr> {
        use Keyword::{Expect, FunctionName, Generic, Offsetof, VaArg, VaCopy, VaStart};
        let loc = self.loc;
        match self.token {
            Token::Name(name) if !self.is_type.get(name) => {}
            Token::Constant(_) | Token::String(_) => {}
            Token::Keyword(
                FunctionName | Generic | Offsetof | VaStart | VaArg | VaCopy | Expect,
            ) => {}
            _ => return Err(self.expected("an expression")),
        }
        let kind = match self.advance()? {
            Token::Name(name) => ExprKind::Name(name),
            Token::Constant(constant) => ExprKind::Constant(constant),
            Token::String(string) => ExprKind::String(string),
            Token::Keyword(keyword) if keyword != FunctionName => self.special_form(keyword)?,
            _ => ExprKind::FunctionName,
        };
        Ok(node(kind, loc))
    }

    /// What looks like a call but may take types.
    #[inline(never)]
    fn special_form(&mut self, keyword: Keyword) -> Result<ExprKind> {
        self.expect(Punct::LParen)?;
        let kind = if keyword == Keyword::Offsetof {
            let record = Box::new(self.type_name()?);
            self.expect(Punct::Comma)?;
            let mut path = vec![Designator::Member(self.name()?)];
            while let Some(designator) = self.designator()? {
                path.push(designator);
            }
            ExprKind::Offsetof(record, path)
        } else {
            let first = self.assignment()?;
            self.expect(Punct::Comma)?;
            match keyword {
                Keyword::Generic => ExprKind::Generic(first, self.separated(Self::association)?),
                Keyword::VaArg => ExprKind::VaArg(first, Box::new(self.type_name()?)),
                _ => ExprKind::Builtin(keyword, first, self.assignment()?),
            }
        };
        self.expect(Punct::RParen)?;
        Ok(kind)
    }

    fn association(&mut self) -> Result<(Option<TypeName>, Expr)> {
        let case = if self.eat_keyword(Keyword::Default)? { None } else { Some(self.type_name()?) };
        self.expect(Punct::Colon)?;
        Ok((case, self.assignment()?))
    }
}
