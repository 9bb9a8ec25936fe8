//! From syntax to terms: resolves names, groups operators, orders bindings and removes sugar.

mod binding;
mod expression;
mod fixity;
mod pattern;
mod record;
mod statement;

pub(super) use binding::{binders, second_signature, unattached};

use super::{
    MAX_DEPTH,
    env::{Env, Local, LocalId, ModuleId, Table, ValueId},
    term::{Expr, Var},
};
use crate::syntax::{
    Pos, Result,
    ast::{Fixity, Name},
    reject,
    symbol::{Map, Symbol},
};

pub(super) struct Renamer<'a> {
    env: &'a mut Env,
    module: ModuleId,
    scope: Map<Symbol, InScope>,
    /// What each local in scope hides, in the order that they were bound.
    hidden: Vec<(Symbol, Option<InScope>)>,
    /// The blocks whose bindings are being renamed, outermost first.
    blocks: Vec<OpenBlock>,
    /// For a variable whose type is inferred, its block and its index there.
    inferred: Map<Var, (usize, usize)>,
    depth: usize,
}

#[derive(Clone, Copy)]
struct InScope {
    local: LocalId,
    fixity: Fixity,
    pos: Pos,
    /// Its index in [`Renamer::hidden`].
    order: usize,
}

struct OpenBlock {
    /// For each binding, those whose inferred types it needs.
    needs: Vec<Vec<usize>>,
    current: usize,
}

impl<'a> Renamer<'a> {
    pub(super) fn new(env: &'a mut Env, module: ModuleId) -> Self {
        let (scope, hidden, blocks, inferred) = Default::default();
        Renamer { env, module, scope, hidden, blocks, inferred, depth: 0 }
    }

    fn fresh(&mut self) -> LocalId {
        self.env.locals.add(Local::Untyped)
    }

    /// Brings a local into scope. It must differ from those bound since `group_start`.
    fn bind(&mut self, name: Name, group_start: usize) -> Result<LocalId> {
        let local = self.fresh();
        let entry =
            InScope { local, fixity: Fixity::DEFAULT, pos: name.pos, order: self.hidden.len() };
        let outer = self.scope.insert(name.symbol, entry);
        self.hidden.push((name.symbol, outer));
        if let Some(first) = outer.filter(|outer| outer.order >= group_start) {
            reject!(
                first.pos,
                "`{}` is bound again on line {}",
                self.env.written(name),
                name.pos.line
            );
        }
        Ok(local)
    }

    /// Runs `inside`, and then forgets the locals that it bound.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let start = self.hidden.len();
        let result = inside(self);
        for (symbol, outer) in self.hidden.drain(start..).rev() {
            match outer {
                Some(outer) => self.scope.insert(symbol, outer),
                None => self.scope.remove(&symbol),
            };
        }
        result
    }

    /// Runs `inside`, whose result will lie `levels` deeper in the term. Every later pass recurses
    /// over terms, so this is what bounds the stack.
    fn deeper<T>(
        &mut self,
        pos: Pos,
        levels: usize,
        inside: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.depth + levels > MAX_DEPTH {
            reject!(
                pos,
                "this is too long: statements, operators, clauses and elements are limited to {MAX_DEPTH} in a row"
            );
        }
        self.depth += levels;
        let result = inside(self);
        self.depth -= levels;
        result
    }

    fn local(&self, name: Name) -> Option<InScope> {
        self.scope.get(&name.symbol).filter(|_| name.qualifier.is_none()).copied()
    }

    fn global(&mut self, name: Name) -> Result<ValueId> {
        self.env.find_value(self.module, name)
    }

    fn variable(&mut self, name: Name) -> Result<Expr> {
        let var = match self.local(name) {
            Some(found) => Var::Local(found.local),
            None => Var::Global(self.global(name)?),
        };
        Ok(self.mention(name.pos, var))
    }

    fn mention(&mut self, pos: Pos, var: Var) -> Expr {
        if let Some(&(block, index)) = self.inferred.get(&var) {
            let OpenBlock { needs, current } = &mut self.blocks[block];
            needs[*current].push(index);
        }
        Expr::variable(pos, var)
    }

    /// Applies a library function, whatever its name means here.
    fn call(&mut self, pos: Pos, name: &str, arguments: Vec<Expr>) -> Expr {
        Expr::variable(pos, Var::Global(self.env.standard_value(name))).apply(pos, arguments)
    }

    fn place(&self, pos: Pos) -> String {
        self.env.place(self.module, pos)
    }
}
