#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" | "ufmt" => guest::peer_write!(out, "{:08x}", input.u32(0)),
}
