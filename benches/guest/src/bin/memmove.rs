#![no_std]
#![no_main]

guest::memory_routine!(|to, from, len, text| {
    // SAFETY: the host keeps every range in the text.
    unsafe { text.add(to).copy_from(text.add(from), len) };
    Ok(())
});
