//! Running futures. With the feature `embassy-time`, Embassy's timers work in them.
//!
//! ```
//! assert_eq!(freestd::executor::block_on(async { 6 * 7 }), 42);
//! ```

#[cfg(feature = "embassy-time")]
mod embassy;
mod signal;

use core::{
    pin::pin,
    task::{Context, Poll},
};

#[cfg(feature = "embassy-time")]
pub use embassy::spawn_timer_thread;
pub(crate) use signal::Signal;

/// Runs `future` on the calling thread, which sleeps whenever the future has to wait. Any thread or
/// interrupt handler may wake it.
#[track_caller]
pub fn block_on<F: IntoFuture>(future: F) -> F::Output {
    let (mut future, signal) = (pin!(future.into_future()), Signal::new());
    let waker = signal.waker();
    #[cfg(feature = "embassy-time")]
    let timers = embassy::ThreadTimers::enter();
    let next_timer = || {
        cfg_select! {
            feature = "embassy-time" => { timers.wake_due() }
            _ => { None }
        }
    };
    loop {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return output;
        }
        while !signal.wait(next_timer()) {}
    }
}
