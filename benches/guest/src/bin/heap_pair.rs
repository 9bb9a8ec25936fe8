#![no_std]
#![no_main]

#[path = "../memory/heap.rs"]
mod heap;

guest::program!(
    // SAFETY: the host gives a small size, and the block is freed once.
    |_, input| unsafe {
        let block = heap::allocate(input.u32(0)).ok_or(guest::Error)?;
        block.write_volatile(0);
        heap::free(block, input.u32(0));
        Ok(())
    },
    setup: heap::setup,
);
