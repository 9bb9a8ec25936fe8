//! Objects: finding them, reading them and writing them, bit-fields and packed members included.

use freecc_ir::{BinOp, Mem, Reg, Target, Ty, Val};

use super::Context;
use crate::MAX_STACK_ALIGNMENT;
use crate::check::tree::{Expr, ExprKind, align_at};
use crate::check::types::{Bits, Type, Types};
use crate::error::Result;
use crate::parse::ast::VOLATILE;
use crate::token::Punct;

#[derive(Clone, Copy)]
pub(super) enum Location {
    Register(Reg),
    Memory(Val),
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub location: Location,
    pub ty: Type,
    /// What the address is known to be a multiple of.
    pub align: u32,
    pub bits: Option<Bits>,
}

/// The part of a bit-field that lies in one aligned unit of memory.
struct Piece {
    offset: u32,
    mem: Mem,
    /// Its first bit in the unit, its length, and its first bit in the field.
    start: u32,
    length: u32,
    position: u32,
}

/// One piece in the smallest unit that holds the field, unless the field is packed across units.
fn pieces(bits: Bits, align: u32) -> impl Iterator<Item = Piece> {
    let (first, end) = (u32::from(bits.start), u32::from(bits.start + bits.width));
    let holds =
        |mem: &Mem| first / (8 * mem.size()) == (end - 1) / (8 * mem.size()) || mem.size() >= align;
    let mem = [Mem::U8, Mem::U16, Mem::I32].into_iter().find(holds).unwrap_or(Mem::I64);
    let unit = 8 * mem.size();
    (first / unit..end.div_ceil(unit)).map(move |index| {
        let (from, to) = (first.max(index * unit), end.min((index + 1) * unit));
        Piece {
            offset: index * mem.size(),
            mem,
            start: from - index * unit,
            length: to - from,
            position: from - first,
        }
    })
}

/// The alignment of `object`, which is less than its type's inside a packed struct.
fn alignment(mut object: &Expr, types: &Types) -> u32 {
    let mut align = if matches!(*object.kind, ExprKind::Member { bits: Some(_), .. }) {
        8
    } else {
        types.align(object.ty)
    };
    loop {
        object = match &*object.kind {
            ExprKind::Member { base, offset, .. } => {
                align = align_at(align.min(types.align(base.ty)), *offset);
                base
            }
            ExprKind::Deref(inner) | ExprKind::Binary(Punct::Plus, inner, _) => {
                match &*inner.kind {
                    ExprKind::Address(array) => array,
                    ExprKind::Binary(..) => inner,
                    _ => return align,
                }
            }
            _ => return align,
        };
    }
}

