//! Types, contexts and kinds.

use super::{Parser, binder, builtin};
use crate::syntax::{
    Pos, Result,
    ast::{Constraint, Name, Parameter, Scheme, Type, TypeKind},
    reject,
    symbol::Symbol,
    token::Kind,
};

fn applied(name: Name, arguments: Vec<Type>) -> Type {
    let head = Type { pos: name.pos, kind: TypeKind::Constructor(name) };
    apply(head, arguments)
}

/// Keeps applications flat, so that the head of one is never another.
fn apply(mut head: Type, arguments: Vec<Type>) -> Type {
    if let TypeKind::Apply(_, earlier) = &mut head.kind {
        earlier.extend(arguments);
        return head;
    }
    if arguments.is_empty() {
        return head;
    }
    Type { pos: head.pos, kind: TypeKind::Apply(Box::new(head), arguments) }
}

/// The constructor at the head of a type, and its arguments.
pub(super) fn split(ty: Type) -> Result<(Name, Vec<Type>)> {
    let (head, arguments) = match ty.kind {
        TypeKind::Apply(head, arguments) => (head.kind, arguments),
        head => (head, Vec::new()),
    };
    match head {
        TypeKind::Constructor(name) => Ok((name, arguments)),
        _ => reject!(ty.pos, "expected a capitalised name, found a type variable"),
    }
}

