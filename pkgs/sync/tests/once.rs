//! The same steps on std's types and on ours, and what only ours do in an interrupt handler.

use std::{
    cell::Cell,
    fmt::Debug,
    panic::{self, AssertUnwindSafe},
    sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

use freestd_sync::{LazyLock, Once, OnceLock};

thread_local!(static IN_HANDLER: Cell<bool> = const { Cell::new(false) });

freestd_hooks::board! { in_interrupt: || IN_HANDLER.get() }

/// What `work` returns, or the message that it panics with.
fn outcome<T: Debug>(work: impl FnOnce() -> T) -> String {
    match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(value) => format!("{value:?} {value:#?}"),
        Err(panic) => format!("panic: {}", panic.downcast_ref::<&str>().unwrap()),
    }
}

macro_rules! transcript {
    ($($library:ident)::+) => {{
        use $($library)::+::{LazyLock, Once, OnceLock};
        let once = Once::new();
        let mut cell = OnceLock::<Vec<u8>>::new();
        let mut lazy = LazyLock::new(|| vec![1]);
        let mut broken = LazyLock::<u8>::new(|| panic!("recipe"));
        let mut seen = String::new();
        // The cell may hold a borrow that ends before it does.
        let borrower = OnceLock::new();
        let local = 5;
        [
            outcome(|| (&once, once.is_completed())),
            outcome(|| once.call_once(|| panic!("first"))),
            outcome(|| once.call_once(|| ())),
            outcome(|| once.wait()),
            outcome(|| once.call_once_force(|state| seen = format!("{state:?}"))),
            outcome(|| (seen, once.is_completed(), once.wait(), once.wait_force())),
            outcome(|| once.call_once(|| panic!("again"))),
            outcome(|| (&cell, cell.get(), cell.clone(), cell == OnceLock::default())),
            outcome(|| cell.get_or_init(|| panic!("filler"))),
            outcome(|| (cell.set(vec![1]), cell.set(vec![2]), cell.get_or_init(Vec::new))),
            outcome(|| cell.get_mut().map(|bytes| bytes.push(3))),
            outcome(|| (cell.wait(), cell.clone(), cell == OnceLock::from(vec![1, 3]))),
            outcome(|| (cell.take(), cell.take(), cell.get_or_init(Vec::new).len())),
            outcome(|| cell.into_inner()),
            outcome(|| borrower.set(&local)),
            outcome(|| (&lazy, LazyLock::get(&lazy))),
            outcome(|| LazyLock::get_mut(&mut lazy)),
            outcome(|| lazy.push(2)),
            outcome(|| (&lazy, LazyLock::get(&lazy), LazyLock::force(&lazy))),
            outcome(|| *LazyLock::<u8>::default()),
            outcome(|| *broken),
            outcome(|| *broken),
            outcome(|| LazyLock::force_mut(&mut broken)),
            outcome(|| &broken),
        ]
    }};
}

#[test]
fn behaves_as_std() {
    for (ours, std) in transcript!(freestd_sync).iter().zip(&transcript!(std::sync)) {
        assert_eq!(ours, std);
    }
}

#[test]
fn racing_threads_run_one_initialiser() {
    for _ in 0..50 {
        let (runs, start, cell) = (AtomicUsize::new(0), Barrier::new(3), OnceLock::new());
        let lazy = LazyLock::new(|| {
            thread::yield_now();
            runs.fetch_add(1, Relaxed)
        });
        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    start.wait();
                    assert_eq!((*lazy, *cell.get_or_init(|| runs.fetch_add(1, Relaxed))), (0, 1));
                });
            }
            assert_eq!(*cell.wait(), 1);
        });
        assert_eq!(runs.into_inner(), 2);
    }
}

#[test]
fn an_initialiser_runs_outside_the_critical_section() {
    let other_core = || thread::spawn(|| freestd_hooks::critical(|| 7)).join().unwrap();
    assert_eq!(*OnceLock::new().get_or_init(other_core), 7);
}

#[test]
fn a_handler_panics_only_if_it_would_wait() {
    let refused = |text: String| assert!(text.starts_with("panic: an interrupt handler"), "{text}");
    let cell = OnceLock::new();
    cell.get_or_init(|| {
        IN_HANDLER.set(true);
        assert_eq!(cell.get(), None);
        refused(outcome(|| cell.get_or_init(|| 2)));
        refused(outcome(|| cell.set(3)));
        refused(outcome(|| Once::new().wait()));
        *OnceLock::new().get_or_init(|| 1)
    });
    assert_eq!((cell.get_or_init(|| 4), cell.wait()), (&1, &1));
}
