//! Machine code with labels and literal pools. Encodings: ARMv6-M Architecture Reference Manual, A5.2.

use super::branch_with_link;
use crate::link::{Fixup, FixupKind, Section};
use freecc_ir::{Label, Symbol};

/// The condition code that always holds.
pub(super) const ALWAYS: u16 = 14;
/// How far `ldr` reaches, less room for what one step of the emitter writes.
const POOL_REACH: usize = 1020 - 96;

/// A word for the literal pool: a number, or an offset from a symbol.
pub(super) type Literal = (Option<Symbol>, i32);

/// How a branch is written.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Reach {
    /// `b<cond>`, or `b` if it has no condition.
    #[default]
    Short,
    /// `b`, skipped by the opposite condition.
    Medium,
    /// `bl`, skipped in the same way.
    Long,
}

/// An instruction or table entry at a position, which needs a label's.
type Pending = (u32, Label);

pub(super) struct Assembler {
    section: Section,
    labels: Vec<u32>,
    branches: Vec<Pending>,
    /// Each entry of a jump table, and where its table starts.
    entries: Vec<(Pending, u32)>,
    literals: Vec<Literal>,
    /// Each load from the next pool, and the index of its literal.
    loads: Vec<(u32, u32)>,
    /// For each branch in turn. It is kept from one attempt at a function to the next.
    pub(super) reaches: Vec<Reach>,
}

impl Assembler {
    pub(super) fn new(labels: u32) -> Self {
        let (section, labels) = (Section::code(Vec::new()), vec![0; labels as usize]);
        Self {
            section,
            labels,
            branches: Vec::new(),
            entries: Vec::new(),
            literals: Vec::new(),
            loads: Vec::new(),
            reaches: Vec::new(),
        }
    }

    fn here(&self) -> u32 {
        self.section.bytes.len() as u32
    }

    pub(super) fn half(&mut self, half: u16) {
        self.section.bytes.extend(half.to_le_bytes());
    }

    fn word(&mut self, word: u32) {
        self.section.bytes.extend(word.to_le_bytes());
    }

    fn patch(&mut self, at: u32, bits: u32) {
        self.section.bytes[at as usize..]
            .iter_mut()
            .zip(bits.to_le_bytes())
            .for_each(|(byte, bits)| *byte |= bits);
    }

    /// Pads to a word with `mov r8, r8`, which leaves the flags alone.
    pub(super) fn align(&mut self) {
        if self.here() % 4 == 2 {
            self.half(0x46c0);
        }
    }

    pub(super) fn place(&mut self, label: Label) {
        self.labels[label.0 as usize] = self.here();
    }

    pub(super) fn call(&mut self, symbol: Symbol) {
        self.section.fixups.push(Fixup {
            offset: self.here(),
            kind: FixupKind::ThumbCall,
            symbol,
            addend: 0,
        });
        self.word(0);
    }

    pub(super) fn branch(&mut self, condition: u16, target: Label) {
        if self.reaches.len() == self.branches.len() {
            self.reaches.push(Reach::Short);
        }
        let reach = self.reaches[self.branches.len()];
        if condition != ALWAYS && reach != Reach::Short {
            self.half(0xd000 | (condition ^ 1) << 8 | u16::from(reach == Reach::Long));
        }
        self.branches.push((self.here(), target));
        match reach {
            Reach::Long => self.word(0),
            Reach::Short if condition != ALWAYS => self.half(0xd000 | condition << 8),
            _ => self.half(0xe000),
        }
    }

    /// A word for each label: its distance from the table's start.
    pub(super) fn table(&mut self, labels: &[Label]) {
        let start = self.here();
        for &label in labels {
            self.entries.push(((self.here(), label), start));
            self.word(0);
        }
        self.section.pools.push(start..self.here());
    }

    pub(super) fn load_literal(&mut self, register: u8, literal: Literal) {
        let index = self.literals.iter().position(|&held| held == literal).unwrap_or_else(|| {
            self.literals.push(literal);
            self.literals.len() - 1
        });
        self.loads.push((self.here(), index as u32));
        self.half(0x4800 | u16::from(register) << 8);
    }

    /// Writes the pool here, with a branch over it, if it could not wait for `bytes` more.
    pub(super) fn make_room(&mut self, bytes: usize) {
        if self.pool_distance() > 0 && self.pool_distance() + bytes > POOL_REACH {
            let skip = self.here();
            self.half(0xe000);
            self.pool();
            self.patch(skip, (self.here() - skip - 4) / 2);
        }
    }

    /// Writes the pool here, where no instruction falls, if it would soon be due.
    pub(super) fn offer_gap(&mut self) {
        if self.pool_distance() > POOL_REACH / 2 {
            self.pool();
        }
    }

    fn pool_distance(&self) -> usize {
        self.loads
            .first()
            .map_or(0, |first| (self.here() - first.0) as usize + 4 * self.literals.len())
    }

    fn pool(&mut self) {
        self.align();
        let start = self.here();
        for (at, index) in std::mem::take(&mut self.loads) {
            self.patch(at, (start - ((at + 4) & !3)) / 4 + index);
        }
        for (symbol, addend) in std::mem::take(&mut self.literals) {
            let offset = self.here();
            self.section.fixups.extend(symbol.map(|symbol| Fixup {
                offset,
                kind: FixupKind::Address,
                symbol,
                addend,
            }));
            self.word(if symbol.is_some() { 0 } else { addend as u32 });
        }
        self.section.pools.push(start..self.here());
    }

    /// Ends an attempt, and starts another. If a branch is too short, it is lengthened, with any that
    /// `slack` more bytes would put out of reach, and there is no result.
    pub(super) fn finish(&mut self, slack: i64) -> Option<Section> {
        self.pool();
        let mut complete = true;
        for (index, (at, label)) in std::mem::take(&mut self.branches).into_iter().enumerate() {
            let distance = i64::from(self.labels[label.0 as usize]) - i64::from(at) - 4;
            let conditional = self.section.bytes[at as usize + 1] >> 4 == 0xd;
            let range = if conditional { 256 } else { 2048 };
            let reaches = |range: i64| (-range..range).contains(&distance);
            if self.reaches[index] == Reach::Long {
                self.patch(at, branch_with_link(distance).unwrap_or(0));
                continue;
            }
            self.patch(at, ((distance / 2) & (range - 1)) as u32);
            complete &= reaches(range);
            if !reaches(range - slack) {
                self.reaches[index] =
                    if reaches(2048 - slack) { Reach::Medium } else { Reach::Long };
            }
        }
        for ((at, label), start) in std::mem::take(&mut self.entries) {
            self.patch(at, self.labels[label.0 as usize].wrapping_sub(start));
        }
        self.section.size = self.here();
        complete.then_some(std::mem::replace(&mut self.section, Section::code(Vec::new())))
    }
}
