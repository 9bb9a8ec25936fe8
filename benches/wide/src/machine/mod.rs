//! What every library gets: a counter, a line to the host, and devices that cost next to nothing.

core::cfg_select! {
    target_arch = "wasm32" => {
        #[link(wasm_import_module = "bench")]
        unsafe extern "C" {
            /// The fuel spent so far.
            pub safe fn ticks() -> u32;
            #[link_name = "report"]
            safe fn report_byte(byte: u32);
        }

        pub fn report(byte: u8) {
            report_byte(byte.into());
        }

        /// Rust's std for this target drops what it prints, so nothing is counted.
        pub fn printed() -> usize {
            0
        }
    }
    _ => {
        mod bare;
        mod devices;

        pub use bare::*;
        pub use devices::*;
    }
}
