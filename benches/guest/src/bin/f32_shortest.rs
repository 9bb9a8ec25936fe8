#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{}", input.f32(0)),
    "ryu" => out.write_str(ryu::Buffer::new().format(input.f32(0))),
    "zmij" => out.write_str(zmij::Buffer::new().format(input.f32(0))),
}
