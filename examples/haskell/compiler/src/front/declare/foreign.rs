//! Foreign imports.

use super::{Declarer, each};
use crate::{
    core::{Definition, Foreign, ForeignType},
    front::{
        env::{DataId, ValueKind},
        kinds::Converter,
        print::Printer,
        types::{Scheme, Type, Types},
    },
    syntax::{Result, ast, reject},
};
use std::rc::Rc;

/// Stops at a newtype that wraps itself.
const MAX_NEWTYPES: usize = 100;

impl Declarer<'_> {
    pub(super) fn foreign(&mut self, written: &ast::Foreign) -> Result<()> {
        let scheme =
            Converter::new(self.env, self.module, &[]).scheme(&written.scheme, Types::STAR)?;
        let name = written.entity.clone().unwrap_or_else(|| self.env.written(written.name));
        let definition = match &self.env.symbols[written.convention.symbol] {
            // A primitive's type is trusted, so one in a program could break type safety.
            "prim" if self.env.modules[self.module].is_library => Definition::Primitive(name),
            "ccall" => Definition::Foreign(self.foreign_type(name, &scheme, written)?),
            other => reject!(
                written.convention.pos,
                "the calling convention `{other}` is not supported: use `ccall`"
            ),
        };
        let id = self.name_value(written.name, ValueKind::External(definition))?;
        self.env.values[id].scheme = Some(Rc::new(scheme));
        Ok(())
    }

    fn foreign_type(
        &mut self,
        name: String,
        scheme: &Scheme,
        written: &ast::Foreign,
    ) -> Result<Foreign> {
        let pos = written.scheme.body.pos;
        if !scheme.context.is_empty() {
            reject!(pos, "a foreign import cannot have a context");
        }
        let (mut parameters, mut result) = (Vec::new(), scheme.body);
        while let Some((parameter, rest)) = self.env.types.as_function(result) {
            parameters.push(parameter);
            result = rest;
        }
        let (head, arguments) = self.unwrapped(result);
        let io = head.is_some_and(|data| self.env.standard_name(data) == "IO");
        let mut crossing = |ty| {
            self.crossing(ty).ok_or_else(|| {
                let ty = Printer::new(self.env, &scheme.variables).ty(ty);
                let allowed = "(), Bool, Char, Int, Word, Double, lists of Char or Int, and newtypes of these";
                pos.fault(format!("`{ty}` cannot cross to Rust; these can: {allowed}"))
            })
        };
        let parameters = each(parameters, &mut crossing)?;
        Ok(Foreign {
            name,
            parameters,
            result: crossing(if io { arguments[0] } else { result })?,
            io,
        })
    }

    fn crossing(&mut self, ty: Type) -> Option<ForeignType> {
        let (head, arguments) = self.unwrapped(ty);
        match self.env.standard_name(head?) {
            "()" | "Bool" | "Char" | "Int" | "Double" => Some(ForeignType::Scalar),
            "[]" => {
                let element = self.unwrapped(arguments[0]).0?;
                matches!(self.env.standard_name(element), "Char" | "Int")
                    .then_some(ForeignType::List)
            }
            _ => None,
        }
    }

    /// The constructor and arguments of the type that lies under any newtypes.
    fn unwrapped(&mut self, mut ty: Type) -> (Option<DataId>, Vec<Type>) {
        for _ in 0..MAX_NEWTYPES {
            let (head, arguments) =
                (self.env.types.head_constructor(ty), self.env.types.spine(ty).1);
            let wrapper = head.filter(|&data| {
                self.env.data[data].is_newtype && self.env.standard_name(data) != "IO"
            });
            let Some(data) = wrapper else { return (head, arguments) };
            let field = self.env.constructors[self.env.data[data].constructors[0]].fields[0];
            ty = self.env.types.substitute(field.ty, &arguments);
        }
        (None, Vec::new())
    }
}
