//! The table of instances: adding to it, and finding the one that fits a constraint.

use super::{
    env::{ClassId, DataId, Env, Instance, InstanceId, ModuleId, Table},
    print::Printer,
    types::{Node, Predicate, Type},
};
use crate::syntax::{
    Result,
    ast::{self, Name},
    reject,
};

/// How a constraint can be reduced.
pub(super) enum Reduction {
    /// To this instance's context.
    Instance(InstanceId, Vec<Predicate>),
    /// To `Typeable` for each argument of this type constructor.
    Typeable(DataId, Vec<Predicate>),
    /// Not until more is known of its type.
    Stuck,
    NoInstance,
    Overlapping,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Never,
    Perhaps,
    Exactly,
}

type MethodDefinition = (Name, Vec<ast::Clause>);

impl Env {
    pub(super) fn add_instance(&mut self, instance: Instance) -> Result<InstanceId> {
        let Instance { class, module, pos, ref head, .. } = instance;
        let key = (class, self.types.head_constructor(head.body));
        let mut rivals =
            self.instance_index.get(&key).into_iter().flatten().map(|&id| &self.instances[id]);
        if let Some(rival) = rivals.find(|rival| self.types.equal(rival.head.body, head.body)) {
            let text =
                Printer::new(self, &head.variables).predicate(Predicate { class, ty: head.body });
            if rival.module != module {
                reject!(
                    pos,
                    "the instance `{text}` is already declared in {}",
                    self.module_name(rival.module)
                );
            }
            reject!(
                pos.min(rival.pos),
                "the instance `{text}` is declared again on line {}",
                pos.max(rival.pos).line
            );
        }
        let id = self.instances.add(instance);
        self.instance_index.entry(key).or_default().push(id);
        Ok(id)
    }

    /// Sorts the bindings in a class or an instance into the order of the class's methods.
    pub(super) fn method_definitions(
        &self,
        module: ModuleId,
        class: ClassId,
        bindings: Vec<ast::Binding>,
    ) -> Result<Vec<Option<MethodDefinition>>> {
        let methods = &self.classes[class].methods;
        let mut definitions: Vec<Option<MethodDefinition>> = methods.iter().map(|_| None).collect();
        for binding in bindings {
            let (name, clauses) = match binding {
                ast::Binding::Function(name, clauses) => (name, clauses),
                ast::Binding::Pattern(pattern, _) => {
                    reject!(pattern.pos, "a method cannot be bound by a pattern")
                }
            };
            let Some(index) = methods.iter().position(|&id| {
                self.values[id].name == name.symbol && self.is_in_scope(module, id)
            }) else {
                reject!(
                    name.pos,
                    "`{}` is not a visible method of `{}`",
                    self.written(name),
                    self.class_name(class)
                );
            };
            if let Some((first, _)) = definitions[index].replace((name, clauses)) {
                reject!(
                    first.pos,
                    "`{}` is defined again on line {}",
                    self.written(name),
                    name.pos.line
                );
            }
        }
        Ok(definitions)
    }

    /// Bound variables in the constraint count as rigid.
    pub(super) fn reduce(&mut self, wanted: Predicate) -> Reduction {
        let Predicate { class, ty } = wanted;
        let head = match self.types.head(ty) {
            Node::Unknown(_) => return Reduction::Stuck,
            Node::Constructor(data) if self.standard_class_name(class) == "Typeable" => {
                let arguments = self.types.spine(ty).1.into_iter();
                return Reduction::Typeable(
                    data,
                    arguments.map(|ty| Predicate { class, ty }).collect(),
                );
            }
            Node::Constructor(data) => Some(data),
            _ => None,
        };
        let specific = head.and_then(|_| self.instance_index.get(&(class, head)));
        let (mut found, mut is_undecided) = (None, false);
        for &id in specific.into_iter().chain(self.instance_index.get(&(class, None))).flatten() {
            let head = &self.instances[id].head;
            let mut arguments = vec![None; head.variables.len()];
            match self.fit(head.body, ty, &mut arguments) {
                Fit::Exactly if found.is_some() => return Reduction::Overlapping,
                Fit::Exactly => found = Some((id, arguments)),
                Fit::Perhaps => is_undecided = true,
                Fit::Never => {}
            }
        }
        match found {
            _ if is_undecided => Reduction::Stuck,
            None => Reduction::NoInstance,
            Some((id, arguments)) => {
                // A variable that the head lacks is also absent from the context.
                let arguments: Vec<_> =
                    arguments.iter().map(|argument| argument.unwrap_or(ty)).collect();
                let context = self.instances[id].head.context.iter();
                Reduction::Instance(
                    id,
                    context.map(|&needed| self.types.substitute_in(needed, &arguments)).collect(),
                )
            }
        }
    }

    fn fit(&self, pattern: Type, ty: Type, arguments: &mut [Option<Type>]) -> Fit {
        let has_unknown =
            |ty| self.types.any_variable(ty, &mut |_, node| matches!(node, Node::Unknown(_)));
        match (self.types.node(pattern), self.types.node(ty)) {
            (Node::Bound(index), _) => match *arguments[index as usize].get_or_insert(ty) {
                earlier if self.types.equal(earlier, ty) => Fit::Exactly,
                earlier if has_unknown(earlier) || has_unknown(ty) => Fit::Perhaps,
                _ => Fit::Never,
            },
            (_, Node::Unknown(_)) => Fit::Perhaps,
            (Node::Apply(f, x), Node::Apply(g, y)) => {
                self.fit(f, g, arguments).min(self.fit(x, y, arguments))
            }
            (a, b) if a == b => Fit::Exactly,
            _ => Fit::Never,
        }
    }
}
