//! Declaration specifiers, struct and enum bodies, and attributes (C99 6.7.1 to 6.7.4).

use super::Parser;
use super::ast::{
    Attributes, Base, Basic, Declaration, Declarator, Enum, ExprKind, Member, Operand, Record,
    Specifiers,
};
use super::ast::{CONST, Enumerator, Qualifiers, RESTRICT, VOLATILE};
use super::declaration::Naming;
use super::expression::node;
use crate::error::Result;
use crate::lex::Token;
use crate::lex::literal::Constant;
use crate::token::{Keyword, Punct};

/// Attributes that change what a program does, so that ignoring them would be wrong.
const UNSUPPORTED_ATTRIBUTES: [&str; 11] = [
    "alias",
    "cleanup",
    "constructor",
    "destructor",
    "ifunc",
    "mode",
    "naked",
    "section",
    "transparent_union",
    "vector_size",
    "weak",
];

/// How often each keyword from `void` to `unsigned` was written.
type Counts = [u8; Keyword::Unsigned as usize + 1];

fn basic_type(counts: Counts) -> Option<Basic> {
    let [words @ .., signed, unsigned] = counts;
    let integer = |plain, without_sign| {
        (signed + unsigned <= 1).then_some(if unsigned == 1 { without_sign } else { plain })
    };
    let other = |basic| (signed + unsigned == 0).then_some(basic);
    // void, _Bool, char, short, int, long, float, double
    match words {
        [1, 0, 0, 0, 0, 0, 0, 0] => other(Basic::Void),
        [0, 1, 0, 0, 0, 0, 0, 0] => other(Basic::Bool),
        [0, 0, 1, 0, 0, 0, 0, 0] => other(Basic::Char).or(integer(Basic::SChar, Basic::UChar)),
        [0, 0, 0, 1, 0 | 1, 0, 0, 0] => integer(Basic::Short, Basic::UShort),
        [0, 0, 0, 0, 0 | 1, 0, 0, 0] => integer(Basic::Int, Basic::UInt),
        [0, 0, 0, 0, 0 | 1, 1, 0, 0] => integer(Basic::Long, Basic::ULong),
        [0, 0, 0, 0, 0 | 1, 2, 0, 0] => integer(Basic::LongLong, Basic::ULongLong),
        [0, 0, 0, 0, 0, 0, 1, 0] => other(Basic::Float),
        [0, 0, 0, 0, 0, 0, 0, 1] => other(Basic::Double),
        [0, 0, 0, 0, 0, 1, 0, 1] => other(Basic::LongDouble),
        _ => None,
    }
}

impl Parser<'_, '_> {
    pub(super) fn qualifiers(&mut self) -> Result<Qualifiers> {
        let mut qualifiers = 0;
        loop {
            qualifiers |= match self.token {
                Token::Keyword(Keyword::Const) => CONST,
                Token::Keyword(Keyword::Volatile) => VOLATILE,
                Token::Keyword(Keyword::Restrict) => RESTRICT,
                _ => return Ok(qualifiers),
            };
            self.skip()?;
        }
    }

    pub(super) fn specifiers(&mut self) -> Result<Specifiers> {
        use Keyword::*;
        self.deepen()?;
        let (loc, attributes) = (self.loc, Attributes::default());
        let mut all = Specifiers {
            loc,
            storage: None,
            qualifiers: 0,
            inline: false,
            base: Base::VaList,
            attributes,
        };
        let (mut counts, mut named) = (Counts::default(), None);
        loop {
            all.qualifiers |= self.qualifiers()?;
            let has_type = named.is_some() || counts != Counts::default();
            let keyword = match self.token {
                Token::Name(name) if !has_type && self.is_type.get(name) => {
                    named = Some(Base::Typedef(self.name()?));
                    continue;
                }
                Token::Keyword(Attribute) => {
                    self.attributes(&mut all.attributes)?;
                    continue;
                }
                Token::Keyword(keyword) if keyword as u8 <= Alignas as u8 => keyword,
                _ if has_type => break,
                Token::Name(name) => {
                    bail!(self.loc, "unknown type name '{}'", self.session.text(name))
                }
                _ => return Err(self.expected("a type")),
            };
            let loc = self.loc;
            self.skip()?;
            match keyword {
                Typedef | Extern | Static | Auto | Register => {
                    ensure!(
                        all.storage.replace(keyword).is_none(),
                        loc,
                        "a declaration has at most one storage class"
                    );
                }
                Inline => all.inline = true,
                Noreturn => {}
                Alignas => all.attributes.alignments.push(match self.type_or_expression()? {
                    Operand::Expr(alignment) => alignment,
                    like => node(ExprKind::Measure(Alignof, like), loc),
                }),
                Complex | Atomic | ThreadLocal => {
                    bail!(loc, "'{}' is not supported", keyword.text())
                }
                Struct | Union | Enum | VaList | Typeof if !has_type => {
                    named = Some(self.named_type(keyword)?)
                }
                _ => match counts.get_mut(keyword as usize).filter(|_| named.is_none()) {
                    Some(count) => *count = 3.min(*count + 1),
                    None => bail!(loc, "two types in one declaration: is a ';' missing?"),
                },
            }
        }
        let Some(base) = named.or_else(|| basic_type(counts).map(Base::Basic)) else {
            bail!(loc, "invalid combination of type specifiers");
        };
        self.depth -= 1;
        Ok(Specifiers { base, ..all })
    }

