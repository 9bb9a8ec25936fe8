//! `write!`, `writeln!` and `format!`.
//!
//! Each macro calls `compile!`, which calls back with either `job(EXPRESSION)` or, for what is
//! better left to `core`, `core(FORMAT_ARGS)`.

/// Writes formatted text to anything that has a `write_fmt` method, as [`core::write!`] does.
#[macro_export]
macro_rules! write {
    ($destination:expr, $($format:tt)*) => {
        $crate::__private::compile!($crate, false, __write, (false, $destination), ($($format)*))
    };
    ($($invalid:tt)*) => { ::core::write!($($invalid)*) };
}

/// Like [`write!`], and then writes a newline.
#[macro_export]
macro_rules! writeln {
    ($destination:expr, $($format:tt)+) => {
        $crate::__private::compile!($crate, true, __write, (true, $destination), ($($format)+))
    };
    ($($no_format:tt)*) => { ::core::writeln!($($no_format)*) };
}

// A type may have a `write_fmt` of its own, and no macro can tell. So it is always called.
#[doc(hidden)]
#[macro_export]
macro_rules! __write {
    (job($job:expr) $newline:tt, $destination:expr) => {
        $destination.write_fmt(::core::format_args!("{}", $job.for_write_fmt()))
    };
    (core($($format:tt)*) false, $destination:expr) => { ::core::write!($destination, $($format)*) };
    (core($($format:tt)*) true, $destination:expr) => { ::core::writeln!($destination, $($format)*) };
}

/// Makes a `String` of formatted text, as `std::format!` does.
#[cfg(feature = "alloc")]
#[macro_export]
macro_rules! format {
    ($($format:tt)*) => { $crate::__private::compile!($crate, false, __format, (), ($($format)*)) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __format {
    // The inner block drops the job and the arguments' temporaries, so that a later `.await` in
    // the same statement does not hold them.
    (job($job:expr)) => { $crate::__private::must_use({ $crate::__private::format_job(&$job) }) };
    (core($($format:tt)*)) => {
        $crate::__private::must_use({
            $crate::__private::format_arguments(::core::format_args!($($format)*))
        })
    };
}

/// `__emit!(SINK, newline: BOOL, FORMAT_ARGS)` is the core of a `print!` macro.
///
/// It evaluates the arguments, then `SINK`, which is a `core::fmt::Write`. It writes the text to
/// the sink, drops the sink, and gives a `core::fmt::Result`.
#[doc(hidden)]
#[macro_export]
macro_rules! __emit {
    ($sink:expr, newline: true $(,)?) => { $crate::__emit!($sink, newline: false, "\n") };
    ($sink:expr, newline: $newline:tt, $($format:tt)*) => {
        $crate::__private::compile!($crate, $newline, __emit_compiled, ($newline, $sink), ($($format)*))
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __emit_compiled {
    (job($job:expr) $newline:tt, $sink:expr) => { $crate::__private::Job::emit(&$job, $sink) };
    (core($($format:tt)*) false, $sink:expr) => {
        $crate::__private::emit_arguments(::core::format_args!($($format)*), $sink)
    };
    // rustc merges the two format strings into one.
    (core($($format:tt)*) true, $sink:expr) => {
        $crate::__private::emit_arguments(
            ::core::format_args!("{}\n", ::core::format_args!($($format)*)),
            $sink,
        )
    };
}

/// A tuple of references to the arguments after the format string, then to the captured variables.
#[doc(hidden)]
#[macro_export]
macro_rules! __borrow {
    (($format:tt $(, $written:expr)* $(,)?) $(, $captured:expr)*) => {
        ($(&$written,)* $(&$captured,)*)
    };
}
