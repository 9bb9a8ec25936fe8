//! Facts about a function, each found in near-linear time and space.

mod alias;
mod cfg;
mod groups;
mod live;
mod loops;
mod scan;

pub(crate) use alias::Aliases;
pub(crate) use cfg::{Cfg, label_positions};
pub(crate) use groups::Groups;
pub(crate) use live::{Liveness, Mention, mentions};
pub(crate) use loops::{Loop, find_loops, loop_depths};
pub(crate) use scan::Scan;

use freecc_ir::{Function, Reg};

/// How often each register is written and read, up to 255.
pub(crate) struct Counts(Vec<[u8; 2]>);

impl Counts {
    pub(crate) fn new(f: &Function) -> Self {
        let mut counts = vec![[0_u8; 2]; f.reg_types.len()];
        let mut count = |reg: Reg, kind: usize| {
            let count = &mut counts[reg.index()][kind];
            *count = count.saturating_add(1);
        };
        for inst in &f.code {
            inst.writes(|reg| count(reg, 0));
            inst.reads(|reg| count(reg, 1));
        }
        Self(counts)
    }

    pub(crate) fn defs(&self, reg: Reg) -> u8 {
        self.0[reg.index()][0]
    }

    pub(crate) fn uses(&self, reg: Reg) -> u8 {
        self.0[reg.index()][1]
    }

    /// Whether the register only carries a value from one instruction to another.
    pub(crate) fn is_link(&self, reg: Reg) -> bool {
        self.0[reg.index()] == [1, 1]
    }
}
