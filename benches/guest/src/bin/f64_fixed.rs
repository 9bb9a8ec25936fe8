#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{:.6}", input.f64(0)),
}
