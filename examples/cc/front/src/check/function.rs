//! Function definitions and their statements (C99 6.8, 6.9.1).

use std::collections::{BTreeMap, BTreeSet};

use super::Checker;
use super::declaration::Declared;
use super::scope::Meaning;
use super::tree::{Checked, Expr, Header};
use super::types::Type;
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::parse::ast::{self, Declaration, Declarator, Derived, Statement};
use crate::token::Keyword;

/// The function that is being checked.
pub(super) struct Body {
    pub name: Name,
    pub variadic: bool,
    returns: Type,
    locals: u32,
    open_loops: u32,
    switches: Vec<Switch>,
    /// Each label, with the place of a `goto` that still waits for it.
    labels: BTreeMap<Name, Option<Loc>>,
}

struct Switch {
    ty: Type,
    /// `None` is `default`.
    cases: BTreeSet<Option<i64>>,
}

impl Checker<'_, '_> {
    pub(super) fn body(&mut self, loc: Loc) -> Result<&mut Body> {
        let Some(body) = &mut self.body else { bail!(loc, "this belongs inside a function") };
        Ok(body)
    }

    pub(super) fn new_local(&mut self, loc: Loc) -> Result<u32> {
        let body = self.body(loc)?;
        body.locals += 1;
        Ok(body.locals - 1)
    }

    #[inline(never)]
    pub(super) fn start_function(
        &mut self,
        declarator: Declarator,
        old_style: Vec<Declaration>,
    ) -> Result {
        let Declarator { name: Some(name), loc, mut derived, .. } = declarator else {
            return Ok(());
        };
        ensure!(
            self.declared.storage != Some(Keyword::Typedef),
            loc,
            "a typedef cannot have a body"
        );
        let names = if let Some(Derived::Names(names)) = derived.first_mut() {
            Some(std::mem::take(names))
        } else {
            None
        };
        let ty = self.derive(self.declared.ty, derived, loc)?;
        let index = self.declare_linked(name, Declared { ty, ..self.declared }, true, loc)?;
        let Some(signature) = self.types().signature(self.globals[index as usize].ty).cloned()
        else {
            return Ok(());
        };
        let returns = signature.returns;
        if !returns.is_void() {
            self.require_complete(returns, "the function's result", loc)?;
        }
        self.scopes.open();
        let own = match &names {
            Some(names) => self.old_style_parameters(names, old_style, loc)?,
            None => self.prototype_parameters(),
        };
        if let Some(declared) = &signature.parameters {
            let problem = if names.is_some() {
                "the parameters do not match the prototype"
            } else {
                "a parameter has no name"
            };
            ensure!(declared.len() == own.len(), loc, "{problem}");
        }
        let mut parameters = Vec::with_capacity(own.len());
        for (position, ty) in own.into_iter().enumerate() {
            self.require_complete(ty, "a parameter", loc)?;
            let promoted = self.types().promoted_argument(ty);
            let arrives =
                signature.parameters.as_ref().map_or(promoted, |declared| declared[position]);
            let agrees = [ty.unqualified(), promoted]
                .into_iter()
                .any(|own| self.unit.types.composite(own, arrives).is_some());
            ensure!(agrees, loc, "the parameters do not match the prototype");
            parameters.push((ty, arrives));
        }
        let (locals, variadic) = (parameters.len() as u32, signature.variadic);
        self.body = Some(Box::new(Body {
            name,
            variadic,
            returns,
            locals,
            open_loops: 0,
            switches: Vec::new(),
            labels: BTreeMap::new(),
        }));
        let (symbol, exportable) = self.symbol_of_definition(index);
        let inline = self.declared.inline;
        self.emit(Checked::Function(Box::new(Header {
            symbol,
            returns,
            parameters,
            variadic,
            inline,
            exportable,
        })))
    }

    /// Brings back what the parameter list declared, and returns the named parameters' types.
    fn prototype_parameters(&mut self) -> Vec<Type> {
        self.parameters
            .iter()
            .for_each(|binding| self.scopes.bind(binding.name, binding.meaning, binding.ty));
        let named = self
            .parameters
            .drain(..)
            .filter(|binding| matches!(binding.meaning, Meaning::Local { .. }));
        named.map(|binding| binding.ty).collect()
    }

    fn old_style_parameters(
        &mut self,
        names: &[Name],
        declarations: Vec<Declaration>,
        loc: Loc,
    ) -> Result<Vec<Type>> {
        let mut types = vec![None; names.len()];
        for Declaration { specifiers, declarators } in declarations {
            let base = self.base_type(specifiers.base, specifiers.qualifiers, specifiers.loc)?;
            for Declarator { name, loc, derived, .. } in declarators {
                let Some(number) = names.iter().position(|&listed| Some(listed) == name) else {
                    bail!(loc, "this is not one of the function's parameters");
                };
                let ty = self.parameter_type(base, derived, loc)?;
                self.bind_parameter(name, number as u32, specifiers.storage, ty, loc)?;
                types[number] = Some(ty);
            }
        }
        let declared = |(ty, &name): (Option<Type>, _)| match ty {
            Some(ty) => Ok(ty),
            None => bail!(loc, "parameter '{}' has no type", self.text(name)),
        };
        types.into_iter().zip(names).map(declared).collect()
    }

