//! Type inference: Hindley-Milner with levels, with expected types pushed inwards.
//!
//! Each use of an overloaded name leaves a wanted constraint, whose [`Evidence`] is filled in
//! later: by an instance, by a signature's context, or by a new parameter of the enclosing binding.

mod binding;
mod defaulting;
mod expression;
mod instance;
mod pattern;
mod solve;

use super::{
    declare::Declared,
    env::{
        Env, Evidence, EvidenceId, InstanceBody, InstanceId, Local, LocalId, ModuleId, Table,
        ValueId, ValueKind,
    },
    kinds::{Converter, Scoped},
    print::Printer,
    rename::Renamer,
    term::{Binding, Expr, Typing, Var},
    types::{Clash, Level, Node, Predicate, Scheme, Type, Types, too_large},
};
use crate::syntax::{
    Pos, Result, ast, reject,
    symbol::{Set, Symbol},
};

pub(super) struct Checker<'a> {
    env: &'a mut Env,
    module: ModuleId,
    level: Level,
    type_variables: Vec<Scoped>,
    wanted: Vec<Wanted>,
    /// Every constraint that has been assumed. Those in scope are a chain from `innermost_given`.
    givens: Vec<Given>,
    innermost_given: Option<usize>,
    /// The variables whose types are being inferred.
    inferring: Set<Var>,
}

#[derive(Clone, Copy)]
struct Wanted {
    predicate: Predicate,
    evidence: EvidenceId,
    pos: Pos,
    /// The name whose use needs it.
    cause: Option<Symbol>,
    innermost_given: Option<usize>,
}

struct Given {
    predicate: Predicate,
    evidence: EvidenceId,
    outer: Option<usize>,
}

impl Env {
    /// Checks one definition, unless that has been done.
    pub(super) fn check_value(&mut self, id: ValueId) -> Result<()> {
        let module = self.values[id].module;
        let mut checker = Checker::new(self, module);
        checker.value(id).and_then(|()| checker.finish())
    }

    /// Builds an instance's dictionary, unless that has been done.
    pub(super) fn check_instance(&mut self, id: InstanceId) -> Result<()> {
        if matches!(self.instances[id].body, InstanceBody::Checked(_) | InstanceBody::Pending) {
            return Ok(());
        }
        let module = self.instances[id].module;
        let mut checker = Checker::new(self, module);
        checker.instance(id).and_then(|_| checker.finish())
    }
}

impl<'a> Checker<'a> {
    pub(super) fn new(env: &'a mut Env, module: ModuleId) -> Self {
        let (type_variables, wanted, givens, inferring) = Default::default();
        Checker {
            env,
            module,
            level: 0,
            type_variables,
            wanted,
            givens,
            innermost_given: None,
            inferring,
        }
    }

    /// Checks all of a module. If it has a `main`, returns the program's entry point.
    pub(super) fn module(
        mut self,
        declared: Declared,
        main: Option<ValueId>,
    ) -> Result<Option<ValueId>> {
        let mut block = Renamer::new(self.env, self.module).top_level(&declared.inferred)?;
        self.block(&mut block)?;
        for binding in block.groups.into_iter().flatten() {
            if let Var::Global(id) = binding.var {
                self.env.values[id].kind = ValueKind::Checked(Box::new(binding));
            }
        }
        let mut values: Vec<_> = declared.values.map(ValueId).collect();
        for id in declared.instances {
            values.extend(self.instance(id)?);
        }
        values.sort_by_key(|&id| self.env.values[id].pos);
        // Derived methods belong to a module of their own, and cannot be wrong.
        values.retain(|&id| self.env.values[id].module == self.module);
        values.into_iter().try_for_each(|id| self.value(id))?;
        let entry = main.map(|main| self.entry(main)).transpose()?;
        self.finish().map(|()| entry)
    }

    /// Defines a hidden global that is `main` at the type `IO t`, in case `main` is overloaded.
    fn entry(&mut self, main: ValueId) -> Result<ValueId> {
        let (io, result, pos) =
            (self.env.standard_type("IO"), self.unknown(), self.env.values[main].pos);
        let action = self.env.types.apply(io, &[result]);
        let mut expr = Expr::variable(pos, Var::Global(main));
        self.check(&mut expr, action)?;
        let binding =
            Binding::new(Var::Global(self.env.values.next_id()), pos, Typing::Declared, expr);
        let name = ast::Name { qualifier: None, symbol: Symbol::MAIN, pos };
        Ok(self.env.add_value(name, self.module, ValueKind::Checked(Box::new(binding))))
    }

    /// Checks the body of a global that has a signature, unless that has been done.
    fn value(&mut self, id: ValueId) -> Result<()> {
        let kind = &mut self.env.values[id].kind;
        self.env.values[id].kind = match std::mem::replace(kind, ValueKind::Pending) {
            ValueKind::Unchecked(clauses, signature) => {
                let mut binding = Renamer::new(self.env, self.module).declared(
                    id,
                    &clauses,
                    signature.as_ref(),
                )?;
                let start = self.wanted.len();
                self.against_signature(&mut binding)?;
                self.simplify(start)?;
                ValueKind::Checked(Box::new(binding))
            }
            other => other,
        };
        Ok(())
    }

