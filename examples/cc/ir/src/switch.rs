//! Turns `switch` into a binary search over jump tables and single tests.

use crate::{BinOp, Builder, Cond, Inst, Label, Ty, Val};

/// Fewer cases than this are quicker tested one by one.
const MIN_TABLE_CASES: usize = 5;
/// A table may have this many entries for each case.
const MAX_SPARSENESS: u64 = 4;

impl Builder {
    /// Goes to the label of the case that equals `value`, or else to `default`. The cases differ.
    pub fn switch(&mut self, ty: Ty, value: Val, cases: &mut [(i64, Label)], default: Label) {
        cases.iter_mut().for_each(|case| case.0 = ty.wrap(case.0));
        cases.sort_unstable_by_key(|case| case.0);
        self.search(ty, value, cases, default);
    }

    fn search(&mut self, ty: Ty, value: Val, cases: &[(i64, Label)], default: Label) {
        if cases.len() < MIN_TABLE_CASES {
            for &(case, label) in cases {
                let case = self.int(ty, case);
                self.branch(Cond::Eq, ty, value, case, label);
            }
            return self.jump(default);
        }
        let span = cases[cases.len() - 1].0.abs_diff(cases[0].0);
        if span < cases.len() as u64 * MAX_SPARSENESS {
            return self.jump_table(ty, value, cases, default);
        }
        let (low, high) = cases.split_at(cases.len() / 2);
        let (pivot, upper_half) = (self.int(ty, high[0].0), self.label());
        self.branch(Cond::Ge, ty, value, pivot, upper_half);
        self.search(ty, value, low, default);
        self.place(upper_half);
        self.search(ty, value, high, default);
    }

    fn jump_table(&mut self, ty: Ty, value: Val, cases: &[(i64, Label)], default: Label) {
        // A few more entries cost less than a subtraction.
        let first = if (0..4).contains(&cases[0].0) { 0 } else { cases[0].0 };
        let span = cases[cases.len() - 1].0 - first;
        let mut labels = vec![default; span as usize + 1];
        for &(case, label) in cases {
            labels[(case - first) as usize] = label;
        }
        let (first, span) = (self.int(ty, first), self.int(ty, span));
        let index = self.binary(BinOp::Sub, ty, value, first);
        self.branch(Cond::GtU, ty, index, span, default);
        let index = self.convert(ty, Ty::I32, false, index);
        self.push(Inst::JumpTable { index, table: self.function.tables.len() as u32 });
        self.function.tables.push(labels);
    }
}
