#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{:?}", input.f64(0)),
    "zmij" => out.write_str(zmij::Buffer::new().format(input.f64(0))),
}
