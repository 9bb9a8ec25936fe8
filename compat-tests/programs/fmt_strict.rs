//! Odd but valid uses of the macros and of `derive(Debug)`, in a crate that allows no warnings.
#![forbid(unsafe_code)]
#![deny(warnings, rust_2018_idioms, clippy::pedantic, unused_qualifications, unused_results)]
#![deny(single_use_lifetimes, unused_lifetimes, trivial_casts, missing_debug_implementations)]

use std::fmt::{self, Display};
use std::io;

#[expect(dead_code, reason = "only printed")]
mod types {
    use std::convert::Infallible;

    #[deprecated]
    #[derive(Debug)]
    pub struct Old(pub u8);

    #[derive(Debug)]
    #[non_exhaustive]
    pub struct PartlyOld {
        #[deprecated]
        pub old: u8,
        #[cfg(any())]
        pub absent: Missing,
        pub _hidden: (),
    }

    #[derive(Debug)]
    #[non_exhaustive]
    pub enum Mixed {
        #[deprecated]
        Old,
        #[cfg(any())]
        Absent(Missing),
        #[non_exhaustive]
        Numbered(#[cfg(any())] Missing, u8),
        Impossible(Infallible),
        Named {
            #[deprecated]
            old: u8,
            _hidden: u8,
        },
    }

    #[derive(Debug)]
    #[allow(non_camel_case_types, non_upper_case_globals, non_snake_case)]
    pub struct Lower<'A, t, const n: usize>(pub &'A [t; n]);

    #[derive(Debug)]
    #[allow(deprecated)]
    pub struct Bounded<T: Into<Old>>(pub T);

