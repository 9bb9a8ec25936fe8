//! Prints the heap and the stack that writing, reading and renaming a file take on a board.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    fs::{self, File},
    hint::black_box,
    io::{self, Read, Write},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

/// More stack than the work needs.
const PAINTED: usize = 4096;
const PAINT: u8 = 0xA5;

/// All that was ever allocated, which is at least the peak.
static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static HEAP: Counting = Counting;

struct Counting;

// SAFETY: it passes each call on to `System`.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.fetch_add(layout.size(), Relaxed);
        // SAFETY: the caller's promises hold for this too.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Paints the stack below its caller, and returns the lowest address painted.
#[inline(never)]
fn paint() -> usize {
    black_box(&[black_box(PAINT); PAINTED]).as_ptr().expose_provenance()
}

#[inline(never)]
fn work() -> io::Result<()> {
    let mut file = File::create("Pump log.new")?;
    (0..100).try_for_each(|_| file.write_all(b"a line of the log, forty bytes in all.\r\n"))?;
    drop(file);
    fs::rename("Pump log.new", "Pump log.txt")?;
    File::open("Pump log.txt")?.read_exact(&mut [0; 40])
}

fn main() -> io::Result<()> {
    let (before, lowest) = (ALLOCATED.load(Relaxed), paint());
    work()?;
    // SAFETY: on a board the stack is plain RAM, which can be read below the stack pointer.
    let is_painted = |at: &usize| unsafe { (*at as *const u8).read_volatile() } == PAINT;
    let stack = PAINTED - (lowest..lowest + PAINTED).take_while(is_painted).count();
    println!("heap {} B, stack {stack} B", ALLOCATED.load(Relaxed) - before);
    Ok(())
}
