//! Record construction, update and patterns, in terms of positional fields.

use super::{Renamer, pattern::Group};
use crate::{
    front::{
        env::{ConstructorId, Field, LocalId, ValueId, ValueKind},
        term::{Clause, Expr, Origin, Pattern, Var},
    },
    syntax::{
        Pos, Result,
        ast::{self, Name},
        reject,
    },
};

type Bindings = [(Name, ast::Expr)];

impl Renamer<'_> {
    pub(super) fn record(
        &mut self,
        head: &ast::Expr,
        bindings: &Bindings,
        has_rest: bool,
    ) -> Result<Expr> {
        match head.kind {
            ast::ExprKind::Constructor(name) => self.construction(name, bindings, has_rest),
            _ if has_rest || bindings.is_empty() => {
                reject!(head.pos, "a record update must list the fields that it sets")
            }
            _ => self.update(head, bindings),
        }
    }

    fn labels(&mut self, bindings: &Bindings) -> Result<Vec<ValueId>> {
        let mut labels = Vec::new();
        for &(name, _) in bindings {
            let label = self.global(name)?;
            if !matches!(self.env.values[label].kind, ValueKind::Field(_)) {
                reject!(name.pos, "`{}` is not a record field", self.env.written(name));
            }
            if labels.contains(&label) {
                reject!(name.pos, "the field `{}` is given twice", self.env.written(name));
            }
            labels.push(label);
        }
        Ok(labels)
    }

    /// Each field of a constructor, with what the bindings give for it.
    fn positions<'t>(
        &mut self,
        id: ConstructorId,
        bindings: &'t Bindings,
    ) -> Result<Vec<(Field, Option<&'t ast::Expr>)>> {
        let labels = self.labels(bindings)?;
        let constructor = &self.env.constructors[id];
        let mut positions: Vec<_> = constructor.fields.iter().map(|&field| (field, None)).collect();
        for (label, (name, value)) in labels.into_iter().zip(bindings) {
            let Some((_, slot)) =
                positions.iter_mut().find(|(field, _)| field.label == Some(label))
            else {
                let constructor = self.env.value_name(constructor.value);
                reject!(
                    name.pos,
                    "the constructor `{constructor}` has no field `{}`",
                    self.env.written(*name)
                );
            };
            *slot = Some(value);
        }
        Ok(positions)
    }

    /// The variable that `..` pairs with a field.
    fn pun(&self, field: Field, pos: Pos) -> Option<Name> {
        let label = field.label.filter(|&label| self.env.is_in_scope(self.module, label))?;
        Some(Name { qualifier: None, symbol: self.env.values[label].name, pos })
    }

    fn construction(&mut self, name: Name, bindings: &Bindings, has_rest: bool) -> Result<Expr> {
        let (id, pos) = (self.constructor(name)?, name.pos);
        let mut arguments = Vec::new();
        for (field, given) in self.positions(id, bindings)? {
            let pun = self.pun(field, pos).filter(|&pun| has_rest && self.local(pun).is_some());
            arguments.push(match (given, pun) {
                (Some(value), _) => self.expression(value)?,
                (None, Some(pun)) => self.variable(pun)?,
                (None, None) => self.missing_field(name, field)?,
            });
        }
        Ok(self.variable(name)?.apply(pos, arguments))
    }

    fn missing_field(&mut self, constructor: Name, field: Field) -> Result<Expr> {
        let (pos, label) =
            (constructor.pos, field.label.map_or("", |label| self.env.value_name(label)));
        if field.is_strict {
            reject!(
                pos,
                "the strict field `{label}` of `{}` is missing",
                self.env.written(constructor)
            );
        }
        let message = format!("{}: Missing field in record construction {label}", self.place(pos));
        Ok(self.call(pos, "recordConstructFail", vec![Expr::string(pos, &message)]))
    }

    /// `r { a = e }` is `(\x -> case r of C _ b -> C x b) e`, for each constructor that has the fields.
    fn update(&mut self, record: &ast::Expr, bindings: &Bindings) -> Result<Expr> {
        let (pos, record, labels) = (record.pos, self.expression(record)?, self.labels(bindings)?);
        let ValueKind::Field(data) = self.env.values[labels[0]].kind else {
            unreachable!("labels are fields")
        };
        let mut constructors = self.env.data[data].constructors.clone();
        constructors.retain(|&id| {
            let fields = &self.env.constructors[id].fields;
            labels.iter().all(|&label| fields.iter().any(|field| field.label == Some(label)))
        });
        if constructors.is_empty() {
            reject!(pos, "no constructor has all of these fields");
        }
        let new: Vec<_> = labels
            .iter()
            .zip(bindings)
            .map(|(&label, (_, value))| (label, self.fresh(), value.pos))
            .collect();
        let clauses = constructors.into_iter().map(|id| self.updated(pos, id, &new)).collect();
        let mut update = Expr::case(pos, record, Origin::RecordUpdate, clauses);
        for ((_, local, _), (_, value)) in new.into_iter().zip(bindings) {
            update = Expr::sharing(pos, local, self.expression(value)?, update);
        }
        Ok(update)
    }

    fn updated(&mut self, pos: Pos, id: ConstructorId, new: &[(ValueId, LocalId, Pos)]) -> Clause {
        let (mut patterns, mut arguments) = (Vec::new(), Vec::new());
        for field in self.env.constructors[id].fields.clone() {
            let old = self.fresh();
            patterns.push(Pattern::variable(pos, old));
            let replacement = new.iter().find(|(label, ..)| field.label == Some(*label));
            arguments.push(
                replacement
                    .map_or(Expr::local(pos, old), |&(_, local, pos)| Expr::local(pos, local)),
            );
        }
        let rebuilt =
            Expr::variable(pos, Var::Global(self.env.constructors[id].value)).apply(pos, arguments);
        Clause::single(Pattern::constructor(pos, id, patterns), rebuilt)
    }

    pub(super) fn record_pattern(
        &mut self,
        name: Name,
        bindings: &Bindings,
        has_rest: bool,
        group: &mut Group,
    ) -> Result<Pattern> {
        let (id, pos) = (self.constructor(name)?, name.pos);
        let mut fields = Vec::new();
        for (field, given) in self.positions(id, bindings)? {
            fields.push(match (given, self.pun(field, pos)) {
                (Some(pattern), _) => self.pattern(pattern, group)?,
                (None, Some(pun)) if has_rest => self.variable_pattern(pun, group)?,
                _ => Pattern::wildcard(pos),
            });
        }
        Ok(Pattern::constructor(pos, id, fields))
    }
}
