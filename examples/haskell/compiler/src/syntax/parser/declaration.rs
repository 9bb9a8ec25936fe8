//! Declarations, at the top level and in blocks.

use super::{
    Parser, binder,
    types::{only_argument, split},
};
use crate::syntax::{Pos, Result, ast::*, reject, symbol::Symbol, token::Kind};

/// The function that the previous declaration gave a clause to, which the next may continue.
type Previous = Option<Symbol>;

impl Parser<'_> {
    pub(super) fn top_declaration(
        &mut self,
        out: &mut Declarations,
        previous: &mut Previous,
    ) -> Result<()> {
        let pos = self.pos();
        if self.eat(Symbol::DATA) {
            out.data.push(self.data(false)?);
        } else if self.eat(Symbol::NEWTYPE) {
            out.data.push(self.data(true)?);
        } else if self.eat(Symbol::TYPE) {
            let (name, parameters) = self.declared_type()?;
            self.expect(Symbol::EQUALS)?;
            out.synonyms.push(Synonym { name, parameters, body: self.ty()? });
        } else if self.eat(Symbol::CLASS) {
            let superclasses = self.context()?;
            let (name, parameters) = self.declared_type()?;
            let parameter = only_argument(name, parameters)?;
            out.classes.push(Class { name, parameter, superclasses, block: self.members()? });
        } else if self.eat(Symbol::INSTANCE) {
            let head = self.scheme()?;
            let (class, arguments) = split(head.body)?;
            let head = Scheme { body: only_argument(class, arguments)?, ..head };
            out.instances.push(Instance { class, head, block: self.members()? });
        } else if self.eat(Symbol::FOREIGN) {
            out.foreign.push(self.foreign()?);
        } else if self.eat(Symbol::DEFAULT) {
            if out.defaults.replace(self.parenthesised(Self::ty)?).is_some() {
                reject!(pos, "a module has at most one `default` declaration");
            }
        } else if self.sees(Symbol::DERIVING) {
            return self.unsupported("StandaloneDeriving");
        } else {
            return self.declaration(&mut out.block, previous);
        }
        *previous = None;
        Ok(())
    }

    fn members(&mut self) -> Result<Block> {
        if self.eat(Symbol::WHERE) { self.declarations() } else { Ok(Block::default()) }
    }

    fn declared_type(&mut self) -> Result<(Name, Vec<Parameter>)> {
        if self.peek() == Kind::Variable(Symbol::FAMILY) {
            return self.unsupported("TypeFamilies");
        }
        Ok((binder(self.constructor()?)?, self.parameters()?))
    }

    fn data(&mut self, is_newtype: bool) -> Result<Data> {
        let (name, parameters) = self.declared_type()?;
        if self.sees(Symbol::WHERE) {
            return self.unsupported("GADTs");
        }
        let mut constructors = Vec::new();
        if self.eat(Symbol::EQUALS) {
            constructors = self.separated(Symbol::BAR, Self::data_constructor)?;
        }
        let deriving = match self.eat(Symbol::DERIVING) {
            true if self.sees(Symbol::OPEN) => self.parenthesised(Self::constructor)?,
            true => vec![self.constructor()?],
            false => Vec::new(),
        };
        let is_wrapper = matches!(&constructors[..], [only]
            if only.existentials.is_empty() && only.context.is_empty()
                && matches!(&only.fields[..], [field] if !field.is_strict));
        if is_newtype && !is_wrapper {
            self.defer(
                name.pos,
                "a newtype has exactly one constructor, with exactly one plain field",
            );
        }
        Ok(Data { name, parameters, constructors, deriving, is_newtype })
    }

    fn data_constructor(&mut self) -> Result<Constructor> {
        let existentials = self.forall()?.unwrap_or_default();
        let context = self.context()?;
        let start = self.at;
        if let Some(name) =
            self.prefix_name().filter(|name| self.symbols.is_constructor(name.symbol))
        {
            let is_record = self.sees(Symbol::OPEN_BRACE);
            let fields =
                if is_record { self.braced(Self::labelled_fields)? } else { self.fields()? };
            if !matches!(self.peek(), Kind::ConstructorOperator(_)) && !self.sees(Symbol::BACKQUOTE)
            {
                let name = binder(name)?;
                return Ok(Constructor { name, existentials, context, fields, is_infix: false });
            }
        }
        self.at = start;
        let left = self.field(Self::applied_type)?;
        let name = self.infix_name()?.filter(|name| self.symbols.is_constructor(name.symbol));
        let name = binder(name.ok_or_else(|| left.ty.pos.fault("expected a data constructor"))?)?;
        let fields = vec![left, self.field(Self::applied_type)?];
        Ok(Constructor { name, existentials, context, fields, is_infix: true })
    }

    fn field(&mut self, lazy_type: fn(&mut Self) -> Result<Type>) -> Result<Field> {
        let is_strict = self.eat(Symbol::BANG);
        let ty = if is_strict { self.atomic_type()? } else { lazy_type(self)? };
        Ok(Field { label: None, is_strict, ty })
    }

    fn fields(&mut self) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        while self.starts_type() || self.sees(Symbol::BANG) {
            fields.push(self.field(Self::atomic_type)?);
        }
        Ok(fields)
    }

    fn labelled_fields(&mut self) -> Result<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.sees(Symbol::CLOSE_BRACE) {
            if !fields.is_empty() {
                self.expect(Symbol::COMMA)?;
            }
            let labels = self.separated(Symbol::COMMA, |parser| binder(parser.variable()?))?;
            self.expect(Symbol::HAS_TYPE)?;
            let Field { is_strict, ty, .. } = self.field(Self::ty)?;
            let field = |label| Field { label: Some(label), is_strict, ty: ty.clone() };
            fields.extend(labels.into_iter().map(field));
        }
        Ok(fields)
    }

    fn foreign(&mut self) -> Result<Foreign> {
        self.expect(Symbol::IMPORT)?;
        let convention = self.variable()?;
        if self.peek_at(1) != Kind::Reserved(Symbol::HAS_TYPE) {
            let _ = self.eat_kind(Kind::Variable(Symbol::SAFE))
                || self.eat_kind(Kind::Variable(Symbol::UNSAFE));
        }
        let mut entity = None;
        if let Kind::Literal(index) = self.peek()
            && let Literal::String(codes) = &self.literals[index as usize]
        {
            entity = Some(codes.iter().copied().filter_map(char::from_u32).collect());
            self.at += 1;
        }
        let name = binder(self.variable()?)?;
        self.expect(Symbol::HAS_TYPE)?;
        Ok(Foreign { name, convention, entity, scheme: self.scheme()? })
    }

    pub(super) fn declarations(&mut self) -> Result<Block> {
        let mut block = Block::default();
        let mut previous = None;
        self.block(&mut |parser| parser.declaration(&mut block, &mut previous))?;
        Ok(block)
    }

    fn declaration(&mut self, block: &mut Block, previous: &mut Previous) -> Result<()> {
        let continued = previous.take();
        if self.fixity(block)? || self.signature(block)? {
            return Ok(());
        }
        let pos = self.pos();
        let left = self.infix_expression()?;
        let left = self.annotation(left)?;
        if self.peek() == Kind::End && self.nesting == 1 {
            reject!(pos, "parse error: this is an expression, where a declaration is expected");
        }
        let body = self.body(Symbol::EQUALS)?;
        if !self.defines_function(&left) {
            block.bindings.push(Binding::Pattern(left, body));
            return Ok(());
        }
        let (name, patterns) = self.function_head(left)?;
        *previous = Some(name.symbol);
        match block.bindings.last_mut() {
            Some(Binding::Function(first, clauses))
                if continued == *previous && !clauses[0].patterns.is_empty() =>
            {
                if clauses[0].patterns.len() != patterns.len() {
                    let name = &self.symbols[name.symbol];
                    reject!(
                        first.pos,
                        "the equations for `{name}` have different numbers of arguments"
                    );
                }
                clauses.push(Clause { pos, patterns, body });
            }
            _ => {
                let clauses = vec![Clause { pos, patterns, body }];
                block.bindings.push(Binding::Function(binder(name)?, clauses));
            }
        }
        Ok(())
    }

    fn fixity(&mut self, block: &mut Block) -> Result<bool> {
        let associativity = match self.peek() {
            Kind::Reserved(Symbol::INFIXL) => Associativity::Left,
            Kind::Reserved(Symbol::INFIXR) => Associativity::Right,
            Kind::Reserved(Symbol::INFIX) => Associativity::Neither,
            _ => return Ok(false),
        };
        self.at += 1;
        let mut precedence = Fixity::DEFAULT.precedence;
        if let Kind::Literal(index) = self.peek() {
            precedence = match &self.literals[index as usize] {
                Literal::Integer(level) if let Ok(level @ 0..=9) = u8::try_from(level) => level,
                _ => reject!(self.pos(), "a precedence is between 0 and 9"),
            };
            self.at += 1;
        }
        let operator = |parser: &mut Self| {
            binder(parser.infix_name()?.ok_or_else(|| parser.unexpected("an operator"))?)
        };
        for name in self.separated(Symbol::COMMA, operator)? {
            if let Some((first, _)) =
                block.fixities.iter().find(|(other, _)| other.symbol == name.symbol)
            {
                self.defer(
                    first.pos,
                    format!("this fixity is declared again on line {}", name.pos.line),
                );
            }
            block.fixities.push((name, Fixity { associativity, precedence }));
        }
        Ok(true)
    }

    fn signature(&mut self, block: &mut Block) -> Result<bool> {
        let start = self.at;
        if self.prefix_name().is_some() && (self.sees(Symbol::COMMA) || self.sees(Symbol::HAS_TYPE))
        {
            self.at = start;
            let names = self.separated(Symbol::COMMA, |parser| binder(parser.variable()?))?;
            self.expect(Symbol::HAS_TYPE)?;
            let scheme = self.scheme()?;
            // Otherwise it is a binding with an annotated pattern: `n :: Int = 3`.
            if !self.sees(Symbol::EQUALS) {
                block.signatures.push(Signature { names, scheme });
                return Ok(true);
            }
        }
        self.at = start;
        Ok(false)
    }

    fn defined_operator(&self, pieces: &[Piece]) -> Option<(usize, Name)> {
        pieces.iter().enumerate().find_map(|(index, piece)| match piece {
            Piece::Operator(name) if !self.symbols.is_constructor(name.symbol) => {
                Some((index, *name))
            }
            _ => None,
        })
    }

    fn defines_function(&self, left: &Expr) -> bool {
        match &left.kind {
            ExprKind::Variable(_) => true,
            ExprKind::Infix(pieces) => self.defined_operator(pieces).is_some(),
            ExprKind::Apply(head, _) => match &head.kind {
                ExprKind::Parenthesised(inner) => self.defines_function(inner),
                _ => self.defines_function(head),
            },
            _ => false,
        }
    }

    /// Takes apart a left-hand side that [`Self::defines_function`] accepted.
    fn function_head(&self, left: Expr) -> Result<(Name, Vec<Expr>)> {
        match left.kind {
            ExprKind::Variable(name) => Ok((name, Vec::new())),
            ExprKind::Parenthesised(inner) => self.function_head(*inner),
            ExprKind::Apply(head, arguments) => {
                let (name, mut patterns) = self.function_head(*head)?;
                patterns.extend(arguments);
                Ok((name, patterns))
            }
            ExprKind::Infix(mut pieces)
                if let Some((index, name)) = self.defined_operator(&pieces) =>
            {
                let right = pieces.split_off(index + 1);
                pieces.pop();
                Ok((name, vec![sequence(left.pos, pieces), sequence(name.pos, right)]))
            }
            _ => reject!(left.pos, "parse error in the left-hand side of an equation"),
        }
    }

    /// A right-hand side, whose branches start with `separator`.
    pub(super) fn body(&mut self, separator: Symbol) -> Result<Body> {
        let branches = if self.sees(Symbol::BAR) {
            self.guarded_branches(separator)?
        } else {
            self.expect(separator)?;
            vec![(Vec::new(), self.expression()?)]
        };
        let locals = self.eat(Symbol::WHERE).then(|| self.declarations()).transpose()?;
        Ok(Body { branches, locals: locals.map(Box::new) })
    }

    pub(super) fn guarded_branches(
        &mut self,
        separator: Symbol,
    ) -> Result<Vec<(Vec<Statement>, Expr)>> {
        let mut branches = Vec::new();
        while self.eat(Symbol::BAR) {
            let guards = self.separated(Symbol::COMMA, Self::statement)?;
            self.expect(separator)?;
            branches.push((guards, self.expression()?));
        }
        Ok(branches)
    }
}

/// The expression that a sequence of operands and operators spells.
pub(super) fn sequence(pos: Pos, mut pieces: Vec<Piece>) -> Expr {
    if let [Piece::Operand(_)] = pieces[..]
        && let Some(Piece::Operand(only)) = pieces.pop()
    {
        return only;
    }
    Expr { pos, kind: ExprKind::Infix(pieces) }
}
