#![no_std]
#![no_main]

use core::time::Duration;
use guest::{Error, Input, Result};

guest::peers! { |_out, input|
    "freestd" => check(input, freestd_time::duration_from_nanos(input.u64(0))),
    "core" => check(input, Duration::from_nanos(input.u64(0))),
}

fn check(input: &Input, duration: Duration) -> Result {
    let right = duration.as_secs() == input.u64(1) && duration.subsec_nanos() == input.u32(2);
    if right { Ok(()) } else { Err(Error) }
}
