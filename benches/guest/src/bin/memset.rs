#![no_std]
#![no_main]

guest::memory_routine!(|to, byte, len, text| {
    // SAFETY: the host keeps the range in the text.
    unsafe { text.add(to).write_bytes(byte as u8, len) };
    Ok(())
});
