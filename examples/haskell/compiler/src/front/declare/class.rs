//! Class declarations, and the heads of instances.

use super::Declarer;
use crate::{
    front::{
        env::{Class, ClassId, Instance, InstanceBody, InstanceId, Table, ValueKind},
        graph,
        kinds::{Converter, reject_ambiguous},
        scope::TypeName,
        types::{Node, Predicate, Scheme, Types},
    },
    syntax::{Result, ast, reject},
};
use std::{rc::Rc, slice};

impl Declarer<'_> {
    pub(super) fn name_class(&mut self, class: &ast::Class) -> Result<ClassId> {
        let parameter = self.env.parameters(self.module, slice::from_ref(&class.parameter))?[0];
        self.open_kinds.push(parameter.kind);
        let (superclasses, methods, defaults) = Default::default();
        let (name, module) = (class.name.symbol, self.module);
        let id = self.env.classes.add(Class {
            name,
            module,
            parameter,
            superclasses,
            methods,
            defaults,
        });
        self.name_type(class.name, TypeName::Class(id)).map(|()| id)
    }

    pub(super) fn define_classes(
        &mut self,
        ids: &[ClassId],
        classes: Vec<ast::Class>,
    ) -> Result<()> {
        let mut edges = Vec::new();
        for (&id, class) in ids.iter().zip(&classes) {
            let superclasses = self.superclasses(id, class)?;
            let own = superclasses.iter().filter_map(|class| class.0.checked_sub(ids[0].0));
            edges.push(own.map(|index| index as usize).collect::<Vec<_>>());
            self.env.classes[id].superclasses = superclasses;
        }
        for group in graph::components(&edges) {
            if group.len() > 1 || edges[group[0]].contains(&group[0]) {
                let name = classes[group[0]].name;
                reject!(name.pos, "the class `{}` is its own superclass", self.env.written(name));
            }
        }
        for (&id, class) in ids.iter().zip(classes) {
            class.block.signatures.iter().try_for_each(|signature| self.methods(id, signature))?;
            self.fixities(&class.block.fixities)?;
            self.defaults(id, class.block.bindings)?;
        }
        Ok(())
    }

    fn superclasses(&mut self, id: ClassId, class: &ast::Class) -> Result<Vec<ClassId>> {
        let parameter = self.env.classes[id].parameter;
        let context =
            Converter::new(self.env, self.module, &[parameter]).context(&class.superclasses)?;
        if context.iter().any(|predicate| self.env.types.node(predicate.ty) != Node::Bound(0)) {
            reject!(class.name.pos, "a superclass must be applied to the class's variable alone");
        }
        Ok(context.iter().map(|predicate| predicate.class).collect())
    }

    fn methods(&mut self, class: ClassId, signature: &ast::Signature) -> Result<()> {
        let parameter = self.env.classes[class].parameter;
        let mut scheme = Converter::new(self.env, self.module, &[parameter])
            .scheme(&signature.scheme, Types::STAR)?;
        scheme.context.insert(0, Predicate { class, ty: self.env.types.add(Node::Bound(0)) });
        scheme.scoped = self.env.modules[self.module].extensions.scoped_type_variables.into();
        reject_ambiguous(self.env, &scheme, &scheme.context[..1], signature.scheme.body.pos)?;
        let scheme = Rc::new(scheme);
        for &name in &signature.names {
            let id = self.name_value(
                name,
                ValueKind::Method(class, self.env.classes[class].methods.len()),
            )?;
            self.env.values[id].scheme = Some(scheme.clone());
            self.env.classes[class].methods.push(id);
        }
        Ok(())
    }

    fn defaults(&mut self, class: ClassId, bindings: Vec<ast::Binding>) -> Result<()> {
        let definitions = self.env.method_definitions(self.module, class, bindings)?;
        for (index, definition) in definitions.into_iter().enumerate() {
            let default = definition.map(|(name, clauses)| {
                let id = self.env.add_value(name, self.module, ValueKind::Unchecked(clauses, None));
                self.env.values[id].scheme =
                    Some(self.env.scheme(self.env.classes[class].methods[index]));
                id
            });
            self.env.classes[class].defaults.push(default);
        }
        Ok(())
    }

    pub(super) fn instance(&mut self, written: ast::Instance) -> Result<InstanceId> {
        let class = self.env.find_class(self.module, written.class)?;
        let kind = self.env.classes[class].parameter.kind;
        let head: Scheme =
            Converter::new(self.env, self.module, &[]).scheme(&written.head, kind)?;
        let body = InstanceBody::Written(written.block);
        let pos = written.class.pos;
        self.env.add_instance(Instance {
            class,
            module: self.module,
            pos,
            head: Rc::new(head),
            body,
        })
    }
}
