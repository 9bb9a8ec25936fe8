//! The front end: from source files to [`core`].
//!
//! | step | does |
//! |---|---|
//! | `load` | finds and parses each module, and resolves its imports and exports |
//! | `declare` | enters its types, classes, instances and signatures, and checks their kinds |
//! | `rename` | turns each definition's syntax into a term |
//! | `check` | infers types, and finds the dictionary for each constraint |
//! | `lower` | compiles patterns and dictionaries away |

mod check;
mod declare;
mod derive;
mod env;
mod graph;
mod instances;
mod kinds;
mod load;
mod lower;
mod print;
mod rename;
mod scope;
mod term;
mod types;

use crate::{
    Diagnostic, Sources, core, library,
    syntax::{Fault, Pos, ast::Name, symbol::Symbol},
};
use check::Checker;
use env::{Env, InstanceId, ModuleId, ValueId};
use load::Loader;
use std::path::Path;

/// How deep a term may be. Each statement, operator, clause and list element in a row adds to it.
const MAX_DEPTH: usize = 20_000;
/// How many instances may be stacked to solve one constraint, as in GHC.
const MAX_REDUCTIONS: usize = 200;

/// Checks the module in a file, and those that it imports.
pub(crate) fn check(path: &Path, sources: &mut dyn Sources) -> Result<(), Diagnostic> {
    analyse(path, sources, false).map(drop)
}

/// Checks a program, and translates the part of it that `main` can reach.
pub(crate) fn translate(
    path: &Path,
    sources: &mut dyn Sources,
) -> Result<core::Program, Diagnostic> {
    let (mut env, entry) = analyse(path, sources, true)?;
    let roots: Vec<_> = core::names::BACK_END.iter().map(|name| env.library_value(name)).collect();
    lower::lower(&mut env, entry.expect("`analyse` has found `main`"), &roots)
}

/// Checks every definition in every library, where a compilation checks only those that it uses.
pub(crate) fn check_libraries(sources: &mut dyn Sources) -> Result<(), Vec<Diagnostic>> {
    let mut loader = Loader::new(sources);
    for name in ["Prelude"].into_iter().chain(library::MODULES.iter().map(|(name, _)| *name)) {
        let name = loader.env.symbols.intern(name);
        loader.library(name).map_err(|diagnostic| vec![diagnostic])?;
    }
    let Loader { mut env, declared, .. } = loader;
    let mut faults = Vec::new();
    for each in declared.into_iter().filter(|each| !each.inferred.is_empty()) {
        let module = each.module;
        faults.extend(
            Checker::new(&mut env, module).module(each, None).err().map(|fault| (module, fault)),
        );
    }
    for id in (0..env.instances.len() as u32).map(InstanceId) {
        let module = env.instances[id].module;
        faults.extend(env.check_instance(id).err().map(|fault| (module, fault)));
    }
    for id in (0..env.values.len() as u32).map(ValueId) {
        let module = env.values[id].module;
        faults.extend(env.check_value(id).err().map(|fault| (module, fault)));
    }
    let diagnostics: Vec<_> =
        faults.into_iter().map(|(module, fault)| env.diagnose(module, *fault)).collect();
    if diagnostics.is_empty() { Ok(()) } else { Err(diagnostics) }
}

fn analyse(
    path: &Path,
    sources: &mut dyn Sources,
    needs_main: bool,
) -> Result<(Env, Option<ValueId>), Diagnostic> {
    let mut loader = Loader::new(sources);
    let (root, pos) = loader.file(path)?;
    let Loader { mut env, declared, .. } = loader;
    let mut entry = None;
    for each in declared {
        let module = each.module;
        // A library whose definitions all have signatures is checked piece by piece, on demand.
        if env.modules[module].is_library && each.inferred.is_empty() {
            continue;
        }
        let is_program =
            module == root && (needs_main || env.modules[root].name == Symbol::MAIN_MODULE);
        let main = is_program.then(|| env.main(root, pos)).transpose();
        let checked = main.and_then(|main| Checker::new(&mut env, module).module(each, main));
        entry = checked.map_err(|fault| env.diagnose(module, *fault))?;
    }
    Ok((env, entry))
}

impl Env {
    fn main(&mut self, module: ModuleId, pos: Pos) -> Result<ValueId, Box<Fault>> {
        let main = self.find_value(module, Name { qualifier: None, symbol: Symbol::MAIN, pos });
        let main = main.map_err(|_| Pos::START.fault("the program does not define `main`"))?;
        let is_hidden = self.modules[module].exports.values.get(&Symbol::MAIN) != Some(&main);
        if is_hidden {
            Err(Pos::START.fault("the module does not export `main`"))
        } else {
            Ok(main)
        }
    }

    fn diagnose(&self, module: ModuleId, fault: Fault) -> Diagnostic {
        Diagnostic::in_source(&self.modules[module].path, &self.modules[module].source, fault)
    }

    /// A position, as a message at run time gives it.
    fn place(&self, module: ModuleId, pos: Pos) -> String {
        let file = self.modules[module].path.file_name().unwrap_or_default();
        format!("{}:{}:{}", file.display(), pos.line, pos.column)
    }

    /// Finds `Module.name`.
    fn library_value(&mut self, qualified: &str) -> ValueId {
        let (module, name) = qualified.rsplit_once('.').expect("a qualified name");
        let (module, name) = (self.symbols.intern(module), self.symbols.intern(name));
        let mut modules = self.modules.iter().filter(|each| each.is_library && each.name == module);
        let found = modules.find_map(|each| each.scope.own.values.get(&name));
        *found.unwrap_or_else(|| panic!("the libraries lack `{qualified}`"))
    }
}
