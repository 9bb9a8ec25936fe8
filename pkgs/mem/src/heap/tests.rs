//! Seeded traces, with the heap's structure checked along the way.
#![expect(clippy::undocumented_unsafe_blocks, reason = "every block is from the heap under test")]

use std::{collections::HashSet, slice, sync::Mutex, thread};

use super::{block::Back, *};

/// RAM that is handed out in adjacent pages, as wasm's is.
struct Pages {
    ram: NonNull<[u128]>,
    page: usize,
    given: Mutex<usize>,
}

unsafe impl Sync for Pages {}

unsafe impl Source for Pages {
    fn more(&self, wanted: usize) -> Option<NonNull<[u8]>> {
        let mut given = self.given.lock().unwrap();
        let len = wanted.checked_next_multiple_of(self.page)?;
        if len > self.ram.len() * 16 - *given {
            return None;
        }
        let start = unsafe { self.ram.cast::<u8>().add(*given) };
        *given += len;
        Some(NonNull::slice_from_raw_parts(start, len))
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        drop(unsafe { Box::from_raw(self.ram.as_ptr()) });
    }
}

fn paged(total: usize, page: usize) -> Heap<Pages> {
    let ram = NonNull::from(Box::leak(vec![u128::MAX; total / 16].into_boxed_slice()));
    Heap::with_source(Pages { ram, page, given: Mutex::new(0) })
}

/// Checks every invariant, and returns how many blocks have an owner.
fn check(heap: &Heap<Pages>) -> usize {
    heap.lock(|state| unsafe {
        let Some(end) = state.end else { return 0 };
        let (mut free, mut used) = (HashSet::new(), HashSet::new());
        let mut block = Block(heap.source.ram.cast::<usize>().add(1));
        let mut after_free = false;
        while block != end {
            let (header, size) = (block.header(), block.header().size());
            assert!(size >= MIN_SIZE && size.is_multiple_of(GRAIN) && block.0 < end.0);
            assert_eq!(header.is_after_free(), after_free);
            if header.free_size().is_some() {
                assert!(!after_free, "two free blocks touch");
                assert_eq!(block.offset(size).free_size_before(), size);
            }
            after_free = header.free_size().is_some();
            if after_free { &mut free } else { &mut used }.insert(block.0);
            block = block.offset(size);
        }
        assert_eq!((end.header().size(), end.header().is_after_free()), (0, after_free));

        let bins = &state.pool.bins;
        for (bin, &head) in bins.heads.iter().enumerate() {
            assert_eq!(bins.occupied[bin / 32] >> (bin % 32) & 1 == 1, head.is_some());
            let (mut back, mut next) = (Back::bin(bin), head);
            while let Some(block) = next {
                assert!(free.remove(&block.0), "a listed block is not free");
                assert_eq!((bins::bin_of(block.header().size()), block.back().read()), (bin, back));
                (back, next) = (Back::block(block), block.next().read());
            }
        }
        assert!(free.is_empty(), "a free block is not listed");
        for &payload in state.cache.iter().flatten() {
            assert!(used.remove(&Block::of(payload).0), "a cached block is not marked used");
        }
        used.len()
    })
}

fn layout(size: usize, align: usize) -> Layout {
    Layout::from_size_align(size, align).unwrap()
}

/// Allocates, resizes and frees at random, checks the contents, and frees all at the end.
fn churn(
    heap: &impl GlobalAlloc,
    seed: u64,
    steps: usize,
    mut each_step: impl FnMut(usize, usize),
) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut live: Vec<(*mut u8, Layout, u8)> = Vec::new();
    let holds = |at: *mut u8, len, byte| {
        assert!(unsafe { slice::from_raw_parts(at, len) } == vec![byte; len], "seed {seed}");
    };
    for step in 0..steps {
        let bits = rng.u32(1..14);
        let (size, byte) = (rng.usize(1..1 << bits), rng.u8(..));
        let placed = if live.is_empty() || rng.usize(..300) > live.len() {
            let wanted = layout(size, 1 << if rng.u8(..8) == 0 { rng.u32(..13) } else { 2 });
            Some((unsafe { heap.alloc(wanted) }, wanted))
        } else {
            let (at, old, old_byte) = live.swap_remove(rng.usize(..live.len()));
            holds(at, old.size(), old_byte);
            if rng.bool() {
                unsafe { heap.dealloc(at, old) };
                None
            } else {
                let moved = unsafe { heap.realloc(at, old, size) };
                if moved.is_null() {
                    assert!(size > old.size(), "shrinking failed");
                    live.push((at, old, old_byte));
                } else {
                    holds(moved, size.min(old.size()), old_byte);
                }
                Some((moved, layout(size, old.align())))
            }
        };
        if let Some((at, layout)) = placed.filter(|(at, _)| !at.is_null()) {
            assert!(at.addr().is_multiple_of(layout.align()));
            unsafe { at.write_bytes(byte, layout.size()) };
            live.push((at, layout, byte));
        }
        each_step(step, live.len());
    }
    for (at, layout, byte) in live {
        holds(at, layout.size(), byte);
        unsafe { heap.dealloc(at, layout) };
    }
}

