//! Raising an exception in a thread.
//!
//! A thunk that was under evaluation must do something when it is next needed. After an exception
//! of its own making, it throws that again. After one from outside, it is *frozen*: it keeps its
//! part of the stacks in the heap, and goes on from there.

use crate::{
    Cause, Machine, at,
    bytecode::stub,
    heap::{self, Trap},
    scheduler::{Wait, mask},
    value::{self, NIL, Value, header},
};

impl Machine<'_> {
    /// Raises one of the machine's own exceptions.
    pub(crate) fn throw(&mut self, slot: usize, cause: Cause, text: &str) {
        let from_outside = cause == Cause::Interrupt;
        if from_outside {
            self.prepare_to_freeze(slot);
        }
        let mut characters = Vec::new();
        text.chars().for_each(|character| characters.push(character.into()));
        let exception = self.build(&|heap| raised(heap, cause, &characters));
        let exception = exception.unwrap_or_else(|| *self.heap_overflow());
        self.unwind(slot, exception, from_outside);
    }

    /// Makes room in the heap for a thread's stacks, if that can be done.
    pub(crate) fn prepare_to_freeze(&mut self, slot: usize) {
        let words = self.threads.get(slot).stack.used() + 16;
        if self.heap.free() < words {
            self.collect(words);
        }
    }

    /// Has the thread go on in its nearest handler, or end if it has none.
    pub(crate) fn unwind(&mut self, slot: usize, exception: Value, freeze: bool) {
        if let Wait::MVar(_) = self.threads.get(slot).wait {
            self.leave_queue(slot);
        }
        self.threads.release(slot);
        let thread = self.threads.get(slot);
        let stack = &mut thread.stack;
        let mut returns = stack.rp;
        loop {
            let end = stack.rp;
            match stack.pop_control() {
                stub::UPDATE => {
                    let base = stack.pop_control();
                    let (data, control) = (base + 1..stack.sp, returns..end);
                    let mut heap = self.heap.space();
                    let frozen =
                        freeze.then(|| frozen(&mut heap, &stack.words, data, control, thread.pc));
                    match frozen {
                        Some(Ok(cells)) => {
                            heap.redirect(at(&stack.words, base), stub::RESUME, cells)
                        }
                        _ => heap.redirect(at(&stack.words, base), stub::RAISE, exception),
                    }
                    stack.sp = base;
                    thread.pc = stack.pop_control();
                    returns = stack.rp;
                }
                stub::END_CATCH => {
                    stack.sp = stack.pop_control() + 1;
                    let handler = stack.pop();
                    [NIL, exception, handler].into_iter().for_each(|value| stack.push(value));
                    thread.pc = stub::apply(2);
                    thread.mask = thread.mask.max(mask::INTERRUPTIBLE);
                    return;
                }
                stub::END_THREAD => {
                    // It may be thrown to again before it has ended.
                    stack.push_control(stub::END_THREAD);
                    (stack.sp, thread.pc) = (0, stub::END_THREAD);
                    return;
                }
                _ => {}
            }
        }
    }

    /// Puts the frozen evaluation on top of the stack back.
    pub(crate) fn resume(&mut self) -> Result<(), Trap> {
        let frozen = self.operand(0);
        let thread = self.threads.get(self.current);
        let (_, cells) = heap::object(self.heap.space().words, frozen);
        let room = cells.len() + self.headroom;
        if thread.stack.room() < room {
            return Err(Trap::Stack(room));
        }
        thread.stack.sp -= 1;
        let data_end = value::unsigned(at(cells, 0));
        for (index, &cell) in cells.iter().enumerate().skip(1) {
            if index <= data_end {
                thread.stack.push(cell);
            } else {
                thread.stack.push_control(value::unsigned(cell));
            }
        }
        thread.pc = thread.stack.pop_control();
        Ok(())
    }
}

/// A `Raised` with no exception in it.
pub(crate) fn raised(heap: &mut heap::Space, cause: Cause, text: &[u32]) -> Result<Value, Trap> {
    heap.reserve(text.len() * 3 + 4)?;
    let fields = [NIL, heap.list(text, NIL)?, value::small(cause as i32)];
    heap.build(header::short(header::CONSTRUCTOR, 0, 3), &fields)
}

/// Cells that hold the length of the data stack, that stack, and then the return addresses.
fn frozen(
    heap: &mut heap::Space,
    stack: &[u32],
    data: std::ops::Range<usize>,
    control: std::ops::Range<usize>,
    pc: usize,
) -> Result<Value, Trap> {
    let length = data.len() + control.len() + 2;
    let (object, cells) = heap.allocate(header::long(header::CELLS, false, length))?;
    let addresses = control.rev().map(|index| at(stack, index) as usize).chain([pc]);
    let words =
        [value::from_index(data.len())].into_iter().chain(data.map(|index| at(stack, index)));
    let words = words.chain(addresses.map(value::from_index));
    cells.iter_mut().zip(words).for_each(|(cell, word)| *cell = word);
    Ok(object)
}
