//! Everything that the loaded modules declare.

use super::{
    scope::{Names, Scope, TypeName},
    term,
    types::{Kind, Node, Predicate, Scheme, Type, Types, Variable},
};
use crate::{
    core,
    syntax::{
        Extensions, Pos,
        ast::{self, Associativity, Fixity},
        symbol::{Map, Symbol, Symbols},
    },
};
use std::{
    borrow::Cow,
    ops::{Index, IndexMut},
    path::PathBuf,
    rc::Rc,
};

/// A vector that is indexed by its own kind of identifier.
pub(super) trait Table {
    type Id;
    type Entry;
    fn add(&mut self, entry: Self::Entry) -> Self::Id;
    /// The identifier that the next entry will get.
    fn next_id(&self) -> Self::Id;
}

macro_rules! identifiers {
    ($($id:ident: $entry:ty),*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(super) struct $id(pub u32);

        impl Index<$id> for Vec<$entry> {
            type Output = $entry;
            fn index(&self, id: $id) -> &$entry {
                &self[id.0 as usize]
            }
        }

        impl IndexMut<$id> for Vec<$entry> {
            fn index_mut(&mut self, id: $id) -> &mut $entry {
                &mut self[id.0 as usize]
            }
        }

        impl Table for Vec<$entry> {
            type Id = $id;
            type Entry = $entry;
            fn add(&mut self, entry: $entry) -> $id {
                self.push(entry);
                $id(self.len() as u32 - 1)
            }
            fn next_id(&self) -> $id {
                $id(self.len() as u32)
            }
        }
    )*};
}

identifiers! {
    ModuleId: Module, ValueId: Value, DataId: Data, ConstructorId: Constructor, SynonymId: Synonym,
    ClassId: Class, InstanceId: Instance, LocalId: Local, EvidenceId: Evidence
}

impl ModuleId {
    /// Holds what has special syntax: lists, tuples and functions.
    const BUILT_IN: ModuleId = ModuleId(0);
}

impl DataId {
    pub(super) const STAR: DataId = DataId(0);
    pub(super) const ARROW: DataId = DataId(1);
    pub(super) const LIST: DataId = DataId(2);
}

impl ConstructorId {
    pub(super) const NIL: ConstructorId = ConstructorId(0);
    pub(super) const CONS: ConstructorId = ConstructorId(1);
}

pub(super) struct Module {
    pub name: Symbol,
    pub path: PathBuf,
    pub source: Cow<'static, str>,
    pub is_library: bool,
    pub extensions: Extensions,
    pub scope: Scope,
    pub exports: Rc<Names>,
    /// The types of a `default` declaration.
    pub defaults: Option<Vec<Type>>,
}

/// Anything that an expression can name, and also the hidden definitions of methods.
pub(super) struct Value {
    pub name: Symbol,
    pub module: ModuleId,
    pub pos: Pos,
    pub fixity: Fixity,
    /// Absent until it is inferred, and for a field whose type is existential.
    pub scheme: Option<Rc<Scheme>>,
    pub kind: ValueKind,
}

pub(super) enum ValueKind {
    /// Its definition is elsewhere: being checked, or already lowered.
    Pending,
    /// It has a signature, so its body can wait until something needs it.
    Unchecked(Vec<ast::Clause>, Option<ast::Scheme>),
    Checked(Box<term::Binding>),
    Constructor(ConstructorId),
    Field(DataId),
    Method(ClassId, usize),
    External(core::Definition),
}

pub(super) struct Data {
    pub name: Symbol,
    pub module: ModuleId,
    /// The type that is this constructor alone.
    pub ty: Type,
    pub kind: Kind,
    pub parameters: Vec<Variable>,
    pub constructors: Vec<ConstructorId>,
    /// Its constructors and fields.
    pub members: Vec<ValueId>,
    pub is_newtype: bool,
}

