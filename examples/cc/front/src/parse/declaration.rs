//! Declarations, declarators and initialisers (C99 6.7, 6.9).

use super::Parser;
use super::ast::{
    Attributes, Declaration, Declarator, Derived, Designator, InitPart, Item, StaticAssert,
    TypeName,
};
use crate::error::{Loc, Result};
use crate::lex::Token;
use crate::token::{Keyword, Punct};

/// Whether a declarator has a name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Naming {
    Required,
    Optional,
    Forbidden,
}

type PartSink<'f, P> = &'f mut dyn FnMut(&mut P, InitPart, Loc) -> Result;

impl Parser<'_, '_> {
    pub(super) fn declaration(&mut self, at_file_scope: bool) -> Result {
        let loc = self.loc;
        if self.at_keyword(Keyword::StaticAssert) {
            let assertion = self.static_assertion()?;
            return self.emit(Item::StaticAssert(assertion), loc);
        }
        let storage = self.start_declaration()?;
        if self.eat(Punct::Semicolon)? {
            return Ok(());
        }
        let first = self.declarator(Naming::Required)?;
        let is_function =
            matches!(first.derived.first(), Some(Derived::Prototype { .. } | Derived::Names(_)));
        let has_names =
            matches!(first.derived.first(), Some(Derived::Names(names)) if !names.is_empty());
        if is_function && self.at(Punct::LBrace) || has_names && self.at_declaration() {
            ensure!(at_file_scope, first.loc, "a function cannot be defined inside another");
            return self.definition(first);
        }
        self.init_declarators(first, storage == Some(Keyword::Typedef))
    }

    /// The first clause of a `for`, which may declare only automatic variables.
    pub(super) fn loop_declaration(&mut self) -> Result {
        let loc = self.loc;
        let storage = self.start_declaration()?;
        let first = self.declarator(Naming::Required)?;
        let is_function =
            matches!(first.derived.first(), Some(Derived::Prototype { .. } | Derived::Names(_)));
        let automatic = matches!(storage, None | Some(Keyword::Auto | Keyword::Register));
        ensure!(
            automatic && !is_function,
            loc,
            "a 'for' loop may declare only automatic variables"
        );
        self.init_declarators(first, false)
    }

    /// Emits the specifiers, and returns their storage class.
    #[inline(never)]
    fn start_declaration(&mut self) -> Result<Option<Keyword>> {
        let specifiers = self.specifiers()?;
        let (storage, loc) = (specifiers.storage, specifiers.loc);
        self.emit(Item::Specifiers { specifiers, alone: self.at(Punct::Semicolon) }, loc)?;
        Ok(storage)
    }

    #[inline(never)]
    fn init_declarators(&mut self, mut declarator: Declarator, is_type: bool) -> Result {
        loop {
            let loc = declarator.loc;
            declarator.name.into_iter().for_each(|name| self.declare(name, is_type));
            let initialised = self.eat(Punct::Assign)?;
            self.emit(Item::Declarator { declarator, initialised }, loc)?;
            if initialised {
                self.initialiser(&mut |parser, part, loc| {
                    parser.emit(Item::Initialiser(part), loc)
                })?;
            }
            if !self.eat(Punct::Comma)? {
                return self.expect(Punct::Semicolon);
            }
            declarator = self.declarator(Naming::Required)?;
        }
    }

    fn definition(&mut self, declarator: Declarator) -> Result {
        let (loc, mark) = (declarator.loc, self.shadowed.len());
        if let Some(Derived::Prototype { parameters, .. }) = declarator.derived.first() {
            parameters
                .iter()
                .filter_map(|parameter| parameter.declarator.name)
                .for_each(|name| self.declare(name, false));
        }
        let mut parameters = Vec::new();
        while !self.eat(Punct::LBrace)? {
            let specifiers = self.specifiers()?;
            parameters.push(Declaration {
                specifiers,
                declarators: self.separated(|p| p.declarator(Naming::Required))?,
            });
            self.expect(Punct::Semicolon)?;
        }
        self.emit(Item::Function { declarator, parameters }, loc)?;
        self.block_items()?;
        self.end_scope(mark);
        self.emit(Item::EndFunction, self.loc)?;
        self.skip()
    }

    pub(super) fn static_assertion(&mut self) -> Result<Box<StaticAssert>> {
        self.skip()?;
        self.expect(Punct::LParen)?;
        let condition = self.conditional()?;
        self.expect(Punct::Comma)?;
        let Token::String(message) = self.advance()? else {
            bail!(self.previous_loc, "expected a string literal")
        };
        self.expect(Punct::RParen)?;
        self.expect(Punct::Semicolon)?;
        Ok(Box::new(StaticAssert { condition, message: *message }))
    }

    pub(super) fn type_name(&mut self) -> Result<TypeName> {
        let specifiers = self.specifiers()?;
        ensure!(
            specifiers.storage.is_none() && !specifiers.inline,
            specifiers.loc,
            "a type name cannot have a storage class"
        );
        Ok(TypeName { specifiers, declarator: self.declarator(Naming::Forbidden)? })
    }

    pub(super) fn empty_declarator(&self) -> Declarator {
        Declarator {
            name: None,
            loc: self.loc,
            derived: Vec::new(),
            attributes: Attributes::default(),
            width: None,
        }
    }

