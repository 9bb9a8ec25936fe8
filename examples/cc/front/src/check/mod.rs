//! The type checker: the parser's items in, typed items out, with C's constraints enforced.

mod call;
mod conversion;
mod declaration;
mod declarator;
mod expression;
pub(crate) mod fold;
mod function;
mod image;
mod initialiser;
mod linkage;
mod operator;
pub(crate) mod print;
mod record;
mod scope;
pub(crate) mod tree;
pub(crate) mod types;

use std::collections::BTreeMap;

use self::declaration::{Declared, Pending};
use self::function::Body;
use self::linkage::Global;
use self::scope::{Binding, Scopes};
use self::tree::{Checked, Unit};
use self::types::{Type, Types};
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::parse::ast::Item;
use crate::session::Session;

/// Takes each item as soon as it is checked.
pub(crate) type CheckedSink<'s> = &'s mut dyn FnMut(Checked, &mut Unit) -> Result;

pub(crate) struct Checker<'a, 's> {
    session: &'a Session<'a>,
    sink: CheckedSink<'s>,
    unit: Unit,
    scopes: Scopes,
    globals: Vec<Global>,
    /// The globals that were first declared inside a block, and so outlive their bindings.
    declared_in_blocks: BTreeMap<Name, u32>,
    /// What the specifiers of the current declaration said.
    declared: Declared,
    /// The object whose initialiser is arriving.
    pending: Option<Box<Pending>>,
    /// What the latest parameter list declared, for a definition's body to see.
    parameters: Vec<Binding>,
    body: Option<Box<Body>>,
}

impl<'a, 's> Checker<'a, 's> {
    pub(crate) fn new(session: &'a Session<'a>, sink: CheckedSink<'s>) -> Self {
        Self {
            session,
            sink,
            unit: Unit { types: Types::new(session.options.target), symbols: Default::default() },
            scopes: Scopes::default(),
            globals: Vec::new(),
            declared_in_blocks: BTreeMap::new(),
            declared: Declared { ty: Type::INT, storage: None, inline: false, align: 0 },
            pending: None,
            parameters: Vec::new(),
            body: None,
        }
    }

    pub(crate) fn item(&mut self, item: Item, loc: Loc) -> Result {
        match item {
            Item::Specifiers { specifiers, alone } => self.start_declaration(specifiers, alone),
            Item::Declarator { declarator, initialised } => self.declare(declarator, initialised),
            Item::Initialiser(part) => self.continue_initialiser(part, loc),
            Item::Function { declarator, parameters } => {
                self.start_function(declarator, parameters)
            }
            Item::EndFunction => self.end_function(loc),
            Item::StaticAssert(assertion) => self.static_assertion(*assertion),
            Item::Statement(statement) => self.statement(statement, loc),
        }
    }

    /// Ends the file.
    pub(crate) fn finish(mut self) -> Result<Unit> {
        self.finish_globals()?;
        Ok(self.unit)
    }

    fn emit(&mut self, checked: Checked) -> Result {
        (self.sink)(checked, &mut self.unit)
    }

    fn types(&self) -> &Types {
        &self.unit.types
    }

    fn is_pedantic(&self) -> bool {
        self.session.options.strictness == crate::Strictness::Pedantic
    }

    fn text(&self, name: Name) -> String {
        self.session.text(name)
    }

    fn describe(&self, ty: Type) -> String {
        print::describe(ty, self.types(), self.session)
    }

    fn require_complete(&self, ty: Type, what: &str, loc: Loc) -> Result {
        ensure!(
            self.types().is_complete(ty),
            loc,
            "{what} has type '{}', whose size is not known",
            self.describe(ty)
        );
        Ok(())
    }
}
