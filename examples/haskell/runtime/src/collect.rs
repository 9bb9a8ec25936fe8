//! The collector: Cheney's copying, which needs no stack.

use crate::{
    at, at_mut,
    bytecode::stub,
    heap::{Heap, resolve},
    scheduler::{Threads, Wait, thread_field},
    value::{self, Value, header},
};

/// The cells that hold the top-level constants are always the heap's first object.
pub(crate) const CONSTANTS: Value = value::evaluated(0);

/// Copies what is live. Threads that wait for an `MVar` which no other can reach are marked as
/// deadlocked. Returns how many words the stacks hold.
pub(crate) fn collect(heap: &mut Heap, threads: &mut Threads) -> usize {
    let (from, to) = heap.flip();
    let mut copier = Copier { from, to, top: 0, scanned: 0, stack_words: 0 };
    copier.copy(CONSTANTS);
    for blocked in [false, true] {
        for thread in &mut threads.slots {
            let reached =
                || header::kind(at(copier.from, value::place(thread.object))) == header::MOVED;
            match thread.wait {
                Wait::Ended => continue,
                Wait::MVar(_) if !blocked => continue,
                Wait::MVar(_) => thread.deadlocked = !reached(),
                _ => {}
            }
            let copy = copier.copy(thread.object);
            if blocked {
                thread.object = copy;
            }
        }
        copier.scan(threads);
    }
    let Copier { top, stack_words, .. } = copier;
    heap.top = top;
    stack_words
}

struct Copier<'a> {
    from: &'a mut [u32],
    to: &'a mut [u32],
    top: usize,
    scanned: usize,
    stack_words: usize,
}

impl Copier<'_> {
    /// Copies all that the objects copied so far refer to.
    fn scan(&mut self, threads: &mut Threads) {
        while self.scanned < self.top {
            let header = at(self.to, self.scanned);
            let fields = self.scanned + 1;
            self.scanned = fields + header::words(header);
            match header::kind(header) {
                header::DIGITS => continue,
                header::CELLS if header::flag(header) => {
                    self.scan_stack(threads, at(self.to, fields + thread_field::SLOT));
                }
                _ => {}
            }
            for field in fields..self.scanned {
                let value = at(self.to, field);
                if !value::is_small(value) {
                    *at_mut(self.to, field) = self.copy(value);
                }
            }
        }
    }

    fn scan_stack(&mut self, threads: &mut Threads, slot: Value) {
        // A thread that has ended has no slot.
        let Some(thread) = threads.slots.get_mut(value::unsigned(slot)) else { return };
        self.stack_words += thread.stack.used();
        for value in thread.stack.data() {
            *value = self.copy(*value);
        }
    }

    #[cfg_attr(any(unix, windows), inline(always))]
    fn copy(&mut self, mut value: Value) -> Value {
        loop {
            if value::is_small(value) {
                return value;
            }
            let place = value::place(value);
            let header = at(self.from, place);
            match header::kind(header) {
                header::MOVED => return value::lazy((header >> 3) as usize) | value & 2,
                header::INDIRECTION => value = at(self.from, place + 1),
                header::THUNK if self.select(value, header) => {}
                _ => {
                    let copy = self.top;
                    self.top += header::words(header) + 1;
                    for offset in 0..self.top - copy {
                        *at_mut(self.to, copy + offset) = at(self.from, place + offset);
                    }
                    *at_mut(self.from, place) = (copy as u32) << 3 | header::MOVED;
                    return value::lazy(copy) | value & 2;
                }
            }
        }
    }

    /// If the thunk only selects a field of an evaluated record, makes it an indirection to that.
    fn select(&mut self, thunk: Value, header: u32) -> bool {
        let Some(position) = stub::selected(header::label(header)) else { return false };
        let place = value::place(thunk);
        let record = resolve(self.from, at(self.from, place + 1));
        if !value::is_evaluated(record) {
            return false;
        }
        // Copying the record overwrites only its header.
        let field = resolve(self.from, at(self.from, value::place(record) + 1 + position));
        if field != thunk {
            *at_mut(self.from, place) = header::INDIRECTION;
            *at_mut(self.from, place + 1) = field;
        }
        field != thunk
    }
}