fn assert_all_reclaimed(heap: &Heap<Pages>) {
    assert_eq!(check(heap), 0);
    let given = *heap.source.given.lock().unwrap();
    assert!(!unsafe { heap.alloc(layout(given - GRAIN - WORD, 1)) }.is_null());
    assert_eq!(*heap.source.given.lock().unwrap(), given);
}

#[test]
fn random_traces_keep_every_invariant() {
    let full = std::env::var_os("FREESTD_TEST_FULL").is_some();
    let steps = if cfg!(miri) {
        300
    } else if full {
        2_500_000
    } else {
        20_000
    };
    // Roomy and tight heaps, in one region and in many.
    let shapes = [(1 << 20, 1 << 20), (1 << 16, 1 << 16), (1 << 20, 256), (1 << 15, 4096)];
    for (seed, (total, page)) in (0..).zip(shapes) {
        let heap = paged(total, page);
        churn(&heap, seed, steps, |step, live| {
            if step < 200 || step % 64 == 0 {
                assert_eq!(check(&heap), live, "seed {seed}, step {step}");
            }
        });
        assert_all_reclaimed(&heap);
    }
}

#[test]
fn threads_share_a_heap() {
    let heap = &paged(1 << 18, 1024);
    thread::scope(|scope| {
        for seed in 0..4 {
            scope.spawn(move || churn(heap, seed, if cfg!(miri) { 50 } else { 20_000 }, |_, _| {}));
        }
    });
    assert_all_reclaimed(heap);
}

#[test]
fn bins_rise_with_size_and_cover_every_size() {
    let near_steps = (8..usize::BITS - 2).flat_map(|shift| (4..8).map(move |step| step << shift));
    let sizes = (MIN_SIZE..4096).step_by(GRAIN).chain(near_steps);
    for size in sizes {
        assert!(bins::bin_of(size) - bins::bin_of(size - GRAIN) <= 1, "{size}");
        for size in [size - GRAIN, size].into_iter().filter(|&size| size >= 64 * GRAIN) {
            assert_eq!(bins::bin_by_logarithm(size), bins::bin_by_shifting(size));
        }
    }
    assert_eq!(bins::bin_of(usize::MAX), bins::COUNT - 1);
}

#[test]
fn realloc_stays_in_place_when_it_can() {
    let heap = paged(1 << 16, 1 << 16);
    unsafe {
        let at = heap.alloc(layout(200, 8));
        assert_eq!(heap.realloc(at, layout(200, 8), 60_000), at);
        assert_eq!(heap.realloc(at, layout(60_000, 8), 200), at);
        assert!(!heap.alloc(layout(60_000, 8)).is_null(), "the tail was not freed");
        assert_ne!(heap.realloc(at, layout(200, 8), 400), at);
    }
    assert_eq!(check(&heap), 2);
}

#[test]
fn impossible_requests_fail_and_harm_nothing() {
    let heap = paged(4096, 4096);
    let (most, top_bit) = (isize::MAX as usize, 1 << (usize::BITS - 2));
    unsafe {
        let at = heap.alloc(layout(8, 1));
        for request in
            [layout(most, 1), layout(4096, 1), layout(1, top_bit), layout(top_bit, top_bit)]
        {
            assert!(heap.alloc(request).is_null());
        }
        assert!(heap.realloc(at, layout(8, 1), most).is_null());
    }
    assert_eq!(check(&heap), 1);
}

#[test]
fn a_region_of_any_alignment_and_length_is_never_overrun() {
    for (skip, len) in (0..GRAIN).flat_map(|skip| (0..12 * WORD).map(move |len| (skip, len))) {
        let mut ram = [0xAAu8; 256];
        let region = NonNull::from(&mut ram[32 + skip..][..len]);
        let heap = Heap::with_source(Fixed);
        unsafe { heap.add_raw(region) };
        let blocks = std::iter::from_fn(|| NonNull::new(unsafe { heap.alloc(layout(WORD, 1)) }));
        let count = blocks.map(|at| unsafe { at.write_bytes(0, WORD) }).count();
        assert!(count > 0 || len < 8 * WORD, "{len} bytes went unused");
        assert!(ram[..32 + skip].iter().chain(&ram[32 + skip + len..]).all(|&byte| byte == 0xAA));
    }
}
