//! From checked terms to Core.
//!
//! Lowering starts at `main` and follows references. A library's definitions are renamed and checked
//! only when it reaches them, which is what keeps a small program quick to compile.

mod dictionary;
mod expression;
mod matching;

use super::{
    env::{
        ClassId, ConstructorId, DataId, Env, InstanceId, Local, LocalId, ModuleId, Table, ValueId,
        ValueKind,
    },
    term,
};
use crate::{
    Diagnostic,
    core::{self, ConId, Definition, Expr, GlobalId},
    syntax::symbol::Map,
};

/// What a Core global is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Value(ValueId),
    Instance(InstanceId),
}

/// What a Core constructor is made from.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    Data(ConstructorId),
    Dictionary(ClassId),
}

struct Lowerer<'a> {
    env: &'a mut Env,
    /// The module of the definition being lowered.
    module: ModuleId,
    /// Indexed by [`GlobalId`]. It grows as references are met.
    sources: Vec<Source>,
    globals: Map<Source, GlobalId>,
    layouts: Map<Layout, ConId>,
    constructors: Vec<core::Constructor>,
    /// Whether the alternative being lowered can reach [`Expr::Fail`].
    falls_through: bool,
    /// The variable being selected from a lazy pattern. Lazy patterns inside it bind no other.
    selecting: Option<LocalId>,
}

/// Lowers `entry`, the `roots` that the back end calls, and all that they need.
pub(super) fn lower(
    env: &mut Env,
    entry: ValueId,
    roots: &[ValueId],
) -> Result<core::Program, Diagnostic> {
    let (sources, globals, layouts, constructors) = Default::default();
    let module = env.values[entry].module;
    let mut lowerer = Lowerer {
        env,
        module,
        sources,
        globals,
        layouts,
        constructors,
        falls_through: false,
        selecting: None,
    };
    let main = lowerer.global(Source::Value(entry));
    for &root in roots {
        lowerer.global(Source::Value(root));
    }
    let mut globals = Vec::new();
    while let Some(&source) = lowerer.sources.get(globals.len()) {
        let global = match source {
            Source::Value(id) => lowerer.value(id),
            Source::Instance(id) => lowerer.instance(id),
        };
        globals.push(global.map_err(|fault| lowerer.env.diagnose(lowerer.module, *fault))?);
    }
    Ok(core::Program { globals, constructors: lowerer.constructors, main })
}

fn var(local: LocalId) -> core::Var {
    core::Var(local.0)
}

fn apply(function: Expr, arguments: Vec<Expr>) -> Expr {
    match function {
        _ if arguments.is_empty() => function,
        Expr::App(head, mut earlier) => {
            earlier.extend(arguments);
            Expr::App(head, earlier)
        }
        _ => Expr::App(Box::new(function), arguments),
    }
}

fn lambda(mut parameters: Vec<core::Var>, body: Expr) -> Expr {
    match body {
        _ if parameters.is_empty() => body,
        Expr::Lambda(inner, body) => {
            parameters.extend(inner);
            Expr::Lambda(parameters, body)
        }
        _ => Expr::Lambda(parameters, Box::new(body)),
    }
}

fn string(text: &str) -> Expr {
    Expr::Literal(core::Literal::String(text.chars().map(u32::from).collect()))
}

