//! The bytes of objects of static storage duration.

use std::collections::BTreeMap;

use freecc_ir::{Data, Relocation, Symbol};

use super::Checker;
use super::fold::address_constant;
use super::tree::{Checked, Expr, ExprKind, Store};
use super::types::{Bits, Type, Types};
use crate::MAX_INITIALISED_SIZE;
use crate::error::{Loc, Result};
use crate::lex::floating::Extended;
use crate::names::reserve_tightly;
use crate::parse::ast::{CONST, VOLATILE};

/// x87's quiet NaN.
const EXTENDED_NAN: u128 = 0x7fff_c000 << 48;

#[derive(Default)]
pub(super) struct Image {
    /// Zeros at the end are left out.
    bytes: Vec<u8>,
    pointers: BTreeMap<u32, (Symbol, i32)>,
}

/// The bits of a floating constant of `size` bytes.
fn float_bits(value: f64, size: u32) -> u128 {
    match size {
        4 => (value as f32).to_bits().into(),
        8 => value.to_bits().into(),
        _ if value.is_nan() => EXTENDED_NAN,
        _ => Extended::from_f64(value).to_bits(),
    }
}

impl Image {
    pub(super) fn store(&mut self, Store { to, value }: Store, types: &Types) -> Result {
        let (offset, size) = (to.offset, types.size(to.ty));
        if to.bits.is_none() {
            self.clear(offset, size);
        }
        let Some(value) = value else { return Ok(()) };
        let loc = value.loc;
        let bits = match *value.kind {
            ExprKind::String(ref string) => return self.merge(offset, &string.bytes, loc),
            ExprKind::Float(value) => float_bits(value, size),
            ExprKind::Extended(value) => value.to_bits(),
            _ => match address_constant(&value, types) {
                Some((None, integer)) => integer as u128,
                Some((Some(symbol), addend)) if to.bits.is_none() => {
                    self.pointers.insert(offset, (symbol, addend as i32));
                    return Ok(());
                }
                _ => bail!(loc, "the initialiser of a static object must be a constant"),
            },
        };
        let Some(Bits { start, width }) = to.bits else {
            return self.merge(offset, &bits.to_le_bytes()[..size as usize], loc);
        };
        let mask = ((1_u128 << width) - 1) << start;
        self.bytes
            .iter_mut()
            .skip(offset as usize)
            .zip(mask.to_le_bytes())
            .for_each(|(byte, mask)| *byte &= !mask);
        self.merge(offset, &(bits << start & mask).to_le_bytes(), loc)
    }

    fn clear(&mut self, offset: u32, size: u32) {
        self.bytes.iter_mut().skip(offset as usize).take(size as usize).for_each(|byte| *byte = 0);
        while let Some((&overwritten, _)) = self.pointers.range(offset..offset + size).next() {
            self.pointers.remove(&overwritten);
        }
    }

    /// Sets the bits that are set in `bytes`.
    fn merge(&mut self, offset: u32, bytes: &[u8], loc: Loc) -> Result {
        let Some(last) = bytes.iter().rposition(|&byte| byte != 0) else { return Ok(()) };
        let end = offset as usize + last + 1;
        ensure!(
            end <= MAX_INITIALISED_SIZE,
            loc,
            "only an object's first {MAX_INITIALISED_SIZE} bytes can be initialised"
        );
        if let Some(more) = end.checked_sub(self.bytes.len()) {
            reserve_tightly(&mut self.bytes, more);
            self.bytes.resize(end, 0);
        }
        self.bytes[offset as usize..].iter_mut().zip(bytes).for_each(|(byte, new)| *byte |= new);
        Ok(())
    }
}

impl Checker<'_, '_> {
    pub(super) fn emit_object(
        &mut self,
        symbol: Symbol,
        ty: Type,
        align: u32,
        image: Image,
    ) -> Result {
        let types = self.types();
        let relocations = image.pointers.into_iter().map(|(offset, (symbol, addend))| Relocation {
            offset,
            symbol,
            addend,
        });
        self.emit(Checked::Data(Data {
            symbol,
            size: types.size(ty),
            align: align.max(types.align(ty)),
            read_only: types.innermost(ty).qualifiers() & (CONST | VOLATILE) == CONST,
            bytes: image.bytes,
            relocations: relocations.collect(),
        }))
    }

    /// Gives a string literal its storage. Any other expression is returned as it is.
    pub(super) fn place_string(&mut self, mut expr: Expr) -> Result<Expr> {
        if let ExprKind::String(string) = &mut *expr.kind {
            let (symbol, bytes) =
                (self.unit.symbols.anonymous(), std::mem::take(&mut string.bytes));
            let (size, align) = (self.types().size(expr.ty), self.types().align(expr.ty));
            self.emit(Checked::Data(Data {
                symbol,
                size,
                align,
                read_only: true,
                bytes,
                relocations: Vec::new(),
            }))?;
            *expr.kind = ExprKind::Global(symbol);
        }
        Ok(expr)
    }
}
