//! The RISC-V machine `virt`.

use freestd_arch::riscv::register::mie;
use freestd_hooks::adapters::TickRate;
use freestd_serial::Received;

use crate::Register;

/// The cause of the alarm's interrupt.
pub const ALARM: usize = 7;
/// From the machine's flash up to a `RAM` at 0x8100_0000. Below that are the devices.
pub const GUARD: usize = 0x8100_0000 - 0x2000_0000;

/// The 16550 whose registers are at `BASE`, a byte apart.
pub struct Uart<const BASE: usize>(());

impl<const BASE: usize> Uart<BASE> {
    const DATA: usize = BASE;
    const FIFO_CONTROL: usize = BASE + 2;
    const LINE_CONTROL: usize = BASE + 3;
    const LINE_STATUS: usize = BASE + 5;

    const FIFOS_OF_14: u8 = 0xc1;
    const EIGHT_BITS: u8 = 0b11;
    const RX_READY: u8 = 1;
    const TX_READY: u8 = 1 << 5;
    const TX_IDLE: u8 = 1 << 6;

    /// # Safety
    ///
    /// Such a UART must be at `BASE`, and nothing else may drive it.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    fn has(&self, status: u8) -> bool {
        Register::<u8>::at(Self::LINE_STATUS).get() & status != 0
    }
}

impl<const BASE: usize> crate::Uart for Uart<BASE> {
    fn start(&self) {
        Register::at(Self::LINE_CONTROL).set(Self::EIGHT_BITS);
        Register::at(Self::FIFO_CONTROL).set(Self::FIFOS_OF_14);
    }
}

impl<const BASE: usize> freestd_serial::Uart for Uart<BASE> {
    fn try_send(&self, byte: u8) -> bool {
        self.has(Self::TX_READY).then(|| Register::at(Self::DATA).set(byte)).is_some()
    }

    fn try_receive(&self) -> Option<Received> {
        let data = || Register::at(Self::DATA).get();
        self.has(Self::RX_READY).then(|| Received { byte: data(), overrun: false })
    }

    fn is_idle(&self) -> bool {
        self.has(Self::TX_IDLE)
    }

    fn listen(&self, _: bool, _: bool) {}
}

/// Hart 0's timer in the core-local interruptor at `BASE`, which counts `HZ` times a second.
pub struct Clint<const BASE: usize, const HZ: u32>(());

impl<const BASE: usize, const HZ: u32> Clint<BASE, HZ> {
    const COMPARE: usize = BASE + 0x4000;
    const TIME: usize = BASE + 0xbff8;
    const RATE: TickRate = TickRate::hz(HZ);

    /// # Safety
    ///
    /// Such a timer must be at `BASE`, and nothing else may drive it.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    fn ticks(&self) -> u64 {
        let (low, high) = (Register::<u32>::at(Self::TIME), Register::<u32>::at(Self::TIME + 4));
        loop {
            let (before, low) = (high.get(), low.get());
            if high.get() == before {
                return u64::from(before) << 32 | u64::from(low);
            }
        }
    }
}

impl<const BASE: usize, const HZ: u32> crate::Clock for Clint<BASE, HZ> {
    fn start(&self) {
        // SAFETY: no critical section works by masking this cause.
        unsafe { mie::set_mtimer() };
    }

    fn nanos(&self) -> u64 {
        Self::RATE.nanos(self.ticks())
    }

    // With interrupts masked, it does not matter what the halves make in between.
    fn set_alarm(&self, nanos: u32) {
        let due = self.ticks() + u64::from(nanos / const { 1_000_000_000 / HZ }) + 1;
        Register::at(Self::COMPARE + 4).set((due >> 32) as u32);
        Register::at(Self::COMPARE).set(due as u32);
    }
}
