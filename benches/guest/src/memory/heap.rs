//! The peer's heap over 64 KiB. Programs include this file, since only they are told the peer.

use core::{alloc::Layout, mem::MaybeUninit, ptr::NonNull};

/// Aligned, so that no heap's figures depend on where the linker puts it.
#[repr(C, align(64))]
struct Ram(MaybeUninit<[u8; 65536]>);

static mut RAM: Ram = Ram(MaybeUninit::uninit());

fn ram() -> NonNull<[u8]> {
    NonNull::slice_from_raw_parts(NonNull::new((&raw mut RAM).cast()).unwrap(), 65536)
}

/// Defines the three functions that the programs call, for a heap that has no lock of its own.
#[allow(unused_macros)]
macro_rules! locked {
    ($type:ty = $empty:expr, |$heap:ident, $layout:ident, $block:ident| $setup:expr, $alloc:expr, $free:expr) => {
        static mut HEAP: $type = $empty;

        #[inline(always)]
        fn with<R>(work: impl FnOnce(&mut $type) -> R) -> R {
            let heap = &raw mut HEAP;
            // SAFETY: only this function names the heap.
            critical_section::with(|_| work(unsafe { &mut *heap }))
        }

        #[allow(unused_unsafe)]
        pub fn setup() {
            // SAFETY: this runs once, and nothing else uses the RAM.
            with(|$heap| _ = unsafe { $setup });
        }

        #[allow(unused_unsafe)]
        unsafe fn alloc($layout: Layout) -> Option<NonNull<u8>> {
            // SAFETY: the size is not zero.
            with(|$heap| unsafe { $alloc })
        }

        unsafe fn dealloc($block: NonNull<u8>, $layout: Layout) {
            // SAFETY: the block is from `alloc`.
            with(|$heap| unsafe { $free })
        }
    };
}

core::cfg_select! {
    peer = "talc" => {
        locked! {
            talc::base::Talc<talc::source::Manual, talc::DefaultBinning> = talc::base::Talc::new(talc::source::Manual),
            |heap, layout, block| heap.claim(ram().as_ptr().cast(), ram().len()),
            heap.allocate(layout),
            heap.deallocate(block.as_ptr(), layout)
        }
    }
    peer = "rlsf" => {
        locked! {
            rlsf::Tlsf<'static, u32, u32, 16, 32> = rlsf::Tlsf::new(),
            |heap, layout, block| heap.insert_free_block_ptr(ram()),
            heap.allocate(layout),
            heap.deallocate(block, layout.align())
        }
    }
    peer = "linked_list" => {
        locked! {
            linked_list_allocator::Heap = linked_list_allocator::Heap::empty(),
            |heap, layout, block| heap.init(ram().as_ptr().cast(), ram().len()),
            heap.allocate_first_fit(layout).ok(),
            heap.deallocate(block, layout)
        }
    }
    peer = "newlib" => {
        unsafe extern "C" {
            fn malloc(size: usize) -> Option<NonNull<u8>>;
            #[link_name = "free"]
            fn c_free(block: NonNull<u8>);
        }

        #[unsafe(no_mangle)]
        extern "C" fn _sbrk(more: usize) -> *mut u8 {
            static mut TAKEN: usize = 0;
            // SAFETY: only `malloc` calls this, under the lock.
            unsafe {
                if more > ram().len() - TAKEN {
                    return core::ptr::without_provenance_mut(usize::MAX);
                }
                TAKEN += more;
                ram().as_ptr().cast::<u8>().add(TAKEN - more)
            }
        }

        locked! {
            () = (),
            |_heap, _layout, block| (),
            malloc(_layout.size()),
            c_free(block)
        }
    }
    _ => {
        use core::alloc::GlobalAlloc;
        use freestd_mem::{Fixed, Heap};

        static HEAP: Heap<Fixed> = Heap::with_source(Fixed);

        pub fn setup() {
            // SAFETY: this runs once, and nothing else uses the RAM.
            unsafe { HEAP.add_raw(ram()) }
        }

        unsafe fn alloc(layout: Layout) -> Option<NonNull<u8>> {
            // SAFETY: the size is not zero.
            NonNull::new(unsafe { HEAP.alloc(layout) })
        }

        unsafe fn dealloc(block: NonNull<u8>, layout: Layout) {
            // SAFETY: the block is from `alloc`.
            unsafe { HEAP.dealloc(block.as_ptr(), layout) }
        }
    }
}

/// A block of `size` bytes, aligned to 4.
///
/// # Safety
/// `size` must be from 1 to 65,536.
pub unsafe fn allocate(size: u32) -> Option<NonNull<u8>> {
    // SAFETY: the contract is our caller's.
    unsafe { alloc(Layout::from_size_align_unchecked(size as usize, 4)) }
}

/// # Safety
/// `block` must be from `allocate(size)`.
pub unsafe fn free(block: NonNull<u8>, size: u32) {
    // SAFETY: the contract is our caller's.
    unsafe { dealloc(block, Layout::from_size_align_unchecked(size as usize, 4)) }
}
