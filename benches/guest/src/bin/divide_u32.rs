#![no_std]
#![no_main]

guest::routine!(|_, input| {
    let right = input.u32(0).checked_div(input.u32(1)) == Some(input.u32(2));
    if right { Ok(()) } else { Err(guest::Error) }
});
