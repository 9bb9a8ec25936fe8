//! The machine: gives each thread its turn, and memory when it runs out.

use crate::{
    Call, Cause, Function, Handle, Image, Reply, at,
    bytecode::{MAX_APPLY, stub},
    collect::{self, CONSTANTS},
    foreign::States,
    heap::{Heap, Space, Trap},
    interpreter::{self, Stop},
    scheduler::{MAIN, Thread, Threads, Wait, mask},
    unwind,
    value::{self, NIL, Value, header},
};
use std::{any::Any, thread, time::Duration};

/// The calls in a thread's turn: about a millisecond on a Pi Zero.
const TURN: u32 = if cfg!(any(unix, windows)) { 50_000 } else { 2_000 };

/// How much memory a program may take. It takes only what it needs, and no more than is there.
#[derive(Debug, Clone, Copy)]
pub struct Limits {
    /// Bytes of heap, of which a little under half can be live. Past it is `HeapOverflow`.
    pub heap: usize,
    /// Bytes of stack for each thread. Past it is `StackOverflow`.
    pub stack: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { heap: 1 << 30, stack: 1 << 29 }
    }
}

/// How a machine stands after [`Machine::step`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// It may have more to do now.
    Busy,
    /// It has nothing to do for so many nanoseconds, or until [`Handle::wake`].
    Idle(Option<u64>),
    /// The program has ended, with this status.
    Ended(i32),
}

/// What a thread does after the machine has served it.
pub(crate) enum Next {
    Continue,
    /// Its turn is over.
    Wait(Wait),
    Exit(i32),
}

/// A running Haskell program. It stays on the thread that made it.
pub struct Machine<'a> {
    image: Image<'a>,
    functions: &'a [Function],
    pub(crate) heap: Heap,
    pub(crate) threads: Threads,
    /// The slot of the thread whose turn it is.
    pub(crate) current: usize,
    started: i32,
    ended: bool,
    /// Words of stack that a function may use, with what the machine pushes for it.
    pub(crate) headroom: usize,
    stack_limit: usize,
    states: States,
    handle: Handle,
    interrupted: bool,
    /// Whether the last collection found threads that nothing can wake.
    deadlocked: bool,
    live_bytes: usize,
}

impl<'a> Machine<'a> {
    /// Prepares a program. `functions` come from [`Image::link`] or [`link!`](crate::link).
    pub fn new(image: Image<'a>, functions: &'a [Function], limits: Limits) -> Self {
        Self {
            image,
            functions,
            heap: Heap::new(limits.heap),
            threads: Threads::default(),
            current: MAIN,
            started: 0,
            ended: false,
            headroom: image.layout.frame as usize + MAX_APPLY,
            stack_limit: limits.stack / 4,
            states: States::default(),
            handle: Handle::new(),
            interrupted: false,
            deadlocked: false,
            live_bytes: 0,
        }
    }

    /// Wakes and interrupts this machine.
    pub fn handle(&self) -> Handle {
        self.handle.clone()
    }

