//! C's types as the IR sees them.

use freecc_ir::{Aggregate, Mem, Passed, Ty};

use crate::check::types::{Kind, Type, Types};

impl Types {
    /// A scalar's form in memory.
    pub(super) fn mem(&self, ty: Type) -> Mem {
        match (self.size(ty), ty.is_floating(), self.is_signed(ty)) {
            (4, true, _) => Mem::F32,
            (8, true, _) => Mem::F64,
            (_, true, _) => Mem::F80,
            (1, _, true) => Mem::I8,
            (1, _, false) => Mem::U8,
            (2, _, true) => Mem::I16,
            (2, _, false) => Mem::U16,
            (4, ..) => Mem::I32,
            _ => Mem::I64,
        }
    }

    /// The type of the register that holds such a value. An aggregate is held by its address.
    pub(super) fn held(&self, ty: Type) -> Ty {
        if self.is_scalar(ty) { self.mem(ty).ty() } else { self.target.pointer() }
    }

    pub(super) fn passed(&self, ty: Type) -> Passed {
        if self.is_scalar(ty) {
            return Passed::Scalar(self.held(ty));
        }
        let mut aggregate = Aggregate::new(self.size(ty), self.align(ty));
        if self.size(ty) <= Aggregate::MAX_CLASSIFIED {
            self.classify(ty, 0, &mut aggregate);
        }
        Passed::Aggregate(aggregate)
    }

    pub(super) fn returned(&self, ty: Type) -> Option<Passed> {
        (!ty.is_void()).then(|| self.passed(ty))
    }

    fn classify(&self, ty: Type, offset: u32, aggregate: &mut Aggregate) {
        if self.size(ty) == 0 {
        } else if let Kind::Array(of, Some(length)) = *self.kind(ty) {
            (0..length)
                .for_each(|index| self.classify(of, offset + index * self.size(of), aggregate));
        } else if let Some(record) = self.record(ty) {
            for field in &record.fields {
                match field.bits {
                    None => self.classify(field.ty, offset + field.offset, aggregate),
                    Some(bits) => {
                        [bits.start, bits.start + bits.width - 1].into_iter().for_each(|bit| {
                            aggregate.field(offset + field.offset + u32::from(bit / 8), Mem::U8)
                        })
                    }
                }
            }
        } else {
            aggregate.field(offset, self.mem(ty));
        }
    }
}
