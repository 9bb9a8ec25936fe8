//! A job's values: one word each, with the conversion that reads it known from its type.

use core::fmt::Result;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};

use crate::dispatch;
use crate::kind::Trait;
use crate::options::Options;
use crate::out::Out;

/// A small value, or the address of a larger one.
pub(crate) type Word = MaybeUninit<*const ()>;

/// Formats the value in a slot. The slot must be of the type that the conversion came from.
pub(crate) type Conversion = unsafe fn(&mut Out<'_>, &Word) -> Result;

/// A sequence of slots.
///
/// # Safety
/// `Self` is laid out as an array of [`Word`]s, and `TABLE` as an array of their conversions.
pub unsafe trait Slots {
    type Table: Copy;
    const TABLE: Self::Table;
}

/// The conversions of the `N` slots in `S`, in read-only memory.
#[inline(always)]
pub(crate) fn conversions<S: Slots, const N: usize>() -> *const Conversion {
    // A constant may not borrow a value of unknown type, so the table becomes an array first.
    const fn array<T: Copy, const N: usize>(table: T) -> [Conversion; N] {
        assert!(size_of::<T>() == size_of::<[Conversion; N]>());
        // SAFETY: the contract of `Slots`, and the check above.
        unsafe { mem::transmute_copy(&table) }
    }
    const { &array::<_, N>(S::TABLE) }.as_ptr()
}

/// Two sequences, one after the other.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pair<A, B>(pub A, pub B);

// SAFETY: `repr(C)` puts two arrays of words end to end.
unsafe impl<A: Slots, B: Slots> Slots for Pair<A, B> {
    type Table = Pair<A::Table, B::Table>;
    const TABLE: Self::Table = Pair(A::TABLE, B::TABLE);
}

/// The slot of a `T` that is formatted by the trait `K` with the options `O`.
#[repr(transparent)]
pub struct Value<'a, T: ?Sized, K, O>(Word, PhantomData<(&'a T, K, O)>);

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

// SAFETY: one word, and a conversion that reads it as `Value::new` wrote it.
unsafe impl<T, K: Trait<T>, O: Options> Slots for Value<'_, T, K, O> {
    type Table = Conversion;
    const TABLE: Conversion = convert::<T, K, O>;
}

unsafe fn convert<T, K: Trait<T>, O: Options>(out: &mut Out<'_>, word: &Word) -> Result {
    // SAFETY: the word is from a `Value<T, ..>`, which borrows the value if it has no copy.
    let value = unsafe {
        let address = if is_copied::<T>() { word.as_ptr().cast() } else { word.assume_init() };
        &*address.cast::<T>()
    };
    (const { dispatch::conversion::<T, K, O>() })(value, out)
}

/// The slot of a width or precision. Its conversion leaves it in the `Out` for the next value.
#[repr(transparent)]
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
    type Table = Conversion;
    const TABLE: Conversion = |out, word| {
        // SAFETY: the word is from a `GivenCount`.
        let count = unsafe { word.as_ptr().cast::<usize>().read() } as u16;
        *(if IS_WIDTH { &mut out.width } else { &mut out.precision }) = count;
        Ok(())
    };
}
