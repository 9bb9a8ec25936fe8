#![no_std]
#![no_main]

use core::{alloc::Layout, ptr::NonNull};

#[global_allocator]
static BUMP: freestd_mem::Bump<65536> = freestd_mem::Bump::new();

core::cfg_select! {
    peer = "bumpalo" => {
        type Arena = bumpalo::Bump;

        fn make() -> Option<Arena> {
            Arena::try_with_capacity(40_000).ok()
        }

        fn allocate(arena: &Arena, layout: Layout) -> Option<NonNull<u8>> {
            arena.try_alloc_layout(layout).ok()
        }
    }
    _ => {
        type Arena = freestd_mem::Arena<'static>;

        fn make() -> Option<Arena> {
            BUMP.arena(40_000)
        }

        fn allocate(arena: &Arena, layout: Layout) -> Option<NonNull<u8>> {
            arena.alloc_layout(layout).ok().map(|bytes| NonNull::from(bytes).cast())
        }
    }
}

static mut ARENA: Option<Arena> = None;

guest::program!(
    // SAFETY: `setup` has made the arena, and the host gives a size from 1 to 64.
    |_, input| unsafe {
        let (arena, size) = (&raw const ARENA, input.u32(0) as usize);
        core::hint::assert_unchecked(size > 0);
        let layout = Layout::from_size_align_unchecked(size, 4);
        let block = allocate((*arena).as_ref().unwrap_unchecked(), layout);
        block.map(|block| block.write_volatile(0)).ok_or(guest::Error)
    },
    // SAFETY: this runs once, before any allocation.
    setup: || unsafe { ARENA = make() },
    own_allocator,
);
