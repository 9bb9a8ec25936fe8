//! Moves locals, and the fields of local structs, from the stack to registers.

use freecc_ir::{Function, Inst, Mem, Operand, Reg, Slot, Val};
use std::collections::BTreeMap;

/// The place in a slot that a plain load or store reaches.
pub(super) fn slot_access(f: &Function, inst: Inst) -> Option<((Slot, i32), Mem)> {
    let (Inst::Load { access, base, index, .. } | Inst::Store { access, base, index, .. }) = inst
    else {
        return None;
    };
    let Operand::Slot(slot, offset) = f.operand(base) else { return None };
    let offset = offset + i32::from(i16::try_from(f.as_int(index)?).ok()?);
    (!access.volatile).then_some(((slot, offset), access.mem))
}

struct Field {
    /// How it is loaded. Its register holds it extended in that way.
    mem: Mem,
    /// The size of the widest access here.
    size: u32,
    /// Whether every access that touches it has the same size and type.
    regular: bool,
    reg: Option<Reg>,
}

/// Returns whether anything moved.
pub(super) fn run(f: &mut Function) -> bool {
    if f.slots.is_empty() {
        return false;
    }
    let mut fields = find_fields(f);
    let mut changed = false;
    for at in 0..f.code.len() {
        let Some((place, mem)) = slot_access(f, f.code[at]) else { continue };
        let Some(field) = fields.get_mut(&place).filter(|field| field.regular) else { continue };
        let reg = *field.reg.get_or_insert_with(|| f.new_reg(mem.ty()));
        let (dst, src, extension) = match f.code[at] {
            Inst::Load { dst, .. } => {
                (dst, reg.into(), mem.extension().filter(|_| mem != field.mem))
            }
            Inst::Store { src, .. } => (reg, src, field.mem.extension()),
            _ => continue,
        };
        f.code[at] = extension.map_or(Inst::Copy { dst, src }, |op| Inst::Unary {
            op,
            ty: mem.ty(),
            dst,
            src,
        });
        changed = true;
    }
    changed
}

/// The fields of the slots whose addresses go nowhere but into loads and stores.
fn find_fields(f: &Function) -> BTreeMap<(Slot, i32), Field> {
    let (mut fields, mut escapes) = (BTreeMap::new(), vec![false; f.slots.len()]);
    for mut inst in f.code.iter().copied() {
        if let Some((place, mem)) = slot_access(f, inst) {
            let field =
                fields.entry(place).or_insert(Field { mem, size: 0, regular: true, reg: None });
            field.regular &= (field.mem.size(), field.mem.ty()) == (mem.size(), mem.ty());
            field.size = field.size.max(mem.size());
            match &mut inst {
                Inst::Store { base, .. } => *base = Val::ZERO,
                _ => {
                    field.mem = mem;
                    continue;
                }
            }
        }
        inst.uses_mut(|val| {
            if let Operand::Slot(slot, _) = f.operand(*val) {
                escapes[slot.0 as usize] = true;
            }
        });
    }
    fields.retain(|(slot, _), _| !escapes[slot.0 as usize]);
    let mut furthest: Option<((Slot, i32), &mut Field)> = None;
    for (&(slot, offset), field) in &mut fields {
        let end = (slot, offset + field.size as i32);
        if let Some((last_end, last)) =
            furthest.as_mut().filter(|(last_end, _)| *last_end > (slot, offset))
        {
            (last.regular, field.regular) = (false, false);
            if *last_end >= end {
                continue;
            }
        }
        furthest = Some((end, field));
    }
    fields
}