    fn type_or_expression(&mut self) -> Result<Operand> {
        if self.at_parenthesised_type()? {
            self.skip()?;
            self.last_type_name().map(Operand::Type)
        } else {
            self.parenthesised().map(Operand::Expr)
        }
    }

    #[inline(never)]
    fn named_type(&mut self, keyword: Keyword) -> Result<Base> {
        match keyword {
            Keyword::VaList => return Ok(Base::VaList),
            Keyword::Typeof => return self.type_or_expression().map(Base::Typeof),
            _ => {}
        }
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let (tag, pack) = (self.optional_name()?, self.lexer.pack);
        let has_body = self.eat(Punct::LBrace)?;
        if tag.is_none() && !has_body {
            return Err(self.expected("a tag or '{'"));
        }
        let enumerators =
            (has_body && keyword == Keyword::Enum).then(|| self.enumerators()).transpose()?;
        let members = (has_body && keyword != Keyword::Enum).then(|| self.members()).transpose()?;
        if has_body {
            self.attributes(&mut attributes)?;
        }
        if keyword == Keyword::Enum {
            ensure!(!attributes.packed, self.previous_loc, "packed enums are not supported");
            return Ok(Base::Enum(Box::new(Enum { tag, enumerators })));
        }
        Ok(Base::Record(Box::new(Record {
            is_union: keyword == Keyword::Union,
            tag,
            members,
            attributes,
            pack,
        })))
    }

    fn enumerators(&mut self) -> Result<Vec<Enumerator>> {
        let mut enumerators = Vec::new();
        loop {
            let (loc, name) = (self.loc, self.name()?);
            self.attributes(&mut Attributes::default())?;
            let value = self.eat(Punct::Assign)?.then(|| self.conditional()).transpose()?;
            self.declare(name, false);
            enumerators.push((name, loc, value));
            if !self.eat(Punct::Comma)? || self.at(Punct::RBrace) {
                self.expect(Punct::RBrace)?;
                return Ok(enumerators);
            }
        }
    }

    fn members(&mut self) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        while !self.eat(Punct::RBrace)? {
            if self.at_keyword(Keyword::StaticAssert) {
                members.push(Member::StaticAssert(self.static_assertion()?));
            } else if !(self.session.is_lenient(self.loc) && self.eat(Punct::Semicolon)?) {
                let specifiers = self.specifiers()?;
                ensure!(
                    specifiers.storage.is_none() && !specifiers.inline,
                    specifiers.loc,
                    "a member cannot have a storage class"
                );
                let declarators = if self.at(Punct::Semicolon) {
                    Vec::new()
                } else {
                    self.separated(Self::field)?
                };
                self.expect(Punct::Semicolon)?;
                members.push(Member::Fields(Declaration { specifiers, declarators }));
            }
        }
        let loc = self.previous_loc;
        ensure!(
            !members.is_empty() || self.session.is_lenient(loc),
            loc,
            "a struct or union needs a member"
        );
        Ok(members)
    }

    fn field(&mut self) -> Result<Declarator> {
        let mut field = if self.at(Punct::Colon) {
            self.empty_declarator()
        } else {
            self.declarator(Naming::Required)?
        };
        if self.eat(Punct::Colon)? {
            field.width = Some(self.conditional()?);
            self.attributes(&mut field.attributes)?;
        }
        Ok(field)
    }

    /// Any number of `__attribute__((...))`.
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Result {
        while self.eat_keyword(Keyword::Attribute)? {
            self.expect(Punct::LParen)?;
            self.expect(Punct::LParen)?;
            self.separated(|parser| parser.attribute(attributes))?;
            self.expect(Punct::RParen)?;
            self.expect(Punct::RParen)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn attribute(&mut self, attributes: &mut Attributes) -> Result {
        if !matches!(self.token, Token::Name(_) | Token::Keyword(_)) {
            return Ok(());
        }
        let loc = self.loc;
        match self.advance()?.describe(self.session).trim_matches('_') {
            "packed" => attributes.packed = true,
            "aligned" if self.at(Punct::LParen) => {
                attributes.alignments.push(self.parenthesised()?)
            }
            "aligned" => {
                let greatest =
                    Constant::Integer { value: 16, unsigned: false, longs: 0, decimal: true };
                attributes.alignments.push(node(ExprKind::Constant(greatest), loc));
            }
            name if UNSUPPORTED_ATTRIBUTES.contains(&name)
                && !self.session.in_system_header(loc) =>
            {
                bail!(loc, "the attribute '{name}' is not supported")
            }
            _ => {
                let mut open = usize::from(self.eat(Punct::LParen)?);
                while open > 0 {
                    match self.advance()? {
                        Token::Punct(Punct::LParen) => open += 1,
                        Token::Punct(Punct::RParen) => open -= 1,
                        Token::End => return Err(self.expected("')'")),
                        _ => {}
                    }
                }
            }
        }
        Ok(())
    }
}
