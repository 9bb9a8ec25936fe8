//! The board that the program is built for. `take()` gives its peripherals, once.

/// Links each board that `--board` names or, without that, whose feature is on. A board's crate is
/// empty on any target but its own.
macro_rules! boards {
    ($($name:literal => $krate:ident if $wanted:meta;)*) => {$(
        #[cfg(all($wanted, any(freestd_board = $name, not(freestd_board))))]
        #[allow(unreachable_pub, unused_imports)]
        pub use $krate::*;
    )*};
}

boards! {
    "host" => freestd_board_host if all();
    "pizero" => freestd_board_pizero if feature = "pizero";
    "pico" => freestd_board_pico if feature = "pico";
    "wasm" => freestd_board_wasm if all();
}
