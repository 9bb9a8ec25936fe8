//! Waiting on several channels at once: [`select!`](crate::select!), and [`recv_any`] for a list.
//!
//! Of the channels that are ready, each is as likely to be chosen. One whose senders are all gone is
//! always ready. On a hosted target the channels are std's, which must be polled, every millisecond.

use core::{task::Waker, time::Duration};

use crate::{
    executor::Signal,
    sync::{
        atomic::{AtomicU32, Ordering::Relaxed},
        mpsc::{Receiver, RecvError, TryRecvError},
    },
    time::Instant,
    vec::Vec,
};

/// Waits until one of several channels is ready, and runs its arm with what `recv` would give.
///
/// ```
/// use freestd::{select, sync::mpsc, time::Duration};
///
/// let (_keys, key_presses) = mpsc::channel::<char>();
/// let (sensor, readings) = mpsc::channel();
/// sensor.send(21.5).unwrap();
///
/// let event = select! {
///     recv(key_presses) -> key => format!("key {key:?}"),
///     recv(readings) -> reading => format!("{} degrees", reading.unwrap()),
///     default(Duration::from_secs(1)) => "nothing for a second".to_owned(),
/// };
/// assert_eq!(event, "21.5 degrees");
/// ```
///
/// The last arm may be `default(timeout)`, or a plain `default`, which does not wait.
#[macro_export]
macro_rules! select {
    (@[$($arms:tt)*] recv($receiver:expr) -> $result:pat => $body:block, $($rest:tt)*) => {
        $crate::select!(@[$($arms)*] recv($receiver) -> $result => $body $($rest)*)
    };
    (@[$($arms:tt)*] recv($receiver:expr) -> $result:pat => $body:block $($rest:tt)*) => {{
        let mut arm = $crate::select::Arm::new(&$receiver);
        $crate::select!(@[$($arms)* (arm, $result, $body)] $($rest)*)
    }};
    (@[$($arms:tt)*] recv($receiver:expr) -> $result:pat => $body:expr $(, $($rest:tt)*)?) => {
        $crate::select!(@[$($arms)*] recv($receiver) -> $result => { $body } $($($rest)*)?)
    };
    (@[$($arms:tt)*] default => $body:expr $(,)?) => {
        $crate::select!(@[$($arms)*] default($crate::time::Duration::ZERO) => $body)
    };
    (@[$($arms:tt)*] default($timeout:expr) => $body:expr $(,)?) => {
        $crate::select!(@run [$($arms)*] ::core::option::Option::Some($timeout), $body)
    };
    (@[$($arms:tt)+]) => {
        $crate::select!(@run [$($arms)*] ::core::option::Option::None, ::core::unreachable!())
    };
    (@run [$(($arm:ident, $result:pat, $body:block))*] $timeout:expr, $otherwise:expr) => {{
        $crate::select::wait(&mut [$(&mut $arm),*], $timeout);
        $(if let ::core::option::Option::Some(outcome) = $arm.into_outcome() {
            let $result = outcome;
            $body
        } else)* {
            $otherwise
        }
    }};
    (@$($rest:tt)*) => {
        ::core::compile_error!("each arm is `recv(channel) -> result => body`, and the last may be `default(timeout) => body`")
    };
    ($($arms:tt)*) => { $crate::select!(@[] $($arms)*) };
}

/// Waits until one of `receivers` is ready, and returns its index and what `recv` would give, or
/// `None` after `timeout`.
#[track_caller]
pub fn recv_any<'a, T: 'a>(
    receivers: impl IntoIterator<Item = &'a Receiver<T>>,
    timeout: Option<Duration>,
) -> Option<(usize, Result<T, RecvError>)> {
    let mut arms: Vec<_> = receivers.into_iter().map(Arm::new).collect();
    wait(&mut arms.iter_mut().map(|arm| arm as _).collect::<Vec<_>>(), timeout);
    arms.into_iter().enumerate().find_map(|(index, arm)| Some((index, arm.outcome?)))
}

#[doc(hidden)]
pub struct Arm<'a, T> {
    receiver: &'a Receiver<T>,
    outcome: Option<Result<T, RecvError>>,
}

#[doc(hidden)]
impl<'a, T> Arm<'a, T> {
    pub fn new(receiver: &'a Receiver<T>) -> Self {
        Self { receiver, outcome: None }
    }

    pub fn into_outcome(self) -> Option<Result<T, RecvError>> {
        self.outcome
    }
}

#[doc(hidden)]
pub trait AnyArm {
    /// Receives if the channel is ready, and returns whether it was.
    fn take(&mut self) -> bool;
    /// Has `waker` woken when the channel becomes ready, and returns whether it is already.
    fn watch(&self, waker: Option<Waker>) -> bool;
}

impl<T> AnyArm for Arm<'_, T> {
    fn take(&mut self) -> bool {
        self.outcome = match self.receiver.try_recv() {
            Ok(message) => Some(Ok(message)),
            Err(TryRecvError::Disconnected) => Some(Err(RecvError)),
            Err(TryRecvError::Empty) => None,
        };
        self.outcome.is_some()
    }

    fn watch(&self, _waker: Option<Waker>) -> bool {
        cfg_select! {
            target_os = "none" => { self.receiver.__watch(_waker) }
            _ => { false }
        }
    }
}

/// Has one arm receive, or none if `timeout` passes first.
#[doc(hidden)]
#[track_caller]
pub fn wait(arms: &mut [&mut dyn AnyArm], timeout: Option<Duration>) {
    const POLL: Option<Duration> =
        if cfg!(target_os = "none") { None } else { Some(Duration::from_millis(1)) };
    if take_any(arms) || timeout == Some(Duration::ZERO) {
        return;
    }
    let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let signal = Signal::new();
    loop {
        let left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        if !arms.iter().any(|arm| arm.watch(Some(signal.waker()))) {
            signal.wait([left, POLL].into_iter().flatten().min());
        }
        if take_any(arms) || left == Some(Duration::ZERO) {
            break;
        }
    }
    arms.iter().for_each(|arm| _ = arm.watch(None));
}

/// Tries the arms in a random order, since any fixed one can fall in step with a program's own.
fn take_any(arms: &mut [&mut dyn AnyArm]) -> bool {
    static SEED: AtomicU32 = AtomicU32::new(0);
    (1..=arms.len()).rev().any(|untried| {
        let seed = SEED.load(Relaxed).wrapping_mul(0x9e37_79b5).wrapping_add(0x6d2b_79f5);
        SEED.store(seed, Relaxed);
        arms.swap(((seed >> 16) as usize * untried) >> 16, untried - 1);
        arms[untried - 1].take()
    })
}
