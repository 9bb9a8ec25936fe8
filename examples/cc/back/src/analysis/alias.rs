//! Which accesses can touch the same memory. Types play no part, so type punning is safe.

use super::{Counts, Loop, loops::fold_loops};
use freecc_ir::{BinOp, Function, Inst, Operand, Val};

/// A set of objects. Each symbol and slot has a bit, which it may share.
type Objects = u64;
const UNKNOWN: u8 = u8::MAX;

pub(crate) struct Aliases {
    /// The bit of the object that each register points into.
    roots: Vec<u8>,
    /// What each loop may write to.
    loop_writes: Vec<Objects>,
}

impl Aliases {
    pub(crate) fn new(f: &Function, counts: &Counts, loops: &[Loop]) -> Self {
        let mut aliases = Self { roots: vec![UNKNOWN; f.reg_types.len()], loop_writes: Vec::new() };
        for &inst in &f.code {
            if let Inst::Binary { op: BinOp::Add, dst, a, b, .. } = inst
                && counts.defs(dst) == 1
                && let (root, UNKNOWN) | (UNKNOWN, root) = (aliases.root(f, a), aliases.root(f, b))
            {
                aliases.roots[dst.index()] = root;
            }
        }
        aliases.loop_writes =
            fold_loops(loops, 0, |a, b| a | b, |at| aliases.writes(f, f.code[at]));
        aliases
    }

    fn root(&self, f: &Function, address: Val) -> u8 {
        match f.operand(address) {
            Operand::Reg(reg) => self.roots[reg.index()],
            Operand::Symbol(symbol, _) => (symbol.0 % 48) as u8,
            Operand::Slot(slot, _) => 48 + (slot.0 % 16) as u8,
            Operand::Int(_) => UNKNOWN,
        }
    }

    fn objects(&self, f: &Function, address: Val) -> Objects {
        Objects::checked_shl(1, self.root(f, address).into()).unwrap_or(Objects::MAX)
    }

    /// What the instruction may write to.
    pub(crate) fn writes(&self, f: &Function, inst: Inst) -> Objects {
        match inst {
            Inst::Store { base: to, .. }
            | Inst::CopyMemory { to, .. }
            | Inst::ZeroMemory { to, .. }
            | Inst::VaStart { list: to } => self.objects(f, to),
            Inst::Call { .. } => Objects::MAX,
            _ => 0,
        }
    }

    /// Whether the loop with this index may change what is at `address`.
    pub(crate) fn loop_clobbers(&self, f: &Function, index: usize, address: Val) -> bool {
        self.loop_writes[index] & self.objects(f, address) != 0
    }

    /// Whether `writer` may change the `size` bytes at `base + index`. Registers have not changed since.
    pub(crate) fn clobbers(
        &self,
        f: &Function,
        writer: Inst,
        base: Val,
        index: Val,
        size: u32,
    ) -> bool {
        if let Inst::Store { access, base: to, index: to_index, .. } = writer
            && let (Some((a, a_offset)), Some((b, b_offset))) =
                (split(f, base, index), split(f, to, to_index))
            && a == b
        {
            return a_offset < b_offset + i64::from(access.mem.size())
                && b_offset < a_offset + i64::from(size);
        }
        self.writes(f, writer) & self.objects(f, base) != 0
    }
}

/// An address as a starting point and a constant distance from it.
fn split(f: &Function, base: Val, index: Val) -> Option<(Operand, i64)> {
    let (start, offset) = match f.operand(base) {
        Operand::Symbol(symbol, offset) => (Operand::Symbol(symbol, 0), offset),
        Operand::Slot(slot, offset) => (Operand::Slot(slot, 0), offset),
        other => (other, 0),
    };
    Some((start, f.as_int(index)? + i64::from(offset)))
}
