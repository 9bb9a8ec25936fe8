#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => guest::peer_write!(out, "{:>10}", input.text()),
    "picolibc" => guest::snprintf!(out, c"%10s", input.text().as_ptr()),
}
