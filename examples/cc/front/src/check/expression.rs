//! Primary and postfix expressions, and the dispatch to the others (C99 6.5.1, 6.5.2).

use super::Checker;
use super::scope::Meaning;
use super::tree::{Expr, ExprKind};
use super::types::{Field, Type};
use crate::error::{Loc, Result};
use crate::lex::StringLiteral;
use crate::lex::literal::{Constant, Encoding};
use crate::names::Name;
use crate::parse::ast::{self, Basic, Designator, Operand, TypeName};
use crate::token::{Keyword, Punct};

fn character_type(encoding: Encoding) -> Type {
    Type::basic([Basic::Char, Basic::Int, Basic::UShort, Basic::UInt][encoding as usize])
}

impl Checker<'_, '_> {
    /// Checks an expression, leaving arrays, functions and lvalues as they are.
    pub(super) fn expression(&mut self, expr: ast::Expr) -> Result<Expr> {
        self.session.check_stack(expr.loc)?;
        if matches!(*expr.kind, ast::ExprKind::Binary(..)) {
            self.chain(expr)
        } else {
            self.dispatch(expr)
        }
    }

    // Each arm is a call that is not inlined, so that a level of nesting costs little stack.
    #[inline(never)]
    fn dispatch(&mut self, ast::Expr { kind, loc }: ast::Expr) -> Result<Expr> {
        use ast::ExprKind::*;
        match *kind {
            Name(name) => self.name(name, loc),
            Constant(constant) => self.constant(constant, loc),
            String(string) => self.string(string, 0, loc),
            FunctionName => self.function_name(loc),
            Prefix(op, operand) => self.prefix(op, operand, loc),
            Postfix(op, operand) => self.step(op, operand, true, loc),
            Binary(..) => self.chain(ast::Expr { kind, loc }),
            Conditional(operands) => self.conditional(operands, loc),
            Index(base, index) => self.index(base, index, loc),
            Call(callee, arguments) => self.call(callee, arguments, loc),
            Member { base, name, arrow } => self.member(base, name, arrow, loc),
            Cast(to, operand) => self.cast(to, operand, loc),
            CompoundLiteral(ty, parts) => self.compound_literal(ty, parts, loc),
            Measure(keyword, operand) => self.measure(keyword, operand, loc),
            Generic(control, associations) => self.generic(control, associations, loc),
            Offsetof(ty, path) => self.offset_of(ty, path, loc),
            VaArg(list, ty) => self.va_arg(list, ty, loc),
            Builtin(keyword, first, second) => self.builtin(keyword, first, second, loc),
        }
    }

    #[inline(never)]
    fn name(&mut self, name: Name, loc: Loc) -> Result<Expr> {
        let Some((binding, _)) = self.scopes.find(name, false) else {
            bail!(loc, "'{}' is not declared", self.text(name))
        };
        let kind = match binding.meaning {
            Meaning::Enumerator(value) => {
                return Ok(self.types().int(value.into(), binding.ty, loc));
            }
            Meaning::Local { number, register } => ExprKind::Local { number, register },
            Meaning::Static(symbol) => ExprKind::Global(symbol),
            Meaning::Linked(index) => ExprKind::Global(self.symbol_of(index)),
            Meaning::Typedef | Meaning::Tag => {
                bail!(loc, "'{}' is a type, not a value", self.text(name))
            }
        };
        Ok(Expr::lvalue(kind, binding.ty, loc))
    }

    #[inline(never)]
    fn constant(&self, constant: Constant, loc: Loc) -> Result<Expr> {
        use Basic::{Int, Long, LongLong, UInt, ULong, ULongLong};
        let types = self.types();
        Ok(match constant {
            Constant::Float(value) => Expr::new(ExprKind::Float(value.into()), Type::FLOAT, loc),
            Constant::Double(value) => Expr::new(ExprKind::Float(value), Type::DOUBLE, loc),
            Constant::LongDouble(value) => types.extended(value, Type::LONG_DOUBLE, loc),
            Constant::Character { value, encoding: Encoding::Narrow } => {
                types.int(value.into(), Type::INT, loc)
            }
            Constant::Character { value, encoding } => {
                types.int(value.into(), character_type(encoding), loc)
            }
            Constant::Integer { value, unsigned, longs, decimal } => {
                let suits = |&ty: &Type| {
                    let signed = types.is_signed(ty);
                    let allowed = if signed { !unsigned } else { unsigned || !decimal };
                    allowed && value <= u64::MAX >> (64 - 8 * types.size(ty) + u32::from(signed))
                };
                let candidates = [Int, UInt, Long, ULong, LongLong, ULongLong].map(Type::basic);
                let found = candidates.into_iter().skip(2 * usize::from(longs)).find(suits);
                ensure!(
                    found.is_some() || self.session.is_lenient(loc),
                    loc,
                    "the constant is too large to be signed: add 'u'"
                );
                types.int(value as i64, found.unwrap_or(Type::basic(ULongLong)), loc)
            }
        })
    }

    #[inline(never)]
    fn string(
        &mut self,
        string: Box<StringLiteral>,
        qualifiers: ast::Qualifiers,
        loc: Loc,
    ) -> Result<Expr> {
        let length =
            (string.bytes.len() / string.encoding.unit_size() + 1).try_into().unwrap_or(u32::MAX);
        let character = self.unit.types.qualify(character_type(string.encoding), qualifiers);
        let ty = self.array_type(character, Some(length), loc)?;
        Ok(Expr::lvalue(ExprKind::String(string), ty, loc))
    }

