#![no_std]
#![no_main]

#[cfg_attr(peer = "freestd", derive(guest::freestd::Debug))]
#[cfg_attr(peer = "core", derive(core::fmt::Debug))]
#[cfg_attr(peer = "ufmt", derive(ufmt::derive::uDebug))]
#[allow(dead_code, reason = "the fields are there to be printed")]
struct Reading {
    id: u32,
    level: i16,
    ok: bool,
}

guest::peers! { |out, input|
    "freestd" | "core" | "ufmt" => {
        let reading = Reading { id: input.u32(0), level: input.i32(1) as i16, ok: input.u32(2) != 0 };
        guest::peer_write!(out, "{:?}", reading)
    },
}
