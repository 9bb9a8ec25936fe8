#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{:.2}", input.f32(0)),
    "picolibc" => guest::snprintf!(out, c"%.2f", f64::from(input.f32(0))),
}