pub(super) struct Constructor {
    /// Its scheme binds the type's parameters and then any existentials.
    pub value: ValueId,
    pub data: DataId,
    pub tag: usize,
    pub fields: Vec<Field>,
    pub is_infix: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Field {
    pub label: Option<ValueId>,
    pub is_strict: bool,
    pub ty: Type,
}

pub(super) struct Synonym {
    pub name: ast::Name,
    pub parameters: Vec<Variable>,
    pub result_kind: Kind,
    pub body: SynonymBody,
}

pub(super) enum SynonymBody {
    Written(ast::Type),
    Expanding,
    Expanded(Type),
}

pub(super) struct Class {
    pub name: Symbol,
    pub module: ModuleId,
    pub parameter: Variable,
    pub superclasses: Vec<ClassId>,
    /// Each method's scheme starts with the class's variable and the class's own predicate.
    pub methods: Vec<ValueId>,
    pub defaults: Vec<Option<ValueId>>,
}

pub(super) struct Instance {
    pub class: ClassId,
    pub module: ModuleId,
    pub pos: Pos,
    /// Its body is the type that the class is applied to.
    pub head: Rc<Scheme>,
    pub body: InstanceBody,
}

pub(super) enum InstanceBody {
    Pending,
    Written(ast::Block),
    Derived(DataId),
    /// Derived for a newtype, from the instance for this type, which it wraps.
    Borrowed(Type),
    Checked(Dictionary),
}

pub(super) struct Dictionary {
    pub parameters: Vec<LocalId>,
    pub superclasses: Vec<EvidenceId>,
    pub methods: Methods,
}

pub(super) enum Methods {
    /// Each takes the instance's context first. One that is absent falls back on the class.
    Own(Vec<Option<ValueId>>),
    Borrowed(EvidenceId),
}

/// A local variable's type, once the checker has reached it.
#[derive(Clone)]
pub(super) enum Local {
    Untyped,
    Monomorphic(Type),
    Polymorphic(Rc<Scheme>),
}

/// How to get a dictionary.
#[derive(Clone)]
pub(super) enum Evidence {
    Wanted,
    Parameter(LocalId),
    Instance(InstanceId, Vec<EvidenceId>),
    /// The superclass at this index of a dictionary of this class.
    Superclass(EvidenceId, ClassId, usize),
    /// `Typeable` for a type constructor, given that of its arguments.
    Typeable(DataId, Vec<EvidenceId>),
}

pub(super) struct Env {
    pub symbols: Symbols,
    pub types: Types,
    pub modules: Vec<Module>,
    pub values: Vec<Value>,
    pub data: Vec<Data>,
    pub constructors: Vec<Constructor>,
    pub synonyms: Vec<Synonym>,
    pub classes: Vec<Class>,
    pub instances: Vec<Instance>,
    /// By class, and by the constructor at the head of the type if there is one.
    pub instance_index: Map<(ClassId, Option<DataId>), Vec<InstanceId>>,
    pub locals: Vec<Local>,
    pub evidence: Vec<Evidence>,
    /// The dictionary parameters that each member of an inferred group shares with the others.
    pub group_dictionaries: Map<term::Var, Vec<LocalId>>,
    /// The library names that syntax and derived code mean, whatever is in scope.
    pub standard: Rc<Names>,
    /// The names that have special syntax.
    pub built_in: Names,
}

impl Module {
    pub(super) fn new(
        name: Symbol,
        path: PathBuf,
        source: Cow<'static, str>,
        is_library: bool,
    ) -> Self {
        let (extensions, scope, exports) = Default::default();
        Module { name, path, source, is_library, extensions, scope, exports, defaults: None }
    }
}

impl Env {
    pub(super) fn new() -> Self {
        let mut env = Env {
            symbols: Symbols::new(),
            types: Types::new(),
            modules: vec![Module::new(Symbol::PRELUDE, PathBuf::new(), "".into(), true)],
            values: Vec::new(),
            data: Vec::new(),
            constructors: Vec::new(),
            synonyms: Vec::new(),
            classes: Vec::new(),
            instances: Vec::new(),
            instance_index: Map::default(),
            locals: Vec::new(),
            evidence: Vec::new(),
            group_dictionaries: Map::default(),
            standard: Rc::default(),
            built_in: Names::default(),
        };
        env.built_in_type(Symbol::STAR, 0);
        env.built_in_type(Symbol::ARROW, 2);
        env.built_in_type(Symbol::NIL, 1);
        let element = env.types.add(Node::Bound(0));
        let list = env.types.apply(Types::LIST, &[element]);
        env.built_in_constructor(DataId::LIST, Symbol::NIL, &[]);
        let cons = env.built_in_constructor(DataId::LIST, Symbol::CONS, &[element, list]);
        env.values[cons].fixity = Fixity { associativity: Associativity::Right, precedence: 5 };
        env
    }

    fn built_in_type(&mut self, name: Symbol, arity: usize) -> DataId {
        let parameters = vec![Variable { name: Symbol::TEMPORARY, kind: Types::STAR }; arity];
        let data = self.add_data(name, ModuleId::BUILT_IN, parameters, false);
        self.built_in.types.insert(name, TypeName::Data(data));
        data
    }

    fn built_in_constructor(&mut self, data: DataId, name: Symbol, fields: &[Type]) -> ValueId {
        let name = ast::Name { qualifier: None, symbol: name, pos: Pos::START };
        let value = self.add_value(name, ModuleId::BUILT_IN, ValueKind::Pending);
        let fields = fields.iter().map(|&ty| Field { label: None, is_strict: false, ty }).collect();
        self.add_constructor(value, data, self.data[data].parameters.clone(), Vec::new(), fields);
        self.built_in.values.insert(name.symbol, value);
        value
    }

