//! A few freed blocks of each small size, which `malloc` takes back with no search and no merging.
//!
//! Sizes are rounded up to a class, so that a list is seldom empty or full. All of the blocks go back
//! to the heap before any allocation fails, Rust's or C's.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::Cell,
    ptr::NonNull,
};
use std::alloc::System;

use freestd_hooks::Guarded;

/// That of `max_align_t`, and the step between the heap's sizes.
pub(crate) const ALIGN: usize = 8;
/// A block holds a multiple of the step and this.
const ODD_WORD: usize = 4;
/// Each class's capacity, in steps: every one up to 8, and then four for each doubling.
const CLASSES: [u8; 20] = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64];
const MOST_STEPS: usize = CLASSES[CLASSES.len() - 1] as usize;
/// How many blocks a class keeps.
const DEPTH: u32 = 7;

/// For each number of steps, the smallest class that holds it and the largest that it holds.
static CLASS_OF: [[u8; MOST_STEPS + 1]; 2] = {
    let (mut table, mut steps, mut class) = ([[0; _]; 2], 1, 0);
    while steps <= MOST_STEPS {
        class += (CLASSES[class] < steps as u8) as usize;
        table[0][steps] = class as u8;
        table[1][steps] = class as u8 - (CLASSES[class] > steps as u8) as u8;
        steps += 1;
    }
    table
};

/// A spare block's first word.
type Link = Option<NonNull<u8>>;

struct List {
    first: Cell<Link>,
    count: Cell<u32>,
}

// SAFETY: a list owns its blocks.
unsafe impl Send for List {}

static LISTS: Guarded<[List; CLASSES.len()]> =
    Guarded::new([const { List { first: Cell::new(None), count: Cell::new(0) } }; _]);

unsafe extern "Rust" {
    fn __freestd_capacity(block: *mut u8) -> usize;
}

fn capacity_of(class: usize) -> usize {
    usize::from(CLASSES[class]) * ALIGN + ODD_WORD
}

/// The class in `row` of the table for `steps`, unless that is too many.
#[inline(always)]
fn class_of(row: usize, steps: usize) -> Option<usize> {
    let class = usize::from(*CLASS_OF[row].get(steps)?);
    // SAFETY: the table holds only indices of classes.
    unsafe { core::hint::assert_unchecked(class < CLASSES.len()) };
    Some(class)
}

#[inline(always)]
fn pop(class: usize) -> Option<NonNull<u8>> {
    LISTS.with(|lists| {
        let list = &lists[class];
        let block = list.first.get()?;
        // SAFETY: `keep` wrote the link, and the list owns the block.
        list.first.set(unsafe { block.cast::<Link>().read() });
        list.count.update(|count| count - 1);
        Some(block)
    })
}

/// A spare block that holds `size` bytes, or else the size to ask the heap for.
#[inline(always)]
pub(crate) fn take(size: usize) -> Result<NonNull<u8>, usize> {
    if size > MOST_STEPS * ALIGN + ODD_WORD {
        return Err(size);
    }
    let class = class_of(0, (size + ALIGN - 1 - ODD_WORD) / ALIGN).ok_or(size)?;
    pop(class).ok_or_else(|| capacity_of(class))
}

/// Keeps `block` if its class has room, and otherwise gives its capacity.
///
/// # Safety
/// `block` must be live, from `System`, and given up by its owner.
#[inline(always)]
pub(crate) unsafe fn keep(block: NonNull<u8>) -> Result<(), usize> {
    LISTS.with(|lists| {
        // SAFETY: the caller's promise, and this is a critical section.
        let capacity = unsafe { __freestd_capacity(block.as_ptr()) };
        let list = class_of(1, capacity / ALIGN).map(|class| &lists[class]);
        let list = list.filter(|list| list.count.get() < DEPTH).ok_or(capacity)?;
        // SAFETY: the block is ours, and is aligned and large enough for a link.
        unsafe { block.cast::<Link>().write(list.first.replace(Some(block))) };
        list.count.update(|count| count + 1);
        Ok(())
    })
}

/// The heap takes a block back with its capacity for a size, whatever its alignment.
///
/// # Safety
/// `block` must be live, and from `System`.
pub(crate) unsafe fn layout_of(block: *mut u8) -> Layout {
    // SAFETY: the caller's promise, and this is a critical section.
    freestd_hooks::critical(|| unsafe {
        Layout::from_size_align_unchecked(__freestd_capacity(block), ALIGN)
    })
}

/// Gives every spare block back to the heap, and returns whether there were any.
#[cold]
#[doc(hidden)]
pub fn release_spares() -> bool {
    let mut has_released = false;
    for class in 0..CLASSES.len() {
        while let Some(block) = pop(class) {
            // SAFETY: the list owned the block.
            unsafe { System.dealloc(block.as_ptr(), layout_of(block.as_ptr())) };
            has_released = true;
        }
    }
    has_released
}
