#![no_std]
#![no_main]

macro_rules! sites {
    ($out:ident, $input:ident, $($format:tt)*) => {
        $(guest::peer_write!($out, $format, $input.u32(0), $input.i32(1))?;)*
    };
}

guest::peers! { |out, input|
    "freestd" | "core" | "ufmt" => {
        sites!(out, input, "a={} v={}" "b={} v={}" "c={} v={}" "d={} v={}" "e={} v={}");
        sites!(out, input, "f={} v={}" "g={} v={}" "h={} v={}" "i={} v={}" "j={} v={}");
        if cfg!(doubled) {
            sites!(out, input, "k={} v={}" "l={} v={}" "m={} v={}" "n={} v={}" "o={} v={}");
            sites!(out, input, "p={} v={}" "q={} v={}" "r={} v={}" "s={} v={}" "t={} v={}");
        }
        Ok(())
    },
}
