//! Finds, parses and declares a module after all that it imports.

use super::{
    declare::{Declared, declare},
    env::{Env, Module, ModuleId, Table},
};
use crate::{
    Diagnostic, Sources,
    core::names::FRONT_END,
    library,
    syntax::{
        self, Pos,
        ast::{self, Name},
        symbol::{Map, Symbol},
    },
};
use std::{
    borrow::Cow,
    io,
    path::{Path, PathBuf},
    rc::Rc,
};

/// The longest chain of imports.
const MAX_IMPORT_DEPTH: usize = 1000;

pub(super) struct Loader<'a> {
    pub env: Env,
    /// Each module, after those that it imports.
    pub declared: Vec<Declared>,
    sources: &'a mut dyn Sources,
    /// Where the program's own modules are.
    root: PathBuf,
    /// By name, and by whether it is a library. A module that is still loading has no identifier.
    modules: Map<(Symbol, bool), Option<ModuleId>>,
    depth: usize,
}

/// GHC tolerates bytes that are not UTF-8 in comments. The lexer refuses their stand-in elsewhere.
fn decode(bytes: &[u8]) -> Cow<'static, str> {
    String::from_utf8_lossy(bytes).into_owned().into()
}

fn module_path(name: &str) -> PathBuf {
    format!("{}.hs", name.replace('.', "/")).into()
}

impl<'a> Loader<'a> {
    pub(super) fn new(sources: &'a mut dyn Sources) -> Self {
        Loader {
            env: Env::new(),
            declared: Vec::new(),
            sources,
            root: PathBuf::new(),
            modules: Map::default(),
            depth: 0,
        }
    }

    /// Loads the module in this file. It finds the program's other modules beside it.
    pub(super) fn file(&mut self, path: &Path) -> Result<(ModuleId, Pos), Diagnostic> {
        let bytes =
            self.sources.read(path).map_err(|error| Diagnostic::unreadable(path, &error))?;
        let (id, parsed) =
            self.parse(Module::new(Symbol::MAIN_MODULE, path.into(), decode(&bytes), false))?;
        self.library(Symbol::PRELUDE)?;
        // The file of `A.B` is `A/B.hs`, so the root is above it.
        let own = module_path(self.env.module_name(id));
        let levels = if path.ends_with(&own) { own.components().count() } else { 1 };
        self.root = path.ancestors().nth(levels).unwrap_or(Path::new("")).into();
        let pos = parsed.name.pos;
        self.finish(id, parsed).map(|id| (id, pos))
    }

    pub(super) fn library(&mut self, name: Symbol) -> Result<Option<ModuleId>, Diagnostic> {
        if let Some(&known) = self.modules.get(&(name, true)) {
            return Ok(known);
        }
        let Some(source) = library::source(&self.env.symbols[name]) else { return Ok(None) };
        let module = Module::new(name, module_path(&self.env.symbols[name]), source.into(), true);
        let (id, parsed) = self.parse(module)?;
        self.finish(id, parsed).map(Some)
    }

    /// A program's own module hides a library with the same name.
    fn import(&mut self, importer: ModuleId, name: Name) -> Result<ModuleId, Diagnostic> {
        let text = self.env.written(name);
        let path = self.root.join(module_path(&text));
        let mut is_library = self.env.modules[importer].is_library;
        if self.depth == MAX_IMPORT_DEPTH {
            return Err(self.fault(
                importer,
                name.pos,
                format!("imports are nested more than {MAX_IMPORT_DEPTH} deep"),
            ));
        }
        if !is_library && !self.modules.contains_key(&(name.symbol, false)) {
            match self.sources.read(&path) {
                Ok(bytes) => return self.own_module(name.symbol, path, &bytes),
                Err(error)
                    if matches!(
                        error.kind(),
                        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                    ) =>
                {
                    is_library = true
                }
                Err(error) => return Err(Diagnostic::unreadable(&path, &error)),
            }
        }
        let found = match self.modules.get(&(name.symbol, is_library)) {
            Some(None) => {
                return Err(self.fault(
                    importer,
                    name.pos,
                    format!("the module {text} imports itself, by way of this one"),
                ));
            }
            Some(&known) => known,
            None => self.library(name.symbol)?,
        };
        let missing = format!("there is no library {text}, and no file {}", path.display());
        found.ok_or_else(|| self.fault(importer, name.pos, missing))
    }

    fn own_module(
        &mut self,
        name: Symbol,
        path: PathBuf,
        bytes: &[u8],
    ) -> Result<ModuleId, Diagnostic> {
        let (id, parsed) = self.parse(Module::new(name, path, decode(bytes), false))?;
        if parsed.name.symbol != name {
            let message = format!(
                "this file should hold the module {}, not {}",
                &self.env.symbols[name],
                self.env.module_name(id)
            );
            return Err(self.fault(id, parsed.name.pos, message));
        }
        self.finish(id, parsed)
    }

    fn fault(&self, module: ModuleId, pos: Pos, message: String) -> Diagnostic {
        self.env.diagnose(module, *pos.fault(message))
    }

    fn parse(&mut self, module: Module) -> Result<(ModuleId, ast::Module), Diagnostic> {
        let parsed = syntax::parse(&module.source, &mut self.env.symbols);
        let id = self.env.modules.add(module);
        let parsed = parsed.map_err(|fault| self.env.diagnose(id, *fault))?;
        self.env.modules[id].name = parsed.name.symbol;
        self.env.modules[id].extensions = parsed.extensions;
        Ok((id, parsed))
    }

    fn finish(&mut self, id: ModuleId, mut parsed: ast::Module) -> Result<ModuleId, Diagnostic> {
        let key = (parsed.name.symbol, self.env.modules[id].is_library);
        self.modules.insert(key, None);
        let names_prelude =
            parsed.imports.iter().any(|import| import.module.symbol == Symbol::PRELUDE);
        if !names_prelude && !parsed.extensions.no_implicit_prelude && key.0 != Symbol::PRELUDE {
            let module = Name { symbol: Symbol::PRELUDE, ..parsed.name };
            parsed.imports.push(ast::Import {
                module,
                qualified: false,
                alias: module.symbol,
                hiding: false,
                items: None,
            });
        }
        self.depth += 1;
        for import in &parsed.imports {
            let from = self.import(id, import.module)?;
            let import =
                self.env.import(import, from).map_err(|fault| self.env.diagnose(id, *fault))?;
            self.env.modules[id].scope.imports.push(import);
        }
        self.depth -= 1;
        self.declare(id, parsed).map_err(|fault| self.env.diagnose(id, *fault))?;
        self.modules.insert(key, Some(id));
        Ok(id)
    }

    fn declare(&mut self, id: ModuleId, parsed: ast::Module) -> syntax::Result<()> {
        let env = &mut self.env;
        self.declared.push(declare(env, id, parsed.declarations)?);
        env.modules[id].exports = Rc::new(env.exports(id, parsed.exports.as_deref())?);
        if env.modules[id].is_library
            && FRONT_END.iter().any(|(name, _)| *name == env.module_name(id))
        {
            let (standard, own) = (Rc::make_mut(&mut env.standard), &env.modules[id].scope.own);
            standard.values.extend(&own.values);
            standard.types.extend(&own.types);
        }
        Ok(())
    }
}
