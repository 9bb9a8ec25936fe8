//! Writes the methods of a derived instance as Haskell.
//!
//! The text is a module of its own. It sees only the standard names, and the type's constructors as
//! `C0`, `C1` and so on. The user's names appear in it only inside string literals.

use super::shape::Shape;
use crate::{
    front::{
        env::{ClassId, Constructor, DataId, Env, Module, ModuleId, Table, ValueId},
        scope::Import,
    },
    syntax::{self, ast, symbol::Symbol},
};

/// Gives nothing if the methods nest past the limit of the parser.
pub(in crate::front) fn methods(
    env: &mut Env,
    class: ClassId,
    data: DataId,
) -> Option<(ModuleId, ast::Block)> {
    let text = Writer { env, data }.methods(env.standard_class_name(class)).join("\n");
    let parsed = syntax::parse(&text, &mut env.symbols).ok()?;
    let owner = &env.modules[env.data[data].module];
    let mut module = Module::new(owner.name, owner.path.clone(), text.into(), false);
    let (prelude, names) = (Symbol::PRELUDE, env.standard.clone());
    module.scope.imports.push(Import { module: prelude, alias: prelude, qualified: false, names });
    for (tag, &id) in env.data[data].constructors.iter().enumerate() {
        module
            .scope
            .own
            .values
            .insert(env.symbols.intern(&format!("C{tag}")), env.constructors[id].value);
    }
    Some((env.modules.add(module), parsed.declarations.block))
}

/// A name holds no quote or control character, so only a backslash needs care.
fn quoted(name: &str) -> String {
    format!("\"{}\"", name.replace('\\', "\\\\"))
}

fn joined(count: usize, separator: &str, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(separator)
}

/// The constructor applied to `a0`, `a1` and so on, for the prefix `a`.
fn applied(constructor: &Constructor, prefix: &str) -> String {
    format!(
        "(C{} {})",
        constructor.tag,
        joined(constructor.fields.len(), " ", |i| format!("{prefix}{i}"))
    )
}

struct Writer<'a> {
    env: &'a Env,
    data: DataId,
}

