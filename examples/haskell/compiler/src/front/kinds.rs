//! Turns written types into types, inferring their kinds and expanding synonyms.

use super::{
    env::{Env, ModuleId, SynonymBody, SynonymId},
    print::Printer,
    scope::TypeName,
    types::{Kind, Node, Predicate, Scheme, Type, Types, Variable},
};
use crate::syntax::{
    Pos, Result,
    ast::{self, TypeKind},
    reject,
    symbol::Symbol,
};

/// How many synonyms may wait on each other's expansion.
const MAX_SYNONYM_DEPTH: usize = 200;

/// A type variable in scope, and what it stands for.
pub(super) type Scoped = (Variable, Type);

pub(super) struct Converter<'a> {
    pub env: &'a mut Env,
    module: ModuleId,
    pub scope: Vec<Scoped>,
    /// The variables of the scheme being built.
    pub bound: Vec<Variable>,
    synonym_depth: usize,
}

impl Env {
    pub(super) fn unknown_kind(&mut self) -> Kind {
        self.types.add(Node::Unknown(0))
    }

    /// Gives each parameter the kind that is written on it, or an unknown one.
    pub(super) fn parameters(
        &mut self,
        module: ModuleId,
        written: &[ast::Parameter],
    ) -> Result<Vec<Variable>> {
        let mut variables: Vec<Variable> = Vec::new();
        for ast::Parameter { name, kind } in written {
            if variables.iter().any(|earlier| earlier.name == name.symbol) {
                reject!(name.pos, "the type variable `{}` is bound twice", self.written(*name));
            }
            let kind = match kind {
                Some(kind) => Converter::new(self, module, &[]).check(kind, Types::STAR)?,
                None => self.unknown_kind(),
            };
            variables.push(Variable { name: name.symbol, kind });
        }
        Ok(variables)
    }
}

impl<'a> Converter<'a> {
    pub(super) fn new(env: &'a mut Env, module: ModuleId, parameters: &[Variable]) -> Self {
        let mut converter =
            Converter { env, module, scope: Vec::new(), bound: Vec::new(), synonym_depth: 0 };
        converter.bind(parameters);
        converter
    }

    pub(super) fn bind(&mut self, variables: &[Variable]) {
        for &variable in variables {
            self.scope.push((variable, self.env.types.add(Node::Bound(self.bound.len() as u32))));
            self.bound.push(variable);
        }
    }

    fn variable(&self, name: Symbol) -> Option<Scoped> {
        self.scope.iter().rfind(|(variable, _)| variable.name == name).copied()
    }

    fn bind_free_variables(&mut self, ty: &ast::Type) {
        match &ty.kind {
            &TypeKind::Variable(name) if self.variable(name).is_none() => {
                let kind = self.env.unknown_kind();
                self.bind(&[Variable { name, kind }]);
            }
            TypeKind::Apply(head, arguments) => {
                self.bind_free_variables(head);
                arguments.iter().for_each(|argument| self.bind_free_variables(argument));
            }
            _ => {}
        }
    }

    /// Converts a signature whose body has this kind, binding the variables that are not in scope.
    pub(super) fn scheme(mut self, written: &ast::Scheme, kind: Kind) -> Result<Scheme> {
        if let Some(parameters) = &written.forall {
            let variables = self.env.parameters(self.module, parameters)?;
            self.bind(&variables);
        } else {
            self.bind_free_variables(&written.body);
            written
                .context
                .iter()
                .for_each(|constraint| self.bind_free_variables(&constraint.argument));
        }
        let context = self.context(&written.context)?;
        let body = self.whole(&written.body, kind)?;
        let scoped = if written.forall.is_some() { self.bound.len() } else { 0 };
        let scheme = Scheme { variables: self.bound, scoped, context, body };
        reject_ambiguous(self.env, &scheme, &scheme.context, written.body.pos)?;
        Ok(scheme)
    }

    pub(super) fn context(&mut self, written: &[ast::Constraint]) -> Result<Vec<Predicate>> {
        let convert = |constraint: &ast::Constraint| {
            let class = self.env.find_class(self.module, constraint.class)?;
            let kind = self.env.classes[class].parameter.kind;
            Ok(Predicate { class, ty: self.whole(&constraint.argument, kind)? })
        };
        written.iter().map(convert).collect()
    }

    /// Converts a type that is not part of another.
    pub(super) fn whole(&mut self, written: &ast::Type, kind: Kind) -> Result<Type> {
        let ty = self.check(written, kind)?;
        self.env.types.bounded(ty, written.pos)
    }

