//! The bump allocator, the arena and the tracker, against simple models.
#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each block is from the allocator under test"
)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    mem::MaybeUninit,
    panic::{AssertUnwindSafe, catch_unwind},
    slice, thread,
};

use fastrand::Rng;
use freestd_mem::{Arena, Bump, OutOfMemory, Tracker};

fn any_layout(rng: &mut Rng) -> Layout {
    Layout::from_size_align(rng.usize(1..200), 1 << rng.u32(..8)).unwrap()
}

#[test]
fn a_tracked_bump_keeps_contents_and_exact_figures() {
    let rng = &mut Rng::with_seed(4);
    for _ in 0..300 {
        let heap = Tracker::new(Bump::<4096>::new());
        let (mut live, mut peak, mut count) = (Vec::<(*mut u8, Layout, u8)>::new(), 0, 0);
        for byte in 0..120 {
            let mut layout = any_layout(rng);
            let placed = if live.is_empty() || rng.bool() {
                unsafe { heap.alloc(layout) }
            } else {
                let index = if rng.bool() { live.len() - 1 } else { rng.usize(..live.len()) };
                let (at, old, old_byte) = live[index];
                if rng.bool() {
                    live.remove(index);
                    unsafe { heap.dealloc(at, old) };
                    continue;
                }
                layout = Layout::from_size_align(layout.size(), old.align()).unwrap();
                let moved = unsafe { heap.realloc(at, old, layout.size()) };
                if !moved.is_null() {
                    live.remove(index);
                    let kept =
                        unsafe { slice::from_raw_parts(moved, old.size().min(layout.size())) };
                    assert!(kept.iter().all(|&it| it == old_byte));
                }
                moved
            };
            if placed.is_null() {
                assert!(heap.inner().remaining() < layout.size() + layout.align());
            } else {
                assert!(placed.addr().is_multiple_of(layout.align()));
                unsafe { placed.write_bytes(byte, layout.size()) };
                live.push((placed, layout, byte));
                count += 1;
            }
            let bytes = live.iter().map(|(_, layout, _)| layout.size()).sum();
            peak = peak.max(bytes);
            assert_eq!((heap.live(), heap.peak(), heap.count()), (bytes, peak, count));
        }
        for (at, layout, byte) in live {
            assert_eq!(
                unsafe { slice::from_raw_parts(at, layout.size()) },
                vec![byte; layout.size()]
            );
        }
    }
}

#[test]
fn a_bump_fills_exactly_and_resets() {
    let bump = Bump::<64>::new();
    assert!(unsafe { bump.alloc(Layout::array::<u8>(isize::MAX as usize).unwrap()) }.is_null());
    assert!(bump.arena(65).is_none() && bump.arena(usize::MAX).is_none());
    assert_eq!(bump.arena(64).unwrap().alloc([7u64; 8]), Ok(&mut [7; 8]));
    assert!(bump.arena(1).is_none());
    unsafe { bump.reset() };
    assert_eq!(bump.remaining(), 64);
}

#[test]
fn a_tracker_is_exact_among_threads() {
    let (heap, layout) = (Tracker::new(System), Layout::new::<[u8; 10]>());
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                (0..20_000)
                    .for_each(|_| unsafe { heap.dealloc(heap.alloc_zeroed(layout), layout) });
            });
        }
    });
    assert_eq!((heap.live(), heap.count()), (0, 80_000));
    assert!((10..=40).contains(&heap.peak()));
    heap.reset_peak();
    assert_eq!(heap.peak(), 0);
}

/// Allocates and opens scopes at random. What it allocated must survive them all.
fn nest(arena: &Arena, rng: &mut Rng, depth: u8) {
    let mut held = Vec::new();
    for _ in 0..8 {
        let (layout, byte, used) = (any_layout(rng), rng.u8(..), arena.used());
        if depth > 0 && rng.bool() {
            arena.scope(|inner| {
                assert_eq!(arena.alloc(0u8), Err(OutOfMemory));
                nest(inner, rng, depth - 1);
                inner.reset();
                nest(inner, rng, 0);
            });
            assert_eq!(arena.used(), used);
        } else if let Ok(bytes) = arena.alloc_layout(layout) {
            assert!(bytes.as_ptr().addr().is_multiple_of(layout.align()));
            held.push((bytes.write_copy_of_slice(&vec![byte; layout.size()]), byte));
        } else {
            assert!(arena.used() == used && arena.remaining() < layout.size() + layout.align());
        }
    }
    assert!(held.iter().all(|(bytes, byte)| bytes.iter().all(|it| it == byte)));
}

#[test]
fn scopes_give_back_what_they_took() {
    let mut buffer = [MaybeUninit::uninit(); 1500];
    for skip in 0..100 {
        nest(&Arena::new(&mut buffer[skip..]), &mut Rng::with_seed(skip as u64), 3);
    }
    let arena = Arena::new(&mut buffer);
    assert!(catch_unwind(AssertUnwindSafe(|| arena.scope(|_| panic!("in a scope")))).is_err());
    assert_eq!(arena.used(), 0);
}

#[test]
fn an_arena_handles_empty_and_absurd_requests() {
    let arena = Arena::new(&mut []);
    assert_eq!(arena.alloc(()), Ok(&mut ()));
    assert!(arena.alloc_slice::<u64>(&[]).unwrap().as_ptr().is_aligned());
    assert_eq!(arena.alloc_slice_with(usize::MAX, |_| 0u64), Err(OutOfMemory));
    assert_eq!(arena.alloc_str("a"), Err(OutOfMemory));
}
