//! Arithmetic on the bits of floats, by the compiler's integer-only routines.

// The Arm run-time ABI passes these floats in core registers, as it does integers of their size.
unsafe extern "aapcs" {
    #[link_name = "__aeabi_dadd"]
    pub(super) safe fn add(a: u64, b: u64) -> u64;
    #[link_name = "__aeabi_dmul"]
    pub(super) safe fn multiply(a: u64, b: u64) -> u64;
    #[link_name = "__aeabi_ddiv"]
    pub(super) safe fn divide(a: u64, b: u64) -> u64;
    #[link_name = "__aeabi_f2d"]
    pub(super) safe fn widen(single: u32) -> u64;
    #[link_name = "__aeabi_d2f"]
    pub(super) safe fn narrow(double: u64) -> u32;
}

/// By the VFP, so `double` must be one that it does not bounce.
pub(super) fn root(double: u64) -> u64 {
    let (mut low, mut high) = (double as u32, (double >> 32) as u32);
    // SAFETY: it only computes, in a register that calls may change.
    unsafe {
        core::arch::asm!(
            "vmov d0, {low}, {high}",
            "vsqrt.f64 d0, d0",
            "vmov {low}, {high}, d0",
            low = inout(reg) low,
            high = inout(reg) high,
            out("d0") _,
            options(nomem, nostack),
        );
    }
    u64::from(high) << 32 | u64::from(low)
}
