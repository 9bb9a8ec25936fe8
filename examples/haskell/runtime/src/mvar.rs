//! `MVar`s. A value passes straight to the thread that has waited longest.

use crate::{
    Machine,
    bytecode::Service,
    heap::Trap,
    machine::Next,
    scheduler::{Wait, thread_field},
    value::{self, NIL, Value, header},
};

const FULL: usize = 0;
const CONTENT: usize = 1;
/// The ends of the queue of `ThreadId`s. Through it the collector finds who may yet be woken.
const FIRST: usize = 2;
const LAST: usize = 3;
pub(crate) const FIELDS: usize = 4;

impl Machine<'_> {
    pub(crate) fn use_mvar(&mut self, service: Service) -> Result<Next, Trap> {
        let mvar = self.operand(0);
        let puts = matches!(service, Service::PutMVar | Service::TryPutMVar);
        if self.is_full(mvar) != puts {
            self.perform(mvar, self.current, service)?;
            self.serve_queue(mvar)?;
        } else if matches!(service, Service::TakeMVar | Service::PutMVar | Service::ReadMVar) {
            self.join_queue(mvar, service == Service::ReadMVar);
            return Ok(Next::Wait(Wait::MVar(service)));
        } else {
            self.thread().finish(1 + usize::from(puts), NIL);
        }
        Ok(Next::Continue)
    }

    fn is_full(&mut self, mvar: Value) -> bool {
        *self.heap.field(mvar, FULL) != NIL
    }

    /// Does for a thread a service that need not wait.
    fn perform(&mut self, mvar: Value, slot: usize, service: Service) -> Result<(), Trap> {
        let thread = self.threads.get(slot);
        let (full, content) = if matches!(service, Service::PutMVar | Service::TryPutMVar) {
            let content = thread.stack.slot(1);
            thread.finish(2, value::from_bool(service == Service::TryPutMVar));
            (true, content)
        } else {
            let content = *self.heap.field(mvar, CONTENT);
            let result = match service {
                Service::TakeMVar | Service::ReadMVar => content,
                _ => {
                    self.heap.space().build(header::short(header::CONSTRUCTOR, 1, 1), &[content])?
                }
            };
            thread.finish(1, result);
            let stays = matches!(service, Service::ReadMVar | Service::TryReadMVar);
            (stays, if stays { content } else { NIL })
        };
        *self.heap.field(mvar, FULL) = value::from_bool(full);
        *self.heap.field(mvar, CONTENT) = content;
        Ok(())
    }

    fn serve_queue(&mut self, mvar: Value) -> Result<(), Trap> {
        while *self.heap.field(mvar, FIRST) != NIL {
            let first = *self.heap.field(mvar, FIRST);
            let slot = value::unsigned(*self.heap.field(first, thread_field::SLOT));
            let Wait::MVar(service) = self.threads.get(slot).wait else { crate::unsound() };
            if self.is_full(mvar) == (service == Service::PutMVar) {
                break;
            }
            self.leave_queue(slot);
            self.perform(mvar, slot, service)?;
            self.threads.enqueue(slot, Wait::Nothing);
        }
        Ok(())
    }

    /// Readers go first, so that they see the next value that is put.
    fn join_queue(&mut self, mvar: Value, at_front: bool) {
        let thread = self.thread().object;
        let before = if at_front { NIL } else { *self.heap.field(mvar, LAST) };
        let after = std::mem::replace(self.link(mvar, before), thread);
        *self.link(mvar, thread) = after;
        if after == NIL {
            *self.heap.field(mvar, LAST) = thread;
        }
    }

    /// Takes a thread out of the queue of the `MVar` that it waits for.
    pub(crate) fn leave_queue(&mut self, slot: usize) {
        let waiter = self.threads.get(slot);
        waiter.deadlocked = false;
        let (thread, mvar) = (waiter.object, waiter.stack.slot(0));
        let mut before = NIL;
        while *self.link(mvar, before) != thread {
            before = *self.link(mvar, before);
        }
        let after = std::mem::replace(self.link(mvar, thread), NIL);
        *self.link(mvar, before) = after;
        if after == NIL {
            *self.heap.field(mvar, LAST) = before;
        }
    }

    /// The field that names who follows `thread`, or who is first if that is `NIL`.
    fn link(&mut self, mvar: Value, thread: Value) -> &mut Value {
        let (object, field) =
            if thread == NIL { (mvar, FIRST) } else { (thread, thread_field::NEXT) };
        self.heap.field(object, field)
    }
}