impl Writer<'_> {
    fn constructors(&self) -> impl Iterator<Item = &Constructor> {
        self.env.data[self.data].constructors.iter().map(|&id| &self.env.constructors[id])
    }

    fn count(&self) -> usize {
        self.env.data[self.data].constructors.len()
    }

    fn is_enumeration(&self) -> bool {
        self.constructors().all(|constructor| constructor.fields.is_empty())
    }

    fn methods(&self, class: &str) -> Vec<String> {
        let each = |clause: &dyn Fn(&Constructor) -> String| {
            self.constructors().map(clause).collect::<Vec<_>>()
        };
        match class {
            "Eq" => self.comparison("(==)", " && "),
            "Ord" => self.ord(),
            "Enum" => self.enumeration(),
            "Bounded" => self.bounded(),
            "Ix" => self.ix(),
            "Read" => vec![format!(
                "readsPrec = readAlternatives [{}]",
                each(&|c| self.read(c)).join(", ")
            )],
            "Show" if self.count() == 0 => vec!["showsPrec _ a = case a of {}".into()],
            "Show" => each(&|constructor| {
                format!("showsPrec d {} = {} d", applied(constructor, "a"), self.show(constructor))
            }),
            "Functor" => self.traversal("fmap", Self::mapped),
            "Foldable" => self.traversal("foldr", Self::folded),
            _ => self.traversal("traverse", Self::traversed),
        }
    }

    /// Compares the fields of like constructors, and otherwise the tags.
    fn comparison(&self, method: &str, connective: &str) -> Vec<String> {
        let clause = |constructor: &Constructor| {
            let fields =
                joined(constructor.fields.len(), connective, |i| format!("{method} a{i} b{i}"));
            format!(
                "{method} {} {} = {fields}",
                applied(constructor, "a"),
                applied(constructor, "b")
            )
        };
        let with_fields = self.constructors().filter(|constructor| !constructor.fields.is_empty());
        with_fields
            .map(clause)
            .chain([format!("{method} a b = {method} (constructorTag a) (constructorTag b)")])
            .collect()
    }

    fn ord(&self) -> Vec<String> {
        let operators =
            if self.is_enumeration() { &["(<)", "(<=)", "(>)", "(>=)"][..] } else { &[] };
        ["compare"]
            .iter()
            .chain(operators)
            .flat_map(|method| self.comparison(method, " `thenCompare` "))
            .collect()
    }

    fn enumeration(&self) -> Vec<String> {
        let (name, last) =
            (quoted(&self.env.symbols[self.env.data[self.data].name]), self.count() - 1);
        vec![
            "fromEnum = constructorTag".into(),
            format!("toEnum = derivedToEnum {name} {last}"),
            format!("succ = derivedSucc {name} {last}"),
            format!("pred = derivedPred {name} {last}"),
            format!("enumFrom = boundedEnumFrom {last}"),
            format!("enumFromThen = boundedEnumFromThen {last}"),
        ]
    }

    fn bounded(&self) -> Vec<String> {
        let arity = self.constructors().map(|constructor| constructor.fields.len()).sum();
        let bound =
            |(method, tag)| format!("{method} = C{tag}{}", format!(" {method}").repeat(arity));
        [("minBound", 0), ("maxBound", self.count() - 1)].map(bound).into()
    }

    fn ix(&self) -> Vec<String> {
        let Some(only) = self.constructors().next().filter(|_| !self.is_enumeration()) else {
            return ["range = tagRange", "index = tagIndex", "inRange = tagInRange"]
                .map(String::from)
                .into();
        };
        let (arity, point) = (only.fields.len(), applied(only, "a"));
        let bounds = format!("({}, {})", applied(only, "l"), applied(only, "u"));
        let index = |sum, i| format!("({sum}) * rangeSize (l{i}, u{i}) + index (l{i}, u{i}) a{i}");
        vec![
            format!(
                "range {bounds} = [{point} | {}]",
                joined(arity, ", ", |i| format!("a{i} <- range (l{i}, u{i})"))
            ),
            format!(
                "index {bounds} {point} = {}",
                (1..arity).fold("index (l0, u0) a0".into(), index)
            ),
            format!(
                "inRange {bounds} {point} = {}",
                joined(arity, " && ", |i| format!("inRange (l{i}, u{i}) a{i}"))
            ),
        ]
    }

    /// The tokens that spell a name, in prefix or in infix position.
    fn lexemes(&self, value: ValueId, is_infix: bool) -> Vec<&str> {
        let name = self.env.value_name(value);
        match (self.env.symbols.is_operator(self.env.values[value].name), is_infix) {
            (true, false) => vec!["(", name, ")"],
            (false, true) => vec!["`", name, "`"],
            _ => vec![name],
        }
    }

    fn labels(constructor: &Constructor) -> Vec<ValueId> {
        constructor.fields.iter().filter_map(|field| field.label).collect()
    }

    fn show(&self, constructor: &Constructor) -> String {
        let spelt = |value| quoted(&self.lexemes(value, constructor.is_infix).concat());
        let (name, labels, arity) =
            (spelt(constructor.value), Self::labels(constructor), constructor.fields.len());
        if constructor.is_infix {
            let level = self.env.values[constructor.value].fixity.precedence;
            format!("showsInfix {name} {level} (showsPrec {0} a0) (showsPrec {0} a1)", level + 1)
        } else if labels.is_empty() {
            format!(
                "showsConstructor {name} [{}]",
                joined(arity, ", ", |i| format!("showsPrec 11 a{i}"))
            )
        } else {
            format!(
                "showsRecord {name} [{}]",
                joined(arity, ", ", |i| format!("({}, showsPrec 0 a{i})", spelt(labels[i])))
            )
        }
    }

    fn read(&self, constructor: &Constructor) -> String {
        let expect = |value| {
            let lexemes = self.lexemes(value, constructor.is_infix);
            joined(lexemes.len(), "; ", |i| format!("expect {}", quoted(lexemes[i])))
        };
        let (name, labels, arity) =
            (expect(constructor.value), Self::labels(constructor), constructor.fields.len());
        let (level, steps) = if constructor.is_infix {
            let level = self.env.values[constructor.value].fixity.precedence;
            (level, format!("a0 <- readField {0}; {name}; a1 <- readField {0}", level + 1))
        } else if labels.is_empty() {
            (
                if arity == 0 { 11 } else { 10 },
                format!("{name}; {}", joined(arity, "; ", |i| format!("a{i} <- readField 11"))),
            )
        } else {
            let field = |i| format!("{}; expect \"=\"; a{i} <- readField 0", expect(labels[i]));
            (
                11,
                format!(
                    "{name}; expect \"{{\"; {}; expect \"}}\"",
                    joined(arity, "; expect \",\"; ", field)
                ),
            )
        };
        format!("({level}, do {{ {steps}; return {} }})", applied(constructor, "a"))
    }

    /// `combine` writes the result for a constructor, given what to apply to each of its fields.
    fn traversal(
        &self,
        method: &str,
        combine: fn(&str, &[Option<String>]) -> String,
    ) -> Vec<String> {
        let (last, extra) = (
            self.env.data[self.data].parameters.len() - 1,
            if method == "foldr" { "z" } else { "" },
        );
        let clause = |constructor: &Constructor| {
            let shapes = constructor
                .fields
                .iter()
                .map(|field| Shape::of(self.env, field.ty, last, &mut Vec::new()));
            let visitors: Vec<_> =
                shapes.map(|shape| Self::visitor(&shape?, method, combine)).collect();
            let result = combine(&format!("C{}", constructor.tag), &visitors);
            format!("{method} f {extra} {} = {result}", applied(constructor, "a"))
        };
        self.constructors().map(clause).collect()
    }

    fn visitor(
        shape: &Shape,
        method: &str,
        combine: fn(&str, &[Option<String>]) -> String,
    ) -> Option<String> {
        let extra = if method == "foldr" { "z" } else { "" };
        Some(match shape {
            Shape::Absent => return None,
            Shape::Element => "f".into(),
            Shape::Within(inner) => format!(
                "(\\a {extra} -> {method} {} {extra} a)",
                Self::visitor(inner, method, combine)?
            ),
            Shape::Tuple(fields) => {
                let visitors: Vec<_> =
                    fields.iter().map(|field| Self::visitor(field, method, combine)).collect();
                let result = combine(&format!("({})", ",".repeat(fields.len() - 1)), &visitors);
                format!(
                    "(\\({}) {extra} -> {result})",
                    joined(fields.len(), ", ", |i| format!("a{i}"))
                )
            }
        })
    }

    fn mapped(constructor: &str, visitors: &[Option<String>]) -> String {
        format!(
            "{constructor} {}",
            joined(visitors.len(), " ", |i| format!(
                "({} a{i})",
                visitors[i].as_deref().unwrap_or("")
            ))
        )
    }

    fn folded(_: &str, visitors: &[Option<String>]) -> String {
        let visited =
            visitors.iter().enumerate().filter_map(|(i, visitor)| Some((i, visitor.as_ref()?)));
        visited.rfold("z".into(), |rest, (i, visitor)| format!("{visitor} a{i} ({rest})"))
    }

    fn traversed(constructor: &str, visitors: &[Option<String>]) -> String {
        let step = |i: usize| format!(" <*> {} a{i}", visitors[i].as_deref().unwrap_or("pure"));
        format!("pure {constructor}{}", joined(visitors.len(), "", step))
    }
}
