//! Green threads, and which of them runs next.

use crate::{
    Step, at, at_mut,
    bytecode::Service,
    stack::Stack,
    value::{NIL, Value},
};
use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    thread,
    time::Instant,
};

/// The slot of the main thread.
pub(crate) const MAIN: usize = 0;

/// The fields of a `ThreadId`.
pub(crate) mod thread_field {
    /// Its index in [`Threads::slots`](super::Threads::slots), or -1 once it has ended.
    pub(crate) const SLOT: usize = 0;
    pub(crate) const NUMBER: usize = 1;
    /// The thread after it in an `MVar`'s queue.
    pub(crate) const NEXT: usize = 2;
}

/// What keeps a thread from running. Its `pc` is at the instruction that waits.
#[derive(Clone, Copy, PartialEq, Eq, Default)]
pub(crate) enum Wait {
    Nothing,
    /// The `MVar` is on top of its stack.
    MVar(Service),
    /// Until [`Thread::deadline`]. Its `pc` is past the instruction.
    Time,
    /// For the embedder to wake the machine.
    Foreign,
    /// For another thread to finish a thunk, or to unmask exceptions.
    Progress,
    #[default]
    Ended,
}

/// The values of `MaskingState`.
pub(crate) mod mask {
    use crate::value::{Value, small};
    pub(crate) const NONE: Value = small(0);
    pub(crate) const INTERRUPTIBLE: Value = small(1);
}

#[derive(Default)]
pub(crate) struct Thread {
    pub(crate) stack: Stack,
    pub(crate) pc: usize,
    /// Its `ThreadId`.
    pub(crate) object: Value,
    pub(crate) number: Value,
    pub(crate) mask: Value,
    pub(crate) wait: Wait,
    pub(crate) deadline: u64,
    /// Whether an exception waits for it to unmask.
    pub(crate) wanted: bool,
    pub(crate) deadlocked: bool,
}

impl Thread {
    pub(crate) fn can_receive(&self) -> bool {
        self.mask == mask::NONE || self.mask == mask::INTERRUPTIBLE && self.wait != Wait::Nothing
    }

    /// Ends the service at `pc`, which took so many operands.
    pub(crate) fn finish(&mut self, operands: usize, result: Value) {
        self.stack.sp -= operands;
        self.stack.push(result);
        self.pc += 2;
    }
}

/// Wakes or interrupts a machine, from any thread or interrupt handler.
#[derive(Debug, Clone)]
pub struct Handle(Arc<Signals>);

#[derive(Debug)]
struct Signals {
    woken: AtomicBool,
    interrupted: AtomicBool,
    sleeper: thread::Thread,
}

impl Handle {
    pub(crate) fn new() -> Self {
        let (woken, interrupted) = Default::default();
        Self(Arc::new(Signals { woken, interrupted, sleeper: thread::current() }))
    }

    /// Has every pending foreign call made again.
    pub fn wake(&self) {
        self.0.woken.store(true, SeqCst);
        self.0.sleeper.unpark();
    }

    /// Throws `UserInterrupt` to the main thread.
    pub fn interrupt(&self) {
        self.0.interrupted.store(true, SeqCst);
        self.0.sleeper.unpark();
    }

    pub(crate) fn take_interrupt(&self) -> bool {
        take(&self.0.interrupted)
    }
}

/// Needs no swap: a signal that comes between the two steps is served with the one before it.
fn take(flag: &AtomicBool) -> bool {
    let set = flag.load(SeqCst);
    if set {
        flag.store(false, SeqCst);
    }
    set
}

#[derive(Default)]
pub(crate) struct Threads {
    pub(crate) slots: Vec<Thread>,
    vacant: Vec<usize>,
    ready: VecDeque<usize>,
    /// The one that wakes soonest is last.
    sleeping: Vec<usize>,
    /// Those that wait for [`Wait::Foreign`].
    pending: Vec<usize>,
    /// Those that wait for [`Wait::Progress`].
    stalled: Vec<usize>,
    /// When the program first asked for the time.
    origin: Option<Instant>,
}

