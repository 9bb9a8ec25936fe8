//! Builds Lua 5.4 from `lua-src`.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let mut build = lua_src::Build::new();
    let target = env::var("TARGET").expect("cargo sets it").replace(['-', '.'], "_");
    // The command sets this variable for a board. `lua-src` knows no bare target, so it is given
    // the board's compiler and flags under the name of a Linux, and then told that this is plain C.
    if let Ok(flags) = env::var(format!("CFLAGS_{target}")) {
        println!("cargo::rerun-if-env-changed=CFLAGS_{target}");
        let flags = format!("{flags} -Os -ULUA_USE_LINUX");
        let variables = [
            ("CC", "arm-none-eabi-gcc"),
            ("AR", "arm-none-eabi-ar"),
            ("CRATE_CC_NO_DEFAULTS", "1"),
            ("CFLAGS", &flags),
        ];
        for (name, value) in variables {
            // SAFETY: this script has one thread.
            unsafe { env::set_var(name, value) };
        }
        build.target("arm-unknown-linux-gnueabi");
    }
    build.build(lua_src::Lua54).print_cargo_metadata();
}