impl Lowerer<'_> {
    fn fresh(&mut self) -> core::Var {
        var(self.env.locals.add(Local::Untyped))
    }

    fn fresh_many(&mut self, count: usize) -> Vec<core::Var> {
        (0..count).map(|_| self.fresh()).collect()
    }

    fn global(&mut self, source: Source) -> GlobalId {
        *self.globals.entry(source).or_insert_with(|| {
            self.sources.push(source);
            GlobalId(self.sources.len() as u32 - 1)
        })
    }

    fn layout(&mut self, layout: Layout) -> ConId {
        if let Some(&id) = self.layouts.get(&layout) {
            return id;
        }
        let env = &*self.env;
        self.constructors.push(match layout {
            Layout::Data(id) => {
                let constructor = &env.constructors[id];
                let mut strict = vec![false; env.scheme(constructor.value).context.len()];
                strict.extend(constructor.fields.iter().map(|field| field.is_strict));
                let (name, siblings) = (
                    env.value_name(constructor.value).into(),
                    env.data[constructor.data].constructors.len(),
                );
                core::Constructor {
                    name,
                    tag: constructor.tag as u32,
                    siblings: siblings as u32,
                    strict,
                    dictionary: false,
                }
            }
            Layout::Dictionary(id) => {
                let strict =
                    vec![false; env.classes[id].superclasses.len() + env.classes[id].methods.len()];
                core::Constructor {
                    name: env.class_name(id).into(),
                    tag: 0,
                    siblings: 1,
                    strict,
                    dictionary: true,
                }
            }
        });
        let id = ConId(self.constructors.len() as u32 - 1);
        self.layouts.insert(layout, id);
        id
    }

    /// Applies a library function or constructor.
    fn call(&mut self, name: &str, arguments: Vec<Expr>) -> Expr {
        let id = self.env.standard_value(name);
        self.applied_value(id, arguments)
    }

    /// The arguments start with the value's dictionaries.
    fn applied_value(&mut self, id: ValueId, mut arguments: Vec<Expr>) -> Expr {
        let head = match self.env.values[id].kind {
            ValueKind::Method(class, index) => self.method(class, index, arguments.remove(0)),
            ValueKind::Constructor(id) if !self.is_newtype(id) => {
                Expr::Con(self.layout(Layout::Data(id)))
            }
            ValueKind::Constructor(_) if !arguments.is_empty() => arguments.remove(0),
            ValueKind::Constructor(_) => self.identity(),
            _ => Expr::Global(self.global(Source::Value(id))),
        };
        apply(head, arguments)
    }

    fn is_newtype(&self, id: ConstructorId) -> bool {
        self.env.data[self.env.constructors[id].data].is_newtype
    }

    fn identity(&mut self) -> Expr {
        let only = self.fresh();
        lambda(vec![only], Expr::Var(only))
    }

    fn value(&mut self, id: ValueId) -> crate::syntax::Result<core::Global> {
        self.module = self.env.values[id].module;
        self.env.check_value(id)?;
        let definition = match std::mem::replace(&mut self.env.values[id].kind, ValueKind::Pending)
        {
            ValueKind::Checked(binding) => Definition::Expr(self.binding(&binding)),
            ValueKind::External(definition) => definition,
            ValueKind::Field(data) => {
                self.env.values[id].kind = ValueKind::Field(data);
                Definition::Expr(self.selector(data, id))
            }
            _ => unreachable!("only functions, fields and imports become globals"),
        };
        let is_named =
            self.env.modules[self.module].scope.own.values.get(&self.env.values[id].name)
                == Some(&id);
        let suffix = if is_named { String::new() } else { format!("#{}", id.0) };
        let name =
            format!("{}.{}{suffix}", self.env.module_name(self.module), self.env.value_name(id));
        Ok(core::Global { name, definition })
    }

    fn binding(&mut self, binding: &term::Binding) -> Expr {
        lambda(
            binding.dictionaries.iter().copied().map(var).collect(),
            self.expression(&binding.expr),
        )
    }

    fn selector(&mut self, data: DataId, label: ValueId) -> Expr {
        if self.env.data[data].is_newtype {
            return self.identity();
        }
        let (record, constructors) = (self.fresh(), self.env.data[data].constructors.clone());
        let mut arms = Vec::new();
        for &id in &constructors {
            let fields = &self.env.constructors[id].fields;
            if let Some(from_end) = fields.iter().rev().position(|field| field.label == Some(label))
            {
                let (constructor, variables) = self.unpack(id);
                let body = Expr::Var(variables[variables.len() - 1 - from_end]);
                arms.push(core::Arm { pattern: core::Pattern::Con(constructor, variables), body });
            }
        }
        let default = (arms.len() < constructors.len()).then(|| {
            let message = format!("No match in record selector {}", self.env.value_name(label));
            Box::new(self.call("recordSelectFail", vec![string(&message)]))
        });
        lambda(vec![record], Expr::Case(Box::new(Expr::Var(record)), arms, default))
    }

    /// A constructor, and a new variable for each of its dictionaries and fields.
    fn unpack(&mut self, id: ConstructorId) -> (ConId, Vec<core::Var>) {
        let constructor = self.layout(Layout::Data(id));
        (constructor, self.fresh_many(self.constructors[constructor.0 as usize].strict.len()))
    }
}