    #[derive(Debug)]
    #[allow(clippy::type_complexity)]
    pub struct AfterBinder<T: Iterator>(pub (Option<for<'a> fn(&'a u8) -> &'a u8>, T::Item));

    pub trait Lend {
        type Loan<'a>;
    }

    #[derive(Debug)]
    pub struct Lending<T: Lend>(pub for<'a> fn(&'a u8, T::Loan<'a>));

    #[derive(Debug)]
    pub struct Lent<'own, T: Lend>(pub T::Loan<'own>);

    #[derive(Debug)]
    pub enum Tree<T> {
        Leaf(T),
        Branch(Vec<Self>, Option<Box<Forest<T>>>),
    }

    #[derive(Debug)]
    pub struct Forest<T>(pub [Tree<T>; 1])
    where
        Self: Sized;

    macro_rules! derived {
        ($($item:item)*) => { $(#[derive(Debug)] $item)* };
    }
    derived! {
        pub struct Whole<const N: i8 = { -1 }> { pub field: u8 }
        pub enum Shifted { One = 1 << 1, Less = (1 < 2) as isize, Last = -8 >> 1 }
    }

    macro_rules! variants {
        ($($visibility:vis $variant:ident($type:ty))*) => {
            #[derive(Debug)]
            pub enum Listed<T: Iterator> { $($visibility $variant($type)),* }
        };
    }
    variants!(First(u8) Second(T::Item));
}

#[allow(deprecated)]
fn derives() {
    use types::{AfterBinder, Bounded, Forest, Listed, Lower, Mixed, Old, PartlyOld};
    use types::{Shifted, Tree, Whole};
    type Bytes = std::ops::Range<u8>;

    println!("{:?}", (Old(1), PartlyOld { old: 2, _hidden: () }, Lower(&[3]), Bounded(Old(4))));
    println!("{:?}", [Mixed::Old, Mixed::Numbered(1), Mixed::Named { old: 2, _hidden: 3 }]);
    println!("{:?} {:?}", AfterBinder::<Bytes>((None, 1)), Whole::<2> { field: 3 });
    println!("{:?}", [Shifted::One, Shifted::Less, Shifted::Last]);
    println!("{:?}", [Listed::<Bytes>::First(1), Listed::Second(2)]);
    let tree = Tree::Branch(vec![Tree::Leaf(1.5)], Some(Box::new(Forest([Tree::Leaf(-2.0)]))));
    println!("{tree:+06.2?} {tree:#?}");
}

#[allow(non_upper_case_globals, reason = "names that a macro might bind")]
fn names() {
    const left: u8 = 1;
    static right: u8 = 1;
    struct Options0;
    impl Display for Options0 {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.pad("options")
        }
    }
    assert_eq!(left, right, "{left}");
    println!("{Options0:>8} {left:02} {right}");
}

#[no_implicit_prelude]
mod bare {
    #[derive(::std::fmt::Debug)]
    struct Unit;

    pub fn print(width: usize) {
        ::std::assert_ne!(width, 0, "{width:x}");
        ::std::println!("{:?}", [::std::format!("{Unit:?}{width:width$}")]);
    }
}

fn nested(value: i32) {
    macro_rules! log {
        ($format:literal $(, $name:ident = $value:expr)*) => {
            println!("[{}] {}", stringify!($($name)*), format!($format $(, $name = $value)*).trim())
        };
    }
    macro_rules! scaled {
        ($value:expr) => {
            println!("{} {a} {b}", $value * 2, a = ($value * 2), b = i32::abs(-$value))
        };
    }
    struct Point {
        x: i32,
    }
    log!("{value} {sum:+} {text:?}", sum = value + 1, text = [format!("{value:>4}")]);
    scaled!(value + 1);
    println!("{} {}", Point { x: value }.x, if value < 0 { "less" } else { "more" });
    let found = 'search: {
        println!("{}", if value > 0 { break 'search true } else { value });
        false
    };
    match (found, value) {
        (true, 2..) => println!("{found}"),
        _ => unreachable!("{found} {value}"),
    }
    // Lines of every alignment, on each side of the length from which a line is moved.
    for shift in 0..32 {
        println!("é\0{}→{}", u32::MAX >> shift, i32::MIN >> shift);
    }
}

/// An `io::Write` gets the same bytes, and its own error comes back.
fn io_destinations(number: u32) {
    use io::Write;

    /// Takes a byte at a time, with an interruption before each, until it has no room.
    struct Grudging(Vec<u8>, usize, bool);
    impl Write for Grudging {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.2 = !self.2;
            if self.2 {
                return Err(io::ErrorKind::Interrupted.into());
            } else if self.0.len() == self.1 {
                return Err(io::Error::new(io::ErrorKind::StorageFull, "no room"));
            }
            self.0.push(bytes[0]);
            Ok(1)
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    for room in [0, 3, 9, 40] {
        let mut writer = Grudging(Vec::new(), room, false);
        let erased: &mut dyn Write = &mut writer;
        let result = writeln!(erased, "{number:#x} {:>6.1} {:?}", 2.5, "a");
        println!("{result:?} {:?}", String::from_utf8(writer.0));

        let mut bytes = vec![b'.'; room];
        let result = write!(&mut bytes[..], "n={number} m={}", -1).map_err(|error| error.kind());
        println!("{result:?} {:?}", String::from_utf8(bytes));
    }
    writeln!(io::stdout().lock(), "{number:^9}|").unwrap();
    writeln!(io::stderr().lock(), "{number:e}").unwrap();
}

/// Globs that bring a macro's name a second time.
#[allow(unused_qualifications)]
mod globs {
    #[allow(clippy::wildcard_imports)]
    use std::{fmt::*, prelude::v1::*};

    #[derive(Debug)]
    struct Unit;

    pub fn print() -> super::fmt::Result {
        let mut text: String = format!("{Unit:?}");
        write!(text, "{:3}", 1)?;
        writeln!(text, "{:3}", 2)?;
        print!("{text}");
        Ok(())
    }
}

fn main() {
    derives();
    names();
    bare::print(3);
    nested(7);
    io_destinations(1200);
    globs::print().unwrap();
}
