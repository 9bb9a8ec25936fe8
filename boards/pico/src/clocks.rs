//! Resets and clocks (RP2040 datasheet, 2.14 to 2.18), in a fraction of the HAL's flash.

use rp2040_hal::pac::{Peripherals, RESETS, pll_sys};

pub(crate) const CRYSTAL_HZ: u32 = 12_000_000;
pub(crate) const SYSTEM_HZ: u32 = 125_000_000;
const CRYSTAL_MHZ: u32 = CRYSTAL_HZ / 1_000_000;
/// 6 ms for the crystal to settle, in units of 256 cycles.
const CRYSTAL_DELAY: u16 = (CRYSTAL_MHZ * 6000 / 256) as u16;

// Bits of the reset controller.
const IO_BANK0: u32 = 1 << 5;
const IO_QSPI: u32 = 1 << 6;
const PADS_BANK0: u32 = 1 << 8;
const PADS_QSPI: u32 = 1 << 9;
const PLL_SYS: u32 = 1 << 12;
const SPI0: u32 = 1 << 16;
const SPI1: u32 = 1 << 17;
const SYSCFG: u32 = 1 << 18;
const TIMER: u32 = 1 << 21;
const UART0: u32 = 1 << 22;
const ALL_BLOCKS: u32 = (1 << 25) - 1;
/// SPI1 is the card's. It starts now, since by the first file call the program has the resets.
pub(crate) const RUNTIME_BLOCKS: u32 = IO_BANK0 | PADS_BANK0 | SPI1 | TIMER | UART0;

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

/// Empties the FIFOs of SPI0 or SPI1, and leaves it out of reset.
pub(crate) fn restart_spi(resets: &mut RESETS, index: u8) {
    let block = SPI0 << index;
    for held in [block, 0] {
        // SAFETY: the caller owns the controller.
        resets.reset().modify(|r, w| unsafe { w.bits(r.bits() & !block | held) });
    }
    while resets.reset_done().read().bits() & block == 0 {}
}

/// After [`reset`], runs the system and peripheral clocks at [`SYSTEM_HZ`], and the timer at 1 MHz.
pub(crate) fn start(chip: &Peripherals) {
    let (crystal, clocks) = (&chip.XOSC, &chip.CLOCKS);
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
    start_pll::<SYSTEM_HZ, 6, 2>(&chip.PLL_SYS);

    // The auxiliary multiplexer glitches, so it is set before the system runs from it.
    clocks.clk_sys_div().reset();
    clocks.clk_sys_ctrl().write(|w| w.auxsrc().clksrc_pll_sys());
    clocks.clk_sys_ctrl().write(|w| w.auxsrc().clksrc_pll_sys().src().clksrc_clk_sys_aux());
    while clocks.clk_sys_selected().read().bits() != 2 {}
    clocks.clk_peri_ctrl().write(|w| w.auxsrc().clk_sys().enable().set_bit());
}

/// Runs the USB controller's clock at 48 MHz, unless the HAL has done so for [`take`](crate::take).
#[cfg(feature = "usb")]
pub(crate) fn start_usb(chip: &Peripherals) {
    const PLL_USB: u32 = 1 << 13;
    if chip.RESETS.reset().read().bits() & PLL_USB != 0 {
        release(chip, PLL_USB);
        start_pll::<48_000_000, 5, 5>(&chip.PLL_USB);
        chip.CLOCKS.clk_usb_div().reset();
        chip.CLOCKS.clk_usb_ctrl().write(|w| w.auxsrc().clksrc_pll_usb().enable().set_bit());
    }
}

/// Makes `HZ` from the crystal, through the post dividers `FIRST` and `SECOND`.
fn start_pll<const HZ: u32, const FIRST: u8, const SECOND: u8>(pll: &pll_sys::RegisterBlock) {
    let feedback = const {
        let vco_hz = HZ * (FIRST * SECOND) as u32;
        assert!(matches!((vco_hz / 1_000_000, FIRST, SECOND), (750..=1600, 1..=7, 1..=7)));
        vco_hz / CRYSTAL_HZ
    };
    // SAFETY: the VCO is inside its range, as checked above.
    pll.fbdiv_int().write(|w| unsafe { w.bits(feedback) });
    pll.pwr().write(|w| w.pd().clear_bit().vcopd().clear_bit());
    while pll.cs().read().lock().bit_is_clear() {}
    // SAFETY: so are the dividers.
    pll.prim().write(|w| unsafe { w.postdiv1().bits(FIRST).postdiv2().bits(SECOND) });
    pll.pwr().write(|w| w.pd().clear_bit().vcopd().clear_bit().postdivpd().clear_bit());
}
