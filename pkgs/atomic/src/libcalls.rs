//! The functions that LLVM calls for an atomic operation that the hardware lacks.
//!
//! Up to 32 bits, on a chip with no compare-and-swap, it calls `__sync_*` and loads natively. The
//! sysroot's `core` turns stores into exchanges, so no write misses the lock. At 64 bits it calls
//! `__atomic_*_8` for everything. Each is `#[no_mangle]`, so LTO keeps it and the linker drops it
//! if unused.
//!
//! The critical section itself must therefore write to none of these atomics.

use crate::locked::update;

/// Defines `PREFIX NAME _ BYTES` for each read-modify-write. Values come and go as `$register`,
/// since LLVM leaves the upper bits of a narrow argument undefined.
macro_rules! read_modify_write {
    ($bytes:literal, $int:ty, $register:ty, $prefix:literal: $($name:literal $change:expr,)+) => {$(
        const _: () = {
            #[unsafe(export_name = concat!($prefix, $name, "_", $bytes))]
            unsafe extern "C" fn libcall(cell: *mut $int, operand: $register) -> $register {
                let change: fn($int, $int) -> $int = $change;
                // SAFETY: the compiler passes an atomic of this width.
                unsafe { update(cell, |old| Some(change(old, operand as $int))) as $register }
            }
        };
    )+};
}

macro_rules! arithmetic {
    ($bytes:literal, $int:ty, $register:ty, $prefix:literal) => {
        read_modify_write! { $bytes, $int, $register, $prefix:
            "add" <$int>::wrapping_add,
            "sub" <$int>::wrapping_sub,
            "and" |a, b| a & b,
            "or" |a, b| a | b,
            "xor" |a, b| a ^ b,
            "nand" |a, b| !(a & b),
        }
    };
}

#[cfg(not(lock_free = "32"))]
mod narrow {
    #[cfg(not(target_arch = "arm"))]
    use super::update;
    // On Arm, LLVM puts the barriers that the ordering needs around each of these calls.
    #[cfg(target_arch = "arm")]
    use crate::locked::update_unfenced as update;

    macro_rules! sync_family {
        ($bytes:literal, $signed:ty, $unsigned:ty) => {
            const _: () = {
                // LLVM takes a narrow result to be extended as the chip's own atomics would do it.
                type Int = cfg_select! {
                    target_arch = "riscv32" => { $signed }
                    _ => { $unsigned }
                };

                arithmetic!($bytes, Int, u32, "__sync_fetch_and_");
                read_modify_write! { $bytes, Int, u32, "__sync_":
                    "lock_test_and_set" |_, new| new,
                    "fetch_and_max" |a, b| (a as $signed).max(b as $signed) as Int,
                    "fetch_and_min" |a, b| (a as $signed).min(b as $signed) as Int,
                    "fetch_and_umax" |a, b| (a as $unsigned).max(b as $unsigned) as Int,
                    "fetch_and_umin" |a, b| (a as $unsigned).min(b as $unsigned) as Int,
                }

                #[unsafe(export_name = concat!("__sync_val_compare_and_swap_", $bytes))]
                unsafe extern "C" fn compare_and_swap(
                    cell: *mut Int,
                    wanted: u32,
                    new: u32,
                ) -> u32 {
                    // SAFETY: the compiler passes an atomic of this width.
                    unsafe {
                        update(cell, |old| (old == wanted as Int).then_some(new as Int)) as u32
                    }
                }
            };
        };
    }

    sync_family!(1, i8, u8);
    sync_family!(2, i16, u16);
    sync_family!(4, i32, u32);
}

// These also receive orderings, as last arguments, and ignore them: all are sequentially consistent.
arithmetic!(8, u64, u64, "__atomic_fetch_");
read_modify_write!(8, u64, u64, "__atomic_": "exchange" |_, new| new,);

#[unsafe(no_mangle)]
unsafe extern "C" fn __atomic_load_8(cell: *mut u64) -> u64 {
    // SAFETY: the compiler passes a 64-bit atomic.
    unsafe { update(cell, |_| None) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __atomic_store_8(cell: *mut u64, new: u64) {
    // SAFETY: the compiler passes a 64-bit atomic.
    unsafe { update(cell, |_| Some(new)) };
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __atomic_compare_exchange_8(cell: *mut u64, seen: &mut u64, new: u64) -> bool {
    let wanted = *seen;
    // SAFETY: the compiler passes a 64-bit atomic.
    *seen = unsafe { update(cell, |old| (old == wanted).then_some(new)) };
    *seen == wanted
}
