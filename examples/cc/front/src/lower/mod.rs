//! Lowering: the checker's items become IR, and each finished function goes to the back end.

mod expression;
mod layout;
mod local;
mod place;
mod statement;

use std::collections::BTreeMap;

use freecc_ir::{Backend, Builder, Function, Label, Symbol};

use self::local::Locals;
use self::place::Place;
use self::statement::Construct;
use crate::check::tree::{Checked, Header, Unit};
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::output_error;
use crate::session::Session;

pub(crate) struct Lowerer<'a> {
    session: &'a Session<'a>,
    backend: &'a mut dyn Backend,
    body: Option<Box<Body>>,
    /// Inline definitions, kept in case a later declaration makes one external.
    inline_definitions: BTreeMap<Symbol, Function>,
}

/// The function that is being lowered.
struct Body {
    builder: Builder,
    locals: Locals,
    /// The label after each open arm of an `if`, innermost last.
    arms: Vec<Label>,
    /// The open loops and switches, likewise.
    constructs: Vec<Construct>,
    labels: BTreeMap<Name, Label>,
    /// What the innermost compound assignment changes, and its old value once that is read.
    updating: Option<(Place, Option<freecc_ir::Val>)>,
    exportable: bool,
}

/// What lowering one item needs.
struct Context<'c> {
    session: &'c Session<'c>,
    backend: &'c mut dyn Backend,
    unit: &'c mut Unit,
    body: &'c mut Body,
}

impl<'a> Lowerer<'a> {
    pub(crate) fn new(session: &'a Session<'a>, backend: &'a mut dyn Backend) -> Self {
        Self { session, backend, body: None, inline_definitions: BTreeMap::new() }
    }

    pub(crate) fn item(&mut self, item: Checked, unit: &mut Unit) -> Result {
        match item {
            Checked::Data(data) => {
                return self.backend.data(data, &mut unit.symbols).map_err(output_error);
            }
            Checked::EndFunction => return self.end_function(unit),
            Checked::Export { inline, external } => return self.export(inline, external, unit),
            Checked::Function(ref header) => self.start_function(header, unit),
            _ => {}
        }
        let Some(body) = &mut self.body else {
            bail!(Loc::default(), "a statement is outside any function")
        };
        let mut context = Context { session: self.session, backend: self.backend, unit, body };
        match item {
            Checked::Function(header) => context.receive_parameters(&header),
            Checked::Local { ty, align, initialised } => {
                context.declare_local(ty, align, initialised)
            }
            Checked::Store(store) => context.initialise_local(&store)?,
            Checked::Initialised { ty, partial } => context.complete_local(ty, partial),
            Checked::Statement(statement) => context.statement(statement)?,
            Checked::Data(_) | Checked::EndFunction | Checked::Export { .. } => {}
        }
        Ok(())
    }

    #[inline(never)]
    fn start_function(&mut self, header: &Header, unit: &Unit) {
        let mut builder =
            Builder::new(unit.types.target, header.symbol, unit.types.returned(header.returns));
        builder.function.inline_hint = header.inline;
        let (locals, arms, constructs, labels) = Default::default();
        self.body = Some(Box::new(Body {
            builder,
            locals,
            arms,
            constructs,
            labels,
            updating: None,
            exportable: header.exportable,
        }));
    }

    #[inline(never)]
    fn end_function(&mut self, unit: &mut Unit) -> Result {
        let Some(Body { builder, locals, exportable, .. }) = self.body.take().map(|body| *body)
        else {
            return Ok(());
        };
        let mut function = builder.finish();
        locals.move_addressed_to_memory(&mut function);
        if exportable {
            self.inline_definitions.insert(function.symbol, function.clone());
        }
        self.backend.function(function, &mut unit.symbols).map_err(output_error)
    }

    #[inline(never)]
    fn export(&mut self, inline: Symbol, external: Symbol, unit: &mut Unit) -> Result {
        let Some(mut function) = self.inline_definitions.remove(&inline) else { return Ok(()) };
        function.symbol = external;
        self.backend.function(function, &mut unit.symbols).map_err(output_error)
    }
}
