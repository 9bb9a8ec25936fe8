//! What a name means at the top level of a module: imports, exports and look-up.

use super::env::{ClassId, DataId, Env, ModuleId, SynonymId, ValueId};
use crate::syntax::{
    Result,
    ast::{self, Name},
    reject,
    symbol::{Map, Symbol},
};
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeName {
    Data(DataId),
    Synonym(SynonymId),
    Class(ClassId),
}

#[derive(Clone, Default)]
pub(super) struct Names {
    pub values: Map<Symbol, ValueId>,
    pub types: Map<Symbol, TypeName>,
}

/// Imports are searched, not merged, so that a whole module is imported in constant time.
#[derive(Default)]
pub(super) struct Scope {
    pub own: Names,
    pub imports: Vec<Import>,
}

pub(super) struct Import {
    pub module: Symbol,
    pub alias: Symbol,
    pub qualified: bool,
    pub names: Rc<Names>,
}

/// Selects one namespace.
type Space<T> = fn(&Names) -> &Map<Symbol, T>;

impl Env {
    pub(super) fn written(&self, name: Name) -> String {
        match name.qualifier {
            Some(qualifier) => {
                format!("{}.{}", &self.symbols[qualifier], &self.symbols[name.symbol])
            }
            None => self.symbols[name.symbol].into(),
        }
    }

    /// The sets of names that a qualifier reaches, each with the module that it comes from.
    fn visible(
        &self,
        module: ModuleId,
        qualifier: Option<Symbol>,
    ) -> impl Iterator<Item = (Symbol, &Names)> {
        let module = &self.modules[module];
        let own = qualifier
            .is_none_or(|name| name == module.name)
            .then_some((module.name, &module.scope.own));
        let imports = module.scope.imports.iter();
        let imports = imports
            .filter(move |import| qualifier.map_or(!import.qualified, |q| q == import.alias));
        own.into_iter().chain(imports.map(|import| (import.module, &*import.names)))
    }

    fn look_up<T: Copy + PartialEq>(
        &mut self,
        module: ModuleId,
        name: Name,
        space: Space<T>,
        what: &str,
    ) -> Result<T> {
        let text = &self.symbols[name.symbol];
        if text.starts_with('(') {
            self.tuple(if name.symbol == Symbol::UNIT { 0 } else { text.len() - 1 });
        }
        if let Some(&found) = space(&self.built_in).get(&name.symbol) {
            return Ok(found);
        }
        let visible = self.visible(module, name.qualifier);
        let mut meanings =
            visible.filter_map(|(from, names)| Some((from, *space(names).get(&name.symbol)?)));
        let Some((first, found)) = meanings.next() else {
            reject!(name.pos, "the {what} `{}` is not in scope", self.written(name));
        };
        if let Some((second, _)) = meanings.find(|(_, other)| *other != found) {
            let (name_text, first, second) =
                (self.written(name), &self.symbols[first], &self.symbols[second]);
            reject!(
                name.pos,
                "`{name_text}` is ambiguous: it could come from {first} or from {second}"
            );
        }
        Ok(found)
    }

    pub(super) fn find_value(&mut self, module: ModuleId, name: Name) -> Result<ValueId> {
        let what =
            if self.symbols.is_constructor(name.symbol) { "constructor" } else { "variable" };
        self.look_up(module, name, |names| &names.values, what)
    }

    pub(super) fn find_type(&mut self, module: ModuleId, name: Name) -> Result<TypeName> {
        self.look_up(module, name, |names| &names.types, "type or class")
    }

    pub(super) fn find_class(&mut self, module: ModuleId, name: Name) -> Result<ClassId> {
        match self.find_type(module, name)? {
            TypeName::Class(class) => Ok(class),
            _ => reject!(name.pos, "`{}` is a type, where a class is expected", self.written(name)),
        }
    }

    /// Whether a value can be named in a module, with or without a qualifier.
    pub(super) fn is_in_scope(&self, module: ModuleId, value: ValueId) -> bool {
        let Scope { own, imports } = &self.modules[module].scope;
        let mut all = imports.iter().map(|import| &*import.names).chain([own]);
        all.any(|names| names.values.get(&self.values[value].name) == Some(&value))
    }

    /// The members of a type or class that an import or export names, out of those `available`.
    fn members(
        &self,
        item: &ast::Item,
        owner: TypeName,
        available: impl Fn(ValueId) -> bool,
    ) -> Result<Vec<ValueId>> {
        let all = match owner {
            TypeName::Data(data) => &self.data[data].members[..],
            TypeName::Class(class) => &self.classes[class].methods,
            TypeName::Synonym(_) => &[],
        };
        let all = all.iter().copied().filter(|&member| available(member));
        let Some(listed) = &item.members else { return Ok(all.collect()) };
        let find = |&name: &Name| {
            all.clone().find(|&member| self.values[member].name == name.symbol).ok_or_else(|| {
                let (owner, member) = (self.written(item.name), self.written(name));
                name.pos.fault(format!("`{member}` is not a visible member of `{owner}`"))
            })
        };
        listed.iter().map(find).collect()
    }