    /// The value that [`Call::state`] gives to foreign functions.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        self.states.get()
    }

    /// The bytes of heap and stack that were live at the last collection.
    pub fn live_bytes(&self) -> usize {
        self.live_bytes
    }

    /// Runs `main` to its end, once, and returns the exit status. That is 251, as after an
    /// uncaught `HeapOverflow`, if there is too little memory to start.
    pub fn run(&mut self) -> i32 {
        loop {
            match self.step() {
                Step::Busy => {}
                Step::Idle(Some(nanos)) => thread::park_timeout(Duration::from_nanos(nanos)),
                Step::Idle(None) => thread::park(),
                Step::Ended(status) => return status,
            }
        }
    }

    /// Gives one thread one turn, and never sleeps: [`run`](Self::run) for an embedder that has
    /// other things to do.
    pub fn step(&mut self) -> Step {
        if self.ended || self.started == 0 && self.start().is_err() {
            return Step::Ended(251);
        }
        self.deliver_exceptions();
        if let Some(slot) = self.threads.next(&self.handle) {
            self.current = slot;
            let status = self.take_turn();
            self.ended = status.is_some();
            return status.map_or(Step::Busy, Step::Ended);
        }
        self.threads.idle().unwrap_or_else(|| {
            self.break_deadlock();
            Step::Busy
        })
    }

    fn start(&mut self) -> Result<(), Trap> {
        let layout = self.image.layout;
        let count = layout.constants as usize;
        self.heap.adapt(3 * count + 64, 0);
        let mut heap = self.heap.space();
        heap.allocate(header::long(header::CELLS, false, count + 1))?.1.fill(NIL);
        for index in 0..count {
            let entry = layout.constant_table as usize + 3 * index;
            let address = interpreter::three_bytes(self.image.code, entry);
            let thunk =
                self.heap.space().build(header::short(header::THUNK, address, 0), &[NIL])?;
            *self.heap.field(CONSTANTS, index) = value::lazy(value::place(thunk));
        }
        *self.heap_overflow() = unwind::raised(&mut self.heap.space(), Cause::Heap, &[])?;
        self.spawn(value::from_index(layout.entry as usize), mask::NONE).map(drop)
    }

    /// The exception for when there is no room to make another. It follows the constants.
    pub(crate) fn heap_overflow(&mut self) -> &mut Value {
        self.heap.field(CONSTANTS, self.image.layout.constants as usize)
    }

    /// Starts a thread that runs `action`, and gives its `ThreadId`.
    pub(crate) fn spawn(&mut self, action: Value, mask: Value) -> Result<Value, Trap> {
        self.heap.space().reserve(4)?;
        let mut thread = Thread { pc: stub::apply(1), mask, ..Thread::default() };
        let fits = thread.stack.reserve(self.headroom + 16, self.stack_limit);
        let slot =
            fits.then(|| self.threads.vacancy()).flatten().ok_or(Trap::Raise(Cause::Heap))?;
        // Black holes name their thread by its number, which is never negative.
        self.started = self.started % (1 << 29) + 1;
        thread.number = value::small(self.started);
        let fields = [value::from_index(slot), thread.number, NIL];
        let object = self.heap.space().build(header::long(header::CELLS, true, 3), &fields)?;
        thread.object = object;
        thread.stack.push_control(stub::END_THREAD);
        thread.stack.push(NIL);
        thread.stack.push(action);
        *self.threads.get(slot) = thread;
        self.threads.enqueue(slot, Wait::Nothing);
        Ok(object)
    }

    pub(crate) fn thread(&mut self) -> &mut Thread {
        self.threads.get(self.current)
    }

    /// Returns the exit status if the program has ended.
    fn take_turn(&mut self) -> Option<i32> {
        let mut fuel = TURN;
        let mut progressed = false;
        let (start, depth) = (self.thread().pc, self.thread().stack.sp);
        let wait = loop {
            let (code, thread) = (self.image.code, self.threads.get(self.current));
            let next =
                match interpreter::run(code, self.headroom, self.heap.space(), thread, &mut fuel) {
                    Stop::Trap(trap) => Err(trap),
                    Stop::Preempted => Ok(Next::Wait(Wait::Nothing)),
                    Stop::BlackHole => Ok(Next::Wait(Wait::Progress)),
                    Stop::Service(service) => self.serve(service),
                    Stop::Foreign { import, arity, next } => self.call(import, arity, next),
                };
            match next {
                Ok(Next::Continue) => {}
                Ok(Next::Wait(wait)) => break wait,
                Ok(Next::Exit(status)) => return Some(status),
                Err(trap) => self.recover(trap),
            }
            progressed = true;
        };
        let moved = (start, depth) != (self.thread().pc, self.thread().stack.sp);
        if progressed || moved || fuel != TURN || wait != Wait::Progress {
            self.threads.retry_stalled();
        }
        self.threads.enqueue(self.current, wait);
        None
    }

    /// Lets the instruction that trapped run again, or else throws in its thread.
    fn recover(&mut self, trap: Trap) {
        let cause = match trap {
            Trap::Heap(words) if self.collect(words) => return,
            Trap::Heap(_) => Cause::Heap,
            Trap::Stack(words) if self.grow_stack(words) => return,
            Trap::Stack(_) => Cause::Stack,
            Trap::Raise(cause) => cause,
        };
        self.throw(self.current, cause, "");
    }

    fn grow_stack(&mut self, room: usize) -> bool {
        let limit = self.stack_limit;
        self.thread().stack.reserve(room, limit) || {
            self.collect(0);
            self.heap.squeeze();
            self.thread().stack.reserve(room, limit)
        }
    }

    /// Collects, and returns whether so many words are then free.
    pub(crate) fn collect(&mut self, needed: usize) -> bool {
        let stack_words = collect::collect(&mut self.heap, &mut self.threads);
        self.live_bytes = (self.heap.top + stack_words) * 4;
        for thread in &mut self.threads.slots {
            thread.stack.trim(self.headroom);
            self.deadlocked |= thread.deadlocked;
        }
        self.heap.adapt(needed, stack_words);
        self.heap.has_room(needed)
    }

    /// Builds something from Rust's data, collecting if it must.
    pub(crate) fn build(
        &mut self,
        make: &dyn Fn(&mut Space) -> Result<Value, Trap>,
    ) -> Option<Value> {
        match make(&mut self.heap.space()) {
            Err(Trap::Heap(words)) => {
                self.collect(words);
                make(&mut self.heap.space()).ok()
            }
            made => made.ok(),
        }
    }

    fn call(&mut self, import: usize, arity: usize, next: usize) -> Result<Next, Trap> {
        let alone = self.threads.alive() == 1;
        let data = self.threads.get(self.current).stack.data();
        let arguments = data.get(data.len().wrapping_sub(arity)..).unwrap_or_default();
        let (heap, states, handle) = (&*self.heap.space().words, &mut self.states, &self.handle);
        match at(self.functions, import)(&mut Call { heap, arguments, states, handle, alone }) {
            Ok(Reply::Pending) => return Ok(Next::Wait(Wait::Foreign)),
            Ok(reply) => {
                self.thread().stack.sp -= arity;
                let result =
                    self.build(&|heap| reply.to_value(heap)).ok_or(Trap::Raise(Cause::Heap))?;
                self.thread().stack.push(result);
                self.thread().pc = next;
            }
            Err(error) => self.throw(self.current, error.cause, &error.text),
        }
        Ok(Next::Continue)
    }

    /// Between turns, throws what the embedder and the collector have asked for.
    fn deliver_exceptions(&mut self) {
        self.interrupted |= self.handle.take_interrupt();
        if self.interrupted {
            let main = self.threads.get(MAIN);
            main.wanted = true;
            if main.can_receive() {
                self.interrupted = false;
                self.throw(MAIN, Cause::Interrupt, "");
            }
        }
        if std::mem::take(&mut self.deadlocked) {
            for slot in 0..self.threads.slots.len() {
                if self.threads.get(slot).deadlocked {
                    self.throw(slot, Cause::Deadlock, "");
                }
            }
        }
    }

    /// No thread can run, and none waits for the world.
    fn break_deadlock(&mut self) {
        self.collect(0);
        if !self.deadlocked {
            match self.threads.first_stalled() {
                Some(slot) => self.throw(slot, Cause::Loop, ""),
                None => self.throw(MAIN, Cause::Deadlock, ""),
            }
        }
    }
}
