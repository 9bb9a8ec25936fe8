//! One end of a channel of `T`s, with the fast paths. Small messages sit in the queue itself. Larger
//! ones are boxed first, so that interrupts are never masked for a long copy.

use alloc::boxed::Box;
use core::{
    alloc::Layout,
    marker::PhantomData,
    mem::MaybeUninit,
    panic::{RefUnwindSafe, UnwindSafe},
    ptr::NonNull,
};

use freestd_sched::{Deadline, locked};

use super::shared::{Refusal, Shape, Shared};

/// On Cortex-M0 a copy this long takes about 40 instructions, even if it is of single bytes.
const LARGEST_INLINE: usize = size_of::<[usize; 8]>();

/// How long the receiver waits.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    None,
    Until(Deadline),
    Endless,
}

/// A sender's or the receiver's share of a channel.
pub(super) struct End<T>(NonNull<Shared>, PhantomData<fn(T) -> T>);

// SAFETY: the state is under the scheduler's lock, and only passes messages between contexts.
unsafe impl<T: Send> Send for End<T> {}
// SAFETY: as above.
unsafe impl<T: Send> Sync for End<T> {}
impl<T> UnwindSafe for End<T> {}
impl<T> RefUnwindSafe for End<T> {}

/// What a queue of `S`s needs to know.
const fn shape<S>() -> Shape {
    unsafe fn copy<S>(from: *const u8, to: *mut u8) {
        // SAFETY: the caller passes two separate places for an `S`.
        unsafe { to.cast::<S>().copy_from_nonoverlapping(from.cast(), 1) };
    }
    let Ok(layout) = Layout::from_size_align(slot_size::<S>(), align_of::<S>()) else {
        unreachable!()
    };
    Shape { layout, copy: copy::<S> }
}

/// A message of no size still takes room, since addresses are what is counted.
const fn slot_size<S>() -> usize {
    if size_of::<S>() == 0 { align_of::<S>() } else { size_of::<S>() }
}

impl<T> End<T> {
    const IS_INLINE: bool = size_of::<T>() <= LARGEST_INLINE && align_of::<T>() <= LARGEST_INLINE;

    /// The sender's and the receiver's end of a new channel.
    pub(super) fn pair(bound: usize) -> (Self, Self) {
        let shape = const { &if Self::IS_INLINE { shape::<T>() } else { shape::<Box<T>>() } };
        let shared = NonNull::from(Box::leak(Box::new(Shared::new(shape, bound))));
        (Self(shared, PhantomData), Self(shared, PhantomData))
    }

    #[inline(always)]
    pub(super) fn shared(&self) -> &Shared {
        // SAFETY: it lives for as long as any end.
        unsafe { self.0.as_ref() }
    }

    pub(super) fn another_sender(&self) -> Self {
        self.shared().add_sender();
        Self(self.0, PhantomData)
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn send(&self, message: T, may_wait: bool) -> Result<(), (Refusal, T)> {
        // SAFETY: each branch has the type that `pair` chose for the slots.
        unsafe {
            if Self::IS_INLINE {
                put(self.shared(), message, may_wait)
            } else {
                put(self.shared(), Box::new(message), may_wait).map_err(|(why, back)| (why, *back))
            }
        }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn receive(&self, patience: Patience) -> Result<T, Refusal> {
        // SAFETY: each branch has the type that `pair` chose for the slots.
        unsafe {
            if Self::IS_INLINE {
                get(self.shared(), patience)
            } else {
                get::<Box<T>>(self.shared(), patience).map(|message| *message)
            }
        }
    }

    pub(super) fn drop_messages(&self) {
        while self.receive(Patience::None).is_ok() {}
    }
}

/// # Safety
/// The channel's slots must be of `S`.
#[inline(always)]
#[track_caller]
unsafe fn put<S>(shared: &Shared, message: S, may_wait: bool) -> Result<(), (Refusal, S)> {
    let unsent = locked(|lock| {
        let Some(slot) = shared.state(lock).queue.push_quickly(slot_size::<S>()) else {
            return Some(message);
        };
        // SAFETY: the slot is free.
        unsafe { slot.cast::<S>().write(message) };
        None
    });
    let Some(message) = unsent else { return Ok(()) };
    let mut message = MaybeUninit::new(message);
    // SAFETY: the message has the slots' type, and is still there after a refusal.
    unsafe {
        shared
            .send(message.as_mut_ptr().cast(), may_wait)
            .map_err(|why| (why, message.assume_init()))
    }
}

/// # Safety
/// The channel's slots must be of `S`.
#[inline(always)]
#[track_caller]
unsafe fn get<S>(shared: &Shared, patience: Patience) -> Result<S, Refusal> {
    let ready = locked(|lock| {
        let slot = shared.state(lock).queue.pop_quickly(slot_size::<S>())?;
        // SAFETY: the slot holds a message, and no sender can reuse it until the lock opens.
        Some(unsafe { slot.cast::<S>().read() })
    });
    if let Some(message) = ready {
        return Ok(message);
    }
    let mut message = MaybeUninit::<S>::uninit();
    let place = message.as_mut_ptr().cast();
    // SAFETY: the place has the slots' type, and is filled unless there is a refusal.
    unsafe {
        match patience {
            Patience::None => shared.try_receive(place)?,
            Patience::Until(deadline) => shared.receive_until(place, deadline)?,
            Patience::Endless => shared.receive(place)?,
        }
        Ok(message.assume_init())
    }
}

impl<T> Drop for End<T> {
    fn drop(&mut self) {
        // SAFETY: `pair` leaked this box, and only its last end goes on to use it.
        unsafe {
            if Shared::leave(self.0.as_ptr()) {
                self.drop_messages();
                drop(Box::from_raw(self.0.as_ptr()));
            }
        }
    }
}
