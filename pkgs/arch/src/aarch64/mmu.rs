//! An identity map of the first 4 GiB in blocks of 2 MiB: `FLASH` is read-only, `RAM` is writable,
//! the first block is absent so that null pointers fault, and the rest is devices.

use core::arch::asm;

use crate::memory;

const BLOCK: usize = 2 << 20;
const ENTRIES: usize = 512;
const GIBIBYTES: usize = 4;

const TABLE: usize = 0b11;
/// A block with its access flag set.
const PRESENT: usize = 0b01 | 1 << 10;
/// Attribute 1, inner shareable.
const NORMAL: usize = PRESENT | 1 << 2 | 0b11 << 8;
const READ_ONLY: usize = 1 << 7;
const NEVER_EXECUTE: usize = 0b11 << 53;

/// Attribute 0 is Device-nGnRnE, and attribute 1 is write-back memory.
const ATTRIBUTES: usize = 0xff << 8;
/// 32-bit addresses, 4 KiB granules, cached and shared walks, and no upper half.
const TRANSLATION: usize = 32 | 0b11_01_01 << 8 | 1 << 23 | 0b10 << 30;
/// The MMU, the data cache and the instruction cache.
const CONTROL_ON: usize = 1 | 1 << 2 | 1 << 12;
/// Alignment faults, and "writable means never execute".
const CONTROL_OFF: usize = 1 << 1 | 1 << 19;

#[repr(C, align(4096))]
struct Tables {
    blocks: [usize; GIBIBYTES * ENTRIES],
    root: [usize; GIBIBYTES],
}

static mut TABLES: Tables = Tables { blocks: [0; _], root: [0; _] };

unsafe extern "C" {
    static __freestd_flash_start: u8;
    static __freestd_flash_end: u8;
}

/// # Safety
///
/// Call it once, with the MMU and the caches off.
pub(super) unsafe fn enable() {
    let flash = (&raw const __freestd_flash_start).addr()..(&raw const __freestd_flash_end).addr();
    let tables = &raw mut TABLES;
    // SAFETY: nothing else runs, and the MMU does not read the tables yet.
    let Tables { blocks, root } = unsafe { &mut *tables };
    for (entry, address) in blocks.iter_mut().zip((0..).step_by(BLOCK)) {
        *entry = match address {
            _ if flash.contains(&address) => address | NORMAL | READ_ONLY,
            _ if memory::ram().contains(&address) => address | NORMAL,
            0 => 0,
            _ => address | PRESENT | NEVER_EXECUTE,
        };
    }
    for (entry, table) in root.iter_mut().zip(blocks.chunks(ENTRIES)) {
        *entry = table.as_ptr().addr() | TABLE;
    }
    // SAFETY: the tables map the running code, its stack and the devices where they are now.
    unsafe {
        asm!(
            "msr mair_el1, {attributes}",
            "msr tcr_el1, {translation}",
            "msr ttbr0_el1, {root}",
            "tlbi vmalle1",
            "dsb sy",
            "isb",
            "mrs {control}, sctlr_el1",
            "bic {control}, {control}, {off}",
            "orr {control}, {control}, {on}",
            "msr sctlr_el1, {control}",
            "isb",
            attributes = in(reg) ATTRIBUTES,
            translation = in(reg) TRANSLATION,
            root = in(reg) root,
            on = in(reg) CONTROL_ON,
            off = in(reg) CONTROL_OFF,
            control = out(reg) _,
            options(nostack, preserves_flags),
        );
    }
}

/// Makes the `size` bytes below RAM read-only, so that the stack's overflow faults even where the
/// bus would take the write. `size` is rounded up to 2 MiB.
///
/// # Panics
///
/// If `size` is more than the address of RAM.
pub fn guard_stack(size: usize) {
    let limit = memory::ram().start;
    assert!(size <= limit, "the guard is larger than the space below RAM");
    critical_section::with(|_| {
        // SAFETY: the linker script keeps RAM within the tables, which nothing else is changing.
        // The entries lose only the right to write what lies outside RAM.
        unsafe {
            let blocks = (&raw mut TABLES.blocks).cast::<usize>();
            for index in (limit - size) / BLOCK..limit / BLOCK {
                *blocks.add(index) |= READ_ONLY;
            }
            asm!("dsb ishst", "tlbi vmalle1", "dsb ish", "isb", options(nostack, preserves_flags));
        }
    });
}
