//! Expressions, and patterns, which share their grammar until names are resolved.

use super::{Parser, binder, builtin, declaration::sequence};
use crate::syntax::{
    Pos, Result,
    ast::{Body, Clause, Expr, ExprKind, Name, Piece, Statement},
    pragma,
    symbol::Symbol,
    token::Kind,
};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        let expr = self.infix_expression()?;
        self.annotation(expr)
    }

    pub(super) fn annotation(&mut self, expr: Expr) -> Result<Expr> {
        if !self.eat(Symbol::HAS_TYPE) {
            return Ok(expr);
        }
        let scheme = Box::new(self.scheme()?);
        Ok(Expr { pos: expr.pos, kind: ExprKind::Annotated(Box::new(expr), scheme) })
    }

    pub(super) fn infix_expression(&mut self) -> Result<Expr> {
        let pos = self.pos();
        let mut pieces = Vec::new();
        self.pieces(&mut pieces)?;
        if let Some(Piece::Operator(_)) = pieces.last() {
            return Err(self.unexpected("an expression"));
        }
        Ok(sequence(pos, pieces))
    }

    /// Appends operands and operators. The last is an operator only before a `)`.
    fn pieces(&mut self, pieces: &mut Vec<Piece>) -> Result<()> {
        loop {
            let pos = self.pos();
            if self.eat_kind(Kind::Operator(Symbol::MINUS)) {
                pieces.push(Piece::Negate(pos));
            }
            pieces.push(Piece::Operand(self.nested(Self::operand)?));
            let Some(operator) = self.infix_name()? else { return Ok(()) };
            pieces.push(Piece::Operator(operator));
            if self.sees(Symbol::CLOSE) {
                return Ok(());
            }
        }
    }

    fn operand(&mut self) -> Result<Expr> {
        let head = match self.keyword_expression()? {
            Some(block) if self.starts_atom() => {
                let line = self.pos().line;
                self.defer(
                    block.pos,
                    format!("this block ends before line {line}, which is indented less than it"),
                );
                block
            }
            Some(block) => return Ok(block),
            None => self.atom()?,
        };
        let mut arguments = Vec::new();
        loop {
            if self.starts_atom() {
                arguments.push(self.atom()?);
            } else if let Some(block) = self.keyword_expression()? {
                self.defer(block.pos, "as an argument, this needs parentheses or a `$`");
            } else if arguments.is_empty() {
                return Ok(head);
            } else {
                return Ok(Expr {
                    pos: head.pos,
                    kind: ExprKind::Apply(Box::new(head), arguments),
                });
            }
        }
    }

    fn keyword_expression(&mut self) -> Result<Option<Expr>> {
        let pos = self.pos();
        let after_keyword: fn(&mut Self, Pos) -> Result<ExprKind> = match self.peek() {
            Kind::Reserved(Symbol::LAMBDA) => Self::lambda,
            Kind::Reserved(Symbol::LET) => Self::let_in,
            Kind::Reserved(Symbol::IF) => Self::conditional,
            Kind::Reserved(Symbol::CASE) => Self::case,
            Kind::Reserved(Symbol::DO) => Self::do_block,
            _ => return Ok(None),
        };
        self.at += 1;
        Ok(Some(Expr { pos, kind: after_keyword(self, pos)? }))
    }

    fn lambda(&mut self, pos: Pos) -> Result<ExprKind> {
        if self.eat(Symbol::CASE) {
            return Ok(ExprKind::Lambda(self.alternatives()?));
        }
        let mut patterns = vec![self.atom()?];
        while self.starts_atom() {
            patterns.push(self.atom()?);
        }
        self.expect(Symbol::ARROW)?;
        let body = Body { branches: vec![(Vec::new(), self.expression()?)], locals: None };
        Ok(ExprKind::Lambda(vec![Clause { pos, patterns, body }]))
    }

    fn let_in(&mut self, _: Pos) -> Result<ExprKind> {
        let block = Box::new(self.declarations()?);
        self.expect(Symbol::IN)?;
        Ok(ExprKind::Let(block, Box::new(self.expression()?)))
    }

    fn conditional(&mut self, _: Pos) -> Result<ExprKind> {
        if self.sees(Symbol::BAR) {
            // The guards of a multi-way `if` form a block that has no separators.
            let column = self.pos().column - 1;
            let outer = std::mem::replace(&mut self.indent, column);
            let branches = self.guarded_branches(Symbol::ARROW)?;
            self.indent = outer;
            return Ok(ExprKind::MultiIf(Body { branches, locals: None }));
        }
        let parts = [self.expression()?, self.branch(Symbol::THEN)?, self.branch(Symbol::ELSE)?];
        Ok(ExprKind::If(Box::new(parts)))
    }

    /// `then` and `else` may follow a semicolon, so that they can line up with `if` in a `do`.
    fn branch(&mut self, keyword: Symbol) -> Result<Expr> {
        self.eat(Symbol::SEMICOLON);
        if self.at_block_column() {
            self.item_start = self.at;
        }
        self.expect(keyword)?;
        self.expression()
    }

    fn case(&mut self, _: Pos) -> Result<ExprKind> {
        let scrutinee = Box::new(self.expression()?);
        self.expect(Symbol::OF)?;
        Ok(ExprKind::Case(scrutinee, self.alternatives()?))
    }

    fn alternatives(&mut self) -> Result<Vec<Clause>> {
        let mut clauses = Vec::new();
        self.block(&mut |parser| {
            let pos = parser.pos();
            let patterns = vec![parser.infix_expression()?];
            clauses.push(Clause { pos, patterns, body: parser.body(Symbol::ARROW)? });
            Ok(())
        })?;
        Ok(clauses)
    }

    fn do_block(&mut self, pos: Pos) -> Result<ExprKind> {
        let mut statements = Vec::new();
        // As in GHC, a `do` may share the column of the block that it is in.
        self.block_from(self.indent, &mut |parser| {
            statements.push(parser.statement()?);
            Ok(())
        })?;
        if statements.is_empty() {
            self.defer(pos, "this `do` block is empty");
        }
        Ok(ExprKind::Do(statements))
    }

    pub(super) fn statement(&mut self) -> Result<Statement> {
        let pos = self.pos();
        if self.eat(Symbol::LET) {
            let block = self.declarations()?;
            if !self.eat(Symbol::IN) {
                return Ok(Statement::Let(pos, block));
            }
            let kind = ExprKind::Let(Box::new(block), Box::new(self.expression()?));
            return Ok(Statement::Expr(Expr { pos, kind }));
        }
        let expr = self.expression()?;
        if self.eat(Symbol::FROM) {
            return Ok(Statement::Bind(expr, self.expression()?));
        }
        Ok(Statement::Expr(expr))
    }

    fn starts_atom(&self) -> bool {
        use Symbol as S;
        matches!(
            self.peek(),
            Kind::Variable(_)
                | Kind::Constructor(_)
                | Kind::Literal(_)
                | Kind::Reserved(S::OPEN | S::OPEN_SQUARE | S::WILDCARD | S::BANG | S::TILDE)
        )
    }

    fn atom(&mut self) -> Result<Expr> {
        let pos = self.pos();
        let expr = Expr { pos, kind: self.plain_atom(pos)? };
        self.record_suffixes(expr)
    }

    fn record_suffixes(&mut self, expr: Expr) -> Result<Expr> {
        if !self.sees(Symbol::OPEN_BRACE) {
            return Ok(expr);
        }
        let (fields, has_rest) = self.braced(Self::field_bindings)?;
        let record =
            Expr { pos: expr.pos, kind: ExprKind::Record(Box::new(expr), fields, has_rest) };
        self.nested(|parser| parser.record_suffixes(record))
    }

    fn field_bindings(&mut self) -> Result<(Vec<(Name, Expr)>, bool)> {
        let mut fields = Vec::new();
        while !self.sees(Symbol::CLOSE_BRACE) {
            if !fields.is_empty() {
                self.expect(Symbol::COMMA)?;
            }
            if self.eat(Symbol::DOTS) {
                return Ok((fields, true));
            }
            let label = self.variable()?;
            let pun = Expr {
                pos: label.pos,
                kind: ExprKind::Variable(Name { qualifier: None, ..label }),
            };
            fields.push((label, if self.eat(Symbol::EQUALS) { self.expression()? } else { pun }));
        }
        Ok((fields, false))
    }

    fn inner_atom(&mut self) -> Result<Box<Expr>> {
        self.nested(Self::atom).map(Box::new)
    }

    fn plain_atom(&mut self, pos: Pos) -> Result<ExprKind> {
        if let Some(name) = self.prefix_name() {
            if self.symbols.is_constructor(name.symbol) {
                return Ok(ExprKind::Constructor(name));
            }
            if self.eat(Symbol::AT) {
                return Ok(ExprKind::As(binder(name)?, self.inner_atom()?));
            }
            return Ok(ExprKind::Variable(name));
        }
        if !self.starts_atom() {
            return Err(self.unexpected("an expression"));
        }
        let first = self.peek();
        self.at += 1;
        match first {
            Kind::Literal(index) => Ok(ExprKind::Literal(self.literals[index as usize].clone())),
            Kind::Reserved(Symbol::BANG) => self.inner_atom().map(ExprKind::Strict),
            Kind::Reserved(Symbol::TILDE) => self.inner_atom().map(ExprKind::Lazy),
            Kind::Reserved(Symbol::OPEN) => {
                let kind = self.inside_parentheses(pos)?;
                self.expect(Symbol::CLOSE).map(|()| kind)
            }
            Kind::Reserved(Symbol::OPEN_SQUARE) => {
                let kind = self.inside_brackets()?;
                self.expect(Symbol::CLOSE_SQUARE).map(|()| kind)
            }
            _ => Ok(ExprKind::Wildcard),
        }
    }

    fn inside_parentheses(&mut self, pos: Pos) -> Result<ExprKind> {
        if self.sees(Symbol::CLOSE) {
            return Ok(ExprKind::Constructor(builtin(Symbol::UNIT, pos)));
        }
        let mut fields = Vec::new();
        if self.sees(Symbol::COMMA) {
            fields.push(None);
        } else {
            let start = self.pos();
            let mut pieces = Vec::new();
            if self.peek() != Kind::Operator(Symbol::MINUS) {
                pieces.extend(self.infix_name()?.map(Piece::Operator));
            }
            self.pieces(&mut pieces)?;
            match &pieces[..] {
                [Piece::Operator(_), .., Piece::Operator(_)] => {
                    return Err(self.unexpected("an expression"));
                }
                [Piece::Operator(_), ..] | [.., Piece::Operator(_)] => {
                    return Ok(ExprKind::Section(pieces));
                }
                _ => {}
            }
            let first = self.annotation(sequence(start, pieces))?;
            if self.eat(Symbol::ARROW) {
                self.deferred.get_or_insert(pragma::unsupported(start, "ViewPatterns"));
                self.expression()?;
            }
            if !self.sees(Symbol::COMMA) {
                return Ok(ExprKind::Parenthesised(Box::new(first)));
            }
            fields.push(Some(first));
        }
        while self.eat(Symbol::COMMA) {
            let is_absent = self.sees(Symbol::COMMA) || self.sees(Symbol::CLOSE);
            fields.push((!is_absent).then(|| self.expression()).transpose()?);
        }
        let name = self.tuple_name(fields.len(), pos)?;
        let is_bare = fields.iter().all(Option::is_none);
        Ok(if is_bare { ExprKind::Constructor(name) } else { ExprKind::Tuple(fields) })
    }

    fn inside_brackets(&mut self) -> Result<ExprKind> {
        if self.sees(Symbol::CLOSE_SQUARE) {
            return Ok(ExprKind::List(Vec::new()));
        }
        let mut elements = self.separated(Symbol::COMMA, Self::expression)?;
        if elements.len() == 1 && self.eat(Symbol::BAR) {
            let qualifiers = self.separated(Symbol::COMMA, Self::statement)?;
            return Ok(ExprKind::Comprehension(Box::new(elements.remove(0)), qualifiers));
        }
        if elements.len() <= 2 && self.eat(Symbol::DOTS) {
            let to = (!self.sees(Symbol::CLOSE_SQUARE)).then(|| self.expression()).transpose()?;
            let from = Box::new(elements.remove(0));
            return Ok(ExprKind::Range {
                from,
                then: elements.pop().map(Box::new),
                to: to.map(Box::new),
            });
        }
        Ok(ExprKind::List(elements))
    }
}
