//! Bindings: checking against a signature, and generalisation.

use super::{Checker, Wanted};
use crate::{
    front::{
        env::{ClassId, Local},
        term::{Binding, Block, ExprKind, Typing, Var},
        types::{Node, Predicate, Scheme, Type, Types, Variable},
    },
    syntax::{Result, symbol::Symbol},
};
use std::rc::Rc;

impl Checker<'_> {
    fn set_scheme(&mut self, var: Var, scheme: Scheme) {
        match var {
            Var::Local(local) => self.env.locals[local] = Local::Polymorphic(Rc::new(scheme)),
            Var::Global(id) => self.env.values[id].scheme = Some(Rc::new(scheme)),
        }
    }

    pub(super) fn set_type(&mut self, var: Var, body: Type) {
        self.set_scheme(
            var,
            Scheme { variables: Vec::new(), scoped: 0, context: Vec::new(), body },
        );
    }

    pub(super) fn block(&mut self, block: &mut Block) -> Result<()> {
        for binding in block.groups.iter().flatten() {
            if let Typing::Signature(written) = &binding.typing {
                let scheme = self.convert(written)?;
                self.set_scheme(binding.var, scheme);
            }
        }
        block.groups.iter_mut().try_for_each(|group| match group[0].typing {
            Typing::Declared | Typing::Signature(_) => self.against_signature(&mut group[0]),
            _ => self.infer_group(group),
        })
    }

    pub(super) fn against_signature(&mut self, binding: &mut Binding) -> Result<()> {
        let scheme = match binding.var {
            Var::Global(id) => self.env.scheme(id),
            Var::Local(local) if let Local::Polymorphic(scheme) = &self.env.locals[local] => {
                scheme.clone()
            }
            Var::Local(_) => unreachable!("a block converts its signatures first"),
        };
        self.scoped(|this| {
            let (dictionaries, rigid) = this.enter(&scheme);
            binding.dictionaries = dictionaries;
            let expected = this.env.types.substitute(scheme.body, &rigid);
            this.check(&mut binding.expr, expected)
        })
    }

    fn infer_group(&mut self, group: &mut [Binding]) -> Result<()> {
        let start = self.wanted.len();
        let types = self.scoped(|this| this.infer_monomorphic(group))?;
        self.simplify(start)?;
        let mut residue = self.wanted.split_off(start);
        let mut variables = self.generalisable(&types);
        let is_restricted =
            group.iter().any(|binding| matches!(binding.typing, Typing::Restricted));
        let quantified: Vec<Wanted> = residue
            .extract_if(.., |wanted| {
                !is_restricted && self.can_quantify(wanted.predicate, &variables)
            })
            .collect();
        // What is left is for an outer binding to settle, so its unknowns are not generalised here.
        for wanted in &residue {
            self.hold_back(wanted.predicate.ty);
        }
        variables = self.generalisable(&types);
        self.wanted.append(&mut residue);

        let context = self.minimal_context(&quantified);
        let dictionaries = self.scoped(|this| {
            let dictionaries: Vec<_> =
                context.iter().map(|&predicate| this.assume(predicate)).collect();
            for wanted in quantified {
                this.solve(Wanted { innermost_given: this.innermost_given, ..wanted }, 0)?;
            }
            Ok(dictionaries)
        })?;
        for (binding, ty) in group.iter_mut().zip(types) {
            let scheme = self.quantify(&variables, &context, ty);
            self.set_scheme(binding.var, scheme);
            if !dictionaries.is_empty() {
                binding.dictionaries.clone_from(&dictionaries);
                self.env.group_dictionaries.insert(binding.var, dictionaries.clone());
            }
        }
        Ok(())
    }

    fn infer_monomorphic(&mut self, group: &mut [Binding]) -> Result<Vec<Type>> {
        self.level += 1;
        let types = self.unknowns(group.len());
        for (binding, &ty) in group.iter().zip(&types) {
            self.set_type(binding.var, ty);
            self.inferring.insert(binding.var);
        }
        for (binding, &ty) in group.iter_mut().zip(&types) {
            // As in GHC, a function that disagrees with its own recursive calls is blamed as a whole.
            let has_arguments =
                matches!(&binding.expr.kind, ExprKind::Function(clauses) if clauses.arity() > 0);
            let found = if has_arguments { self.unknown() } else { ty };
            self.check(&mut binding.expr, found)?;
            self.unify(binding.pos, ty, found)?;
        }
        for (binding, &ty) in group.iter().zip(&types) {
            self.inferring.remove(&binding.var);
            self.env.types.bounded(ty, binding.pos)?;
        }
        Ok(types)
    }

    fn generalisable(&self, types: &[Type]) -> Vec<Type> {
        let mut variables = Vec::new();
        types.iter().for_each(|&ty| self.env.types.unknowns(ty, self.level + 1, &mut variables));
        variables
    }

    fn can_quantify(&self, predicate: Predicate, variables: &[Type]) -> bool {
        let types = &self.env.types;
        types.head_constructor(predicate.ty).is_none()
            && types.any_variable(predicate.ty, &mut |ty, _| variables.contains(&ty))
    }

    fn hold_back(&mut self, ty: Type) {
        for unknown in self.generalisable(&[ty]) {
            self.env.types.set(unknown, Node::Unknown(self.level));
        }
    }

    pub(super) fn implies(&self, class: ClassId, other: ClassId) -> bool {
        class == other
            || self.env.classes[class].superclasses.iter().any(|&above| self.implies(above, other))
    }

    /// The constraints, less repeats and less the superclasses of others.
    fn minimal_context(&self, wanted: &[Wanted]) -> Vec<Predicate> {
        let covers = |a: Predicate, b: Predicate| {
            self.implies(a.class, b.class) && self.env.types.equal(a.ty, b.ty)
        };
        let mut context: Vec<Predicate> = Vec::new();
        for &Wanted { predicate, .. } in wanted {
            if !context.iter().any(|&kept| covers(kept, predicate)) {
                context.retain(|&kept| !covers(predicate, kept));
                context.push(predicate);
            }
        }
        context
    }

    fn quantify(&mut self, unknowns: &[Type], context: &[Predicate], ty: Type) -> Scheme {
        let variables =
            vec![Variable { name: Symbol::TEMPORARY, kind: Types::STAR }; unknowns.len()];
        let types = &mut self.env.types;
        let close =
            |&Predicate { class, ty }| Predicate { class, ty: types.abstract_over(ty, unknowns) };
        let context = context.iter().map(close).collect();
        Scheme { variables, scoped: 0, context, body: types.abstract_over(ty, unknowns) }
    }
}
