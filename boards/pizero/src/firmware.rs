//! What the GPU's firmware knows and the CPU cannot find out: its share of RAM, and the clocks.

use core::sync::atomic::{AtomicU32, Ordering};

use crate::registers::{Block, Registers};

const MAILBOX: Block<0xb880> = Block::NEW;
const READ: usize = 0x00;
const READ_STATUS: usize = 0x18;
const WRITE: usize = 0x20;
const WRITE_STATUS: usize = 0x38;
const EMPTY: u32 = 1 << 30;
const FULL: u32 = 1 << 31;

const PROPERTY_CHANNEL: u32 = 8;
/// The GPU's alias of RAM that goes through the level 2 cache, as the CPU's accesses do (1.2).
const BUS_ALIAS: u32 = 0x4000_0000;

const GET_ARM_MEMORY: u32 = 0x0001_0005;
const GET_CLOCK_RATE: u32 = 0x0003_0002;
const EMMC_CLOCK: u32 = 1;
const UART_CLOCK: u32 = 2;
const CORE_CLOCK: u32 = 4;

static RAM_END: AtomicU32 = AtomicU32::new(0);
static EMMC_HZ: AtomicU32 = AtomicU32::new(0);
static UART_HZ: AtomicU32 = AtomicU32::new(0);
static CORE_HZ: AtomicU32 = AtomicU32::new(0);

pub(crate) fn ram_end() -> usize {
    RAM_END.load(Ordering::Relaxed) as usize
}

pub(crate) fn emmc_hz() -> u32 {
    EMMC_HZ.load(Ordering::Relaxed)
}

pub(crate) fn uart_hz() -> u32 {
    UART_HZ.load(Ordering::Relaxed)
}

/// The clock of SPI, I2C and the mini UART.
pub(crate) fn core_hz() -> u32 {
    CORE_HZ.load(Ordering::Relaxed)
}

/// Asks the firmware. Where it gives no answer, its defaults stand.
///
/// # Safety
///
/// The MMU and the data cache must be off: the GPU writes to the stack by its physical address.
pub(crate) unsafe fn query() {
    for (answer, tag, argument, default) in [
        (&RAM_END, GET_ARM_MEMORY, 0, 448 << 20),
        (&EMMC_HZ, GET_CLOCK_RATE, EMMC_CLOCK, 250_000_000),
        (&UART_HZ, GET_CLOCK_RATE, UART_CLOCK, 48_000_000),
        (&CORE_HZ, GET_CLOCK_RATE, CORE_CLOCK, 250_000_000),
    ] {
        // SAFETY: the caller's promise.
        let value = unsafe { property(tag, argument) };
        // A plain store: unlike the exclusive ones, it needs no MMU.
        answer.store(if value == 0 { default } else { value }, Ordering::Relaxed);
    }
}

/// The second word of the answer to `tag`, or 0.
///
/// # Safety
///
/// As for [`query`].
#[inline(never)]
unsafe fn property(tag: u32, argument: u32) -> u32 {
    #[repr(align(16))]
    struct Message([u32; 8]);

    // Size, request; tag, size of its value, request, the value; end.
    let mut message = Message([32, 0, tag, 8, 0, argument, 0, 0]);
    let words = (&raw mut message.0).cast::<u32>();
    let letter = words.expose_provenance() as u32 | BUS_ALIAS | PROPERTY_CHANNEL;
    while MAILBOX.get(WRITE_STATUS) & FULL != 0 {}
    MAILBOX.set(WRITE, letter);
    while MAILBOX.get(READ_STATUS) & EMPTY != 0 || MAILBOX.get(READ) & 0xf != PROPERTY_CHANNEL {}
    // SAFETY: the word is within `message`, which the GPU has handed back.
    unsafe { words.add(6).read_volatile() }
}
