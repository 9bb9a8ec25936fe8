//! Reads the translation tables that the MMU is using (TRM 6.11.2).

use core::{arch::asm, ptr};

/// The entry that decides what an address means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Descriptor {
    /// A first-level entry, for 1 MiB.
    Section(u32),
    /// A second-level entry, for 4 KiB.
    Page(u32),
}

impl Descriptor {
    /// Whether it maps anything. If not, an access is an abort.
    pub fn is_mapped(self) -> bool {
        let (Self::Section(bits) | Self::Page(bits)) = self;
        bits & 0b11 != 0
    }
}

/// The control register (TRM 3.2.7): bit 0 is the MMU, 2 the data cache and 12 the instruction cache.
pub fn control() -> u32 {
    let control;
    // SAFETY: reading this register has no effect.
    unsafe {
        asm!("mrc p15, 0, {}, c1, c0, 0", out(reg) control, options(nomem, nostack, preserves_flags));
    }
    control
}

/// The physical address of the first-level table (TRM 3.2.13).
pub fn table_address() -> usize {
    let base: usize;
    // SAFETY: reading this register has no effect.
    unsafe {
        asm!("mrc p15, 0, {}, c2, c0, 0", out(reg) base, options(nomem, nostack, preserves_flags));
    }
    base & !0x3fff
}

/// Walks the tables as the MMU does for `address`.
pub fn descriptor(address: usize) -> Descriptor {
    let entry = |table: usize, index: usize| {
        // SAFETY: the tables are statics, which are mapped at their physical addresses, and each
        // index is within its table.
        unsafe { ptr::with_exposed_provenance::<u32>(table).add(index).read_volatile() }
    };
    match entry(table_address(), address >> 20) {
        pages if pages & 0b11 == 0b01 => {
            Descriptor::Page(entry(pages as usize & !0x3ff, address >> 12 & 0xff))
        }
        section => Descriptor::Section(section),
    }
}