impl Threads {
    #[inline(never)]
    pub(crate) fn get(&mut self, slot: usize) -> &mut Thread {
        at_mut(&mut self.slots, slot)
    }

    pub(crate) fn alive(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    /// A slot for a new thread, if memory allows.
    pub(crate) fn vacancy(&mut self) -> Option<usize> {
        self.vacant.pop().or_else(|| {
            self.slots.try_reserve(1).ok()?;
            self.slots.push(Thread::default());
            Some(self.slots.len() - 1)
        })
    }

    pub(crate) fn vacate(&mut self, slot: usize) {
        *self.get(slot) = Thread { object: NIL, ..Thread::default() };
        self.vacant.push(slot);
    }

    /// Nanoseconds, from any origin.
    pub(crate) fn now(&mut self) -> u64 {
        let elapsed = self.origin.get_or_insert_with(Instant::now).elapsed();
        elapsed.as_secs() * 1_000_000_000 + u64::from(elapsed.subsec_nanos())
    }

    /// Puts a thread that is in no queue in the one for what it waits for.
    #[inline(never)]
    pub(crate) fn enqueue(&mut self, slot: usize, wait: Wait) {
        self.get(slot).wait = wait;
        match wait {
            Wait::Nothing => self.ready.push_back(slot),
            Wait::Foreign => self.pending.push(slot),
            Wait::Progress => self.stalled.push(slot),
            Wait::Time => {
                let deadline = |slot: usize| self.slots.get(slot).map(|thread| thread.deadline);
                let later =
                    self.sleeping.partition_point(|&other| deadline(other) > deadline(slot));
                self.sleeping.insert(later, slot);
            }
            Wait::MVar(_) | Wait::Ended => {}
        }
    }

    /// Makes a thread ready, whatever queue of these it is in.
    pub(crate) fn release(&mut self, slot: usize) {
        if self.get(slot).wait != Wait::Nothing {
            for queue in [&mut self.sleeping, &mut self.pending, &mut self.stalled] {
                queue.retain(|&other| other != slot);
            }
            // One that is about to try again is ready already.
            if matches!(self.get(slot).wait, Wait::MVar(_)) || !self.ready.contains(&slot) {
                self.ready.push_back(slot);
            }
            self.get(slot).wait = Wait::Nothing;
        }
    }

    /// Lets the threads that wait for progress try again.
    pub(crate) fn retry_stalled(&mut self) {
        retry(&mut self.stalled, &mut self.ready);
    }

    pub(crate) fn first_stalled(&self) -> Option<usize> {
        self.stalled.first().copied()
    }

    /// Takes the thread whose turn it is.
    pub(crate) fn next(&mut self, handle: &Handle) -> Option<usize> {
        if take(&handle.0.woken) {
            retry(&mut self.pending, &mut self.ready);
        }
        while self.time_to_sleep() == Some(0) {
            let slot = self.sleeping.pop()?;
            self.enqueue(slot, Wait::Nothing);
        }
        let slot = self.ready.pop_front()?;
        self.get(slot).wait = Wait::Nothing;
        Some(slot)
    }

    fn time_to_sleep(&mut self) -> Option<u64> {
        let deadline = self.get(*self.sleeping.last()?).deadline;
        Some(deadline.saturating_sub(self.now()))
    }

    /// How long no thread will be ready, or `None` if none ever can be.
    pub(crate) fn idle(&mut self) -> Option<Step> {
        let nanos = self.time_to_sleep();
        (nanos.is_some() || !self.pending.is_empty()).then_some(Step::Idle(nanos))
    }
}

#[inline(never)]
fn retry(waiting: &mut Vec<usize>, ready: &mut VecDeque<usize>) {
    for index in 0..waiting.len() {
        ready.push_back(at(waiting, index));
    }
    waiting.clear();
}