    pub(super) fn declarator(&mut self, naming: Naming) -> Result<Declarator> {
        let (mut declarator, depth) = (self.empty_declarator(), self.depth);
        self.declarator_level(&mut declarator, naming)?;
        self.depth = depth;
        ensure!(!self.at_keyword(Keyword::Asm), self.loc, "assembler names are not supported");
        self.attributes(&mut declarator.attributes)?;
        Ok(declarator)
    }

    fn declarator_level(&mut self, declarator: &mut Declarator, naming: Naming) -> Result {
        self.deepen()?;
        self.attributes(&mut declarator.attributes)?;
        if self.eat(Punct::Star)? {
            let qualifiers = self.qualifiers()?;
            self.declarator_level(declarator, naming)?;
            declarator.derived.push(Derived::Pointer(qualifiers));
            return Ok(());
        }
        if self.at(Punct::LParen) && (naming == Naming::Required || !self.at_parameter_list()?) {
            self.skip()?;
            self.declarator_level(declarator, naming)?;
            self.expect(Punct::RParen)?;
        } else if naming == Naming::Required
            || naming == Naming::Optional && matches!(self.token, Token::Name(_))
        {
            declarator.loc = self.loc;
            declarator.name = Some(self.name()?);
        }
        loop {
            let suffix = if self.eat(Punct::LBracket)? {
                self.array_suffix()?
            } else if self.eat(Punct::LParen)? {
                self.function_suffix()?
            } else {
                return Ok(());
            };
            self.deepen()?;
            declarator.derived.push(suffix);
        }
    }

    /// Where a name may be missing, `(` can open either parameters or an inner declarator.
    fn at_parameter_list(&mut self) -> Result<bool> {
        let closes = matches!(self.peek()?, Token::Punct(Punct::RParen));
        Ok(closes
            || self.lookahead.as_ref().is_some_and(|next| self.starts(&next.0, Keyword::Alignas)))
    }

    fn array_suffix(&mut self) -> Result<Derived> {
        let mut decorated = self.eat_keyword(Keyword::Static)?;
        let qualifiers = self.qualifiers()?;
        decorated |= self.eat_keyword(Keyword::Static)? || qualifiers != 0;
        if self.at(Punct::Star) && matches!(self.peek()?, Token::Punct(Punct::RBracket)) {
            decorated = self.eat(Punct::Star)?;
        }
        let length = if self.at(Punct::RBracket) { None } else { Some(self.assignment()?) };
        self.expect(Punct::RBracket)?;
        Ok(Derived::Array { length, qualifiers, decorated })
    }

    fn function_suffix(&mut self) -> Result<Derived> {
        let suffix = if self.at(Punct::RParen) {
            Derived::Names(Vec::new())
        } else if matches!(self.token, Token::Name(name) if !self.is_type.get(name))
            && matches!(self.peek()?, Token::Punct(Punct::Comma | Punct::RParen))
        {
            Derived::Names(self.separated(Self::name)?)
        } else {
            self.prototype()?
        };
        self.expect(Punct::RParen)?;
        Ok(suffix)
    }

    fn prototype(&mut self) -> Result<Derived> {
        let (mark, mut parameters) = (self.shadowed.len(), Vec::new());
        let variadic = loop {
            let parameter = TypeName {
                specifiers: self.specifiers()?,
                declarator: self.declarator(Naming::Optional)?,
            };
            parameter.declarator.name.into_iter().for_each(|name| self.declare(name, false));
            parameters.push(parameter);
            if !self.eat(Punct::Comma)? {
                break false;
            } else if self.eat(Punct::Ellipsis)? {
                break true;
            }
        };
        self.end_scope(mark);
        Ok(Derived::Prototype { parameters, variadic })
    }

    pub(super) fn designator(&mut self) -> Result<Option<Designator>> {
        if self.eat(Punct::Dot)? {
            return Ok(Some(Designator::Member(self.name()?)));
        } else if !self.eat(Punct::LBracket)? {
            return Ok(None);
        }
        let index = self.conditional()?;
        self.expect(Punct::RBracket)?;
        Ok(Some(Designator::Index(index)))
    }

    pub(super) fn initialiser(&mut self, sink: PartSink<Self>) -> Result {
        let loc = self.loc;
        if !self.eat(Punct::LBrace)? {
            let value = self.assignment()?;
            return sink(self, InitPart::Value(value), loc);
        }
        self.deepen()?;
        sink(self, InitPart::Open, loc)?;
        let empty = self.at(Punct::RBrace);
        ensure!(
            !empty || self.session.is_lenient(loc),
            loc,
            "an initialiser cannot be empty: write {{0}}"
        );
        while !self.at(Punct::RBrace) {
            let mut first = true;
            while let Some(designator) = self.designator()? {
                sink(self, InitPart::Designator { designator, first }, self.previous_loc)?;
                first = false;
            }
            if !first {
                self.expect(Punct::Assign)?;
            }
            self.initialiser(sink)?;
            if !self.eat(Punct::Comma)? {
                break;
            }
        }
        self.depth -= 1;
        self.expect(Punct::RBrace)?;
        sink(self, InitPart::Close, self.previous_loc)
    }
}
