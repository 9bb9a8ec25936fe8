//! `derive(Debug)` on every shape of type, under flags that take different paths.
#![forbid(unsafe_code)]
#![allow(dead_code, non_camel_case_types)]
#![allow(clippy::extra_unused_type_parameters, clippy::repr_packed_without_abi)]

use std::fmt::{self, Debug};
use std::marker::PhantomData;

fn show<T: Debug + ?Sized>(value: &T) {
    let width = 4;
    println!("{value:?}\n{value:#?}\n{value:02x?}\n{value:*<+width$.1?}");
    // Through `core::fmt::Debug`.
    println!("{:3?}", &value as &dyn Debug);
}

#[derive(Debug)]
struct Unit;

#[derive(Debug)]
struct Braces {}

#[derive(Debug)]
struct Parentheses();

#[derive(Debug)]
enum Never {}

/// Documented, with fields of every visibility.
#[derive(Clone, Copy, fmt::Debug)]
pub struct Plain {
    /// Documented.
    pub id: u32,
    pub(crate) level: i16,
    #[cfg(any())]
    absent: Missing,
    pub(crate) ok: std::primitive::bool,
}

#[derive(std::fmt::Debug)]
struct Tuple(pub (u8,), #[allow(unused)] pub(crate) Result<f32, ()>, &'static str);

#[derive(Debug)]
struct r#struct {
    r#type: r#enum,
    größe: char,
}

#[derive(Debug)]
enum r#enum {
    r#match,
}

#[derive(Debug, Default)]
#[repr(u8)]
enum Shape {
    #[default]
    Unit = 1 << 2,
    Empty() = size_of::<Result<u8, Never>>() as u8,
    Braces {} = count::<u8, u16, u32>(),
    Tuple(i64, Plain) = 20,
    Named {
        out: String,
        f: Option<Box<Shape>>,
    },
}

const fn count<A, B, C>() -> u8 {
    10
}

#[derive(Debug)]
struct Generic<'a, 'b: 'a, T: Iterator<Item = u8> + 'a, U = Vec<u8>, const N: usize = 2>
where
    U: Into<Vec<u8>>,
    for<'c> fn(&'c T) -> U: Copy,
{
    source: &'a T,
    items: [Option<T::Item>; N],
    other: &'b U,
    marker: PhantomData<for<'c> fn(&'c T::Item, u8) -> U>,
}

trait Family {
    type Member<T>;
}

#[derive(Debug)]
struct Lists;

impl Family for Lists {
    type Member<T> = Vec<T>;
}

#[derive(Debug)]
struct Projected<F>(F::Member<u8>)
where
    F: Family;

#[derive(Debug)]
#[repr(C, packed(2))]
struct Packed<T>(u8, u64, T);

#[derive(Debug)]
struct Unsized<T: ?Sized> {
    len: usize,
    tail: T,
}

macro_rules! define {
    ($(#[$attribute:meta])* $visibility:vis $name:ident<$life:lifetime>($field:ident: $type:ty)) => {
        #[derive(Debug)]
        $(#[$attribute])*
        $visibility struct $name<$life> {
            $visibility $field: $type,
            marker: PhantomData<&$life ()>,
        }
    };
}
define!(#[repr(packed)] pub(crate) FromMacro<'a>(value: Result<u32, &'a str>));

macro_rules! define_enum {
    ($($(#[$attribute:meta])* $variant:ident = $value:expr),*) => {
        #[derive(Debug)]
        enum EnumFromMacro { $($(#[$attribute])* $variant = $value),* }
    };
}
define_enum!(
    #[doc = "First."]
    First = 1 + 1,
    Second = <u8>::MAX as isize
);

/// Shows the options that reach a field's own implementation.
struct Manual;

impl Debug for Manual {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let options = (f.fill(), f.align(), f.sign_plus(), f.width(), f.precision());
        write!(f, "{options:?}\n{}", f.sign_aware_zero_pad())
    }
}

mod shadowing {
    struct Result;
    mod core {}
    mod std {}

    #[derive(Debug)]
    pub(crate) struct Shadowed(pub(crate) super::Manual);
}

/// `v1` has no macro that would clash with the prelude's.
mod with_v1 {
    use std::prelude::v1::*;

    #[derive(Debug)]
    pub(crate) struct Imported(pub(crate) Option<u8>);
}

fn main() {
    let plain = Plain { id: 4_000_000_000, level: -12, ok: true };
    show(&(Unit, Braces {}, Parentheses(), None::<Never>));
    show(&plain);
    show(&Tuple((1,), Ok(2.25), "a\"b"));
    show(&r#struct { r#type: r#enum::r#match, größe: '\'' });
    show(&[Shape::Unit, Shape::Empty(), Shape::Braces {}, Shape::Tuple(i64::MIN, plain)][..]);
    show(&Shape::Named { out: 1.5f32.to_string(), f: Some(Box::default()) });
    let (source, other) = (&(1..3), &vec![10]);
    let generic = Generic { source, items: [Some(1)], other, marker: PhantomData };
    println!("{}", format!("{generic:?}").split("marker").next().unwrap());
    show(&Projected::<Lists>(vec![1, 2]));
    show(&Packed(1, u64::MAX, 0.5));
    show::<Unsized<[u8]>>(&Unsized { len: 2, tail: [11, 12] });
    show::<Unsized<dyn Debug>>(&Unsized { len: 0, tail: plain });
    show(&FromMacro { value: Err("no"), marker: PhantomData });
    show(&[EnumFromMacro::First, EnumFromMacro::Second]);
    show(&shadowing::Shadowed(Manual));
    show(&with_v1::Imported(None));
}
