#![no_std]
#![no_main]

guest::peers! { |out, input|
    "freestd" | "core" => {
        let (count, offset, name) = (input.u32(0), input.i32(1), input.text());
        let (single, double) = (input.f32(2), input.f64(3));
        guest::peer_write!(out, "{name:<12}|{count:>10}|{offset:+}\n")?;
        guest::peer_write!(out, "{single:+9.3} V {offset:06} {count:#010x}\n")?;
        guest::peer_write!(out, "{name:^9.4} {double:10.1}%\n")
    },
}
