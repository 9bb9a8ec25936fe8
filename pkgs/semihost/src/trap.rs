//! The semihosting instruction of each architecture.

/// Makes a semihosting call. Where there is no such instruction, the call fails.
///
/// # Safety
///
/// Something must serve or skip the trap, and `block` must be valid for `operation`.
#[inline]
pub(crate) unsafe fn call(operation: usize, block: &[usize; 3]) -> usize {
    cfg_select! {
        m_profile => {
            let result;
            // SAFETY: the caller's promise; only r0 and the memory that the block names change.
            unsafe {
                core::arch::asm!("bkpt 0xab", inout("r0") operation => result, in("r1") block, options(nostack));
            }
            result
        }
        all(target_arch = "arm", target_os = "none") => {
            let result;
            // SAFETY: as above, but a call that is taken in supervisor mode also overwrites lr.
            unsafe {
                core::arch::asm!("svc 0x123456", inout("r0") operation => result, in("r1") block, out("lr") _, options(nostack));
            }
            result
        }
        all(target_arch = "aarch64", target_os = "none") => {
            let result;
            // SAFETY: the caller's promise; only x0 and the memory that the block names change.
            unsafe {
                core::arch::asm!("hlt 0xf000", inout("x0") operation => result, in("x1") block, options(nostack));
            }
            result
        }
        all(any(target_arch = "riscv32", target_arch = "riscv64"), target_os = "none") => {
            let result;
            // SAFETY: the caller's promise; only a0 and the memory that the block names change.
            unsafe {
                // The three instructions must be uncompressed, and in one page.
                core::arch::asm!(
                    ".balign 16",
                    ".option push",
                    ".option norvc",
                    "slli zero, zero, 0x1f",
                    "ebreak",
                    "srai zero, zero, 7",
                    ".option pop",
                    inout("a0") operation => result,
                    in("a1") block,
                    options(nostack),
                );
            }
            result
        }
        _ => {
            let _ = (operation, block);
            crate::FAILED
        }
    }
}
