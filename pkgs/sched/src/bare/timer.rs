//! Deadlines and time slices. The alarm is set only while one of them needs it.

use freestd_hooks::{self as hooks, port::two_cores};

use super::{
    cores, current, port,
    ready::{self, core},
    registry, this_core,
};
use crate::{Deadline, Locked, Slot, locked, ring::Ring, wait::expire};

/// A slice is from 1 to 3 ms. One of fixed length could fall in step with a periodic interrupt, and
/// leave the same thread the short end of each period.
const SHORTEST_SLICE_NS: u32 = 900_000;
const JITTER_BITS: u32 = 21;

static JITTER: Slot<u32> = Slot::new(0);
/// No task's deadline is earlier.
static EARLIEST: Slot<Deadline> = Slot::new(Deadline::NEVER);
/// The alarm is due within a slice.
static IS_SLICING: Slot<bool> = Slot::new(false);
/// On a board with no clock, time passes only while the core idles.
static TIME_IDLED: Slot<u64> = Slot::new(0);

#[inline(never)]
pub(crate) fn now() -> u64 {
    hooks::time_mono().unwrap_or_else(|| locked(|lock| TIME_IDLED.get(lock)))
}

pub(super) fn count_idle_time(nanos: u64) {
    locked(|lock| TIME_IDLED.update(lock, |total| total.wrapping_add(nanos)));
}

#[inline(always)]
fn alarm() -> Option<extern "C" fn(u32)> {
    port()?.alarm
}

/// When a core that idles must look at the clock itself, as no interrupt will.
#[inline]
pub(super) fn unattended_deadline(lock: &Locked) -> Deadline {
    if alarm().is_none() { EARLIEST.get(lock) } else { Deadline::NEVER }
}

/// Sets the calling thread's deadline. It stands, blocked or not, until the thread sets another.
pub(crate) fn set_deadline(deadline: Deadline) {
    locked(|lock| {
        let task = current(lock);
        task.state.deadline.set(lock, deadline.0.wrapping_add(1));
        task.is_late.set(lock, false);
        if port().is_some() && deadline < EARLIEST.get(lock) {
            EARLIEST.set(lock, deadline);
            set_alarm(lock);
        }
    });
}

/// The clock is read under the lock, since an alarm counted from an old reading would be late.
fn set_alarm(lock: &Locked) {
    if let Some(alarm) = alarm()
        && EARLIEST.get(lock) != Deadline::NEVER
    {
        alarm(EARLIEST.get(lock).0.saturating_sub(now()).try_into().unwrap_or(u32::MAX));
    }
}

#[inline(always)]
pub(super) fn start_slices(lock: &mut Locked) {
    if !IS_SLICING.get(lock) {
        IS_SLICING.set(lock, true);
        if two_cores() { cores::owe_slice(lock) } else { set_slice_alarm(lock) }
    }
}

#[cold]
#[inline(never)]
pub(super) fn set_slice_alarm(lock: &Locked) {
    let jitter = JITTER.update(lock, |jitter| jitter.wrapping_add(0x9e37_79b9));
    alarm().inspect(|alarm| alarm(SHORTEST_SLICE_NS + (jitter >> (u32::BITS - JITTER_BITS))));
}

/// Wakes the threads whose time has come, ends the running thread's slice, and sets the alarm.
pub(super) extern "C" fn tick() {
    wake_late_tasks();
    locked(|lock| {
        IS_SLICING.set(lock, false);
        set_alarm(lock);
    });
    // Each core has its own tick.
    if two_cores() {
        cores::take_work();
    }
    locked(|lock| end_slice(lock, this_core()));
}

fn wake_late_tasks() {
    if locked(|lock| EARLIEST.get(lock)) == Deadline::NEVER {
        return;
    }
    let now = Deadline(now());
    let claim = |lock: &mut Locked| {
        let is_due = EARLIEST.get(lock) <= now;
        is_due.then(|| EARLIEST.set(lock, Deadline::NEVER)).is_some()
    };
    if locked(claim) {
        registry::visit(&mut |lock, task| {
            let Some(task) = task else { return };
            let deadline = task.state.deadline(lock);
            if deadline <= now {
                expire(lock, task);
            } else {
                EARLIEST.update(lock, |earliest| earliest.min(deadline));
            }
        });
    }
}

fn end_slice(lock: &mut Locked, index: usize) {
    let core = core(index);
    let top = core.top.get(lock);
    if core.is_crowded(lock, top) || two_cores() && index == 0 && cores::is_main_held_up(lock) {
        ready::reschedule(lock, index);
    }
    let waits = |(level, ring): (usize, &Ring)| {
        ring.last(lock).is_some_and(|last| last.after(lock) != last || two_cores() && level < top)
    };
    if core.rings.iter().enumerate().any(waits) {
        start_slices(lock);
    }
}
