//! The formatting traits, as values and as types.

use core::fmt::{self, Formatter, Result};

/// The trait that a placeholder selects.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Display,
    Debug,
    LowerHex,
    UpperHex,
    Octal,
    Binary,
    LowerExp,
    UpperExp,
    Pointer,
}

/// A type that stands for a formatting trait which `T` implements.
pub trait Trait<T: ?Sized> {
    const KIND: Kind;
    const FMT: fn(&T, &mut Formatter<'_>) -> Result;
}

macro_rules! traits {
    ($($constructor:ident: $name:ident),*) => {
        $(
            pub struct $name;

            impl<T: fmt::$name + ?Sized> Trait<T> for $name {
                const KIND: Kind = Kind::$name;
                const FMT: fn(&T, &mut Formatter<'_>) -> Result = <T as fmt::$name>::fmt;
            }
        )*

        /// These have `core`'s own bounds, so type inference and error messages are `core`'s too.
        /// The result is opaque so that a missing trait is one error, and not one for each use.
        pub(crate) mod constructors {
            use crate::options::Options;
            use crate::slot::{Slots, Value};

            $(
                #[doc = concat!("The slot for a placeholder that uses `", stringify!($name), "`.")]
                #[inline(always)]
                pub fn $constructor<O: Options, T: core::fmt::$name>(value: &T) -> impl Slots {
                    Value::<T, super::$name, O>::new(value)
                }
            )*
        }
    };
}

traits!(
    display: Display,
    debug: Debug,
    lower_hex: LowerHex,
    upper_hex: UpperHex,
    octal: Octal,
    binary: Binary,
    lower_exp: LowerExp,
    upper_exp: UpperExp,
    pointer: Pointer
);
