//! Enters a module's types, classes, instances and signatures into the environment.

mod class;
mod data;
mod foreign;

use super::{
    derive,
    env::{Env, InstanceId, ModuleId, Synonym, SynonymBody, SynonymId, Table, ValueId, ValueKind},
    instances::Reduction,
    kinds::Converter,
    rename,
    scope::TypeName,
    types::{Kind, Node, Predicate, Type, Types},
};
use crate::syntax::{
    Result,
    ast::{self, Name},
    reject,
};
use std::{ops::Range, rc::Rc};

/// What is left to check of a module that has been declared.
pub(super) struct Declared {
    pub module: ModuleId,
    /// The bindings that have no signature, or bind a pattern.
    pub inferred: Vec<ast::Binding>,
    pub values: Range<u32>,
    pub instances: Vec<InstanceId>,
}

struct Declarer<'a> {
    env: &'a mut Env,
    module: ModuleId,
    /// Kinds that become `*` if nothing else is learnt about them.
    open_kinds: Vec<Kind>,
}

pub(super) fn declare(
    env: &mut Env,
    module: ModuleId,
    declarations: ast::Declarations,
) -> Result<Declared> {
    let ast::Declarations { data, synonyms, classes, instances, foreign, defaults, block } =
        declarations;
    let first_value = env.values.next_id().0;
    let mut this = Declarer { env, module, open_kinds: Vec::new() };

    let data_ids = each(&data, |data| this.name_data(data))?;
    let synonym_ids = each(synonyms, |synonym| this.name_synonym(synonym))?;
    let class_ids = each(&classes, |class| this.name_class(class))?;
    each(synonym_ids, |id| Converter::new(this.env, module, &[]).expand(id))?;
    each(data.iter().zip(&data_ids), |(data, &id)| this.define_data(id, data))?;
    this.define_classes(&class_ids, classes)?;
    this.close_kinds();

    let mut instances = each(instances, |instance| this.instance(instance))?;
    instances.extend(derive::instances(this.env, module, data_ids.into_iter().zip(&data))?);
    each(&foreign, |foreign| this.foreign(foreign))?;
    let inferred = this.bindings(block)?;
    let defaults =
        defaults.map(|written| each(&written, |ty| this.default_type(ty))).transpose()?;
    env.modules[module].defaults = defaults;
    Ok(Declared { module, inferred, values: first_value..env.values.next_id().0, instances })
}

fn each<T, U>(
    items: impl IntoIterator<Item = T>,
    step: impl FnMut(T) -> Result<U>,
) -> Result<Vec<U>> {
    items.into_iter().map(step).collect()
}

impl Declarer<'_> {
    fn name_type(&mut self, name: Name, meaning: TypeName) -> Result<()> {
        if self.env.modules[self.module].scope.own.types.insert(name.symbol, meaning).is_some() {
            reject!(name.pos, "the type or class `{}` is declared twice", self.env.written(name));
        }
        Ok(())
    }

    fn name_value(&mut self, name: Name, kind: ValueKind) -> Result<ValueId> {
        if self.env.built_in.values.contains_key(&name.symbol) {
            reject!(name.pos, "`{}` is built in, and cannot be declared", self.env.written(name));
        }
        let id = self.env.add_value(name, self.module, kind);
        if let Some(other) = self.env.modules[self.module].scope.own.values.insert(name.symbol, id)
        {
            let other = self.env.values[other].pos;
            let (first, second) = (other.min(name.pos).line, other.max(name.pos));
            reject!(second, "`{}` is already declared, on line {first}", self.env.written(name));
        }
        Ok(id)
    }

    fn own_value(&self, name: Name) -> Option<ValueId> {
        self.env.modules[self.module].scope.own.values.get(&name.symbol).copied()
    }

    fn name_synonym(&mut self, synonym: ast::Synonym) -> Result<SynonymId> {
        let parameters = self.env.parameters(self.module, &synonym.parameters)?;
        let result_kind = self.env.unknown_kind();
        self.open_kinds.push(self.env.kind_of_function(&parameters, result_kind));
        let body = SynonymBody::Written(synonym.body);
        let id =
            self.env.synonyms.add(Synonym { name: synonym.name, parameters, result_kind, body });
        self.name_type(synonym.name, TypeName::Synonym(id)).map(|()| id)
    }

    fn close_kinds(&mut self) {
        for kind in std::mem::take(&mut self.open_kinds) {
            let mut unknowns = Vec::new();
            self.env.types.unknowns(kind, 0, &mut unknowns);
            for unknown in unknowns {
                self.env.types.set(unknown, Node::Solved(Types::STAR));
            }
        }
    }

    fn default_type(&mut self, written: &ast::Type) -> Result<Type> {
        let ty = Converter::new(self.env, self.module, &[]).whole(written, Types::STAR)?;
        let class = self.env.standard_class("Num");
        match self.env.reduce(Predicate { class, ty }) {
            Reduction::Instance(..) => Ok(ty),
            _ => reject!(written.pos, "a default type must be an instance of `Num`"),
        }
    }

    fn fixities(&mut self, fixities: &[(Name, ast::Fixity)]) -> Result<()> {
        for &(name, fixity) in fixities {
            let id =
                self.own_value(name).ok_or_else(|| rename::unattached(self.env, name, "fixity"))?;
            self.env.values[id].fixity = fixity;
        }
        Ok(())
    }

    /// Declares the top-level bindings, and returns those whose types must be inferred.
    fn bindings(&mut self, block: ast::Block) -> Result<Vec<ast::Binding>> {
        let first = self.env.values.next_id();
        for binding in &block.bindings {
            for name in rename::binders(self.env, self.module, binding)? {
                self.name_value(name, ValueKind::Pending)?;
            }
        }
        self.fixities(&block.fixities)?;
        for signature in &block.signatures {
            let scheme = Converter::new(self.env, self.module, &[])
                .scheme(&signature.scheme, Types::STAR)?;
            let scheme = Rc::new(scheme);
            for &name in &signature.names {
                let id = self.own_value(name).filter(|id| id.0 >= first.0);
                let id = id.ok_or_else(|| rename::unattached(self.env, name, "signature"))?;
                if self.env.values[id].scheme.replace(scheme.clone()).is_some() {
                    return Err(rename::second_signature(self.env, name));
                }
            }
        }
        let mut inferred = Vec::new();
        for binding in block.bindings {
            match binding {
                ast::Binding::Function(name, clauses)
                    if let Some(id) = self.own_value(name)
                        && self.env.values[id].scheme.is_some() =>
                {
                    self.env.values[id].kind = ValueKind::Unchecked(clauses, None);
                }
                other => inferred.push(other),
            }
        }
        Ok(inferred)
    }
}
