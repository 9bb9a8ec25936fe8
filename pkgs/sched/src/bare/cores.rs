//! Sharing threads between two cores. Each core has its own ready lists; a thread that wakes goes to
//! the less busy one, and a core with nothing as urgent to do takes threads that wait on the other.

use core::{iter, ptr::NonNull};

use freestd_hooks::port::{Port, two_cores};

use super::{
    CURRENT, MAIN, core_total,
    ready::{self, Core, core, core_of},
    registry, suspend, this_core, timer,
};
use crate::{
    Locked, Slot, WaitQueue, locked,
    task::{Task, TaskRef},
};

pub(super) static SECOND_CORE: Core = Core::new();
/// It waits for ever, and so idles core 1.
static SECOND_HOME: Task = super::home();

/// What is left for after the lock, to keep that short: a bit for each core that must switch, and
/// [`SLICE`]. If the debtor is preempted first, that switch pays.
static DEBTS: Slot<u8> = Slot::new(0);
const SLICE: u8 = 1 << 2;

#[inline(always)]
fn owe(lock: &mut Locked, debt: u8) {
    DEBTS.update(lock, |debts| debts | debt);
    lock.wakeups.0 = true;
}

#[inline(always)]
pub(super) fn owe_switch(lock: &mut Locked, index: usize) {
    owe(lock, 1 << index);
}

#[inline(always)]
pub(super) fn owe_slice(lock: &mut Locked) {
    owe(lock, SLICE);
}

pub(super) fn pay_debts() {
    let Some(port) = super::port().filter(|_| DEBTS.peek() != 0) else { return };
    // The port's switch waits for the end of the critical section.
    locked(|lock| {
        let debts = DEBTS.replace(lock, 0);
        if debts & SLICE != 0 {
            timer::set_slice_alarm(lock);
        }
        (0..2).filter(|index| debts & 1 << index != 0).for_each(|index| (port.switch)(index));
    });
}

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

/// Moves to this core one thread that waits on the other, if it would run at once here.
pub(super) fn take_work() {
    let Some((task, version)) = locked(|lock| Some((find_work(lock)?, registry::version(lock))))
    else {
        return;
    };
    // Moving it takes another hold of the lock, by when it may have ended, blocked or begun to run.
    locked(|lock| {
        if registry::version(lock) == version
            && task.queue.get(lock).is_none()
            && can_move(lock, task)
        {
            move_to(lock, task, this_core());
        }
    });
}

fn find_work(lock: &Locked) -> Option<TaskRef> {
    let index = this_core();
    let (other, floor) = (core(index ^ 1), core(index).top.get(lock));
    let mut level = other.top.get(lock);
    // The other core is running its only thread of the top priority, or is about to.
    level = level.checked_sub(usize::from(!other.is_crowded(lock, level)))?;
    while level > floor {
        let ring = iter::successors(other.ring(level).first(lock), |task| Some(task.after(lock)));
        // At most two threads cannot move.
        if let Some(task) = ring.take(3).find(|&task| can_move(lock, task)) {
            return Some(task);
        }
        level -= 1;
    }
    None
}

/// Whether the main thread, which cannot move, waits behind one that core 1 has time for.
pub(super) fn is_main_held_up(lock: &Locked) -> bool {
    let level = usize::from(home(0).priority.get(lock));
    home(0).queue.get(lock).is_none()
        && core(1).top.get(lock) < level
        && level < core(0).top.get(lock)
}

/// Moves that thread to core 1. Core 0 must be in a switch, with the stopping thread's context saved.
pub(super) fn make_way_for_main(lock: &mut Locked) {
    if let Some(task) =
        core(0).ring(core(0).top.get(lock)).last(lock).filter(|_| is_main_held_up(lock))
    {
        move_to(lock, task, 1);
    }
}

fn move_to(lock: &mut Locked, task: TaskRef, index: usize) {
    ready::make_unready(lock, task);
    task.state.core.set(lock, index as u8);
    ready::enter(lock, task);
}
