//! The types that specifiers and declarators spell (C99 6.7.2 to 6.7.6).

use super::Checker;
use super::scope::Meaning;
use super::types::{Kind, Signature, Type};
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::parse::ast::{self, Base, Derived, Operand, Qualifiers, RESTRICT, TypeName};
use crate::token::Keyword;
use crate::{MAX_ALIGNMENT, MAX_OBJECT_SIZE};

impl Checker<'_, '_> {
    pub(super) fn base_type(
        &mut self,
        base: Base,
        qualifiers: Qualifiers,
        loc: Loc,
    ) -> Result<Type> {
        self.session.check_stack(loc)?;
        let ty = match base {
            Base::Basic(basic) => Type::basic(basic),
            Base::VaList => self.unit.types.array(Type::VA_STATE, Some(1)),
            Base::Typedef(name) => match self.scopes.find(name, false) {
                Some((binding, _)) if binding.meaning == Meaning::Typedef => binding.ty,
                _ => bail!(loc, "'{}' is not a type here", self.text(name)),
            },
            Base::Typeof(operand) => self.operand_type(operand)?.0,
            Base::Record(record) => self.record_type(*record, loc)?,
            Base::Enum(definition) => self.enum_type(*definition, loc)?,
        };
        let restrictable = qualifiers & RESTRICT == 0
            || self.types().pointee(self.types().innermost(ty)).is_some();
        ensure!(restrictable, loc, "only a pointer can be 'restrict'");
        Ok(self.unit.types.qualify(ty, qualifiers))
    }

    /// The operand's type, and whether it is a bit-field.
    pub(super) fn operand_type(&mut self, operand: Operand) -> Result<(Type, bool)> {
        match operand {
            Operand::Type(name) => Ok((self.type_name(name)?, false)),
            Operand::Expr(expr) => {
                self.expression(expr).map(|expr| (expr.ty, expr.is_lvalue && expr.width > 0))
            }
        }
    }

