#![no_std]
#![no_main]

use core::alloc::Layout;
use core::ptr::NonNull;

#[global_allocator]
static BUMP: freestd_mem::Bump<65536> = freestd_mem::Bump::new();

core::cfg_select! {
    peer = "bumpalo" => {
        static mut ARENA: Option<bumpalo::Bump> = None;

        // bumpalo takes its buffer from the global allocator.
        fn setup() {
            // SAFETY: this runs once, before any allocation.
            unsafe { ARENA = bumpalo::Bump::try_with_capacity(40_000).ok() }
        }

        fn allocate(layout: Layout) -> Option<NonNull<u8>> {
            let arena = &raw const ARENA;
            // SAFETY: `setup` has made the arena, and the lock keeps everyone else out.
            critical_section::with(|_| unsafe { (*arena).as_ref().unwrap_unchecked() }.try_alloc_layout(layout).ok())
        }
    }
    _ => {
        fn setup() {}

        fn allocate(layout: Layout) -> Option<NonNull<u8>> {
            // SAFETY: the size is not zero.
            NonNull::new(unsafe { core::alloc::GlobalAlloc::alloc(&BUMP, layout) })
        }
    }
}

guest::program!(
    // SAFETY: the host gives a size from 1 to 64.
    |_, input| unsafe {
        let layout = Layout::from_size_align_unchecked(input.u32(0) as usize, 4);
        allocate(layout).map(|block| block.write_volatile(0)).ok_or(guest::Error)
    },
    setup: setup,
    own_allocator,
);
