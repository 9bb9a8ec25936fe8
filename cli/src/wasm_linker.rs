//! The command as rustc's linker for wasm.
//!
//! rustc exports every unmangled symbol from a wasm module, which would keep the heap and every
//! hook in every program. This drops freestd's own from the list, and runs the real linker.

use std::{env, ffi::OsString, process::Command};

use anyhow::{Context, Result};

use crate::tools;

const INTERNAL: [&str; 4] = ["freestd_board_", "freestd_default_", "__freestd_", "__getrandom_"];
/// Crates such as chrono take any wasm for a browser and depend on wasm-bindgen, whose exports would
/// import JavaScript glue that the board lacks, even if the program never calls it.
const BINDGEN: [&str; 3] = ["__wbindgen_", "__wbg_", "__externref_"];

/// Whether rustc is the caller. It starts `rust-lld` with these arguments.
pub(crate) fn is_wanted() -> bool {
    env::args_os().skip(1).take(2).eq(["-flavor", "wasm"])
}

pub(crate) fn run() -> Result<i32> {
    let mut kept = Vec::<OsString>::new();
    for arg in env::args_os().skip(1) {
        let internal = INTERNAL
            .iter()
            .chain(&BINDGEN)
            .any(|it| arg.as_encoded_bytes().starts_with(it.as_bytes()));
        if kept.pop_if(|last| internal && last == "--export").is_none() {
            kept.push(arg);
        }
    }
    // The host switches threads' stacks.
    kept.push("--export=__stack_pointer".into());
    // rustc has put its own tools on the PATH.
    let status = Command::new("rust-lld").args(kept).status().context("cannot start rust-lld")?;
    Ok(tools::exit_code(status))
}
