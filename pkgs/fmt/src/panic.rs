//! The panic and assert macros.
//!
//! Each ends in its namesake in `core`, which gives it `core`'s message and the caller's location.
//! The forms that work in a `const fn` reach `core` unchanged. In the sysroot, `edition_panic` makes
//! `core` go by the caller's edition, since before 2021 a message need not be a literal.

use core::fmt::{Debug, Display};

/// Panics with a formatted message, as [`core::panic!`] does.
#[macro_export]
#[cfg_attr(freestd_in_sysroot, allow_internal_unstable(edition_panic))]
macro_rules! panic {
    ($($message:tt)*) => { $crate::__fail!(panic() $($message)*) };
}

/// Panics because control was not meant to get here, as [`core::unreachable!`] does.
#[macro_export]
#[cfg_attr(freestd_in_sysroot, allow_internal_unstable(edition_panic))]
macro_rules! unreachable {
    ($($message:tt)*) => { $crate::__fail!(unreachable() $($message)*) };
}

/// Panics because the code is not written yet, as [`core::todo!`] does.
#[macro_export]
macro_rules! todo {
    ($($message:tt)*) => { $crate::__fail!(todo() $($message)*) };
}

/// Panics because the code is left out, as [`core::unimplemented!`] does.
#[macro_export]
macro_rules! unimplemented {
    ($($message:tt)*) => { $crate::__fail!(unimplemented() $($message)*) };
}

/// Panics unless a condition holds, as [`core::assert!`] does.
#[macro_export]
#[cfg_attr(freestd_in_sysroot, allow_internal_unstable(edition_panic))]
macro_rules! assert {
    ($condition:expr, $($message:tt)+) => { $crate::__fail!(assert($condition,) $($message)+) };
    ($($condition:tt)*) => { ::core::assert!($($condition)*) };
}

/// Calls `core::NAME!(PREFIX MESSAGE)`, with the message compiled to a job where that helps.
#[doc(hidden)]
#[macro_export]
#[cfg_attr(freestd_in_sysroot, allow_internal_unstable(edition_panic))]
macro_rules! __fail {
    (panic() "{}", $value:expr $(,)?) => { ::core::panic!("{}", $value) };
    (assert($condition:expr,) "{}", $value:expr $(,)?) => { ::core::assert!($condition, "{}", $value) };
    ($name:ident($($prefix:tt)*) $format:literal $($rest:tt)*) => {
        $crate::__private::compile!(
            $crate, false, __fail_compiled, ($name $($prefix)*), ($format $($rest)*)
        )
    };
    ($name:ident($($prefix:tt)*) $($message:tt)*) => { ::core::$name!($($prefix)* $($message)*) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __fail_compiled {
    (job($job:expr) $name:ident $($prefix:tt)*) => { ::core::$name!($($prefix)* "{}", $job) };
    (core($($message:tt)*) $name:ident $($prefix:tt)*) => { ::core::$name!($($prefix)* $($message)*) };
}

/// Panics unless two values are equal, as [`core::assert_eq!`] does.
#[macro_export]
macro_rules! assert_eq {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__compare!(true, $left, $right, $($($message)*)?)
    };
}

/// Panics if two values are equal, as [`core::assert_ne!`] does.
#[macro_export]
macro_rules! assert_ne {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__compare!(false, $left, $right, $($($message)*)?)
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __compare {
    ($equal:tt, $left:expr, $right:expr, $($message:tt)*) => {
        match (&$left, &$right) {
            // Hygiene does not keep these apart from the caller's constants.
            (__left, __right) => {
                if (*__left == *__right) != $equal {
                    $crate::__comparison_failed!(($equal, &*__left, &*__right) $($message)*);
                }
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __comparison_failed {
    (($($operands:tt)*)) => { $crate::__private::comparison_failed($($operands)*) };
    (($($operands:tt)*) $($message:tt)+) => {
        $crate::__private::compile!($crate, false, __comparison_failed, ($($operands)*), ($($message)+))
    };
    (job($job:expr) $($operands:tt)*) => {
        $crate::__private::comparison_failed_with($($operands)*, &$job)
    };
    (core($($message:tt)*) $($operands:tt)*) => {
        $crate::__private::comparison_failed_with($($operands)*, &::core::format_args!($($message)*))
    };
}

/// [`assert!`], in builds with debug assertions only.
#[macro_export]
#[cfg_attr(freestd_in_sysroot, allow_internal_unstable(edition_panic))]
macro_rules! debug_assert {
    ($($input:tt)*) => { if ::core::cfg!(debug_assertions) { $crate::assert!($($input)*); } };
}

/// [`assert_eq!`], in builds with debug assertions only.
#[macro_export]
macro_rules! debug_assert_eq {
    ($($input:tt)*) => { if ::core::cfg!(debug_assertions) { $crate::assert_eq!($($input)*); } };
}

/// [`assert_ne!`], in builds with debug assertions only.
#[macro_export]
macro_rules! debug_assert_ne {
    ($($input:tt)*) => { if ::core::cfg!(debug_assertions) { $crate::assert_ne!($($input)*); } };
}

/// Reports a failed `assert_eq!` or, if `equal` is false, `assert_ne!`.
#[cold]
#[inline(never)]
#[track_caller]
pub fn comparison_failed<L, R>(equal: bool, left: &L, right: &R) -> !
where
    L: Debug + ?Sized,
    R: Debug + ?Sized,
{
    report(equal, left, right, "", &"")
}

/// Like [`comparison_failed`], with the caller's message.
#[cold]
#[inline(never)]
#[track_caller]
pub fn comparison_failed_with<L, R>(equal: bool, left: &L, right: &R, message: &dyn Display) -> !
where
    L: Debug + ?Sized,
    R: Debug + ?Sized,
{
    report(equal, left, right, ": ", &message)
}

#[inline(always)]
#[track_caller]
fn report<L, R>(equal: bool, left: &L, right: &R, colon: &str, message: &impl Display) -> !
where
    L: Debug + ?Sized,
    R: Debug + ?Sized,
{
    let operator = if equal { "==" } else { "!=" };
    panic!(
        "assertion `left {operator} right` failed{colon}{message}\n  left: {left:?}\n right: {right:?}"
    )
}
