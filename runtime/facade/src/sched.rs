//! What `std::thread` has no name for: priorities, and how much stack a thread has used.
//!
//! ```
//! use freestd::{sched::{BuilderExt, Priority}, thread::Builder};
//!
//! let motor = Builder::new().priority(Priority::HIGH).spawn(|| "spinning")?;
//! assert_eq!(motor.join().unwrap(), "spinning");
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! On a hosted target the operating system schedules, and priorities are ignored.

use crate::{
    base::__freestd::sched,
    thread::{Builder, Thread},
};

pub use sched::Priority;

/// Adds priorities to [`Builder`].
pub trait BuilderExt {
    /// Sets the thread's priority. Without this it has its starter's.
    #[must_use]
    fn priority(self, priority: Priority) -> Self;
}

cfg_select! {
    target_os = "none" => {
        use sched as machine;

        fn with_priority(builder: Builder, priority: Priority) -> Builder {
            builder.__priority(priority)
        }

        fn measure(thread: &Thread) -> Option<usize> {
            thread.__peak_stack()
        }
    }
    _ => {
        mod machine {
            pub(super) fn own_priority() -> super::Priority {
                super::Priority::NORMAL
            }

            pub(super) fn set_priority(_: super::Priority) {}
        }

        fn with_priority(builder: Builder, _: Priority) -> Builder {
            builder
        }

        fn measure(_: &Thread) -> Option<usize> {
            None
        }
    }
}

impl BuilderExt for Builder {
    fn priority(self, priority: Priority) -> Self {
        with_priority(self, priority)
    }
}

/// The calling thread's priority, apart from any that waiters for its locks have lent it.
#[must_use]
pub fn priority() -> Priority {
    machine::own_priority()
}

/// Sets the calling thread's priority.
pub fn set_priority(priority: Priority) {
    machine::set_priority(priority);
}

/// The most stack that `thread` has used, in bytes, whether it is running or has ended. It is
/// `None` for the main thread, and on a hosted target.
#[must_use]
pub fn peak_stack(thread: &Thread) -> Option<usize> {
    measure(thread)
}
