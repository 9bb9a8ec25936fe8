//! `data` and `newtype` declarations.

use super::{Declarer, each};
use crate::{
    front::{
        env::{DataId, Field, ValueId, ValueKind},
        kinds::Converter,
        scope::TypeName,
        types::{Scheme, Type, Types},
    },
    syntax::{
        Result,
        ast::{self, Name},
        reject,
    },
};
use std::rc::Rc;

impl Declarer<'_> {
    pub(super) fn name_data(&mut self, data: &ast::Data) -> Result<DataId> {
        let parameters = self.env.parameters(self.module, &data.parameters)?;
        let id = self.env.add_data(data.name.symbol, self.module, parameters, data.is_newtype);
        self.open_kinds.push(self.env.data[id].kind);
        self.name_type(data.name, TypeName::Data(id)).map(|()| id)
    }

    pub(super) fn define_data(&mut self, id: DataId, data: &ast::Data) -> Result<()> {
        data.constructors.iter().try_for_each(|constructor| self.constructor(id, constructor))
    }

    fn constructor(&mut self, data: DataId, written: &ast::Constructor) -> Result<()> {
        let mut variables = self.env.data[data].parameters.clone();
        let universal = variables.len();
        variables.extend(self.env.parameters(self.module, &written.existentials)?);
        let mut converter = Converter::new(self.env, self.module, &variables);
        let context = converter.context(&written.context)?;
        let types = each(&written.fields, |field| converter.whole(&field.ty, Types::STAR))?;

        let value = self.name_value(written.name, ValueKind::Pending)?;
        let mut fields: Vec<Field> = Vec::new();
        for (field, ty) in written.fields.iter().zip(types) {
            let is_hidden =
                (universal..variables.len()).any(|index| self.env.types.mentions(ty, index));
            let selected = (!is_hidden).then_some(ty);
            let label =
                field.label.map(|name| self.label(data, name, selected, &fields)).transpose()?;
            fields.push(Field { label, is_strict: field.is_strict, ty });
        }
        let id = self.env.add_constructor(value, data, variables, context, fields);
        self.env.constructors[id].is_infix = written.is_infix;
        Ok(())
    }

    /// Declares a field's selector, unless another constructor of the type has done so.
    fn label(
        &mut self,
        data: DataId,
        name: Name,
        ty: Option<Type>,
        earlier: &[Field],
    ) -> Result<ValueId> {
        let variables = self.env.data[data].parameters.clone();
        let record = self.env.applied_data(data, variables.len());
        let body = ty.map(|ty| self.env.types.function(&[record], ty));
        if let Some(id) = self.own_value(name)
            && matches!(self.env.values[id].kind, ValueKind::Field(owner) if owner == data)
            && earlier.iter().all(|field| field.label != Some(id))
        {
            let first = self.env.values[id].scheme.as_ref().map(|scheme| scheme.body);
            if first.zip(body).map_or(first != body, |(a, b)| !self.env.types.equal(a, b)) {
                reject!(
                    name.pos,
                    "the field `{}` has another type in an earlier constructor",
                    self.env.written(name)
                );
            }
            return Ok(id);
        }
        let id = self.name_value(name, ValueKind::Field(data))?;
        self.env.values[id].scheme =
            body.map(|body| Rc::new(Scheme { variables, scoped: 0, context: Vec::new(), body }));
        self.env.data[data].members.push(id);
        Ok(id)
    }
}
