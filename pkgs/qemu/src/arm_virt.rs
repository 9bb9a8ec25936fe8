//! The AArch64 machine `virt`.

use core::arch::asm;

pub use freestd_serial::Pl011;

use crate::Register;

impl<const BASE: usize> crate::Uart for Pl011<BASE> {
    fn start(&self) {
        self.configure(24_000_000, 115_200);
    }
}

/// The core's virtual timer, which interrupts through the GICv2 at `GIC`.
pub struct GenericTimer<const GIC: usize>(());

impl<const GIC: usize> GenericTimer<GIC> {
    const DISTRIBUTOR_CONTROL: usize = GIC;
    const SET_ENABLE: usize = GIC + 0x100;
    const CPU_CONTROL: usize = GIC + 0x1_0000;
    const PRIORITY_MASK: usize = GIC + 0x1_0004;
    /// It follows its level, so it needs no acknowledgement once the timer withdraws it.
    const LINE: u32 = 27;

    /// # Safety
    ///
    /// Such a controller must be at `GIC`, and nothing else may drive the timer.
    pub const unsafe fn new() -> Self {
        Self(())
    }

    /// The count, and its rate in hertz.
    fn read(&self) -> (u64, u64) {
        let (ticks, hz);
        // SAFETY: reading these registers has no effect.
        unsafe {
            asm!("isb", "mrs {}, cntvct_el0", "mrs {}, cntfrq_el0", out(reg) ticks, out(reg) hz)
        };
        (ticks, hz)
    }
}

const SECOND: u64 = 1_000_000_000;

impl<const GIC: usize> crate::Clock for GenericTimer<GIC> {
    fn start(&self) {
        Register::at(Self::SET_ENABLE).set(1_u32 << Self::LINE);
        Register::at(Self::PRIORITY_MASK).set(0xff_u32);
        Register::at(Self::DISTRIBUTOR_CONTROL).set(1_u32);
        Register::at(Self::CPU_CONTROL).set(1_u32);
    }

    fn nanos(&self) -> u64 {
        let (ticks, hz) = self.read();
        ticks / hz * SECOND + ticks % hz * SECOND / hz
    }

    fn set_alarm(&self, nanos: u32) {
        let (ticks, hz) = self.read();
        let due = ticks + u64::from(nanos) * hz / SECOND + 1;
        // SAFETY: the timer is this driver's.
        unsafe {
            asm!("msr cntv_cval_el0, {}", "msr cntv_ctl_el0, {}", "isb", in(reg) due, in(reg) 1_u64)
        };
    }
}