impl Context<'_> {
    pub(super) fn types(&self) -> &Types {
        &self.unit.types
    }

    pub(super) fn memory(&self, address: Val, ty: Type) -> Place {
        Place { location: Location::Memory(address), ty, align: self.types().align(ty), bits: None }
    }

    #[inline(never)]
    pub(super) fn place(&mut self, object: &Expr) -> Result<Place> {
        let bits = match *object.kind {
            ExprKind::Local { number, .. } => return Ok(self.local(number, object.ty)),
            ExprKind::Member { bits, .. } => bits,
            _ => None,
        };
        let location = Location::Memory(self.address(object)?);
        Ok(Place { location, ty: object.ty, align: alignment(object, self.types()), bits })
    }

    /// The address of an object, a function, or a struct that is only a value.
    pub(super) fn address(&mut self, object: &Expr) -> Result<Val> {
        self.session.check_stack(object.loc)?;
        match &*object.kind {
            &ExprKind::Local { number, .. } => Ok(self.address_of_local(number, object.ty)),
            &ExprKind::Global(symbol) => Ok(self.body.builder.address(symbol)),
            ExprKind::Member { base, offset, .. } => {
                self.address(base).map(|base| self.body.builder.offset(base, (*offset).into()))
            }
            ExprKind::Deref(pointer) => self.value(pointer),
            ExprKind::Literal { stores, partial } => {
                let (size, align) = (
                    self.types().size(object.ty),
                    self.types().align(object.ty).min(MAX_STACK_ALIGNMENT),
                );
                let slot = self.body.builder.slot(size, align);
                if *partial {
                    self.body.builder.zero_memory(slot, size, align);
                }
                stores.iter().try_for_each(|store| self.initialise(slot, store)).map(|()| slot)
            }
            _ => self.value(object),
        }
    }

    /// A slot to go through, if the processor cannot reach this scalar directly.
    fn staging_slot(&mut self, place: Place, mem: Mem) -> Option<Val> {
        (place.align < mem.size() && self.types().target != Target::X86_64)
            .then(|| self.body.builder.slot(mem.size(), mem.size()))
    }

    /// The value of a scalar, or the address of an aggregate.
    #[inline(never)]
    pub(super) fn read(&mut self, place: Place) -> Val {
        let mut address = match place.location {
            Location::Register(reg) => return reg.into(),
            Location::Memory(address) if !self.types().is_scalar(place.ty) => {
                return self.aligned(address, place.ty, place.align);
            }
            Location::Memory(address) => address,
        };
        if let Some(bits) = place.bits {
            return self.read_bits(address, place, bits);
        }
        let mem = self.types().mem(place.ty);
        if let Some(slot) = self.staging_slot(place, mem) {
            self.body.builder.copy_memory(slot, address, mem.size(), place.align);
            address = slot;
        }
        self.body.builder.load(mem, address, place.ty.qualifiers() & VOLATILE != 0)
    }

    /// Writes `value`, and returns what the object now holds.
    #[inline(never)]
    pub(super) fn write(&mut self, place: Place, value: Val) -> Val {
        let (mem, size) = (self.types().mem(place.ty), self.types().size(place.ty));
        match (place.location, place.bits) {
            (Location::Register(reg), _) => self.body.builder.assign(reg, value),
            (Location::Memory(address), Some(bits)) => {
                return self.write_bits(address, place, bits, value);
            }
            (Location::Memory(address), None) if !self.types().is_scalar(place.ty) => {
                self.body.builder.copy_memory(address, value, size, place.align);
                return if place.align < self.types().align(place.ty) { value } else { address };
            }
            (Location::Memory(address), None) => {
                let staged = self.staging_slot(place, mem);
                self.body.builder.store(
                    mem,
                    staged.unwrap_or(address),
                    value,
                    place.ty.qualifiers() & VOLATILE != 0,
                );
                staged.into_iter().for_each(|slot| {
                    self.body.builder.copy_memory(address, slot, size, place.align)
                });
            }
        }
        value
    }

    /// The address of a struct's value, copied if need be to where its type's alignment holds.
    fn aligned(&mut self, address: Val, ty: Type, known: u32) -> Val {
        let (size, wanted) = (self.types().size(ty), self.types().align(ty));
        if known >= wanted || self.types().record(ty).is_none() {
            return address;
        }
        let slot = self.body.builder.slot(size, wanted.min(MAX_STACK_ALIGNMENT));
        self.body.builder.copy_memory(slot, address, size, known);
        slot
    }

    fn shift(&mut self, op: BinOp, ty: Ty, value: Val, count: u32) -> Val {
        if count == 0 {
            value
        } else {
            self.body.builder.binary(op, ty, value, Val::small(count as i16))
        }
    }

    /// The `length` bits of `value` from `start` on, extended.
    fn extract(&mut self, value: Val, ty: Ty, start: u32, length: u32, signed: bool) -> Val {
        let above = 8 * ty.size() - start - length;
        let raised = self.shift(BinOp::Shl, ty, value, above);
        self.shift(if signed { BinOp::Shr } else { BinOp::ShrU }, ty, raised, above + start)
    }

    fn read_bits(&mut self, base: Val, place: Place, bits: Bits) -> Val {
        let (ty, signed) = (self.types().held(place.ty), self.types().is_signed(place.ty));
        let mut field = None;
        for piece in pieces(bits, place.align) {
            let address = self.body.builder.offset(base, piece.offset.into());
            let unit =
                self.body.builder.load(piece.mem, address, place.ty.qualifiers() & VOLATILE != 0);
            let has_sign = signed && piece.position + piece.length == bits.width.into();
            let part = self.extract(unit, piece.mem.ty(), piece.start, piece.length, has_sign);
            let part = self.body.builder.convert(piece.mem.ty(), ty, has_sign, part);
            let part = self.shift(BinOp::Shl, ty, part, piece.position);
            field = Some(
                field.map_or(part, |lower| self.body.builder.binary(BinOp::Or, ty, lower, part)),
            );
        }
        field.unwrap_or(Val::ZERO)
    }

    fn write_bits(&mut self, base: Val, place: Place, bits: Bits, value: Val) -> Val {
        let (ty, volatile) = (self.types().held(place.ty), place.ty.qualifiers() & VOLATILE != 0);
        for piece in pieces(bits, place.align) {
            let (unit_ty, mask) =
                (piece.mem.ty(), (u64::MAX >> (64 - piece.length) << piece.start) as i64);
            let part = self.shift(BinOp::ShrU, ty, value, piece.position);
            let part = self.body.builder.convert(ty, unit_ty, false, part);
            let part = self.shift(BinOp::Shl, unit_ty, part, piece.start);
            let builder = &mut self.body.builder;
            let (inside, outside) = (builder.int(unit_ty, mask), builder.int(unit_ty, !mask));
            let address = builder.offset(base, piece.offset.into());
            let old = builder.load(piece.mem, address, volatile);
            let (part, kept) = (
                builder.binary(BinOp::And, unit_ty, part, inside),
                builder.binary(BinOp::And, unit_ty, old, outside),
            );
            let new = builder.binary(BinOp::Or, unit_ty, kept, part);
            builder.store(piece.mem, address, new, volatile);
        }
        self.extract(value, ty, 0, bits.width.into(), self.types().is_signed(place.ty))
    }
}