impl Parser<'_> {
    pub(super) fn scheme(&mut self) -> Result<Scheme> {
        let forall = self.forall()?;
        let mut context = Vec::new();
        let mut body = self.ty()?;
        while self.eat(Symbol::DOUBLE_ARROW) {
            self.constraints(body, &mut context)?;
            body = self.ty()?;
        }
        Ok(Scheme { forall, context, body })
    }

    pub(super) fn forall(&mut self) -> Result<Option<Vec<Parameter>>> {
        if !self.eat_kind(Kind::Variable(Symbol::FORALL)) {
            return Ok(None);
        }
        let parameters = self.parameters()?;
        if !self.eat_kind(Kind::Operator(Symbol::DOT)) {
            return Err(self.unexpected("`.`"));
        }
        Ok(Some(parameters))
    }

    /// A context and its `=>`, if they come next.
    pub(super) fn context(&mut self) -> Result<Vec<Constraint>> {
        let mut context = Vec::new();
        let ahead = (0..).map(|ahead| self.peek_at(ahead));
        let mut marks = ahead.filter_map(|kind| match kind {
            Kind::Reserved(Symbol::OPEN | Symbol::CLOSE | Symbol::COMMA) => None,
            Kind::Reserved(Symbol::OPEN_SQUARE | Symbol::CLOSE_SQUARE) => None,
            Kind::Variable(_) | Kind::Constructor(_) => None,
            other => Some(other),
        });
        if marks.next() == Some(Kind::Reserved(Symbol::DOUBLE_ARROW)) {
            let ty = self.ty()?;
            self.constraints(ty, &mut context)?;
            self.expect(Symbol::DOUBLE_ARROW)?;
        }
        Ok(context)
    }

    /// Reinterprets what was parsed as a type.
    fn constraints(&self, ty: Type, context: &mut Vec<Constraint>) -> Result<()> {
        let (class, arguments) = split(ty)?;
        if self.symbols[class.symbol].starts_with('(') {
            return arguments.into_iter().try_for_each(|ty| self.constraints(ty, context));
        }
        context.push(Constraint { class, argument: only_argument(class, arguments)? });
        Ok(())
    }

    pub(super) fn parameters(&mut self) -> Result<Vec<Parameter>> {
        let mut parameters = Vec::new();
        loop {
            let annotated = self.eat(Symbol::OPEN);
            if !annotated && !matches!(self.peek(), Kind::Variable(_)) {
                return Ok(parameters);
            }
            let name = binder(self.variable()?)?;
            let mut kind = None;
            if annotated {
                self.expect(Symbol::HAS_TYPE)?;
                kind = Some(self.kind()?);
                self.expect(Symbol::CLOSE)?;
            }
            parameters.push(Parameter { name, kind });
        }
    }

    fn kind(&mut self) -> Result<Type> {
        self.arrows(|parser| {
            let pos = parser.pos();
            if parser.eat(Symbol::OPEN) {
                let kind = parser.kind()?;
                return parser.expect(Symbol::CLOSE).map(|()| kind);
            }
            if parser.eat_kind(Kind::Operator(Symbol::STAR))
                || parser.eat_kind(Kind::Constructor(Symbol::KIND_OF_TYPES))
            {
                return Ok(applied(builtin(Symbol::STAR, pos), Vec::new()));
            }
            Err(parser.unexpected("a kind"))
        })
    }

    pub(super) fn ty(&mut self) -> Result<Type> {
        self.arrows(Self::applied_type)
    }

    fn arrows(&mut self, operand: fn(&mut Self) -> Result<Type>) -> Result<Type> {
        let left = self.nested(operand)?;
        if !self.eat(Symbol::ARROW) {
            return Ok(left);
        }
        let right = self.nested(|parser| parser.arrows(operand))?;
        Ok(applied(builtin(Symbol::ARROW, left.pos), vec![left, right]))
    }

    pub(super) fn applied_type(&mut self) -> Result<Type> {
        let head = self.atomic_type()?;
        let mut arguments = Vec::new();
        while self.starts_type() {
            arguments.push(self.atomic_type()?);
        }
        Ok(apply(head, arguments))
    }

    pub(super) fn starts_type(&self) -> bool {
        matches!(
            self.peek(),
            Kind::Variable(_)
                | Kind::Constructor(_)
                | Kind::Reserved(Symbol::OPEN | Symbol::OPEN_SQUARE)
        )
    }

    pub(super) fn atomic_type(&mut self) -> Result<Type> {
        let pos = self.pos();
        match self.peek() {
            Kind::Variable(Symbol::FORALL) => self.unsupported("RankNTypes"),
            Kind::Variable(symbol) => {
                binder(self.take_name(symbol))?;
                Ok(Type { pos, kind: TypeKind::Variable(symbol) })
            }
            Kind::Constructor(symbol) => Ok(applied(self.take_name(symbol), Vec::new())),
            Kind::Reserved(Symbol::OPEN_SQUARE) => {
                self.at += 1;
                let element = (!self.sees(Symbol::CLOSE_SQUARE)).then(|| self.ty()).transpose()?;
                self.expect(Symbol::CLOSE_SQUARE)?;
                Ok(applied(builtin(Symbol::NIL, pos), Vec::from_iter(element)))
            }
            Kind::Reserved(Symbol::OPEN) => {
                self.at += 1;
                let ty = self.inside_type_parentheses(pos)?;
                self.expect(Symbol::CLOSE).map(|()| ty)
            }
            _ => Err(self.unexpected("a type")),
        }
    }

    fn inside_type_parentheses(&mut self, pos: Pos) -> Result<Type> {
        if self.eat(Symbol::ARROW) {
            return Ok(applied(builtin(Symbol::ARROW, pos), Vec::new()));
        }
        let mut commas = 0;
        while self.eat(Symbol::COMMA) {
            commas += 1;
        }
        if commas > 0 || self.sees(Symbol::CLOSE) {
            return Ok(applied(self.tuple_name(commas + 1, pos)?, Vec::new()));
        }
        let mut fields = self.separated(Symbol::COMMA, Self::ty)?;
        if fields.len() == 1 {
            return Ok(fields.remove(0));
        }
        Ok(applied(self.tuple_name(fields.len(), pos)?, fields))
    }
}

/// What a class is applied to.
pub(super) fn only_argument<T>(class: Name, arguments: Vec<T>) -> Result<T> {
    let [argument] = arguments.try_into().map_err(|_| {
        class.pos.fault("a class takes exactly one type (`MultiParamTypeClasses` is not supported)")
    })?;
    Ok(argument)
}
