#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" | "ufmt" => guest::peer_write!(out, "{}", input.u64(0)),
    "itoa" => out.write_str(itoa::Buffer::new().format(input.u64(0))),
}
