//! The heap, under a program's own `#[global_allocator]` that wraps `System`.

use std::alloc::{GlobalAlloc, Layout, System};
use std::collections::BTreeMap;
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

struct Counting;

static LIVE: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LIVE.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        LIVE.fetch_add(new_size.wrapping_sub(layout.size()), Relaxed);
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[repr(align(1024))]
struct Page(u8);

fn main() {
    println!("{System:?}");
    let before = LIVE.load(Relaxed);

    let mut seed = 1u32;
    let mut random = |limit: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % limit
    };
    let mut lists = BTreeMap::<u32, Vec<u8>>::new();
    for step in 0..3000 {
        let list = lists.entry(random(64)).or_default();
        list.resize(random(600) as usize, step as u8);
        match random(4) {
            0 => list.shrink_to_fit(),
            1 => drop(lists.remove(&random(64))),
            _ => {}
        }
    }
    let bytes = lists.into_values().flatten();
    println!("{:08x}", bytes.fold(0u32, |sum, byte| sum.rotate_left(5) ^ u32::from(byte)));

    let pages = black_box([1, 2, 3].map(|number| Box::new(Page(number))));
    println!("{:?}", pages.map(|page| (page.0, (&raw const *page).addr() % 1024)));

    // Together these are more than the smallest board has, and each reuses dirty memory.
    for _ in 0..3 {
        let mut block = black_box(vec![0u32; 30_000]);
        println!("{} {}", LIVE.load(Relaxed) - before, block.iter().all(|&word| word == 0));
        black_box(&mut block).fill(!0);
    }
    println!("{}", Vec::<u8>::new().try_reserve(black_box(usize::MAX)).is_err());
    println!("leaked {}", LIVE.load(Relaxed) - before);
}
