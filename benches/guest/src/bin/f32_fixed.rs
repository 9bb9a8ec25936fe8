#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{:.2}", input.f32(0)),
    // Its single-precision printf takes the float's bits.
    "picolibc" => guest::snprintf!(out, c"%.2f", input.u32(0)),
}
