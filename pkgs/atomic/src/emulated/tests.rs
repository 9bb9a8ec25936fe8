//! The emulated types beside the host's native ones.

use std::{panic::catch_unwind, ptr, sync::atomic as native, thread};

use super::*;

/// Applies random `$method`s to both types, and compares each result.
macro_rules! compare {
    ($name:ident $(<$param:ty>)?, |$rng:ident| $value:expr, $($method:ident $args:tt),+) => {{
        let $rng = &mut fastrand::Rng::with_seed(6);
        let (ours, std) = ($name$(::<$param>)?::default(), native::$name$(::<$param>)?::default());
        assert_eq!((size_of_val(&ours), align_of_val(&ours)), (size_of_val(&std), align_of_val(&std)));
        for _ in 0..500 {
            let (new, other) = ($value, $value);
            let current = if $rng.bool() { std.load(SeqCst) } else { other };
            let decline = |old| (old == current).then_some(new);
            match $rng.u8(..4) {
                0 => assert_eq!(
                    ours.compare_exchange(current, new, AcqRel, Acquire),
                    std.compare_exchange(current, new, AcqRel, Acquire)
                ),
                1 => assert_eq!(
                    ours.try_update(SeqCst, SeqCst, decline),
                    std.try_update(SeqCst, SeqCst, decline)
                ),
                2 => assert_eq!(ours.update(SeqCst, SeqCst, |_| new), std.swap(new, SeqCst)),
                _ => assert_eq!(ours.swap(new, SeqCst), std.swap(new, SeqCst)),
            }
            $(
                let seed = $rng.get_seed();
                let result = ours.$method $args;
                $rng.seed(seed);
                assert_eq!(result, std.$method $args);
            )+
            assert_eq!(format!("{ours:?}"), format!("{std:?}"));
        }
    }};
}

#[test]
fn every_operation_agrees_with_std() {
    macro_rules! integers {
        ($($name:ident $int:ident),+) => {$(
            compare!($name, |rng| rng.$int(..),
                fetch_add(rng.$int(..), Relaxed), fetch_sub(rng.$int(..), Relaxed),
                fetch_and(rng.$int(..), Relaxed), fetch_nand(rng.$int(..), Relaxed),
                fetch_or(rng.$int(..), Relaxed), fetch_xor(rng.$int(..), Relaxed),
                fetch_max(rng.$int(..), Relaxed), fetch_min(rng.$int(..), Relaxed));
        )+};
    }
    integers!(AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64, AtomicUsize usize);
    integers!(AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64, AtomicIsize isize);
    compare!(
        AtomicBool,
        |rng| rng.bool(),
        fetch_and(rng.bool(), Relaxed),
        fetch_nand(rng.bool(), Relaxed),
        fetch_not(Relaxed),
        fetch_or(rng.bool(), Relaxed),
        fetch_xor(rng.bool(), Relaxed)
    );
    compare!(
        AtomicPtr<u32>,
        |rng| ptr::without_provenance_mut(rng.usize(..)),
        fetch_ptr_add(rng.usize(..99), Relaxed),
        fetch_ptr_sub(rng.usize(..99), Relaxed),
        fetch_byte_add(rng.usize(..), Relaxed),
        fetch_byte_sub(rng.usize(..), Relaxed),
        fetch_and(rng.usize(..), Relaxed),
        fetch_or(rng.usize(..), Relaxed),
        fetch_xor(rng.usize(..), Relaxed)
    );
}

#[test]
fn orderings_that_std_refuses_are_refused() {
    let (ours, std) = (AtomicU8::new(0), native::AtomicU8::new(0));
    for order in [Relaxed, Acquire, Release, AcqRel, SeqCst] {
        macro_rules! same {
            ($($call:tt)+) => {
                assert_eq!(catch_unwind(|| ours.$($call)+).ok(), catch_unwind(|| std.$($call)+).ok())
            };
        }
        same!(load(order));
        same!(store(1, order));
        same!(compare_exchange(1, 2, SeqCst, order));
    }
}

#[test]
fn threads_lose_no_update() {
    const STEP: u64 = 0x1_8000_0001;
    let total = AtomicU64::new(0);
    thread::scope(|scope| {
        scope.spawn(|| (0..50_000).for_each(|_| _ = total.fetch_add(STEP, Relaxed)));
        scope.spawn(|| (0..50_000).for_each(|_| _ = total.update(Relaxed, Relaxed, |n| n + STEP)));
    });
    assert_eq!(total.into_inner(), 100_000 * STEP);
}
