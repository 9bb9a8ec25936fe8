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
        _ => {
            let _ = (operation, block);
            crate::FAILED
        }
    }
}
