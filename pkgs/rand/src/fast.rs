//! The generator for everything but secrets.

use core::{
    convert::Infallible,
    num::NonZero,
    ops::{Bound, RangeBounds},
};

use freestd_seed::{read_entropy, unique};
use rand_core::{Rng, SeedableRng, TryRng};
use rand_xoshiro::Xoshiro128PlusPlus;

/// A fast generator (xoshiro128++, which needs no multiplier). Its output gives away its state, so
/// it is not for secrets. One seed gives the same values on every board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FastRng(Xoshiro128PlusPlus);

impl FastRng {
    /// A generator unlike any other in this run, and in other runs too if the board has entropy.
    #[must_use]
    pub fn new() -> Self {
        // Not from `seed`: this generator's output would then give away every hash map's.
        let mut entropy = [0; 8];
        read_entropy(&mut entropy);
        Self::with_seed(unique(u64::from_le_bytes(entropy)))
    }

    /// A generator whose values depend on `seed` alone.
    #[must_use]
    pub fn with_seed(seed: u64) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    /// Any `u32`.
    #[inline]
    pub fn u32(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Any `u64`.
    #[inline]
    pub fn u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A coin toss.
    pub fn bool(&mut self) -> bool {
        self.u32() >> 31 == 1
    }

    /// A number from 0 up to, but not including, 1.
    pub fn f32(&mut self) -> f32 {
        (self.u32() >> (32 - f32::MANTISSA_DIGITS)) as f32 * (f32::EPSILON / 2.0)
    }

    /// A number from 0 up to, but not including, 1.
    pub fn f64(&mut self) -> f64 {
        (self.u64() >> (64 - f64::MANTISSA_DIGITS)) as f64 * (f64::EPSILON / 2.0)
    }

    /// An integer in `range`, each as likely as any other.
    ///
    /// # Panics
    ///
    /// If the range is empty.
    #[track_caller]
    #[inline(always)]
    pub fn range<T: Integer>(&mut self, range: impl RangeBounds<T>) -> T {
        let first = match range.start_bound() {
            Bound::Included(start) => start.widen(),
            Bound::Excluded(start) => start.widen() + 1,
            Bound::Unbounded => T::MIN.widen(),
        };
        let last = match range.end_bound() {
            Bound::Included(end) => end.widen(),
            Bound::Excluded(end) => end.widen() - 1,
            Bound::Unbounded => T::MAX.widen(),
        };
        assert!(first <= last, "cannot pick a number from an empty range");
        T::narrow(first + i128::from(self.up_to((last - first) as u64)))
    }

    /// Fills `buf`.
    pub fn fill(&mut self, buf: &mut [u8]) {
        self.0.fill_bytes(buf);
    }

    /// One of `items`, or `None` if there are none.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.up_to(items.len().checked_sub(1)? as u64) as usize)
    }

    /// Puts `items` in a random order, each as likely as any other.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.up_to(last as u64) as usize);
        }
    }

    #[inline(always)]
    fn up_to(&mut self, max: u64) -> u64 {
        match u32::try_from(max).ok().and_then(|max| NonZero::new(max.wrapping_add(1))) {
            Some(bound) => self.below(bound).into(),
            None => self.up_to_wide(max),
        }
    }

    /// Lemire's method: the high word of a product, drawn again in the few cases that would bias it.
    #[inline(always)]
    fn below(&mut self, bound: NonZero<u32>) -> u32 {
        loop {
            let product = u64::from(self.u32()) * u64::from(bound.get());
            let low = product as u32;
            if low >= bound.get() || low >= bound.get().wrapping_neg() % bound {
                return (product >> 32) as u32;
            }
        }
    }

    /// Draws as many bits as `max` has until they are no more than it: twice at worst on average.
    fn up_to_wide(&mut self, max: u64) -> u64 {
        let mask = u64::MAX.unbounded_shr(max.leading_zeros());
        loop {
            let bits = self.u64() & mask;
            if bits <= max {
                return bits;
            }
        }
    }
}

impl Default for FastRng {
    fn default() -> Self {
        Self::new()
    }
}

impl TryRng for FastRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    fn try_fill_bytes(&mut self, buf: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(buf)
    }
}

impl SeedableRng for FastRng {
    type Seed = [u8; 16];

    fn from_seed(seed: Self::Seed) -> Self {
        Self(Xoshiro128PlusPlus::from_seed(seed))
    }

    fn seed_from_u64(seed: u64) -> Self {
        Self::with_seed(seed)
    }
}

/// An integer type of up to 64 bits, for [`FastRng::range`].
pub trait Integer: sealed::Widen {}

mod sealed {
    pub trait Widen: Copy {
        const MIN: Self;
        const MAX: Self;
        fn widen(self) -> i128;
        fn narrow(wide: i128) -> Self;
    }
}

macro_rules! integers {
    ($($int:ty)*) => {$(
        impl Integer for $int {}

        impl sealed::Widen for $int {
            const MIN: Self = <$int>::MIN;
            const MAX: Self = <$int>::MAX;

            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }

            #[inline]
            fn narrow(wide: i128) -> Self {
                wide as Self
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize);
