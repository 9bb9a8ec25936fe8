#![no_std]
#![no_main]

use core::slice::from_raw_parts;

guest::memory_routine!(|one, other, len, text| {
    // SAFETY: the host keeps both ranges in the text.
    let equal =
        unsafe { from_raw_parts(text.add(one), len) == from_raw_parts(text.add(other), len) };
    if equal { Ok(()) } else { Err(guest::Error) }
});
