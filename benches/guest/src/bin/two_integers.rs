#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" | "ufmt" => guest::peer_write!(out, "t={} v={}", input.u32(0), input.i32(1)),
    "itoa" => {
        let mut digits = itoa::Buffer::new();
        out.write_str("t=")?;
        out.write_str(digits.format(input.u32(0)))?;
        out.write_str(" v=")?;
        out.write_str(digits.format(input.i32(1)))
    },
    "picolibc" => guest::snprintf!(out, c"t=%u v=%d", input.u32(0), input.i32(1)),
}
