//! Gives each unrelated use of a variable its own register. Most registers then have one write.

use crate::analysis::{Cfg, Liveness, Mention, mentions};
use freecc_ir::{Function, Reg};

/// Disjoint sets of numbers.
pub(crate) struct UnionFind(pub(crate) Vec<u32>);

impl UnionFind {
    pub(crate) fn find(&mut self, mut item: usize) -> usize {
        while self.0[item] as usize != item {
            self.0[item] = self.0[self.0[item] as usize];
            item = self.0[item] as usize;
        }
        item
    }

    fn add(&mut self) -> u32 {
        self.0.push(self.0.len() as u32);
        self.0.len() as u32 - 1
    }
}

pub(crate) fn run(f: &mut Function) {
    let (cfg, mentions) = (Cfg::new(f), mentions(f));
    let mut liveness = Liveness::new(&cfg);
    // The register's value at the start and end of each block, as members of `values`.
    let (mut at_start, mut at_end) = (vec![0; cfg.len()], vec![0; cfg.len()]);
    let (mut values, mut seen, mut names) = (UnionFind(Vec::new()), Vec::new(), Vec::new());
    for reg in (1..f.reg_types.len()).map(Reg::new) {
        let list = mentions.get(reg.index());
        if list.iter().filter(|&&mention| Mention(mention).is_def()).count() < 2 {
            continue;
        }
        liveness.solve(&cfg, list);
        values.0.clear();
        for &block in &liveness.live_in {
            at_start[block as usize] = values.add();
            at_end[block as usize] = at_start[block as usize];
        }
        seen.clear();
        for mention in list.iter().copied().map(Mention) {
            let block = cfg.block_at(mention.at());
            if mention.is_def() {
                at_end[block] = values.add();
            }
            seen.push(at_end[block]);
        }
        for &block in &liveness.live_in {
            for &pred in cfg.preds(block as usize) {
                let from = values.find(at_end[pred as usize] as usize);
                values.0[from] = values.find(at_start[block as usize] as usize) as u32;
            }
        }
        names.clear();
        names.resize(values.0.len(), None);
        names[values.find(seen[0] as usize)] = Some(reg);
        for (mention, &value) in list.iter().copied().map(Mention).zip(&seen) {
            let name =
                *names[values.find(value as usize)].get_or_insert_with(|| f.new_reg(f.ty(reg)));
            rename(f, mention, reg, name);
        }
    }
}

fn rename(f: &mut Function, mention: Mention, old: Reg, new: Reg) {
    let inst = &mut f.code[mention.at()];
    if mention.is_def() {
        inst.defs_mut(|reg| *reg = if *reg == old { new } else { *reg });
    } else {
        inst.uses_mut(|val| *val = if *val == old.into() { new.into() } else { *val });
    }
}
