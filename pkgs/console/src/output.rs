//! Getting bytes into the write hook, which may take only part.

use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

use freestd_hooks::{self as hooks, Stream};

use crate::shared::Shared;

/// Waiting is timed in ticks of about a microsecond, which fit a register. With no clock, each
/// refusal counts as one.
const TICK_NS: u64 = 1 << 10;
/// A console that takes nothing for this many has nobody attached.
const PATIENCE: u32 = (5_000_000_000 / TICK_NS) as u32;
/// How long a thread leaves the core to others while a full console makes room: 23 bytes at 115,200 baud.
const DRAIN_NS: u64 = 2_000_000;

static DETACHED: AtomicBool = AtomicBool::new(false);
static DROPPED: Shared<usize> = Shared::new(0);

/// How many bytes of output have been dropped, because the console was full and could not be
/// waited for.
pub fn dropped() -> usize {
    DROPPED.with(|count| *count)
}

pub(crate) fn count_dropped(bytes: usize) {
    DROPPED.with(|count| *count = count.saturating_add(bytes));
}

/// Writes what the console takes without waiting, and returns the rest.
pub(crate) fn offer(stream: Stream, mut bytes: &[u8]) -> &[u8] {
    while !bytes.is_empty() {
        match hooks::write(stream, bytes) {
            0 => break,
            taken => bytes = bytes.get(taken..).unwrap_or_default(),
        }
    }
    bytes
}

/// Writes all of `bytes`, waiting for room.
#[inline(always)]
pub(crate) fn send(stream: Stream, bytes: &[u8]) {
    let quick = !bytes.is_empty() && !DETACHED.load(Relaxed);
    let taken = if quick { hooks::write(stream, bytes) } else { 0 };
    if let Some(rest @ [_, ..]) = bytes.get(taken..) {
        send_patiently(stream, rest);
    }
}

/// As [`send`], in less flash and more time.
#[inline(never)]
pub(crate) fn send_patiently(stream: Stream, bytes: &[u8]) {
    let (mut rest, mut now, mut stalled_since) = (bytes, 0_u32, None);
    loop {
        let before = rest.len();
        rest = offer(stream, rest);
        if rest.len() < before {
            // A load is cheaper than a store where stores take a lock.
            if DETACHED.load(Relaxed) {
                DETACHED.store(false, Relaxed);
            }
            stalled_since = None;
        }
        if rest.is_empty() {
            return;
        }
        now = hooks::time_mono().map_or(now.wrapping_add(1), |ns| (ns / TICK_NS) as u32);
        let gave_up = now.wrapping_sub(*stalled_since.get_or_insert(now)) > PATIENCE;
        if gave_up || DETACHED.load(Relaxed) {
            DETACHED.store(true, Relaxed);
            return count_dropped(rest.len());
        }
        if freestd_sched::can_block() {
            freestd_sched::sleep(DRAIN_NS);
        }
    }
}
