#![no_std]
#![no_main]

guest::routine!(|_, input| {
    let right = input.u64(0).checked_div(input.u64(1)) == Some(input.u64(2));
    if right { Ok(()) } else { Err(guest::Error) }
});