    fn unknown(&mut self) -> Type {
        self.env.types.add(Node::Unknown(self.level))
    }

    fn unknowns(&mut self, count: usize) -> Vec<Type> {
        (0..count).map(|_| self.unknown()).collect()
    }

    /// Runs `inside`, and then forgets the level, type variables and assumptions that it entered.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (level, variables, given) =
            (self.level, self.type_variables.len(), self.innermost_given);
        let result = inside(self);
        self.type_variables.truncate(variables);
        (self.level, self.innermost_given) = (level, given);
        result
    }

    fn convert(&mut self, written: &ast::Scheme) -> Result<Scheme> {
        let mut converter = Converter::new(self.env, self.module, &[]);
        converter.scope.clone_from(&self.type_variables);
        converter.scheme(written, Types::STAR)
    }

    fn want(&mut self, predicate: Predicate, pos: Pos, cause: Option<Symbol>) -> EvidenceId {
        let evidence = self.env.evidence.add(Evidence::Wanted);
        self.wanted.push(Wanted {
            predicate,
            evidence,
            pos,
            cause,
            innermost_given: self.innermost_given,
        });
        evidence
    }

    fn want_standard(&mut self, class: &str, ty: Type, pos: Pos) -> EvidenceId {
        let class = self.env.standard_class(class);
        self.want(Predicate { class, ty }, pos, None)
    }

    /// Assumes a constraint, and returns the variable that will hold its dictionary.
    fn assume(&mut self, predicate: Predicate) -> LocalId {
        let dictionary = self.env.locals.add(Local::Untyped);
        self.assume_with(predicate, Evidence::Parameter(dictionary));
        dictionary
    }

    fn assume_with(&mut self, predicate: Predicate, evidence: Evidence) {
        let evidence = self.env.evidence.add(evidence);
        self.givens.push(Given { predicate, evidence, outer: self.innermost_given });
        self.innermost_given = Some(self.givens.len() - 1);
        for index in 0..self.env.classes[predicate.class].superclasses.len() {
            let implied = Predicate {
                class: self.env.classes[predicate.class].superclasses[index],
                ..predicate
            };
            if self.given(self.innermost_given, implied).is_none() {
                self.assume_with(implied, Evidence::Superclass(evidence, predicate.class, index));
            }
        }
    }

    /// Enters a definition that has this type. Returns its dictionary parameters and its rigid variables.
    fn enter(&mut self, scheme: &Scheme) -> (Vec<LocalId>, Vec<Type>) {
        self.level += 1;
        let rigid: Vec<_> = scheme
            .variables
            .iter()
            .map(|v| self.env.types.add(Node::Rigid(v.name, self.level)))
            .collect();
        self.type_variables.extend(
            scheme.variables.iter().copied().zip(rigid.iter().copied()).take(scheme.scoped),
        );
        (self.assume_context(scheme, &rigid), rigid)
    }

    fn assume_context(&mut self, scheme: &Scheme, arguments: &[Type]) -> Vec<LocalId> {
        let assume = |&predicate| {
            let predicate = self.env.types.substitute_in(predicate, arguments);
            self.assume(predicate)
        };
        scheme.context.iter().map(assume).collect()
    }

    fn unify(&mut self, pos: Pos, expected: Type, found: Type) -> Result<()> {
        match self.env.types.unify(expected, found) {
            Ok(()) => Ok(()),
            Err(clash) => self.mismatch(pos, expected, found, clash),
        }
    }

    #[cold]
    fn mismatch(&self, pos: Pos, expected: Type, found: Type, clash: Clash) -> Result<()> {
        let mut printer = Printer::new(self.env, &[]);
        let (expected, found) = (printer.ty(expected), printer.ty(found));
        let is_rigid = |ty| matches!(self.env.types.node(ty), Node::Rigid(..));
        let cause = match clash {
            Clash::Different(rigid, other) | Clash::Different(other, rigid) if is_rigid(rigid) => {
                format!(
                    "`{}` stands for any type, so it cannot be `{}`",
                    printer.ty(rigid),
                    printer.ty(other)
                )
            }
            Clash::Different(a, b) => {
                format!("`{}` does not match `{}`", printer.ty(a), printer.ty(b))
            }
            Clash::Infinite(unknown, ty) => {
                format!("`{} = {}` would be an infinite type", printer.ty(unknown), printer.ty(ty))
            }
            Clash::TooLarge => return Err(too_large(pos)),
            Clash::Escape(rigid) => {
                format!("the type variable `{}` would escape its scope", printer.ty(rigid))
            }
        };
        reject!(pos, "{cause}\nexpected: {expected}\n   found: {found}")
    }
}
