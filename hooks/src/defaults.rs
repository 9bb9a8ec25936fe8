//! What each hook does when neither the program nor the board defines it.

use core::cell::Cell;

use critical_section::Mutex;

crate::__define! { "freestd_default_";
    write: |_, bytes| bytes.len(),
    time_mono: monotonic_from_wall,
    time_wall: || None,
    sleep: spin,
    // Unlike a plain 0, this is never merged with `args`, which would hide it from `freestd build`.
    entropy: |_| core::hint::black_box(0),
    read: |_| None,
    flush: || {},
    exit: |_| halt(),
    heap: |_| None,
    in_interrupt: || crate::call::cpu_is_in_handler().unwrap_or(false),
    is_terminal: || false,
    raw_keys: |_| crate::is_terminal(),
    core_id: || 0,
    core_count: || 1,
    idle: |ns| crate::sleep(ns.min(1_000_000)),
    wake: || {},
    threads: || None,
    args: |_| 0,
    disk_open: || Err(crate::DiskError::NoCard),
    disk_read: |_, _| Err(crate::DiskError::NoCard),
    disk_write: |_, _| Err(crate::DiskError::NoCard),
}

/// The wall clock, less every step back that it has taken.
fn monotonic_from_wall() -> u64 {
    static LAST: Mutex<Cell<Option<(i64, u64)>>> = Mutex::new(Cell::new(None));
    // The clock is read outside the lock, as it may be slow. A reading that an interrupt has
    // overtaken meanwhile would look like a step back, so it is discarded.
    let before = critical_section::with(|cs| LAST.borrow(cs).get());
    let wall = crate::time_wall();
    critical_section::with(|cs| {
        let last = LAST.borrow(cs);
        if let Some(wall) = wall.filter(|_| last.get() == before) {
            let (previous, elapsed) = before.unwrap_or((wall, 0));
            last.set(Some((wall, elapsed.saturating_add(wall.max(previous).abs_diff(previous)))));
        }
        last.get().map_or(crate::NO_CLOCK, |(_, elapsed)| elapsed)
    })
}

pub(crate) fn spin(ns: u64) {
    let now = || match crate::time_mono() {
        Some(now) => now,
        None => panic!("cannot sleep: define the hook `freestd_sleep` or `freestd_time_mono`"),
    };
    let start = now();
    while now().wrapping_sub(start) < ns {
        core::hint::spin_loop();
    }
}

fn halt() -> ! {
    cfg_select! {
        target_arch = "wasm32" => { core::arch::wasm32::unreachable() }
        _ => {
            loop {
                core::hint::spin_loop();
            }
        }
    }
}
