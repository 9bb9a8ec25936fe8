//! Functions and objects that several declarations may share (C99 6.2.2, 6.7.4, 6.9.2).

use freecc_ir::{Linkage, Symbol};

use super::Checker;
use super::declaration::Declared;
use super::image::Image;
use super::scope::Meaning;
use super::tree::Checked;
use super::types::{Kind, Type};
use crate::error::{Loc, Result};
use crate::names::{Name, push_tightly};
use crate::token::Keyword;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Declared,
    Tentative,
    Defined,
}

pub(super) struct Global {
    name: Name,
    pub ty: Type,
    /// Made on first use, as most of what headers declare is never used.
    symbol: Option<Symbol>,
    loc: Loc,
    pub align: u16,
    state: State,
    linkage: Linkage,
    /// Every declaration so far says `inline`, and none `extern`.
    inline_only: bool,
}

impl Checker<'_, '_> {
    /// Declares a name with linkage, and returns its place among the globals.
    pub(super) fn declare_linked(
        &mut self,
        name: Name,
        declared: Declared,
        defines: bool,
        loc: Loc,
    ) -> Result<u32> {
        let Declared { ty, storage, inline, align } = declared;
        let (at_file_scope, is_function) =
            (self.scopes.at_file_scope(), self.types().signature(ty).is_some());
        if !at_file_scope {
            ensure!(
                matches!(storage, None | Some(Keyword::Extern)),
                loc,
                "a function declared in a block can only be 'extern'"
            );
            ensure!(!defines, loc, "an 'extern' object in a block cannot have an initialiser");
        }
        let visible = self.scopes.find(name, false);
        let (inherited, visible_type) =
            match visible.map(|(binding, innermost)| (binding.meaning, binding.ty, innermost)) {
                Some((Meaning::Linked(index), ty, _)) => {
                    (self.globals[index as usize].linkage, Some(ty))
                }
                Some((_, _, true)) => {
                    bail!(loc, "'{}' is already declared as something else", self.text(name))
                }
                _ => (Linkage::External, None),
            };
        let (linkage, state) = match storage {
            Some(Keyword::Static) if is_function => (Linkage::Internal, State::Declared),
            Some(Keyword::Static) => (Linkage::Internal, State::Tentative),
            None if !is_function => (Linkage::External, State::Tentative),
            _ => (inherited, State::Declared),
        };
        let state = if defines { State::Defined } else { state };
        let inline_only =
            linkage == Linkage::External && (inline && storage.is_none() || !at_file_scope);
        let global = Global {
            name,
            ty,
            symbol: None,
            loc,
            align: align as u16,
            state,
            linkage,
            inline_only,
        };
        let index = match self
            .scopes
            .find_linked(name)
            .or_else(|| self.declared_in_blocks.get(&name).copied())
        {
            Some(index) => self.redeclare(index, global).map(|()| index)?,
            None => push_tightly(&mut self.globals, global),
        };
        if !at_file_scope {
            self.declared_in_blocks.insert(name, index);
        }
        let ty = visible_type.and_then(|old| self.unit.types.composite(old, ty)).unwrap_or(ty);
        self.scopes.bind(name, Meaning::Linked(index), ty);
        Ok(index)
    }

    fn redeclare(&mut self, index: u32, new: Global) -> Result {
        let (old, loc) = (&self.globals[index as usize], new.loc);
        let Some(ty) = self.unit.types.composite(old.ty, new.ty) else {
            let (now, before) = (self.describe(new.ty), self.describe(old.ty));
            bail!(
                loc,
                "conflicting types for '{}': '{now}' here, '{before}' before",
                self.text(new.name)
            );
        };
        ensure!(
            old.linkage == new.linkage,
            loc,
            "'{}' is declared both with and without 'static'",
            self.text(new.name)
        );
        ensure!(
            old.state != State::Defined || new.state != State::Defined,
            loc,
            "'{}' is already defined",
            self.text(new.name)
        );
        let exports = old.inline_only && !new.inline_only && old.state == State::Defined;
        let old = &mut self.globals[index as usize];
        (old.ty, old.align, old.inline_only) =
            (ty, old.align.max(new.align), old.inline_only && new.inline_only);
        if new.state > old.state {
            (old.state, old.loc) = (new.state, loc);
        }
        if let Some(inline) = old.symbol.take_if(|_| exports) {
            let external = self.symbol_of(index);
            self.emit(Checked::Export { inline, external })?;
        }
        Ok(())
    }

    pub(super) fn symbol_of(&mut self, index: u32) -> Symbol {
        let global = &mut self.globals[index as usize];
        *global.symbol.get_or_insert_with(|| {
            let kind = self
                .unit
                .types
                .signature(global.ty)
                .map_or(freecc_ir::Kind::Object, |_| freecc_ir::Kind::Function);
            self.unit.symbols.named(&self.session.text(global.name), kind, global.linkage)
        })
    }

    /// The symbol for a function's body, and whether that is an inline definition, private to this file.
    pub(super) fn symbol_of_definition(&mut self, index: u32) -> (Symbol, bool) {
        let global = &mut self.globals[index as usize];
        let private = global.inline_only;
        if private {
            let name = self.session.text(global.name) + ".inline";
            global.symbol =
                Some(self.unit.symbols.named(&name, freecc_ir::Kind::Function, Linkage::Internal));
        }
        (self.symbol_of(index), private)
    }

    /// Defines the objects that never got an initialiser.
    pub(super) fn finish_globals(&mut self) -> Result {
        for index in 0..self.globals.len() {
            let Global { name, mut ty, symbol, loc, align, state, linkage, .. } =
                self.globals[index];
            let missing =
                state == State::Declared && linkage == Linkage::Internal && symbol.is_some();
            ensure!(
                !missing,
                loc,
                "static function '{}' is used but never defined",
                self.text(name)
            );
            if state == State::Tentative {
                if let (&Kind::Array(of, None), Linkage::External) =
                    (self.types().kind(ty), linkage)
                {
                    ty = self.unit.types.array(of, Some(1));
                }
                self.require_complete(ty, &format!("'{}'", self.text(name)), loc)?;
                let symbol = self.symbol_of(index as u32);
                self.emit_object(symbol, ty, align.into(), Image::default())?;
            }
        }
        Ok(())
    }
}
