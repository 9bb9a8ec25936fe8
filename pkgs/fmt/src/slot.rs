//! A job's values: one word each, with the conversion that reads it known from its type.

use core::fmt::Result;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};

use crate::backwards::Backwards;
use crate::convert::decimal_in_word;
use crate::dispatch;
use crate::kind::{Kind, Trait};
use crate::options::Options;
use crate::out::Out;

/// A small value, or the address of a larger one.
pub(crate) type Word = MaybeUninit<*const ()>;

/// Formats the value in a slot. The slot must be of the type that the conversion came from.
pub(crate) type Conversion = unsafe fn(&mut Out<'_>, &Word) -> Result;

/// Like a [`Conversion`], for a slot that has a [`Slots::max_len`] and text with that much room.
pub(crate) type Prepender = for<'a> unsafe fn(Backwards<'a>, Word) -> Backwards<'a>;

/// A sequence of slots.
///
/// # Safety
/// `Self` is laid out as an array of [`Word`]s, and a `Table` as an array of the same length.
// `Copy` tells the borrow checker that an opaque slot has no destructor.
pub unsafe trait Slots: Copy {
    type Table<Entry: Copy>: Copy;
    const CONVERSIONS: Self::Table<Conversion>;
    const PREPENDERS: Self::Table<Prepender>;

    /// A bound on the text of all the slots, if each can be prepended.
    fn max_len() -> Option<usize>;
}

// A constant may not borrow a value of unknown type, so a table becomes an array first.
pub(crate) const fn conversions<S: Slots, const N: usize>() -> [Conversion; N] {
    assert!(size_of::<S>() == size_of::<[Word; N]>());
    // SAFETY: the contract of `Slots`, and the check above.
    unsafe { mem::transmute_copy(&S::CONVERSIONS) }
}

pub(crate) const fn prependers<S: Slots, const N: usize>() -> [Prepender; N] {
    assert!(size_of::<S>() == size_of::<[Word; N]>());
    // SAFETY: the contract of `Slots`, and the check above.
    unsafe { mem::transmute_copy(&S::PREPENDERS) }
}

/// Two sequences, one after the other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pair<A, B>(pub A, pub B);

// SAFETY: `repr(C)` puts two arrays end to end.
unsafe impl<A: Slots, B: Slots> Slots for Pair<A, B> {
    type Table<Entry: Copy> = Pair<A::Table<Entry>, B::Table<Entry>>;
    const CONVERSIONS: Self::Table<Conversion> = Pair(A::CONVERSIONS, B::CONVERSIONS);
    const PREPENDERS: Self::Table<Prepender> = Pair(A::PREPENDERS, B::PREPENDERS);

    #[inline]
    fn max_len() -> Option<usize> {
        Some(A::max_len()? + B::max_len()?)
    }
}

/// The slot of a `T` that is formatted by the trait `K` with the options `O`.
#[repr(transparent)]
pub(crate) struct Value<'a, T, K, O>(Word, PhantomData<(&'a T, K, O)>);

impl<T, K, O> Copy for Value<'_, T, K, O> {}

impl<T, K, O> Clone for Value<'_, T, K, O> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, T, K, O> Value<'a, T, K, O> {
    #[inline(always)]
    pub(crate) fn new(value: &'a T) -> Self {
        let mut word = Word::uninit();
        if is_copied::<T>() {
            // SAFETY: `T` is a primitive that fits.
            unsafe { word.as_mut_ptr().cast::<T>().copy_from_nonoverlapping(value, 1) };
        } else {
            word.write((&raw const *value).cast());
        }
        Self(word, PhantomData)
    }
}

/// Whether a slot holds the value itself, which saves the call site from storing it first.
#[inline(always)]
fn is_copied<T>() -> bool {
    size_of::<T>() <= size_of::<Word>()
        && align_of::<T>() <= align_of::<Word>()
        && dispatch::is_primitive::<T>()
}

/// # Safety
/// `word` is from a `Value<T, ..>`, which borrows the value if it has no copy.
#[inline(always)]
unsafe fn read<T>(word: &Word) -> &T {
    // SAFETY: the caller's promise.
    unsafe { &*(if is_copied::<T>() { word.as_ptr().cast() } else { word.assume_init() }).cast() }
}

// SAFETY: one word, with entries that read it as `Value::new` wrote it.
unsafe impl<T, K: Trait<T>, O: Options> Slots for Value<'_, T, K, O> {
    type Table<Entry: Copy> = Entry;
    const CONVERSIONS: Conversion = convert::<T, K, O>;
    const PREPENDERS: Prepender = {
        // The commonest placeholder skips a call, which Thumb-1 cannot turn into a jump.
        let plain =
            matches!(K::KIND, Kind::Display) && !O::SPEC.width.is_set() && O::SPEC.sign != b'+';
        if plain && dispatch::is_known_u32::<T>() { decimal_in_word } else { prepend::<T, K, O> }
    };

    #[inline]
    fn max_len() -> Option<usize> {
        (dispatch::methods::<T>()?.max_len)(K::KIND, O::SPEC)
    }
}

unsafe fn convert<T, K: Trait<T>, O: Options>(out: &mut Out<'_>, word: &Word) -> Result {
    // SAFETY: the contract of `Conversion`.
    (const { dispatch::conversion::<T, K, O>() })(unsafe { read(word) }, out)
}

unsafe fn prepend<'a, T, K: Trait<T>, O: Options>(
    text: Backwards<'a>,
    word: Word,
) -> Backwards<'a> {
    let Some(methods) = dispatch::methods::<T>() else { return text };
    // SAFETY: the contract of `Prepender`.
    unsafe { (methods.prepend)(read(&word), text, K::KIND, O::SPEC) }
}

/// The slot of a width or precision. Its conversion leaves it in the `Out` for the next value.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct GivenCount<const IS_WIDTH: bool>(usize);

impl<const IS_WIDTH: bool> GivenCount<IS_WIDTH> {
    #[inline]
    #[track_caller]
    fn new(count: usize) -> Self {
        assert!(count <= u16::MAX.into(), "Formatting argument out of range");
        Self(count)
    }
}

/// The slot for a width such as `{:1$}`.
#[inline]
#[track_caller]
pub fn width(count: &usize) -> GivenCount<true> {
    GivenCount::new(*count)
}

/// The slot for a precision such as `{:.*}`.
#[inline]
#[track_caller]
pub fn precision(count: &usize) -> GivenCount<false> {
    GivenCount::new(*count)
}

// SAFETY: one word, and a conversion that reads it as a `usize`.
unsafe impl<const IS_WIDTH: bool> Slots for GivenCount<IS_WIDTH> {
    type Table<Entry: Copy> = Entry;
    const CONVERSIONS: Conversion = |out, word| {
        // SAFETY: the word is from a `GivenCount`.
        let count = unsafe { word.as_ptr().cast::<usize>().read() } as u16;
        *(if IS_WIDTH { &mut out.width } else { &mut out.precision }) = count;
        Ok(())
    };
    const PREPENDERS: Prepender = |text, _| text;

    #[inline]
    fn max_len() -> Option<usize> {
        None
    }
}
