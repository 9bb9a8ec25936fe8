//! Blocks of bindings, and the order in which their types can be inferred.

use super::{OpenBlock, Renamer};
use crate::{
    front::{
        env::{Env, ModuleId, ValueId, ValueKind},
        graph,
        term::{Binding, Block, Body, Clause, Expr, Origin, Pattern, PatternKind, Typing, Var},
    },
    syntax::{
        Fault, Pos, Result,
        ast::{self, ExprKind as Written, Name, Piece},
        reject,
        symbol::{Map, Symbol},
    },
};

/// One binding of the block that is being built. A pattern binding `p = e` makes several: a hidden
/// `t = e`, then `x = case t of p -> x` for each variable, then `case t of p -> ()`, which checks the
/// pattern's type and is what a bang forces.
struct Slot<'t> {
    var: Var,
    name: Name,
    source: Source<'t>,
    signature: Option<Typing>,
}

#[derive(Clone, Copy)]
enum Source<'t> {
    Function(&'t [ast::Clause]),
    Whole(&'t ast::Body),
    Part(Var, &'t ast::Expr),
    Test(Var, &'t ast::Expr),
}

/// The variables that a binding defines.
pub(in crate::front) fn binders(
    env: &mut Env,
    module: ModuleId,
    binding: &ast::Binding,
) -> Result<Vec<Name>> {
    let mut names = Vec::new();
    match binding {
        ast::Binding::Function(name, _) => names.push(*name),
        ast::Binding::Pattern(pattern, _) => {
            Renamer::new(env, module).pattern_binders(pattern, &mut names)?
        }
    }
    Ok(names)
}

pub(in crate::front) fn unattached(env: &Env, name: Name, what: &str) -> Box<Fault> {
    name.pos.fault(format!("the {what} of `{}` has no definition beside it", env.written(name)))
}

pub(in crate::front) fn second_signature(env: &Env, name: Name) -> Box<Fault> {
    name.pos.fault(format!("`{}` already has a signature", env.written(name)))
}

fn is_strict(pattern: &ast::Expr) -> bool {
    match &pattern.kind {
        Written::Parenthesised(inner) | Written::Annotated(inner, _) => is_strict(inner),
        kind => matches!(kind, Written::Strict(_)),
    }
}

impl Renamer<'_> {
    /// Works before fixities are known, which the top level needs.
    fn pattern_binders(&mut self, pattern: &ast::Expr, names: &mut Vec<Name>) -> Result<()> {
        let parts: Vec<&ast::Expr> = match &pattern.kind {
            Written::Variable(name) => {
                names.push(*name);
                Vec::new()
            }
            Written::As(name, inner) => {
                names.push(*name);
                vec![inner]
            }
            Written::Record(_, _, true) => {
                return self.with_pattern(pattern, |this, _| {
                    names.extend(this.hidden.iter().map(|&(symbol, _)| Name {
                        qualifier: None,
                        symbol,
                        pos: pattern.pos,
                    }));
                    Ok(())
                });
            }
            Written::Record(_, fields, false) => fields.iter().map(|(_, field)| field).collect(),
            Written::Apply(_, parts) | Written::List(parts) => parts.iter().collect(),
            Written::Tuple(parts) => parts.iter().flatten().collect(),
            Written::Infix(pieces) => pieces
                .iter()
                .filter_map(
                    |piece| if let Piece::Operand(part) = piece { Some(part) } else { None },
                )
                .collect(),
            Written::Parenthesised(inner)
            | Written::Annotated(inner, _)
            | Written::Lazy(inner)
            | Written::Strict(inner) => {
                vec![inner]
            }
            _ => Vec::new(),
        };
        parts.into_iter().try_for_each(|part| self.pattern_binders(part, names))
    }

    /// `define` makes the variable for a name, or a hidden one if the flag is set.
    fn slots<'t>(
        &mut self,
        bindings: &'t [ast::Binding],
        mut define: impl FnMut(&mut Self, Name, bool) -> Result<Var>,
    ) -> Result<Vec<Slot<'t>>> {
        let mut slots = Vec::new();
        let mut add = |this: &mut Self, name, source| {
            let var = define(this, name, matches!(source, Source::Whole(_) | Source::Test(..)))?;
            slots.push(Slot { var, name, source, signature: None });
            Ok(var) as Result<Var>
        };
        for binding in bindings {
            match binding {
                ast::Binding::Function(name, clauses) => {
                    add(self, *name, Source::Function(clauses))?
                }
                ast::Binding::Pattern(pattern, body) => {
                    let hidden =
                        Name { qualifier: None, symbol: Symbol::WILDCARD, pos: pattern.pos };
                    let whole = add(self, hidden, Source::Whole(body))?;
                    for name in binders(self.env, self.module, binding)? {
                        add(self, name, Source::Part(whole, pattern))?;
                    }
                    add(self, hidden, Source::Test(whole, pattern))?
                }
            };
        }
        Ok(slots)
    }

    /// The top-level bindings that were left for inference.
    pub(in crate::front) fn top_level(&mut self, bindings: &[ast::Binding]) -> Result<Block> {
        let mut slots = self.slots(bindings, |this, name, is_hidden| {
            Ok(Var::Global(match is_hidden {
                true => this.env.add_value(name, this.module, ValueKind::Pending),
                false => this.env.modules[this.module].scope.own.values[&name.symbol],
            }))
        })?;
        for slot in &mut slots {
            if matches!(slot.source, Source::Test(_, pattern) if is_strict(pattern)) {
                reject!(slot.name.pos, "a top-level binding cannot be strict");
            }
            let is_declared =
                matches!(slot.var, Var::Global(id) if self.env.values[id].scheme.is_some());
            slot.signature = is_declared.then_some(Typing::Declared);
        }
        self.ordered(slots)
    }

    /// A global that has a type. A method may have a second signature, in its instance.
    pub(in crate::front) fn declared(
        &mut self,
        id: ValueId,
        clauses: &[ast::Clause],
        signature: Option<&ast::Scheme>,
    ) -> Result<Binding> {
        let mut expr = self.function(self.env.values[id].name, clauses)?;
        if let Some(signature) = signature {
            expr = self.annotated(Expr { pos: signature.body.pos, ..expr }, signature);
        }
        Ok(Binding::new(Var::Global(id), self.env.values[id].pos, Typing::Declared, expr))
    }

    pub(super) fn let_in(
        &mut self,
        pos: Pos,
        block: &ast::Block,
        inside: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        Ok(Expr::body(pos, self.block(block, |this| inside(this).map(Body::Done))?))
    }

    pub(super) fn block(
        &mut self,
        written: &ast::Block,
        inside: impl FnOnce(&mut Self) -> Result<Body>,
    ) -> Result<Body> {
        self.scoped(|this| {
            let start = this.hidden.len();
            let mut slots = this.slots(&written.bindings, |this, name, is_hidden| {
                Ok(Var::Local(if is_hidden { this.fresh() } else { this.bind(name, start)? }))
            })?;
            this.attach(written, &mut slots)?;
            let forced = slots.iter().filter(
                |slot| matches!(slot.source, Source::Test(_, pattern) if is_strict(pattern)),
            );
            let forced: Vec<_> = forced.map(|slot| (slot.name.pos, slot.var)).collect();
            let pos = slots.first().map_or(Pos::START, |slot| slot.name.pos);
            this.deeper(pos, slots.len().max(1), |this| {
                let block = this.ordered(slots)?;
                let body = forced.into_iter().rfold(inside(this)?, |body, (pos, var)| {
                    let bang = Pattern {
                        pos,
                        kind: PatternKind::Strict(Box::new(Pattern::wildcard(pos))),
                    };
                    Body::Match(bang, Expr::variable(pos, var), Box::new(body))
                });
                Ok(Body::Let(block, Box::new(body)))
            })
        })
    }

    /// Gives signatures and fixities to the bindings that they name.
    fn attach(&mut self, written: &ast::Block, slots: &mut [Slot]) -> Result<()> {
        if written.signatures.is_empty() && written.fixities.is_empty() {
            return Ok(());
        }
        let mut by_name: Map<_, _> =
            slots.iter_mut().map(|slot| (slot.name.symbol, slot)).collect();
        for ast::Signature { names, scheme } in &written.signatures {
            for &name in names {
                let slot = by_name
                    .get_mut(&name.symbol)
                    .ok_or_else(|| unattached(self.env, name, "signature"))?;
                if slot.signature.replace(Typing::Signature(Box::new(scheme.clone()))).is_some() {
                    return Err(second_signature(self.env, name));
                }
            }
        }
        for &(name, fixity) in &written.fixities {
            let local =
                self.scope.get_mut(&name.symbol).filter(|_| by_name.contains_key(&name.symbol));
            local.ok_or_else(|| unattached(self.env, name, "fixity"))?.fixity = fixity;
        }
        Ok(())
    }

    fn ordered(&mut self, slots: Vec<Slot>) -> Result<Block> {
        let depth = self.blocks.len();
        self.blocks.push(OpenBlock { needs: vec![Vec::new(); slots.len()], current: 0 });
        let inferred = slots.iter().enumerate().filter(|(_, slot)| slot.signature.is_none());
        self.inferred.extend(inferred.map(|(index, slot)| (slot.var, (depth, index))));
        let mut bindings = Vec::new();
        for (index, slot) in slots.into_iter().enumerate() {
            self.blocks[depth].current = index;
            bindings.push(Some(self.binding(slot)?));
        }
        for binding in bindings.iter().flatten() {
            self.inferred.remove(&binding.var);
        }
        let needs = self.blocks.remove(depth).needs;
        let take = |group: Vec<usize>| {
            group.into_iter().filter_map(|index| bindings[index].take()).collect()
        };
        Ok(Block { groups: graph::components(&needs).into_iter().map(take).collect() })
    }

    fn binding(&mut self, Slot { var, name, source, signature }: Slot) -> Result<Binding> {
        let pos = name.pos;
        let expr = match source {
            Source::Function(clauses) => self.function(name.symbol, clauses)?,
            Source::Whole(body) => Expr::function(
                pos,
                Origin::Binding,
                vec![Clause { patterns: Vec::new(), body: self.body(body)? }],
            ),
            Source::Part(whole, pattern) => {
                self.selection(whole, pattern, |this| this.variable(name))?
            }
            Source::Test(whole, pattern) => self.selection(whole, pattern, |this| {
                Ok(Expr::variable(pos, Var::Global(this.env.tuple(0))))
            })?,
        };
        let is_restricted = match source {
            Source::Function(clauses) => {
                clauses[0].patterns.is_empty()
                    && !self.env.modules[self.module].extensions.no_monomorphism_restriction
            }
            _ => true,
        };
        let typing =
            signature.unwrap_or(if is_restricted { Typing::Restricted } else { Typing::Inferred });
        Ok(Binding::new(var, pos, typing, expr))
    }

    fn function(&mut self, name: Symbol, clauses: &[ast::Clause]) -> Result<Expr> {
        let pos = clauses[0].pos;
        Ok(Expr::function(pos, Origin::Function(name), self.clauses(pos, clauses)?))
    }

    fn selection(
        &mut self,
        whole: Var,
        pattern: &ast::Expr,
        result: impl FnOnce(&mut Self) -> Result<Expr>,
    ) -> Result<Expr> {
        let clause =
            self.with_pattern(pattern, |this, pattern| Ok(Clause::single(pattern, result(this)?)))?;
        Ok(Expr::case(pattern.pos, self.mention(pattern.pos, whole), Origin::Binding, vec![clause]))
    }
}