    #[inline(never)]
    pub(super) fn end_function(&mut self, loc: Loc) -> Result {
        let Some(body) = self.body.take() else { return Ok(()) };
        _ = self.scopes.close();
        if let Some((loc, name)) = body
            .labels
            .iter()
            .filter_map(|(&name, &goto)| Some((goto?, name)))
            .min_by_key(|entry| entry.0.line)
        {
            bail!(loc, "label '{}' is not defined", self.text(name));
        }
        if body.returns == Type::INT && body.name == self.session.intern(b"main") {
            self.emit(Checked::Statement(Statement::Return(Some(self.types().int(
                0,
                Type::INT,
                loc,
            )))))?;
        }
        self.emit(Checked::EndFunction)
    }

    #[inline(never)]
    pub(super) fn statement(&mut self, statement: Statement<ast::Expr>, loc: Loc) -> Result {
        use Statement::*;
        self.track(&statement, loc)?;
        let checked = match statement {
            Open | Close => return Ok(()),
            Expr(expr) => Expr(self.value(expr)?),
            If(condition) => If(self.condition(condition)?),
            Loop { condition, step } => Loop {
                condition: condition.map(|condition| self.condition(condition)).transpose()?,
                step: step.map(|step| self.value(step)).transpose()?,
            },
            EndDo(condition) => EndDo(self.condition(condition)?),
            Switch(value) => Switch(self.switch(value)?),
            Case(value) => Case(self.case(value, loc)?),
            Return(value) => Return(self.returned(value, loc)?),
            Label(name) => Label(name),
            Goto(name) => Goto(name),
            Else => Else,
            EndIf => EndIf,
            EndLoop => EndLoop,
            Do => Do,
            EndSwitch => EndSwitch,
            Default => Default,
            Break => Break,
            Continue => Continue,
        };
        self.emit(Checked::Statement(checked))
    }

    /// Follows the nesting of blocks, loops and switches, and checks jumps against it.
    fn track(&mut self, statement: &Statement<ast::Expr>, loc: Loc) -> Result {
        let body = self.body(loc)?;
        match *statement {
            Statement::Open => self.scopes.open(),
            Statement::Close => _ = self.scopes.close(),
            Statement::Loop { .. } | Statement::Do => body.open_loops += 1,
            Statement::EndLoop | Statement::EndDo(_) => body.open_loops -= 1,
            Statement::EndSwitch => _ = body.switches.pop(),
            Statement::Break => ensure!(
                body.open_loops > 0 || !body.switches.is_empty(),
                loc,
                "'break' is outside any loop or switch"
            ),
            Statement::Continue => {
                ensure!(body.open_loops > 0, loc, "'continue' is outside any loop")
            }
            Statement::Default => {
                let Some(switch) = body.switches.last_mut() else {
                    bail!(loc, "'default' is outside any switch")
                };
                ensure!(switch.cases.insert(None), loc, "the switch already has a 'default'");
            }
            Statement::Goto(name) => _ = body.labels.entry(name).or_insert(Some(loc)),
            Statement::Label(name) => ensure!(
                body.labels.insert(name, None) != Some(None),
                loc,
                "duplicate label '{}'",
                self.text(name)
            ),
            _ => {}
        }
        Ok(())
    }

    fn switch(&mut self, value: ast::Expr) -> Result<Expr> {
        let value = self.value(value)?;
        ensure!(
            self.types().is_integer(value.ty),
            value.loc,
            "a switch needs an integer, not '{}'",
            self.describe(value.ty)
        );
        let value = self.promote(value);
        self.body(value.loc)?
            .switches
            .push(Switch { ty: value.ty.unqualified(), cases: BTreeSet::new() });
        Ok(value)
    }

    fn case(&mut self, value: ast::Expr, loc: Loc) -> Result<Expr> {
        let value = self.integer_constant(value, "a case")?;
        let Some(switch) = self.body.as_mut().and_then(|body| body.switches.last_mut()) else {
            bail!(loc, "'case' is outside any switch");
        };
        let case = self.unit.types.int(value, switch.ty, loc);
        ensure!(switch.cases.insert(case.as_int()), loc, "duplicate case {value}");
        Ok(case)
    }

    fn returned(&mut self, value: Option<ast::Expr>, loc: Loc) -> Result<Option<Expr>> {
        let (returns, lenient) = (self.body(loc)?.returns, self.session.is_lenient(loc));
        let Some(value) = value else {
            ensure!(returns.is_void() || lenient, loc, "the function must return a value");
            return Ok(None);
        };
        let value = self.value(value)?;
        if returns.is_void() {
            ensure!(lenient, loc, "a void function cannot return a value");
            return self.emit(Checked::Statement(Statement::Expr(value))).map(|()| None);
        }
        self.convert_as_if_assigned(value, returns, "return").map(Some)
    }
}
