//! Block copies and clears: small ones become loads and stores, and the rest calls.

use super::promote::slot_access;
use crate::edit::Edits;
use freecc_ir::{
    Function, Inst, Kind, Linkage, Mem, Operand, Slot, Symbols, Target, Ty, Val, system::Import,
};
use std::collections::BTreeMap;

/// The most accesses that a block is worth.
const MOST_PIECES: u32 = 8;

/// The destination, source, size and alignment.
fn block(inst: Inst) -> Option<(Val, Option<Val>, u32, u32)> {
    match inst {
        Inst::CopyMemory { to, from, size, align } => Some((to, Some(from), size, align.into())),
        Inst::ZeroMemory { to, size, align } => Some((to, None, size, align.into())),
        _ => None,
    }
}

/// Splits small blocks along the fields of the slots that they touch, so that those can be promoted.
pub(super) fn expand_small(f: &mut Function) -> bool {
    let target = f.target;
    let widest = |align: u32| if target == Target::Thumb { align.min(4) } else { 8 };
    let small =
        |inst| block(inst).filter(|&(_, _, size, align)| size <= MOST_PIECES * widest(align));
    if !f.code.iter().any(|&inst| small(inst).is_some()) {
        return false;
    }
    let mut shapes: BTreeMap<(Slot, i32), Mem> =
        f.code.iter().filter_map(|&inst| slot_access(f, inst)).collect();
    let mut edits = Edits::default();
    for at in 0..f.code.len() {
        let Some((to, from, size, align)) = small(f.code[at]) else { continue };
        f.code[at] = Inst::Nop;
        let mut done = 0;
        while done < size {
            let places = [Some(to), from].map(|address| match f.operand(address?) {
                Operand::Slot(slot, offset) => Some((slot, offset + done as i32)),
                _ => None,
            });
            let aligned = widest(align).min(1 << (done | 8).trailing_zeros());
            let fits = |mem: Mem| {
                mem.size() <= size - done
                    && mem != Mem::F80
                    && widest(mem.size()).min(mem.size()) <= aligned
            };
            let mem = piece(&shapes, places, fits);
            shapes.extend(places.into_iter().flatten().map(|place| (place, mem)));
            let mut cursor = edits.at(f, at);
            let (access, offset) = (mem.into(), Val::small(done as i16));
            let mut address = |base| {
                cursor
                    .f
                    .offset_address(base, done.into())
                    .map_or((base, offset), |sum| (sum, Val::ZERO))
            };
            let (source, (base, index)) = (from.map(&mut address), address(to));
            let src = source.map_or(Val::ZERO, |(base, index)| {
                cursor.define(mem.ty(), |dst| Inst::Load { access, dst, base, index })
            });
            cursor.push(Inst::Store { access, src, base, index });
            done += mem.size();
        }
    }
    edits.apply(f)
}

/// The field that starts at one of `places`, or else the widest integer that runs into none.
fn piece(
    shapes: &BTreeMap<(Slot, i32), Mem>,
    places: [Option<(Slot, i32)>; 2],
    fits: impl Fn(Mem) -> bool,
) -> Mem {
    let places = || places.into_iter().flatten();
    let clear = |mem: Mem| {
        places().all(|(slot, at)| {
            shapes.range((slot, at + 1)..(slot, at + mem.size() as i32)).next().is_none()
        })
    };
    let field = places().filter_map(|place| shapes.get(&place).copied()).find(|&mem| fits(mem));
    field
        .or_else(|| [Mem::I64, Mem::I32, Mem::U16].into_iter().find(|&mem| fits(mem) && clear(mem)))
        .unwrap_or(Mem::U8)
}

/// The address of one of the system's functions.
pub(crate) fn import(f: &mut Function, symbols: &mut Symbols, import: Import) -> Val {
    f.val(Operand::Symbol(symbols.named(import.name(), Kind::Function, Linkage::External), 0))
}

/// Leaves no block instruction in the function.
pub(crate) fn lower(f: &mut Function, symbols: &mut Symbols) {
    expand_small(f);
    let (pointer, mut edits) = (f.target.pointer(), Edits::default());
    for at in 0..f.code.len() {
        let Some((to, from, size, _)) = block(f.code[at]) else { continue };
        f.code[at] = Inst::Nop;
        let callee =
            import(f, symbols, if from.is_some() { Import::Memcpy } else { Import::Memset });
        let source = from.map_or((Ty::I32, Val::ZERO), |from| (pointer, from));
        let args = [(pointer, to), source, (pointer, f.int(pointer, size.into()))];
        edits.at(f, at).call(callee, &args, [None; 2]);
    }
    edits.apply(f);
}
