//! Declarations of types and objects (C99 6.7).

use freecc_ir::Symbol;

use super::Checker;
use super::image::Image;
use super::initialiser::{Destination, Initialiser};
use super::scope::Meaning;
use super::tree::Checked;
use super::types::{Kind, Type};
use crate::MAX_STACK_ALIGNMENT;
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::parse::ast::{Base, Declarator, InitPart, Specifiers, StaticAssert};
use crate::token::Keyword;

/// What a declaration's specifiers say of each of its declarators.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub ty: Type,
    pub storage: Option<Keyword>,
    pub inline: bool,
    /// Zero unless one was asked for.
    pub align: u32,
}

/// An object whose initialiser is arriving.
pub(super) struct Pending {
    name: Name,
    meaning: Meaning,
    align: u32,
    initialiser: Initialiser,
}

impl Checker<'_, '_> {
    #[inline(never)]
    pub(super) fn start_declaration(&mut self, specifiers: Specifiers, alone: bool) -> Result {
        let Specifiers { loc, storage, qualifiers, inline, base, attributes } = specifiers;
        match &base {
            _ if !alone => {}
            Base::Record(record) if record.tag.is_some() => {
                _ = self.declare_record(record, true, loc)?
            }
            Base::Enum(_) => {}
            _ => ensure!(
                self.session.is_lenient(loc),
                loc,
                "the declaration does not declare anything"
            ),
        }
        let automatic = matches!(storage, Some(Keyword::Auto | Keyword::Register));
        ensure!(
            !automatic || !self.scopes.at_file_scope(),
            loc,
            "'auto' and 'register' belong inside a function"
        );
        let ty = self.base_type(base, qualifiers, loc)?;
        self.declared =
            Declared { ty, storage, inline, align: self.alignment(attributes.alignments)? };
        Ok(())
    }

    /// Declares a name that may be declared only once in a scope.
    pub(super) fn bind_new(&mut self, name: Name, meaning: Meaning, ty: Type, loc: Loc) -> Result {
        let taken = self.scopes.find(name, false).is_some_and(|(_, innermost)| innermost);
        ensure!(!taken, loc, "'{}' is already declared in this scope", self.text(name));
        self.scopes.bind(name, meaning, ty);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn declare(&mut self, declarator: Declarator, initialised: bool) -> Result {
        let Declarator { name: Some(name), loc, derived, attributes, .. } = declarator else {
            return Ok(());
        };
        let ty = self.derive(self.declared.ty, derived, loc)?;
        let align = self.declared.align.max(self.alignment(attributes.alignments)?);
        let declared @ Declared { storage, inline, .. } = Declared { ty, align, ..self.declared };
        let is_function = self.types().signature(ty).is_some();
        let is_type = storage == Some(Keyword::Typedef);
        ensure!(!inline || is_function && !is_type, loc, "only a function can be 'inline'");
        ensure!(
            !initialised || !is_function && !is_type,
            loc,
            "only an object can have an initialiser"
        );
        if is_type {
            return self.declare_typedef(name, declared, loc);
        }
        let has_linkage =
            is_function || self.scopes.at_file_scope() || storage == Some(Keyword::Extern);
        let sized_later = initialised && matches!(self.types().kind(ty), Kind::Array(_, None));
        if (initialised || !has_linkage) && !sized_later && !self.types().is_complete(ty) {
            return self.require_complete(ty, &format!("'{}'", self.text(name)), loc);
        }
        let align = align.max(self.types().align(ty));
        let meaning = if has_linkage {
            Meaning::Linked(self.declare_linked(name, declared, initialised, loc)?)
        } else {
            self.declare_in_block(name, Declared { align, ..declared }, initialised, loc)?
        };
        if initialised {
            // An earlier declaration may have given the array's length.
            let (ty, destination) = match meaning {
                Meaning::Local { .. } => (ty, Destination::Local),
                Meaning::Linked(index) => {
                    (self.globals[index as usize].ty, Destination::Static(Image::default()))
                }
                _ => (ty, Destination::Static(Image::default())),
            };
            self.pending = Some(Box::new(Pending {
                name,
                meaning,
                align,
                initialiser: Initialiser::new(ty, destination),
            }));
        }
        Ok(())
    }

    fn declare_typedef(
        &mut self,
        name: Name,
        Declared { ty, align, .. }: Declared,
        loc: Loc,
    ) -> Result {
        let natural = align <= self.types().align(ty) || self.session.in_system_header(loc);
        ensure!(
            natural,
            loc,
            "a typedef cannot raise an alignment: put it on the struct or the object"
        );
        match self.scopes.find(name, false) {
            Some((old, true)) if old.meaning == Meaning::Typedef && old.ty == ty => Ok(()),
            _ => self.bind_new(name, Meaning::Typedef, ty, loc),
        }
    }

    fn declare_in_block(
        &mut self,
        name: Name,
        declared: Declared,
        initialised: bool,
        loc: Loc,
    ) -> Result<Meaning> {
        let Declared { ty, storage, align, .. } = declared;
        let meaning = if storage == Some(Keyword::Static) {
            let symbol = self.unit.symbols.anonymous();
            if !initialised {
                self.emit_object(symbol, ty, align, Image::default())?;
            }
            Meaning::Static(symbol)
        } else {
            ensure!(
                align <= MAX_STACK_ALIGNMENT,
                loc,
                "an automatic object's alignment is at most {MAX_STACK_ALIGNMENT}"
            );
            self.emit(Checked::Local { ty, align, initialised })?;
            Meaning::Local {
                number: self.new_local(loc)?,
                register: storage == Some(Keyword::Register),
            }
        };
        self.bind_new(name, meaning, ty, loc)?;
        Ok(meaning)
    }

    #[inline(never)]
    pub(super) fn continue_initialiser(&mut self, part: InitPart, loc: Loc) -> Result {
        let Some(mut pending) = self.pending.take() else { return Ok(()) };
        let Some(ty) = self.initialise(&mut pending.initialiser, part, loc)? else {
            self.pending = Some(pending);
            return Ok(());
        };
        let Pending { name, meaning, mut align, initialiser } = *pending;
        self.scopes.bind(name, meaning, ty);
        let (symbol, image): (Symbol, _) = match (meaning, initialiser.destination) {
            (Meaning::Static(symbol), Destination::Static(image)) => (symbol, image),
            (Meaning::Linked(index), Destination::Static(image)) => {
                let global = &mut self.globals[index as usize];
                (global.ty, align) = (ty, align.max(global.align.into()));
                (self.symbol_of(index), image)
            }
            _ => return self.emit(Checked::Initialised { ty, partial: initialiser.partial }),
        };
        self.emit_object(symbol, ty, align, image)
    }

    #[inline(never)]
    pub(super) fn static_assertion(
        &mut self,
        StaticAssert { condition, message }: StaticAssert,
    ) -> Result {
        let loc = condition.loc;
        ensure!(
            self.integer_constant(condition, "a static assertion")? != 0,
            loc,
            "static assertion failed: {message}"
        );
        Ok(())
    }
}
