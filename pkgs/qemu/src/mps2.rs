//! Arm's MPS2 boards, whose devices are those of the Cortex-M System Design Kit (DDI 0479, 4.3
//! and 4.4).

use freestd_arch::cortex_m::{interrupt::InterruptNumber, peripheral::NVIC};
use freestd_hooks::adapters::Counter;
use freestd_serial::Received;

use crate::Register;

/// The UART whose registers are at `BASE`.
pub struct Uart<const BASE: usize>(());

impl<const BASE: usize> Uart<BASE> {
    const DATA: usize = BASE;
    const STATE: usize = BASE + 0x04;
    const CONTROL: usize = BASE + 0x08;
    const BAUD_DIVIDER: usize = BASE + 0x10;

    const TX_FULL: u32 = 1;
    const RX_FULL: u32 = 1 << 1;
    const ENABLE_BOTH_WAYS: u32 = 0b11;

    /// # Safety
    ///
    /// Such a UART must be at `BASE`, and nothing else may drive it.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    fn state(&self) -> u32 {
        Register::at(Self::STATE).get()
    }
}

impl<const BASE: usize> crate::Uart for Uart<BASE> {
    fn start(&self) {
        // The least that the device takes.
        Register::at(Self::BAUD_DIVIDER).set(16_u32);
        Register::at(Self::CONTROL).set(Self::ENABLE_BOTH_WAYS);
    }
}

impl<const BASE: usize> freestd_serial::Uart for Uart<BASE> {
    fn try_send(&self, byte: u8) -> bool {
        self.is_idle().then(|| Register::at(Self::DATA).set(u32::from(byte))).is_some()
    }

    fn try_receive(&self) -> Option<Received> {
        let data = || Register::<u32>::at(Self::DATA).get() as u8;
        (self.state() & Self::RX_FULL != 0).then(|| Received { byte: data(), overrun: false })
    }

    fn is_idle(&self) -> bool {
        self.state() & Self::TX_FULL == 0
    }

    fn listen(&self, _: bool, _: bool) {}
}

/// The pair of timers at `BASE`, which count down `HZ` times a second. The first is the counter.
/// The second is the alarm, and raises the interrupt `LINE`.
pub struct Timers<const BASE: usize, const HZ: u32, const LINE: usize>(Counter<()>);

const CONTROL: usize = 0x00;
const VALUE: usize = 0x04;
const RELOAD: usize = 0x08;
const CLEAR_INTERRUPT: usize = 0x0c;
const ENABLE: u32 = 1;
const ENABLE_INTERRUPT: u32 = 1 << 3;

impl<const BASE: usize, const HZ: u32, const LINE: usize> Timers<BASE, HZ, LINE> {
    const ALARM: usize = BASE + 0x1000;

    /// # Safety
    ///
    /// Such timers must be at `BASE`, and nothing else may drive them.
    pub const unsafe fn new() -> Self {
        Self(Counter::new())
    }
}

#[derive(Clone, Copy)]
struct Line(usize);

// SAFETY: a value always gives the same number.
unsafe impl InterruptNumber for Line {
    fn number(self) -> u16 {
        self.0 as u16
    }
}

impl<const BASE: usize, const HZ: u32, const LINE: usize> crate::Clock for Timers<BASE, HZ, LINE> {
    fn start(&self) {
        for (timer, control) in [(BASE, ENABLE), (Self::ALARM, ENABLE | ENABLE_INTERRUPT)] {
            // This sets the value too.
            Register::at(timer + RELOAD).set(u32::MAX);
            Register::at(timer + CONTROL).set(control);
        }
        self.0.install(());
        // SAFETY: no critical section works by masking this line.
        unsafe { NVIC::unmask(Line(LINE)) };
    }

    fn nanos(&self) -> u64 {
        self.0.raw_nanos::<HZ, u32>(|()| !Register::<u32>::at(BASE + VALUE).get())
    }

    fn set_alarm(&self, nanos: u32) {
        // The old alarm is put off before it is withdrawn, and the new one set after.
        Register::at(Self::ALARM + VALUE).set(u32::MAX);
        Register::at(Self::ALARM + CLEAR_INTERRUPT).set(1_u32);
        NVIC::unpend(Line(LINE));
        Register::at(Self::ALARM + VALUE).set(nanos / const { 1_000_000_000 / HZ } + 1);
    }
}
