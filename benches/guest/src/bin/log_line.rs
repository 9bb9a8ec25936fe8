#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => {
        let (time, name, status, value) = (input.u32(0), input.text(), input.u32(1), input.f32(2));
        guest::peer_write!(out, "[{time:>8}] {name:<10} {status:#06x} {value:.2}\n")
    },
}
