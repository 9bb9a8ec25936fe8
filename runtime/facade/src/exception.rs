//! Handlers for interrupts, traps, system calls and breakpoints, on the Arm boards with 32 bits.
//!
//! ```no_run
//! use freestd::exception::{self, Exception, Outcome, Source};
//!
//! extern "C" fn add(call: &mut Exception) -> Outcome {
//!     call.registers[0] += call.registers[1];
//!     Outcome::RESUME
//! }
//!
//! // SAFETY: every `svc` in the program expects r0 to change.
//! unsafe { exception::set_handler(Source::SystemCall, Some(add)) }?;
//! # Ok::<(), exception::Unavailable>(())
//! ```

pub use freestd_exception::{Exception, Handler, Outcome, Source, Unavailable};

/// Installs `handler` in place of any other, or with `None` the default, which prints the diagnosis.
/// An interrupt's line is enabled while it has a handler.
///
/// # Safety
///
/// The handler must leave the interrupted code in a state from which it is sound to go on.
#[inline]
pub unsafe fn set_handler(source: Source, handler: Option<Handler>) -> Result<(), Unavailable> {
    cfg_select! {
        all(arm11, feature = "pizero", any(freestd_board = "pizero", not(freestd_board))) => {
            // SAFETY: the caller's promise.
            unsafe { crate::board::set_handler(source, handler) }
        }
        arch = "cortex-m" => {
            // SAFETY: the caller's promise.
            unsafe { freestd_exception::cortex_m::set_handler(source, handler) }
        }
        _ => {
            let _ = (source, handler);
            Err(Unavailable)
        }
    }
}

/// The same, as `freestd.h` declares it.
#[cfg(feature = "c")]
mod for_c {
    use super::{Handler, Source, set_handler};

    #[unsafe(no_mangle)]
    unsafe extern "C" fn freestd_set_handler(source: i32, handler: Option<Handler>) -> i32 {
        let source = match source {
            -1 => Source::Trap,
            -2 => Source::SystemCall,
            -3 => Source::Debug,
            line => Source::Interrupt(line.cast_unsigned()),
        };
        // SAFETY: the caller's promise.
        unsafe { set_handler(source, handler) }.map_or(-1, |()| 0)
    }

    /// The Pi Zero's own vectors take every `svc` for a call to a runner that is not there.
    #[unsafe(no_mangle)]
    extern "C" fn freestd_default_handlers() {
        if cfg!(arm11) {
            // SAFETY: there is no handler.
            _ = unsafe { set_handler(Source::SystemCall, None) };
        }
    }
}
