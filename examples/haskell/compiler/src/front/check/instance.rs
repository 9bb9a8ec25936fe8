//! Instances: their superclasses, and the types that their methods must have.

use super::Checker;
use crate::{
    front::{
        derive,
        env::{
            Dictionary, Instance, InstanceBody, InstanceId, Methods, ModuleId, ValueId, ValueKind,
        },
        rename,
        types::{Predicate, Scheme},
    },
    syntax::{Result, ast},
};
use std::rc::Rc;

impl Checker<'_> {
    /// Builds an instance's dictionary, and returns its methods, whose bodies are still unchecked.
    pub(super) fn instance(&mut self, id: InstanceId) -> Result<Vec<ValueId>> {
        let Instance { class, pos, ref head, ref mut body, .. } = self.env.instances[id];
        let (head, body) = (head.clone(), std::mem::replace(body, InstanceBody::Pending));
        let dictionary = self.scoped(|this| {
            let (parameters, rigid) = this.enter(&head);
            let want = |this: &mut Self, class, ty| {
                let predicate = this.env.types.substitute_in(Predicate { class, ty }, &rigid);
                this.want(predicate, pos, None)
            };
            let above = this.env.classes[class].superclasses.clone();
            let superclasses =
                above.into_iter().map(|above| want(this, above, head.body)).collect();
            let methods = match body {
                InstanceBody::Written(block) => this.methods(id, this.module, block)?,
                InstanceBody::Derived(data) => {
                    let (module, block) =
                        derive::methods(this.env, class, data).ok_or_else(|| {
                            pos.fault("this type is too large to derive an instance for")
                        })?;
                    this.methods(id, module, block)?
                }
                InstanceBody::Borrowed(wrapped) => Methods::Borrowed(want(this, class, wrapped)),
                InstanceBody::Checked(_) | InstanceBody::Pending => {
                    unreachable!("an instance is checked once")
                }
            };
            Ok(Dictionary { parameters, superclasses, methods })
        })?;
        let methods = match &dictionary.methods {
            Methods::Own(methods) => methods.iter().flatten().copied().collect(),
            Methods::Borrowed(_) => Vec::new(),
        };
        self.env.instances[id].body = InstanceBody::Checked(dictionary);
        Ok(methods)
    }

    fn methods(&mut self, id: InstanceId, module: ModuleId, block: ast::Block) -> Result<Methods> {
        let class = self.env.instances[id].class;
        if let Some(&(name, _)) = block.fixities.first() {
            return Err(name.pos.fault("a fixity cannot be declared in an instance"));
        }
        let definitions = self.env.method_definitions(module, class, block.bindings)?;
        let signatures = block
            .signatures
            .iter()
            .flat_map(|each| each.names.iter().map(|&name| (name, &each.scheme)));
        let is_defined = |name: ast::Name| {
            definitions.iter().flatten().any(|(defined, _)| defined.symbol == name.symbol)
        };
        if let Some((name, _)) = signatures.clone().find(|&(name, _)| !is_defined(name)) {
            return Err(rename::unattached(self.env, name, "signature"));
        }
        let methods = definitions.into_iter().enumerate().map(|(index, definition)| {
            let (name, clauses) = definition?;
            let signature = signatures
                .clone()
                .find(|(signed, _)| signed.symbol == name.symbol)
                .map(|(_, scheme)| scheme.clone());
            let is_scoped =
                signature.is_some() || self.env.modules[module].extensions.scoped_type_variables;
            let value = self.env.add_value(name, module, ValueKind::Unchecked(clauses, signature));
            self.env.values[value].scheme = Some(Rc::new(self.method_scheme(id, index, is_scoped)));
            Some(value)
        });
        Ok(Methods::Own(methods.collect()))
    }

    /// The instance's variables and context come first, and then the method's own.
    fn method_scheme(&mut self, id: InstanceId, index: usize, is_scoped: bool) -> Scheme {
        let Instance { class, ref head, .. } = self.env.instances[id];
        let method = self.env.scheme(self.env.classes[class].methods[index]);
        let variables = [&head.variables[..], &method.variables[1..]].concat();
        let types = &mut self.env.types;
        let mut arguments = types.bound(variables.len());
        arguments.splice(..head.variables.len(), [head.body]);
        let own =
            method.context[1..].iter().map(|&predicate| types.substitute_in(predicate, &arguments));
        let context = head.context.iter().copied().chain(own).collect();
        let scoped = if is_scoped { head.variables.len() } else { 0 };
        Scheme { variables, scoped, context, body: types.substitute(method.body, &arguments) }
    }
}
