//! The module header, exports and imports.

use super::{Parser, builtin};
use crate::syntax::{
    Pos, Result,
    ast::{Declarations, Export, Import, Item, Module, Name},
    pragma::Extensions,
    reject,
    symbol::Symbol,
    token::Kind,
};

impl Parser<'_> {
    pub(super) fn module(&mut self, extensions: Extensions) -> Result<Module> {
        let (name, exports) = self.header()?;
        let mut imports = Vec::new();
        let mut declarations = Declarations::default();
        let mut previous = None;
        let mut past_imports = false;
        self.block(&mut |parser| {
            if !parser.sees(Symbol::IMPORT) {
                past_imports = true;
                return parser.top_declaration(&mut declarations, &mut previous);
            }
            if past_imports {
                reject!(parser.pos(), "parse error: imports come before all declarations");
            }
            imports.push(parser.import()?);
            Ok(())
        })?;
        if self.token().kind != Kind::End {
            return Err(self.unexpected("the end of the declaration"));
        }
        Ok(Module { name, exports, imports, extensions, declarations })
    }

    fn header(&mut self) -> Result<(Name, Option<Vec<Export>>)> {
        if !self.eat(Symbol::MODULE) {
            return Ok((builtin(Symbol::MAIN_MODULE, Pos::START), None));
        }
        let name = self.module_name()?;
        let exports = self.entity_list(|parser| match parser.eat(Symbol::MODULE) {
            true => parser.module_name().map(Export::Module),
            false => parser.item().map(Export::Item),
        })?;
        self.expect(Symbol::WHERE)?;
        Ok((name, exports))
    }

    fn module_name(&mut self) -> Result<Name> {
        let Kind::Constructor(symbol) = self.peek() else {
            return Err(self.unexpected("a module name"));
        };
        let mut name = self.take_name(symbol);
        if let Some(qualifier) = name.qualifier.take() {
            let whole = format!("{}.{}", &self.symbols[qualifier], &self.symbols[symbol]);
            name.symbol = self.symbols.intern(&whole);
        }
        Ok(name)
    }

    /// An optional list in parentheses, which may have spare commas.
    fn entity_list<T>(&mut self, entity: fn(&mut Self) -> Result<T>) -> Result<Option<Vec<T>>> {
        if !self.sees(Symbol::OPEN) {
            return Ok(None);
        }
        let entities = self.parenthesised(|parser| {
            let is_absent = parser.sees(Symbol::COMMA) || parser.sees(Symbol::CLOSE);
            (!is_absent).then(|| entity(parser)).transpose()
        })?;
        Ok(Some(entities.into_iter().flatten().collect()))
    }

    fn item(&mut self) -> Result<Item> {
        let name = self.any_name()?;
        let is_type = self.symbols.is_constructor(name.symbol);
        let members = if !is_type || !self.sees(Symbol::OPEN) {
            Some(Vec::new())
        } else if self.peek_at(1) == Kind::Reserved(Symbol::DOTS) {
            self.at += 2;
            self.expect(Symbol::CLOSE)?;
            None
        } else {
            Some(self.parenthesised(Self::any_name)?)
        };
        Ok(Item { name, is_type, members })
    }

    fn import(&mut self) -> Result<Import> {
        self.expect(Symbol::IMPORT)?;
        let qualified = self.eat_kind(Kind::Variable(Symbol::QUALIFIED));
        let module = self.module_name()?;
        let qualified = qualified || self.eat_kind(Kind::Variable(Symbol::QUALIFIED));
        let renamed = self.eat_kind(Kind::Variable(Symbol::AS));
        let alias = if renamed { self.module_name()?.symbol } else { module.symbol };
        let hiding = self.eat_kind(Kind::Variable(Symbol::HIDING));
        let items = self.entity_list(Self::item)?;
        if hiding && items.is_none() {
            return Err(self.unexpected("`(`"));
        }
        Ok(Import { module, qualified, alias, hiding, items })
    }
}
