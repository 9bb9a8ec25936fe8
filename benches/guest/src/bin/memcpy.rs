#![no_std]
#![no_main]

guest::memory_routine!(|to, from, len, text| {
    // SAFETY: the host keeps every range in the text, and these two apart.
    unsafe { text.add(to).copy_from_nonoverlapping(text.add(from), len) };
    Ok(())
});
