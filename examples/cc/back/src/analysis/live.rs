//! Liveness, one register at a time: a bit set for each block would take quadratic space.

use super::{Cfg, Groups};
use freecc_ir::Function;

/// A read or write of a register.
#[derive(Clone, Copy)]
pub(crate) struct Mention(pub(crate) u32);

impl Mention {
    pub(crate) fn at(self) -> usize {
        self.0 as usize / 2
    }

    pub(crate) fn is_def(self) -> bool {
        self.0 % 2 == 1
    }
}

/// Each register's [`Mention`]s, in the order in which they happen.
pub(crate) fn mentions(f: &Function) -> Groups {
    Groups::new(f.reg_types.len(), |groups| {
        for (at, inst) in f.code.iter().enumerate() {
            inst.reads(|reg| groups.add(reg.index(), 2 * at));
            inst.writes(|reg| groups.add(reg.index(), 2 * at + 1));
        }
    })
}

/// Where the register last given to [`Self::solve`] is live.
pub(crate) struct Liveness {
    /// For each block, the last round that found it defining, live in and live out.
    stamps: Vec<[u32; 3]>,
    round: u32,
    /// The blocks at whose start the register is live.
    pub(crate) live_in: Vec<u32>,
}

const DEFINES: usize = 0;
const LIVE_IN: usize = 1;
const LIVE_OUT: usize = 2;

impl Liveness {
    pub(crate) fn new(cfg: &Cfg) -> Self {
        Self { stamps: vec![[0; 3]; cfg.len()], round: 0, live_in: Vec::new() }
    }

    /// Walks back from each read to the writes that reach it.
    pub(crate) fn solve(&mut self, cfg: &Cfg, mentions: &[u32]) {
        self.round += 1;
        self.live_in.clear();
        for mention in mentions.iter().copied().map(Mention) {
            let block = cfg.block_at(mention.at());
            if mention.is_def() {
                self.stamps[block][DEFINES] = self.round;
            } else {
                self.reach(block);
            }
        }
        let mut next = 0;
        while let Some(&block) = self.live_in.get(next) {
            next += 1;
            for &pred in cfg.preds(block as usize) {
                self.stamps[pred as usize][LIVE_OUT] = self.round;
                self.reach(pred as usize);
            }
        }
    }

    #[inline]
    fn reach(&mut self, block: usize) {
        let stamps = &mut self.stamps[block];
        if stamps[DEFINES] != self.round && stamps[LIVE_IN] != self.round {
            stamps[LIVE_IN] = self.round;
            self.live_in.push(block as u32);
        }
    }

    pub(crate) fn defines(&self, block: usize) -> bool {
        self.stamps[block][DEFINES] == self.round
    }

    pub(crate) fn is_live_out(&self, block: usize) -> bool {
        self.stamps[block][LIVE_OUT] == self.round
    }
}