    #[inline(never)]
    fn function_name(&mut self, loc: Loc) -> Result<Expr> {
        let name = self.body(loc)?.name;
        self.string(
            Box::new(StringLiteral {
                bytes: self.text(name).into_bytes(),
                encoding: Encoding::Narrow,
            }),
            ast::CONST,
            loc,
        )
    }

    pub(super) fn dereference(&self, pointer: Expr, loc: Loc) -> Result<Expr> {
        let Some(ty) = self.types().pointee(pointer.ty) else {
            bail!(loc, "'{}' is not a pointer", self.describe(pointer.ty))
        };
        Ok(Expr::lvalue(ExprKind::Deref(pointer), ty, loc))
    }

    #[inline(never)]
    fn index(&mut self, base: ast::Expr, index: ast::Expr, loc: Loc) -> Result<Expr> {
        let (base, index) = (self.value(base)?, self.value(index)?);
        let fits = |a: &Expr, b: &Expr| {
            self.types().pointee(a.ty).is_some() && self.types().is_integer(b.ty)
        };
        let valid = fits(&base, &index) || fits(&index, &base);
        ensure!(
            valid,
            loc,
            "cannot index '{}' with '{}'",
            self.describe(base.ty),
            self.describe(index.ty)
        );
        let address = self.binary(Punct::Plus, base, index, loc)?;
        self.dereference(address, loc)
    }

    /// As [`super::types::Types::find_member`], with an error if there is no such member.
    pub(super) fn member_path(&self, ty: Type, name: Name, loc: Loc) -> Result<Vec<(u32, Field)>> {
        let Some(path) = self.types().find_member(ty, name) else {
            ensure!(
                self.types().record(ty).is_some(),
                loc,
                "'{}' is not a struct or union",
                self.describe(ty)
            );
            self.require_complete(ty, "the object", loc)?;
            bail!(loc, "'{}' has no member '{}'", self.describe(ty), self.text(name));
        };
        Ok(path)
    }

    #[inline(never)]
    fn member(&mut self, base: ast::Expr, name: Name, arrow: bool, loc: Loc) -> Result<Expr> {
        let mut object = self.expression(base)?;
        if arrow {
            let pointer = self.decay(object)?;
            object = self.dereference(pointer, loc)?;
        }
        for (_, Field { ty, offset, bits, .. }) in
            self.member_path(object.ty, name, loc)?.into_iter().rev()
        {
            let (ty, is_lvalue) =
                (self.unit.types.qualify(ty, object.ty.qualifiers()), object.is_lvalue);
            let width = bits.map_or(0, |bits| bits.width);
            object = Expr {
                kind: Box::new(ExprKind::Member { base: object, offset, bits }),
                ty,
                loc,
                is_lvalue,
                width,
            };
        }
        Ok(object)
    }

    #[inline(never)]
    fn measure(&mut self, keyword: Keyword, operand: Operand, loc: Loc) -> Result<Expr> {
        let (ty, is_bit_field) = self.operand_type(operand)?;
        ensure!(!is_bit_field, loc, "'{}' cannot measure a bit-field", keyword.text());
        self.require_complete(ty, "the operand", loc)?;
        let bytes =
            if keyword == Keyword::Sizeof { self.types().size(ty) } else { self.types().align(ty) };
        Ok(self.types().int(bytes.into(), Type::ULONG, loc))
    }

    #[inline(never)]
    fn generic(
        &mut self,
        control: ast::Expr,
        associations: Vec<(Option<TypeName>, ast::Expr)>,
        loc: Loc,
    ) -> Result<Expr> {
        let control = self.value(control)?.ty.unqualified();
        let (mut matched, mut default) = (None, None);
        for (case, expr) in associations {
            let case = case.map(|case| self.type_name(Box::new(case))).transpose()?;
            let expr = self.expression(expr)?;
            let chosen = match case {
                None => &mut default,
                Some(case) if self.unit.types.composite(case, control).is_some() => &mut matched,
                Some(_) => continue,
            };
            ensure!(
                chosen.replace(expr).is_none(),
                loc,
                "_Generic has two associations for one type"
            );
        }
        let Some(chosen) = matched.or(default) else {
            bail!(loc, "_Generic has no association for '{}'", self.describe(control))
        };
        Ok(chosen)
    }

    #[inline(never)]
    fn offset_of(&mut self, name: Box<TypeName>, path: Vec<Designator>, loc: Loc) -> Result<Expr> {
        let (mut ty, mut offset) = (self.type_name(name)?, 0_i64);
        for designator in path {
            let step = match designator {
                Designator::Member(name) => {
                    let fields = self.member_path(ty, name, loc)?;
                    ensure!(fields[0].1.bits.is_none(), loc, "a bit-field has no offset in bytes");
                    ty = fields[0].1.ty;
                    fields.iter().map(|(_, field)| i64::from(field.offset)).sum()
                }
                Designator::Index(index) => {
                    let Some(of) = self.types().element(ty) else {
                        bail!(loc, "'{}' is not an array", self.describe(ty))
                    };
                    ty = of;
                    self.integer_constant(index, "an index in offsetof")?
                        .wrapping_mul(self.types().size(of).into())
                }
            };
            offset = offset.wrapping_add(step);
        }
        Ok(self.types().int(offset, Type::ULONG, loc))
    }
}
