//! Removes computations whose results nothing needs.

use crate::analysis::Groups;
use freecc_ir::{Function, Reg};

/// Keeps only what leads to an effect, and renumbers the registers that are left.
pub(crate) fn run(f: &mut Function) {
    let defs = Groups::new(f.reg_types.len(), |defs| {
        for (at, inst) in f.code.iter().enumerate() {
            if let Some(reg) = inst.pure_def() {
                defs.add(reg.index(), at);
            }
        }
    });
    let mut renamed: Vec<Option<Reg>> = vec![None; f.reg_types.len()];
    let mut kept = Vec::new();
    let mut keep = |reg: Reg, kept: &mut Vec<Reg>| {
        renamed[reg.index()].get_or_insert_with(|| {
            kept.push(reg);
            Reg::new(kept.len())
        });
    };
    for inst in f.code.iter().filter(|inst| inst.pure_def().is_none()) {
        inst.reads(|reg| keep(reg, &mut kept));
        inst.writes(|reg| keep(reg, &mut kept));
    }
    let mut next = 0;
    while let Some(&reg) = kept.get(next) {
        next += 1;
        defs.get(reg.index())
            .iter()
            .for_each(|&at| f.code[at as usize].reads(|reg| keep(reg, &mut kept)));
    }
    f.code.retain_mut(|inst| {
        let needed = inst.pure_def().is_none_or(|reg| renamed[reg.index()].is_some());
        inst.defs_mut(|reg| *reg = renamed[reg.index()].unwrap_or(*reg));
        inst.uses_mut(|val| {
            *val = val.reg().and_then(|reg| renamed[reg.index()]).map_or(*val, Into::into)
        });
        needed
    });
    f.reg_types =
        std::iter::once(f.reg_types[0]).chain(kept.iter().map(|&reg| f.ty(reg))).collect();
}