    /// The constructor of the tuple with `size` fields, which is declared when it is first used.
    pub(super) fn tuple(&mut self, size: usize) -> ValueId {
        let name = self.symbols.tuple(size);
        if let Some(&value) = self.built_in.values.get(&name) {
            return value;
        }
        let data = self.built_in_type(name, size);
        let fields = self.types.bound(size);
        self.built_in_constructor(data, name, &fields)
    }

    pub(super) fn tuple_size(&self, data: DataId) -> Option<usize> {
        let data = &self.data[data];
        self.symbols[data.name].starts_with('(').then_some(data.parameters.len())
    }

    pub(super) fn add_value(
        &mut self,
        name: ast::Name,
        module: ModuleId,
        kind: ValueKind,
    ) -> ValueId {
        let ast::Name { symbol, pos, .. } = name;
        self.values.add(Value {
            name: symbol,
            module,
            pos,
            fixity: Fixity::DEFAULT,
            scheme: None,
            kind,
        })
    }

    pub(super) fn add_data(
        &mut self,
        name: Symbol,
        module: ModuleId,
        parameters: Vec<Variable>,
        is_newtype: bool,
    ) -> DataId {
        let ty = self.types.add(Node::Constructor(self.data.next_id()));
        let kind = self.kind_of_function(&parameters, Types::STAR);
        let (constructors, members) = Default::default();
        self.data.add(Data {
            name,
            module,
            ty,
            kind,
            parameters,
            constructors,
            members,
            is_newtype,
        })
    }

    pub(super) fn kind_of_function(&mut self, parameters: &[Variable], result: Kind) -> Kind {
        parameters.iter().rfold(result, |result, first| self.types.function(&[first.kind], result))
    }

    /// A data type applied to its first `count` parameters.
    pub(super) fn applied_data(&mut self, data: DataId, count: usize) -> Type {
        let arguments = self.types.bound(count);
        self.types.apply(self.data[data].ty, &arguments)
    }

    /// Makes `value` the next constructor of `data`.
    pub(super) fn add_constructor(
        &mut self,
        value: ValueId,
        data: DataId,
        variables: Vec<Variable>,
        context: Vec<Predicate>,
        fields: Vec<Field>,
    ) -> ConstructorId {
        let result = self.applied_data(data, self.data[data].parameters.len());
        let body =
            fields.iter().rfold(result, |result, field| self.types.function(&[field.ty], result));
        let tag = self.data[data].constructors.len();
        let id = self.constructors.add(Constructor { value, data, tag, fields, is_infix: false });
        self.values[value].scheme = Some(Rc::new(Scheme { variables, scoped: 0, context, body }));
        self.values[value].kind = ValueKind::Constructor(id);
        self.data[data].constructors.push(id);
        self.data[data].members.push(value);
        id
    }

    /// The type of a value that was declared with one.
    pub(super) fn scheme(&self, value: ValueId) -> Rc<Scheme> {
        self.values[value].scheme.clone().expect("the value was declared with its type")
    }

    pub(super) fn as_constructor(&self, value: ValueId) -> ConstructorId {
        match self.values[value].kind {
            ValueKind::Constructor(id) => id,
            _ => unreachable!("only constructors have capitalised names"),
        }
    }

    pub(super) fn value_name(&self, value: ValueId) -> &str {
        &self.symbols[self.values[value].name]
    }

    pub(super) fn class_name(&self, class: ClassId) -> &str {
        &self.symbols[self.classes[class].name]
    }

    pub(super) fn module_name(&self, module: ModuleId) -> &str {
        &self.symbols[self.modules[module].name]
    }

    /// The name of a type that the libraries define. Any other has the empty name.
    pub(super) fn standard_name(&self, data: DataId) -> &str {
        let Data { name, module, .. } = self.data[data];
        if self.modules[module].is_library { &self.symbols[name] } else { "" }
    }

    /// As [`Self::standard_name`], for a class.
    pub(super) fn standard_class_name(&self, class: ClassId) -> &str {
        if self.modules[self.classes[class].module].is_library {
            self.class_name(class)
        } else {
            ""
        }
    }

    pub(super) fn standard_value(&mut self, name: &str) -> ValueId {
        let found = self.standard.values.get(&self.symbols.intern(name));
        *found.unwrap_or_else(|| panic!("the libraries lack `{name}`"))
    }

    pub(super) fn standard_type(&mut self, name: &str) -> Type {
        match self.standard.types.get(&self.symbols.intern(name)) {
            Some(&TypeName::Data(data)) => self.data[data].ty,
            _ => panic!("the libraries lack the type `{name}`"),
        }
    }

    pub(super) fn standard_class(&mut self, name: &str) -> ClassId {
        match self.standard.types.get(&self.symbols.intern(name)) {
            Some(&TypeName::Class(class)) => class,
            _ => panic!("the libraries lack the class `{name}`"),
        }
    }
}
