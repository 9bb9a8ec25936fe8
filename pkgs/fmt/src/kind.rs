//! The formatting traits, as values and as types.

use core::fmt::{self, Formatter, Result};
use core::marker::PhantomData;

use crate::options::Options;
use crate::slot::{Slots, Value};

/// The trait that a placeholder selects.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Kind {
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
pub(crate) trait Trait<T: ?Sized> {
    const KIND: Kind;
    const FMT: fn(&T, &mut Formatter<'_>) -> Result;
}

/// Makes the slots of placeholders that have the options `O`.
pub struct With<O>(PhantomData<O>);

macro_rules! traits {
    ($($constructor:ident: $name:ident),*) => {
        $(
            pub(crate) struct $name;

            impl<T: fmt::$name + ?Sized> Trait<T> for $name {
                const KIND: Kind = Kind::$name;
                const FMT: fn(&T, &mut Formatter<'_>) -> Result = <T as fmt::$name>::fmt;
            }
        )*

        // These have `core`'s own bounds, so type inference and error messages are `core`'s too.
        // The result is opaque to keep this crate's types out of those messages.
        impl<O: Options> With<O> {
            $(
                #[doc = concat!("The slot for a placeholder that uses `", stringify!($name), "`.")]
                #[inline(always)]
                pub fn $constructor<T: fmt::$name>(value: &T) -> impl Slots {
                    Value::<T, $name, O>::new(value)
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
