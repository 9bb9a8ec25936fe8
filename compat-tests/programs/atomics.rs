//! Every operation of every atomic type, on values at the edges of both signs.

use std::hint::black_box;
use std::sync::atomic::{Ordering::*, *};

macro_rules! integers {
    ($($atomic:ident $int:ident),+) => {$({
        #[inline(never)]
        fn each_operation(start: $int, operand: $int) {
            // The neighbours show a write that is too wide.
            let cells = [85, start, 85].map($atomic::new);
            let cell = black_box(&cells[1]);
            let show = |old: $int| print!(" {}>{}", old as i64, cell.swap(start, SeqCst) as i64);
            let show_result = |result: Result<$int, $int>| {
                print!(" {}", result.is_ok());
                show(result.unwrap_or_else(|old| old));
            };
            show(cell.fetch_add(operand, Relaxed));
            show(cell.fetch_sub(operand, Acquire));
            show(cell.fetch_and(operand, Release));
            show(cell.fetch_nand(operand, AcqRel));
            show(cell.fetch_or(operand, SeqCst));
            show(cell.fetch_xor(operand, Relaxed));
            show(cell.fetch_max(operand, Relaxed));
            show(cell.fetch_min(operand, Relaxed));
            show(cell.update(SeqCst, SeqCst, |old| old ^ operand));
            show_result(cell.compare_exchange(operand, 7, AcqRel, Acquire));
            show_result(cell.try_update(SeqCst, Relaxed, |old| (old > operand).then_some(operand)));
            while cell.compare_exchange_weak(start, operand, Release, Relaxed).is_err() {}
            show(cell.load(Acquire));
            cell.store(operand, Release);
            println!(" {:?}", cells.map(|cell| cell.into_inner() as i64));
        }
        println!("{} {:?}", stringify!($atomic), $atomic::from(3));
        assert_eq!(align_of::<$atomic>(), size_of::<$int>());
        let values = [!0, $int::MIN, $int::MAX, $int::MAX / 2 + 1];
        for start in values {
            values.into_iter().for_each(|operand| each_operation(start, black_box(operand)));
        }
    })+};
}

// Public, since test firmware runs it too.
pub fn main() {
    integers!(AtomicU8 u8, AtomicU16 u16, AtomicU32 u32, AtomicU64 u64);
    integers!(AtomicI8 i8, AtomicI16 i16, AtomicI32 i32, AtomicI64 i64);

    // Small values, so that the pointer's width doesn't show.
    let (size, offset) = (black_box(AtomicUsize::new(9)), black_box(AtomicIsize::new(-9)));
    println!("{} {} {size:?}", size.fetch_sub(2, SeqCst), size.fetch_max(30, SeqCst));
    println!("{} {} {offset:?}", offset.fetch_add(2, SeqCst), offset.fetch_min(-30, SeqCst));

    for (start, operand) in [(false, false), (false, true), (true, false), (true, true)] {
        let flag = black_box(AtomicBool::new(start));
        let show = |old: bool| print!("{old}>{} ", flag.swap(start, SeqCst));
        show(flag.fetch_and(operand, SeqCst));
        show(flag.fetch_nand(operand, SeqCst));
        show(flag.fetch_or(operand, SeqCst));
        show(flag.fetch_xor(operand, SeqCst));
        show(flag.fetch_not(SeqCst));
        println!("{:?} {flag:?}", flag.compare_exchange(operand, !operand, SeqCst, SeqCst));
    }

    let mut words = [10u32, 11, 12, 13];
    let base = words.as_mut_ptr();
    let pointer = black_box(AtomicPtr::<u32>::default());
    let show = |old: *mut u32| print!("{} ", old.addr() - base.addr());
    println!("{pointer:p} {pointer:?}");
    println!("{:?}", pointer.compare_exchange(std::ptr::null_mut(), base, SeqCst, SeqCst));
    show(pointer.fetch_ptr_add(3, SeqCst));
    show(pointer.fetch_byte_sub(4, SeqCst));
    show(pointer.fetch_or(1, SeqCst));
    show(pointer.fetch_xor(3, SeqCst));
    show(pointer.fetch_and(!3, SeqCst));
    fence(SeqCst);
    compiler_fence(SeqCst);
    // SAFETY: it points at `words[2]`.
    println!("{}", unsafe { *pointer.load(SeqCst) });
}
