//! Threads. A module cannot switch its own stack, so the host does, through three imports:
//!
//! | import | the host |
//! |---|---|
//! | `thread_create(top, floor, entry, argument, name, name_len) -> id` | notes a thread; 0 refuses it |
//! | `thread_switch(id)` | suspends the caller, and resumes that thread; the main one is 1 |
//! | `thread_release(id)` | forgets a thread that has ended |
//!
//! It starts a thread by setting the exported global `__stack_pointer` to `top` and calling the
//! export `freestd_thread(entry, argument)`, and keeps each thread's value of that global. Memory
//! has no protection, so at each import and trap it checks that the running thread's stack pointer
//! is above `floor`, and that the 256 bytes below `floor` are as they were.

use core::sync::atomic::{AtomicIsize, AtomicPtr, AtomicUsize, Ordering::Relaxed};

use freestd_hooks::port::{Context, NewThread, Port, Scheduler, Stacks};

const GUARD: usize = 256;
/// The engine keeps most locals elsewhere, and nothing stops an overflow at once, so stacks are roomy.
const STACKS: Stacks =
    Stacks { default: 256 * 1024, least: 16 * 1024, extra: GUARD, guard: GUARD, align: 16 };

type Entry = unsafe extern "C" fn(*mut ()) -> !;

#[link(wasm_import_module = "freestd")]
unsafe extern "C" {
    fn thread_create(
        top: *mut u8,
        floor: *mut u8,
        entry: Entry,
        argument: *mut (),
        name: *const u8,
        name_len: usize,
    ) -> usize;
    fn thread_switch(id: usize);
    fn thread_release(id: usize);
}

pub(crate) static PORT: Port = Port {
    stacks: STACKS,
    start,
    prepare,
    release: Some(thread_release),
    switch,
    is_masked,
    alarm: None,
    start_core: None,
};

static SCHEDULER: AtomicPtr<Scheduler> = AtomicPtr::new(core::ptr::null_mut());
static RUNNING: AtomicUsize = AtomicUsize::new(1);
static OPEN_SECTIONS: AtomicIsize = AtomicIsize::new(0);

/// The optimiser drops a pair of these that has no call between them.
#[cfg(feature = "critical-section")]
#[inline(always)]
pub(crate) fn count_sections(change: isize) {
    // SAFETY: only one thread runs at a time.
    unsafe { *OPEN_SECTIONS.as_ptr() += change };
}

extern "C" fn is_masked() -> bool {
    OPEN_SECTIONS.load(Relaxed) != 0
}

unsafe extern "C" fn start(scheduler: &'static Scheduler) -> bool {
    SCHEDULER.store((&raw const *scheduler).cast_mut(), Relaxed);
    true
}

unsafe extern "C" fn prepare(thread: &NewThread) -> Context {
    let &NewThread { stack, size, entry, argument, name, name_len } = thread;
    // SAFETY: both addresses are in the stack's allocation, and the host only reads the name.
    unsafe {
        let floor = stack.add(GUARD);
        let saved = thread_create(stack.add(size), floor, entry, argument, name, name_len);
        Context { saved, floor: floor.addr() }
    }
}

extern "C" fn switch(_core: u32) {
    if is_masked() {
        return;
    }
    let stopping = RUNNING.load(Relaxed);
    // SAFETY: `start` has run, this is the middle of a switch, and the host knows the next thread.
    unsafe {
        let next = (*((*SCHEDULER.load(Relaxed)).schedule)(stopping)).saved;
        if next != stopping {
            RUNNING.store(next, Relaxed);
            thread_switch(next);
        }
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn freestd_thread(entry: Entry, argument: *mut ()) {
    // SAFETY: the host passes back what `prepare` gave it.
    unsafe { entry(argument) }
}
