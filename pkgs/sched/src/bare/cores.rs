//! Sharing threads between two cores. Each core has its own ready lists; a thread that wakes goes to
//! the less busy one, and a core with nothing as urgent to do takes threads that wait on the other.

use core::{iter, ptr::NonNull};

use freestd_hooks::port::{Port, two_cores};

use super::{
    CURRENT, MAIN, core_total,
    ready::{self, Core, core, core_of},
    suspend,
};
use crate::{
    Locked, WaitQueue, locked,
    task::{Task, TaskRef},
};

pub(super) static SECOND_CORE: Core = Core::new();
/// It waits for ever, and so idles core 1.
static SECOND_HOME: Task = super::home();

/// How many cores run threads.
pub fn core_count() -> usize {
    core_total() as usize
}

/// The task that runs on the core `index` when none is ready.
#[inline(always)]
pub(super) fn home(index: usize) -> TaskRef {
    TaskRef(NonNull::from_ref(if two_cores() && index != 0 { &SECOND_HOME } else { &MAIN }))
}

pub(super) fn start(port: &Port) {
    static FOR_EVER: WaitQueue = WaitQueue::new();
    unsafe extern "C" fn idle() -> ! {
        loop {
            suspend(Some(home(1)));
        }
    }
    locked(|lock| {
        home(1).state.core.set(lock, 1);
        FOR_EVER.insert(lock, home(1));
        CURRENT[1].set(lock, home(1));
    });
    if let Some(start_core) = port.start_core {
        // SAFETY: this runs once, after the port has started.
        unsafe { start_core(idle) };
    }
}

/// A task whose registers are still in a core must stay there, and so must the main thread.
fn can_move(lock: &Locked, task: TaskRef) -> bool {
    task != home(0) && CURRENT[core_of(lock, task)].get(lock) != task
}

/// Chooses the core for `task`, which is in no ready list.
pub(super) fn place(lock: &Locked, task: TaskRef) {
    let here = core_of(lock, task);
    if can_move(lock, task) && core(here ^ 1).top.get(lock) < core(here).top.get(lock) {
        task.state.core.set(lock, here as u8 ^ 1);
    }
}

/// Moves to the core `index` one thread that waits on the other, if it would run at once there.
pub(super) fn take_work(lock: &mut Locked, index: usize) {
    let other = core(index ^ 1);
    for level in (core(index).top.get(lock) + 1..=other.top.get(lock)).rev() {
        // The other core is running its only thread of the top priority, or is about to.
        if level == other.top.get(lock) && !other.is_crowded(lock, level) {
            continue;
        }
        let ring = iter::successors(other.ring(level).first(lock), |task| Some(task.after(lock)));
        // At most two threads cannot move.
        if let Some(task) = ring.take(3).find(|&task| can_move(lock, task)) {
            ready::make_unready(lock, task);
            task.state.core.set(lock, index as u8);
            return ready::enter(lock, task);
        }
    }
}
