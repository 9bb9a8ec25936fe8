#![no_std]
#![no_main]

#[path = "../memory/heap.rs"]
mod heap;

use core::ptr::NonNull;

static mut BLOCKS: [Option<NonNull<u8>>; 200] = [None; 200];

guest::program!(
    // SAFETY: the host names a slot of the table, the size that it last asked for, and a new size.
    |_, input| unsafe {
        let slot = (&raw mut BLOCKS).cast::<Option<NonNull<u8>>>().add(input.u32(0) as usize);
        if let Some(block) = *slot {
            heap::free(block, input.u32(1));
        }
        *slot = heap::allocate(input.u32(2));
        (*slot).map(drop).ok_or(guest::Error)
    },
    setup: heap::setup,
);
