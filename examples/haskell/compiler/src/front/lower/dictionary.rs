//! Dictionaries: those that instances define, and those that evidence describes.

use super::{Layout, Lowerer, Source, apply, lambda, string, var};
use crate::{
    core::{self, Definition, Expr},
    front::{
        env::{
            ClassId, DataId, Dictionary, Evidence, EvidenceId, Instance, InstanceBody, InstanceId,
            Methods, ValueId,
        },
        print::Printer,
        types::Predicate,
    },
    syntax::Result,
};

impl Lowerer<'_> {
    pub(super) fn method(&mut self, class: ClassId, index: usize, dictionary: Expr) -> Expr {
        self.select(class, self.env.classes[class].superclasses.len() + index, dictionary)
    }

    fn select(&mut self, class: ClassId, field: usize, dictionary: Expr) -> Expr {
        Expr::Select(self.layout(Layout::Dictionary(class)), field as u32, Box::new(dictionary))
    }

    pub(super) fn all_evidence(&mut self, ids: &[EvidenceId]) -> Vec<Expr> {
        ids.iter().map(|&id| self.evidence(id)).collect()
    }

    pub(super) fn evidence(&mut self, id: EvidenceId) -> Expr {
        match self.env.evidence[id].clone() {
            Evidence::Parameter(local) => Expr::Var(var(local)),
            Evidence::Instance(id, context) => {
                apply(Expr::Global(self.global(Source::Instance(id))), self.all_evidence(&context))
            }
            Evidence::Superclass(below, class, index) => {
                let below = self.evidence(below);
                self.select(class, index, below)
            }
            Evidence::Typeable(data, arguments) => self.typeable(data, &arguments),
            Evidence::Wanted => unreachable!("the checker solves every constraint"),
        }
    }

    /// Whether the evidence is an instance for `Int` or `Integer`, whose literals need no conversion.
    pub(super) fn is_machine_integer(&self, id: EvidenceId) -> bool {
        let Evidence::Instance(instance, _) = self.env.evidence[id] else { return false };
        let head = self.env.types.head_constructor(self.env.instances[instance].head.body);
        head.is_some_and(|data| matches!(self.env.standard_name(data), "Int" | "Integer"))
    }

    fn typeable(&mut self, data: DataId, arguments: &[EvidenceId]) -> Expr {
        let (class, ignored) = (self.env.standard_class("Typeable"), self.fresh());
        let dictionaries = self.all_evidence(arguments).into_iter();
        let parts = dictionaries
            .map(|each| apply(self.method(class, 0, each), vec![Expr::Var(ignored)]))
            .collect();
        let data = &self.env.data[data];
        let name = string(&format!(
            "{}.{}",
            self.env.module_name(data.module),
            &self.env.symbols[data.name]
        ));
        let parts = self.list(parts);
        let type_of = lambda(vec![ignored], self.call("TypeRep", vec![name, parts]));
        apply(Expr::Con(self.layout(Layout::Dictionary(class))), vec![type_of])
    }

    pub(super) fn instance(&mut self, id: InstanceId) -> Result<core::Global> {
        let Instance { class, module, .. } = self.env.instances[id];
        self.module = module;
        let Dictionary { parameters, superclasses, methods } = self.checked_dictionary(id)?;
        let context: Vec<_> = parameters.iter().map(|&local| Expr::Var(var(local))).collect();
        let mut fields = self.all_evidence(&superclasses);
        for index in 0..self.env.classes[class].methods.len() {
            fields.push(match &methods {
                Methods::Own(own) => self.own_method(id, index, own[index], context.clone()),
                Methods::Borrowed(wrapped) => {
                    let wrapped = self.evidence(*wrapped);
                    self.method(class, index, wrapped)
                }
            });
        }
        let dictionary = apply(Expr::Con(self.layout(Layout::Dictionary(class))), fields);
        let head = &self.env.instances[id].head;
        let name = format!(
            "instance {}",
            Printer::new(self.env, &head.variables).predicate(Predicate { class, ty: head.body })
        );
        Ok(core::Global {
            name,
            definition: Definition::Expr(lambda(
                parameters.into_iter().map(var).collect(),
                dictionary,
            )),
        })
    }

    fn checked_dictionary(&mut self, id: InstanceId) -> Result<Dictionary> {
        self.env.check_instance(id)?;
        match std::mem::replace(&mut self.env.instances[id].body, InstanceBody::Pending) {
            InstanceBody::Checked(dictionary) => Ok(dictionary),
            _ => unreachable!("the instance has just been checked"),
        }
    }

    fn own_method(
        &mut self,
        id: InstanceId,
        index: usize,
        own: Option<ValueId>,
        context: Vec<Expr>,
    ) -> Expr {
        let Instance { class, pos, .. } = self.env.instances[id];
        match (own, self.env.classes[class].defaults[index]) {
            (Some(own), _) => self.applied_value(own, context),
            (None, Some(default)) => {
                let itself = apply(Expr::Global(self.global(Source::Instance(id))), context);
                self.applied_value(default, vec![itself])
            }
            (None, None) => {
                let (place, name) = (
                    self.env.place(self.module, pos),
                    self.env.value_name(self.env.classes[class].methods[index]),
                );
                let message =
                    format!("{place}: No instance nor default method for class operation {name}");
                self.call("noMethod", vec![string(&message)])
            }
        }
    }
}
