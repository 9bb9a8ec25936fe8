//! A place for a device, lent to one caller at a time with interrupts enabled.

use core::cell::{Cell, UnsafeCell};

use critical_section::Mutex;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Empty,
    Free,
    Lent,
}

/// Why a slot could not lend its device.
pub(super) enum Unavailable {
    NotInstalled,
    InUse,
}

/// A place for any device, lent to one caller at a time with interrupts enabled.
pub struct Slot<T> {
    state: Mutex<Cell<State>>,
    device: UnsafeCell<Option<T>>,
}

// SAFETY: only the holder of the one `Loan` reaches the device, which may be sent to it.
unsafe impl<T: Send> Sync for Slot<T> {}

/// The sole right to a slot's device.
struct Loan<'a>(&'a Mutex<Cell<State>>);

impl<'a> Loan<'a> {
    fn take(state: &'a Mutex<Cell<State>>, expected: State) -> Result<Self, State> {
        critical_section::with(|cs| match state.borrow(cs).get() {
            found if found == expected => {
                state.borrow(cs).set(State::Lent);
                Ok(Self(state))
            }
            found => Err(found),
        })
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        critical_section::with(|cs| self.0.borrow(cs).set(State::Free));
    }
}

impl<T> Slot<T> {
    /// A place with no device yet.
    pub const fn new() -> Self {
        Self { state: Mutex::new(Cell::new(State::Empty)), device: UnsafeCell::new(None) }
    }

    /// Hands over the device.
    ///
    /// # Panics
    ///
    /// If there already is one.
    #[track_caller]
    pub fn install(&self, device: T) {
        let Ok(_loan) = Loan::take(&self.state, State::Empty) else { installed_twice() };
        // SAFETY: we hold the loan.
        unsafe { self.device.get().write(Some(device)) };
    }

    /// Lends the device to `work`; `None` if it is absent or in use.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
        self.lend(work).ok()
    }

    pub(super) fn lend<R>(&self, work: impl FnOnce(&mut T) -> R) -> Result<R, Unavailable> {
        match Loan::take(&self.state, State::Free) {
            // SAFETY: we hold the loan until `work` has returned.
            Ok(_loan) => unsafe { &mut *self.device.get() }.as_mut().map(work),
            Err(State::Lent) => return Err(Unavailable::InUse),
            Err(_) => None,
        }
        .ok_or(Unavailable::NotInstalled)
    }
}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self::new()
    }
}

#[track_caller]
pub(super) fn installed_twice() -> ! {
    panic!("this hook adapter already has a device")
}

/// The methods of an adapter whose device is in the slot at `self.$field`.
macro_rules! device_methods {
    ($($field:ident).+) => {
        /// Hands over the device.
        ///
        /// # Panics
        ///
        /// If there already is one.
        #[track_caller]
        pub fn install(&self, device: T) {
            self.$($field).+.install(device);
        }

        /// Lends the device to `work`, say to reconfigure it; `None` if it is absent or in use.
        pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> Option<R> {
            self.$($field).+.with(work)
        }
    };
}
