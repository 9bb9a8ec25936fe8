//! A program's own back end for `getrandom` wins over freestd's.

#[cfg(target_os = "none")]
#[unsafe(no_mangle)]
unsafe fn __getrandom_v03_custom(buf: *mut u8, len: usize) -> Result<(), getrandom_03::Error> {
    // SAFETY: getrandom passes the parts of a slice.
    unsafe { buf.write_bytes(7, len) };
    Ok(())
}

fn main() {
    let word = getrandom_03::u64().unwrap();
    println!("{}", (word == 0x0707_0707_0707_0707) == cfg!(target_os = "none"));
}
