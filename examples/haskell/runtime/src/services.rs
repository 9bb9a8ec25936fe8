//! The instructions that need the whole machine.

use crate::{
    Machine,
    bytecode::{Service, stub},
    heap::{self, Trap},
    machine::Next,
    mvar, numbers,
    scheduler::{MAIN, Wait, mask, thread_field},
    value::{self, NIL, Value, header},
};

impl Machine<'_> {
    pub(crate) fn serve(&mut self, service: Service) -> Result<Next, Trap> {
        let mut next = Next::Continue;
        let (operands, result) = match service {
            Service::Raise => {
                let exception = self.operand(0);
                self.unwind(self.current, exception, false);
                return Ok(next);
            }
            Service::Catch => return self.catch(),
            Service::EndCatch => {
                let thread = self.thread();
                let result = thread.stack.pop();
                thread.stack.sp = thread.stack.pop_control();
                thread.stack.push(result);
                thread.pc = thread.stack.pop_control();
                return Ok(next);
            }
            Service::Resume => return self.resume().map(|()| next),
            Service::EndThread => return Ok(self.end_thread()),
            Service::Exit => return Ok(Next::Exit(self.int_operand() as i32)),
            Service::RaiseIn => return self.raise_in(),
            Service::GetMask => (0, self.thread().mask),
            Service::SetMask => {
                let state = self.operand(0);
                let thread = self.thread();
                thread.mask = state;
                if state == mask::NONE && std::mem::take(&mut thread.wanted) {
                    next = Next::Wait(Wait::Nothing);
                }
                (1, NIL)
            }
            Service::Fork => {
                let (action, mask) = (self.operand(0), self.thread().mask);
                (1, self.spawn(action, mask)?)
            }
            Service::MyThread => (0, self.thread().object),
            Service::ThreadNumber => {
                let thread = self.operand(0);
                (1, *self.heap.field(thread, thread_field::NUMBER))
            }
            Service::Yield => {
                next = Next::Wait(Wait::Nothing);
                (0, NIL)
            }
            Service::Delay => {
                // A century is as good as for ever, and cannot overflow.
                let nanos = self.int_operand().clamp(0, 1 << 52) as u64 * 1000;
                self.thread().deadline = self.threads.now() + nanos;
                next = Next::Wait(Wait::Time);
                (1, NIL)
            }
            Service::Now => {
                (0, numbers::from_int(&mut self.heap.space(), self.threads.now() as i64)?)
            }
            Service::Collect => {
                self.collect(0);
                let bytes = self.live_bytes() as i64;
                (0, numbers::from_int(&mut self.heap.space(), bytes)?)
            }
            Service::Same => (2, value::from_bool(self.operand(0) == self.operand(1))),
            Service::NewCells => {
                let (length, initial) = (self.int_operand(), self.operand(1));
                (2, self.cells(length.clamp(1, 1 << 29) as usize, initial)?)
            }
            Service::ReplaceCell => {
                let (cells, expected, new) = (self.operand(0), self.operand(1), self.operand(2));
                let held = *self.heap.field(cells, 0);
                let unchanged = heap::resolve(self.heap.space().words, held) == expected;
                *self.heap.field(cells, 0) = if unchanged { new } else { held };
                (3, value::from_bool(unchanged))
            }
            Service::NewMVar => (0, self.cells(mvar::FIELDS, NIL)?),
            _ => return self.use_mvar(service),
        };
        self.thread().finish(operands, result);
        Ok(next)
    }

    #[inline(never)]
    pub(crate) fn operand(&mut self, index: usize) -> Value {
        let operand = self.thread().stack.slot(index);
        heap::resolve(self.heap.space().words, operand)
    }

    fn int_operand(&mut self) -> i64 {
        let operand = self.operand(0);
        numbers::to_int(self.heap.space().words, operand)
    }

    pub(crate) fn cells(&mut self, length: usize, initial: Value) -> Result<Value, Trap> {
        let mut heap = self.heap.space();
        heap.reserve(length + 1)?;
        let (cells, fields) = heap.allocate(header::long(header::CELLS, false, length))?;
        fields.fill(initial);
        Ok(cells)
    }

    fn catch(&mut self) -> Result<Next, Trap> {
        let thread = self.thread();
        let action = thread.stack.pop();
        for word in [thread.pc + 2, thread.stack.sp - 1, stub::END_CATCH] {
            thread.stack.push_control(word);
        }
        thread.stack.push(NIL);
        thread.stack.push(action);
        thread.pc = stub::apply(1);
        Ok(Next::Continue)
    }

    fn end_thread(&mut self) -> Next {
        // The main thread exits by itself, unless even its last handler has failed.
        if self.current == MAIN {
            return Next::Exit(1);
        }
        let object = self.thread().object;
        *self.heap.field(object, thread_field::SLOT) = value::small(-1);
        self.threads.vacate(self.current);
        Next::Wait(Wait::Ended)
    }

    /// `throwTo` returns only once the exception is raised.
    fn raise_in(&mut self) -> Result<Next, Trap> {
        let target = self.operand(0);
        let slot = value::unsigned(*self.heap.field(target, thread_field::SLOT));
        if let Some(thread) = self.threads.slots.get_mut(slot) {
            if slot != self.current && !thread.can_receive() {
                thread.wanted = true;
                return Ok(Next::Wait(Wait::Progress));
            }
            self.prepare_to_freeze(slot);
            let exception = self.operand(1);
            self.thread().finish(2, NIL);
            self.unwind(slot, exception, true);
        } else {
            self.thread().finish(2, NIL);
        }
        Ok(Next::Continue)
    }
}