    fn check(&mut self, written: &ast::Type, expected: Kind) -> Result<Type> {
        let (head, arguments) = match &written.kind {
            TypeKind::Apply(head, arguments) => (&**head, &arguments[..]),
            _ => (written, &[][..]),
        };
        let (mut ty, mut kind, rest) = self.head(head, arguments)?;
        for argument in rest {
            let (from, to) = self.function_kind(kind).ok_or_else(|| {
                let ty = self.show(ty);
                written.pos.fault(format!("`{ty}` is applied to too many types"))
            })?;
            let argument = self.check(argument, from)?;
            (ty, kind) = (self.env.types.apply(ty, &[argument]), to);
        }
        if self.env.types.unify(kind, expected).is_err() {
            let (ty, kind, expected) = (self.show(ty), self.show(kind), self.show(expected));
            reject!(
                written.pos,
                "expected a type of kind `{expected}`, but `{ty}` has kind `{kind}`"
            );
        }
        Ok(ty)
    }

    fn show(&self, ty: Type) -> String {
        Printer::new(self.env, &self.bound).ty(ty)
    }

    fn function_kind(&mut self, kind: Kind) -> Option<(Kind, Kind)> {
        self.env.types.as_function(kind).or_else(|| {
            let (from, to) = (self.env.unknown_kind(), self.env.unknown_kind());
            let function = self.env.types.function(&[from], to);
            self.env.types.unify(kind, function).ok().map(|()| (from, to))
        })
    }

    /// Converts the head of an application, and returns the arguments that it did not take.
    fn head<'t>(
        &mut self,
        head: &ast::Type,
        arguments: &'t [ast::Type],
    ) -> Result<(Type, Kind, &'t [ast::Type])> {
        let name = match head.kind {
            TypeKind::Constructor(name) => name,
            TypeKind::Variable(name) => match self.variable(name) {
                Some((variable, ty)) => return Ok((ty, variable.kind, arguments)),
                None => reject!(
                    head.pos,
                    "the type variable `{}` is not in scope",
                    &self.env.symbols[name]
                ),
            },
            TypeKind::Apply(..) => unreachable!("the parser flattens applications"),
        };
        let id = match self.env.find_type(self.module, name)? {
            TypeName::Data(data) => {
                return Ok((self.env.data[data].ty, self.env.data[data].kind, arguments));
            }
            TypeName::Class(_) => {
                reject!(
                    name.pos,
                    "`{}` is a class, where a type is expected",
                    self.env.written(name)
                )
            }
            TypeName::Synonym(id) => id,
        };
        let body = self.expand(id)?;
        let arity = self.env.synonyms[id].parameters.len();
        let Some((taken, rest)) = arguments.split_at_checked(arity) else {
            let (name_text, given) = (self.env.written(name), arguments.len());
            reject!(
                name.pos,
                "the type synonym `{name_text}` takes {arity} argument(s), but has {given}"
            );
        };
        let pairs = taken.iter().zip(self.env.synonyms[id].parameters.clone());
        let taken = pairs.map(|(argument, parameter)| self.check(argument, parameter.kind));
        let taken = taken.collect::<Result<Vec<_>>>()?;
        let ty = self.env.types.substitute(body, &taken);
        Ok((self.env.types.bounded(ty, name.pos)?, self.env.synonyms[id].result_kind, rest))
    }

    /// The body of a synonym, which is converted when it is first needed.
    pub(super) fn expand(&mut self, id: SynonymId) -> Result<Type> {
        let synonym = &mut self.env.synonyms[id];
        let (name, kind) = (synonym.name, synonym.result_kind);
        let body = match std::mem::replace(&mut synonym.body, SynonymBody::Expanding) {
            SynonymBody::Expanded(body) => body,
            SynonymBody::Expanding => {
                reject!(name.pos, "the type synonym `{}` refers to itself", self.env.written(name))
            }
            SynonymBody::Written(_) if self.synonym_depth == MAX_SYNONYM_DEPTH => {
                reject!(name.pos, "type synonyms are nested more than {MAX_SYNONYM_DEPTH} deep")
            }
            SynonymBody::Written(written) => {
                let parameters = synonym.parameters.clone();
                let mut inner = Converter::new(self.env, self.module, &parameters);
                inner.synonym_depth = self.synonym_depth + 1;
                inner.whole(&written, kind)?
            }
        };
        self.env.synonyms[id].body = SynonymBody::Expanded(body);
        Ok(body)
    }
}

/// No use of a value could ever choose a constrained variable that its type does not mention.
pub(super) fn reject_ambiguous(
    env: &Env,
    scheme: &Scheme,
    context: &[Predicate],
    pos: Pos,
) -> Result<()> {
    let mut is_absent = |_, node| matches!(node, Node::Bound(index) if !env.types.mentions(scheme.body, index as usize));
    if let Some(&predicate) =
        context.iter().find(|predicate| env.types.any_variable(predicate.ty, &mut is_absent))
    {
        let mut printer = Printer::new(env, &scheme.variables);
        let (predicate, body) = (printer.predicate(predicate), printer.ty(scheme.body));
        reject!(
            pos,
            "the constraint `{predicate}` is ambiguous: `{body}` does not mention its variable"
        );
    }
    Ok(())
}
