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
    "aarch64" => freestd_board_aarch64 if feature = "aarch64";
    "cortex-m3" => freestd_board_cortex_m3 if feature = "cortex-m3";
    "cortex-m33" => freestd_board_cortex_m33 if feature = "cortex-m33";
    "cortex-m4f" => freestd_board_cortex_m4f if feature = "cortex-m4f";
    "rv32imac" => freestd_board_rv32imac if feature = "rv32imac";
    "rv32imc" => freestd_board_rv32imc if feature = "rv32imc";
    "host" => freestd_board_host if all();
    "pizero" => freestd_board_pizero if feature = "pizero";
    "pico" => freestd_board_pico if feature = "pico";
    "wasm" => freestd_board_wasm if all();
}