    pub(super) fn import(&self, import: &ast::Import, from: ModuleId) -> Result<Import> {
        let exports = &self.modules[from].exports;
        let names = match &import.items {
            None => exports.clone(),
            Some(items) if import.hiding => Rc::new(self.without(exports, items)?),
            Some(items) => Rc::new(self.selection(exports, items, import.module)?),
        };
        Ok(Import {
            module: import.module.symbol,
            alias: import.alias,
            qualified: import.qualified,
            names,
        })
    }

    fn exported_members(
        &self,
        exports: &Names,
        item: &ast::Item,
        owner: TypeName,
    ) -> Result<Vec<ValueId>> {
        self.members(item, owner, |member| {
            exports.values.get(&self.values[member].name) == Some(&member)
        })
    }

    fn selection(&self, exports: &Names, items: &[ast::Item], module: Name) -> Result<Names> {
        let mut names = Names::default();
        for item in items {
            let symbol = item.name.symbol;
            let missing = || {
                let (module, name) = (self.written(module), self.written(item.name));
                item.name.pos.fault(format!("the module {module} does not export `{name}`"))
            };
            if item.is_type {
                let owner = *exports.types.get(&symbol).ok_or_else(missing)?;
                names.types.insert(symbol, owner);
                let members = self.exported_members(exports, item, owner)?;
                names.values.extend(members.into_iter().map(|id| (self.values[id].name, id)));
            } else {
                names.values.insert(symbol, *exports.values.get(&symbol).ok_or_else(missing)?);
            }
        }
        Ok(names)
    }

    fn without(&self, exports: &Names, items: &[ast::Item]) -> Result<Names> {
        let mut names = exports.clone();
        for item in items {
            // A bare capitalised name hides a constructor too.
            if item.members.as_ref().is_some_and(Vec::is_empty) {
                names.values.remove(&item.name.symbol);
            }
            if let Some(owner) = names.types.remove(&item.name.symbol) {
                for member in self.exported_members(exports, item, owner)? {
                    names.values.remove(&self.values[member].name);
                }
            }
        }
        Ok(names)
    }

    pub(super) fn exports(
        &mut self,
        module: ModuleId,
        list: Option<&[ast::Export]>,
    ) -> Result<Names> {
        let Some(list) = list else { return Ok(self.modules[module].scope.own.clone()) };
        let mut names = Names::default();
        for export in list {
            match export {
                ast::Export::Module(name) => self.export_module(module, *name, &mut names)?,
                ast::Export::Item(item) if item.is_type => {
                    let owner = self.find_type(module, item.name)?;
                    self.export(&mut names.types, item.name, owner)?;
                    for member in
                        self.members(item, owner, |member| self.is_in_scope(module, member))?
                    {
                        let name = Name { symbol: self.values[member].name, ..item.name };
                        self.export(&mut names.values, name, member)?;
                    }
                }
                ast::Export::Item(item) => {
                    let value = self.find_value(module, item.name)?;
                    self.export(&mut names.values, item.name, value)?;
                }
            }
        }
        Ok(names)
    }

    /// `module M` exports what is in scope both as `x` and as `M.x`.
    fn export_module(&self, module: ModuleId, name: Name, names: &mut Names) -> Result<()> {
        if self.visible(module, Some(name.symbol)).next().is_none() {
            reject!(name.pos, "the module {} is exported but not imported", self.written(name));
        }
        self.export_space(module, name, |names| &names.values, &mut names.values)?;
        self.export_space(module, name, |names| &names.types, &mut names.types)
    }

    fn export_space<T: Copy + PartialEq>(
        &self,
        module: ModuleId,
        name: Name,
        space: Space<T>,
        exports: &mut Map<Symbol, T>,
    ) -> Result<()> {
        for (_, names) in self.visible(module, Some(name.symbol)) {
            let is_unqualified =
                self.visible(module, None).any(|(_, other)| std::ptr::eq(names, other));
            for (&symbol, &meaning) in space(names) {
                let offers = |(_, other): (_, &Names)| space(other).get(&symbol) == Some(&meaning);
                if is_unqualified || self.visible(module, None).any(offers) {
                    self.export(exports, Name { symbol, ..name }, meaning)?;
                }
            }
        }
        Ok(())
    }

    fn export<T: Copy + PartialEq>(
        &self,
        exports: &mut Map<Symbol, T>,
        name: Name,
        meaning: T,
    ) -> Result<()> {
        if *exports.entry(name.symbol).or_insert(meaning) != meaning {
            reject!(
                name.pos,
                "two different things are exported as `{}`",
                &self.symbols[name.symbol]
            );
        }
        Ok(())
    }
}
