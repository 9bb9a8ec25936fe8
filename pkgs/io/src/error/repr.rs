//! An error in one word, so that `Result<()>` travels in a register.
#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::{
    mem::{self, ManuallyDrop},
    num::NonZero,
    ptr::NonNull,
};

use super::{Cause, ErrorKind, Message};

// The low bits of the word say what the rest is. With neither set, it is a `&'static Message`.
const KIND: usize = 1;
const OWNED: usize = 2;
const TAG_BITS: u32 = 2;
const _: () = assert!(align_of::<Message>() >> TAG_BITS > 0 && align_of::<Owned>() >> TAG_BITS > 0);

pub(super) struct Repr(NonNull<u8>);

// SAFETY: it is a number, a shared `Message` or a boxed `Owned`, and each is `Send` and `Sync`.
unsafe impl Send for Repr {}
// SAFETY: as above.
unsafe impl Sync for Repr {}

struct Owned {
    kind: ErrorKind,
    /// Dropping goes through this, so that only a program that makes an `Owned` links the heap.
    free: unsafe fn(NonNull<Owned>),
    cause: Cause,
}

pub(super) enum View<'a> {
    Kind(ErrorKind),
    Message(&'static Message),
    Owned(ErrorKind, &'a Cause),
}

impl Repr {
    #[inline]
    pub(super) fn kind(kind: ErrorKind) -> Self {
        let tag = const { NonZero::new(KIND).unwrap() };
        Self(NonNull::without_provenance(tag | (kind as usize) << TAG_BITS))
    }

    #[inline]
    pub(super) const fn message(message: &'static Message) -> Self {
        Self(NonNull::from_ref(message).cast())
    }

    pub(super) fn owned(kind: ErrorKind, cause: Cause) -> Self {
        unsafe fn free(owned: NonNull<Owned>) {
            // SAFETY: the caller gives up the box that was leaked below.
            drop(unsafe { Box::from_raw(owned.as_ptr()) });
        }
        let owned = NonNull::from_mut(Box::leak(Box::new(Owned { kind, free, cause })));
        Self(owned.cast().map_addr(|address| address | OWNED))
    }

    #[inline]
    fn as_owned(&self) -> Option<NonNull<Owned>> {
        // SAFETY: with this tag, the word points that many bytes into an `Owned`.
        (self.0.addr().get() & OWNED != 0).then(|| unsafe { self.0.sub(OWNED) }.cast())
    }

    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        let word = self.0.addr().get();
        // SAFETY: each arm undoes the constructor that sets its tag.
        unsafe {
            match self.as_owned() {
                Some(owned) => View::Owned(owned.as_ref().kind, &owned.as_ref().cause),
                None if word & KIND == 0 => View::Message(self.0.cast().as_ref()),
                None => View::Kind(mem::transmute::<u8, ErrorKind>((word >> TAG_BITS) as u8)),
            }
        }
    }

    pub(super) fn cause_mut(&mut self) -> Option<&mut Cause> {
        // SAFETY: `self` owns the box, and is borrowed exclusively.
        self.as_owned().map(|mut owned| unsafe { &mut owned.as_mut().cause })
    }

    pub(super) fn into_cause(self) -> Option<Cause> {
        let owned = ManuallyDrop::new(self).as_owned()?;
        // SAFETY: `self` owned the box, and is not dropped.
        Some(unsafe { Box::from_raw(owned.as_ptr()) }.cause)
    }
}

impl Drop for Repr {
    #[inline]
    fn drop(&mut self) {
        if let Some(owned) = self.as_owned() {
            // SAFETY: `self` owns the box, and is not used again.
            unsafe { (owned.as_ref().free)(owned) }
        }
    }
}
