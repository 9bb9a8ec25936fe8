//! The printing macros.

/// Prints to standard output.
#[macro_export]
macro_rules! print {
    ($($format:tt)*) => { $crate::__print!(stdout, false, $($format)*) };
}

/// Prints a line to standard output.
#[macro_export]
macro_rules! println {
    () => { $crate::print!("\n") };
    ($($format:tt)*) => { $crate::__print!(stdout, true, $($format)*) };
}

/// Prints to standard error.
#[macro_export]
macro_rules! eprint {
    ($($format:tt)*) => { $crate::__print!(stderr, false, $($format)*) };
}

/// Prints a line to standard error.
#[macro_export]
macro_rules! eprintln {
    () => { $crate::eprint!("\n") };
    ($($format:tt)*) => { $crate::__print!(stderr, true, $($format)*) };
}

/// Prints each expression, its value and its place to standard error, and gives the values back.
#[macro_export]
macro_rules! dbg {
    () => {
        $crate::eprintln!("[{}:{}:{}]", $crate::file!(), $crate::line!(), $crate::column!())
    };
    // `match` keeps the expression's temporaries alive.
    ($value:expr $(,)?) => {
        match $value {
            value => {
                $crate::eprintln!(
                    "[{}:{}:{}] {} = {:#?}",
                    $crate::file!(),
                    $crate::line!(),
                    $crate::column!(),
                    $crate::stringify!($value),
                    &value,
                );
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::dbg!($value)),+) };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __print {
    ($stream:ident, $newline:tt, $($format:tt)*) => {{
        let _ = $crate::__freestd::fmt::__emit!(
            $crate::__freestd::console::Printer::$stream(),
            newline: $newline,
            $($format)*
        );
    }};
}
