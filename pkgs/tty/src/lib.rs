//! Raw keys from the terminal of a hosted program or a runner: the `raw_keys` hook, on Unix.
#![cfg_attr(target_os = "none", no_std)]

cfg_select! {
    unix => {
        mod unix;
        pub use unix::{read_key, set_raw_keys};
    }
    _ => {
        /// This system has no terminal that can be made raw.
        pub fn set_raw_keys(_raw: bool) -> bool {
            false
        }

        /// Keys are never raw here.
        pub fn read_key(_buf: &mut [u8]) -> Option<Option<usize>> {
            None
        }
    }
}
