//! Resets and clocks (RP2040 datasheet, 2.14 to 2.18), in a fraction of the HAL's flash.

use rp2040_hal::pac::Peripherals;

pub(crate) const CRYSTAL_HZ: u32 = 12_000_000;
pub(crate) const SYSTEM_HZ: u32 = 125_000_000;
const CRYSTAL_MHZ: u32 = CRYSTAL_HZ / 1_000_000;
const POST_DIVIDERS: (u8, u8) = (6, 2);
const FEEDBACK: u32 = SYSTEM_HZ * (POST_DIVIDERS.0 * POST_DIVIDERS.1) as u32 / CRYSTAL_HZ;
/// 6 ms for the crystal to settle, in units of 256 cycles.
const CRYSTAL_DELAY: u16 = (CRYSTAL_MHZ * 6000 / 256) as u16;

// Bits of the reset controller.
const IO_BANK0: u32 = 1 << 5;
const IO_QSPI: u32 = 1 << 6;
const PADS_BANK0: u32 = 1 << 8;
const PADS_QSPI: u32 = 1 << 9;
const PLL_SYS: u32 = 1 << 12;
const SYSCFG: u32 = 1 << 18;
const TIMER: u32 = 1 << 21;
const UART0: u32 = 1 << 22;
const ALL_BLOCKS: u32 = (1 << 25) - 1;
pub(crate) const RUNTIME_BLOCKS: u32 = IO_BANK0 | PADS_BANK0 | TIMER | UART0;

/// Runs the system from the ring oscillator, and resets every block that code in flash can spare.
pub(crate) fn reset(chip: &Peripherals) {
    let clocks = &chip.CLOCKS;
    clocks.clk_sys_ctrl().modify(|_, w| w.src().clk_ref());
    while clocks.clk_sys_selected().read().bits() != 1 {}
    clocks.clk_ref_ctrl().modify(|_, w| w.src().rosc_clksrc_ph());
    while clocks.clk_ref_selected().read().bits() != 1 {}
    // SAFETY: the blocks behind the flash stay out of reset.
    chip.RESETS.reset().write(|w| unsafe { w.bits(ALL_BLOCKS & !(IO_QSPI | PADS_QSPI | SYSCFG)) });
}

pub(crate) fn release(chip: &Peripherals, blocks: u32) {
    // SAFETY: leaving reset starts nothing.
    chip.RESETS.reset().modify(|r, w| unsafe { w.bits(r.bits() & !blocks) });
    while chip.RESETS.reset_done().read().bits() & blocks != blocks {}
}

/// After [`reset`], runs the system and peripheral clocks at [`SYSTEM_HZ`], and the timer at 1 MHz.
pub(crate) fn start(chip: &Peripherals) {
    let (crystal, pll, clocks) = (&chip.XOSC, &chip.PLL_SYS, &chip.CLOCKS);
    // SAFETY: any delay is valid.
    crystal.startup().write(|w| unsafe { w.delay().bits(CRYSTAL_DELAY) });
    crystal.ctrl().write(|w| w.freq_range()._1_15mhz().enable().enable());
    while crystal.status().read().stable().bit_is_clear() {}
    clocks.clk_ref_div().reset();
    clocks.clk_ref_ctrl().write(|w| w.src().xosc_clksrc());
    // SAFETY: any count is valid.
    chip.WATCHDOG
        .tick()
        .write(|w| unsafe { w.cycles().bits(CRYSTAL_MHZ as u16).enable().set_bit() });

    release(chip, PLL_SYS);
    // SAFETY: this puts the VCO at 1500 MHz, inside its range.
    pll.fbdiv_int().write(|w| unsafe { w.bits(FEEDBACK) });
    pll.pwr().write(|w| w.pd().clear_bit().vcopd().clear_bit());
    while pll.cs().read().lock().bit_is_clear() {}
    // SAFETY: both dividers are between 1 and 7.
    pll.prim()
        .write(|w| unsafe { w.postdiv1().bits(POST_DIVIDERS.0).postdiv2().bits(POST_DIVIDERS.1) });
    pll.pwr().write(|w| w.pd().clear_bit().vcopd().clear_bit().postdivpd().clear_bit());

    // The auxiliary multiplexer glitches, so it is set before the system runs from it.
    clocks.clk_sys_div().reset();
    clocks.clk_sys_ctrl().write(|w| w.auxsrc().clksrc_pll_sys());
    clocks.clk_sys_ctrl().write(|w| w.auxsrc().clksrc_pll_sys().src().clksrc_clk_sys_aux());
    while clocks.clk_sys_selected().read().bits() != 2 {}
    clocks.clk_peri_ctrl().write(|w| w.auxsrc().clk_sys().enable().set_bit());
}