    #[inline(never)]
    #[expect(
        clippy::boxed_local,
        reason = "unboxing here keeps the recursive callers' frames small"
    )]
    pub(super) fn type_name(&mut self, name: Box<TypeName>) -> Result<Type> {
        let TypeName { specifiers, declarator } = *name;
        let base = self.base_type(specifiers.base, specifiers.qualifiers, specifiers.loc)?;
        self.derive(base, declarator.derived, declarator.loc)
    }

    /// The greatest of the alignments asked for, or zero.
    pub(super) fn alignment(&mut self, alignments: Vec<ast::Expr>) -> Result<u32> {
        alignments.into_iter().try_fold(0, |greatest, expr| {
            let loc = expr.loc;
            let align = self.integer_constant(expr, "an alignment")?;
            let valid = (0..=MAX_ALIGNMENT.into()).contains(&align) && align.count_ones() <= 1;
            ensure!(valid, loc, "an alignment must be a power of two, at most {MAX_ALIGNMENT}");
            Ok(greatest.max(align as u32))
        })
    }

    pub(super) fn derive(&mut self, mut ty: Type, derived: Vec<Derived>, loc: Loc) -> Result<Type> {
        for step in derived.into_iter().rev() {
            ty = match step {
                Derived::Pointer(qualifiers) => {
                    let pointer = self.unit.types.pointer(ty);
                    self.unit.types.qualify(pointer, qualifiers)
                }
                Derived::Array { length, decorated, .. } => {
                    ensure!(
                        !decorated,
                        loc,
                        "only a parameter may have 'static', '*' or a qualifier in its brackets"
                    );
                    let length = length.map(|length| self.array_length(length)).transpose()?;
                    self.array_type(ty, length, loc)?
                }
                Derived::Prototype { parameters, variadic } => {
                    let parameters = Some(self.prototype(parameters, variadic)?);
                    self.function_type(
                        Signature { returns: ty.unqualified(), parameters, variadic },
                        loc,
                    )?
                }
                Derived::Names(names) => {
                    if let Some(&name) = names.first() {
                        bail!(loc, "unknown type name '{}'", self.text(name));
                    }
                    self.function_type(
                        Signature { returns: ty.unqualified(), parameters: None, variadic: false },
                        loc,
                    )?
                }
            };
            self.session.check_type_depth(self.types().depth(ty), loc)?;
        }
        Ok(ty)
    }

    fn array_length(&mut self, length: ast::Expr) -> Result<u32> {
        let length = self.value(length)?;
        let loc = length.loc;
        ensure!(self.types().is_integer(length.ty), loc, "an array's length must be an integer");
        let Some(length) = length.as_int() else {
            bail!(
                loc,
                "an array's length must be a constant: variable-length arrays are not supported"
            );
        };
        ensure!(
            length > 0 || length == 0 && self.session.is_lenient(loc),
            loc,
            "an array's length must be positive"
        );
        Ok(length.min(u32::MAX.into()) as u32)
    }

    pub(super) fn array_type(&mut self, of: Type, length: Option<u32>, loc: Loc) -> Result<Type> {
        self.require_complete(of, "an array's element", loc)?;
        let flexible = self.types().record(of).is_some_and(|record| record.has_flexible_array);
        ensure!(
            !flexible || self.session.is_lenient(loc),
            loc,
            "an array's element cannot end in a flexible array"
        );
        let size = u64::from(self.types().size(of).max(1)) * u64::from(length.unwrap_or(0));
        ensure!(
            size <= MAX_OBJECT_SIZE.into(),
            loc,
            "the array is too large: the limit is {MAX_OBJECT_SIZE} bytes"
        );
        Ok(self.unit.types.array(of, length))
    }

    fn function_type(&mut self, signature: Signature, loc: Loc) -> Result<Type> {
        let returnable =
            !matches!(self.types().kind(signature.returns), Kind::Array(..) | Kind::Function(_));
        ensure!(returnable, loc, "a function cannot return an array or a function");
        Ok(self.unit.types.function(signature))
    }

    fn prototype(&mut self, list: Vec<TypeName>, variadic: bool) -> Result<Box<[Type]>> {
        let (alone, mut types) = (list.len() == 1 && !variadic, Vec::with_capacity(list.len()));
        self.scopes.open();
        for (TypeName { specifiers, declarator }, number) in list.into_iter().zip(0..) {
            let (name, loc) = (declarator.name, declarator.loc);
            let base = self.base_type(specifiers.base, specifiers.qualifiers, specifiers.loc)?;
            let ty = self.parameter_type(base, declarator.derived, loc)?;
            if alone && ty == Type::VOID && name.is_none() && specifiers.storage.is_none() {
                break;
            }
            ensure!(!specifiers.inline, loc, "only a function can be 'inline'");
            self.bind_parameter(name, number, specifiers.storage, ty, loc)?;
            types.push(ty.unqualified());
        }
        self.parameters.clear();
        self.parameters.extend(self.scopes.close());
        Ok(types.into())
    }

    pub(super) fn bind_parameter(
        &mut self,
        name: Option<Name>,
        number: u32,
        storage: Option<Keyword>,
        ty: Type,
        loc: Loc,
    ) -> Result {
        ensure!(!ty.is_void(), loc, "a parameter cannot have type 'void'");
        ensure!(
            matches!(storage, None | Some(Keyword::Register)),
            loc,
            "a parameter's storage class can only be 'register'"
        );
        name.map_or(Ok(()), |name| {
            self.bind_new(name, Meaning::Local { number, register: storage.is_some() }, ty, loc)
        })
    }

    /// An array or function becomes a pointer, so its length need not be constant.
    pub(super) fn parameter_type(
        &mut self,
        base: Type,
        mut derived: Vec<Derived>,
        loc: Loc,
    ) -> Result<Type> {
        let mut own_qualifiers = 0;
        if let Some(Derived::Array { length, qualifiers, decorated }) = derived.first_mut() {
            (own_qualifiers, *decorated) = (*qualifiers, false);
            if let Some(length) = length.take() {
                let length = self.value(length)?;
                let valid = self.types().is_integer(length.ty)
                    && length.as_int().is_none_or(|length| length > 0);
                ensure!(
                    valid || self.session.is_lenient(loc),
                    length.loc,
                    "an array's length must be a positive integer"
                );
            }
        }
        let ty = self.derive(base, derived, loc)?;
        let pointer = match *self.types().kind(ty) {
            Kind::Array(of, _) => self.unit.types.pointer(of),
            Kind::Function(_) => self.unit.types.pointer(ty),
            _ => return Ok(ty),
        };
        Ok(self.unit.types.qualify(pointer, own_qualifiers))
    }
}
