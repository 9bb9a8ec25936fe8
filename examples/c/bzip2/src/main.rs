//! Compresses standard input with libbz2, from its `-sys` crate. It needs 1.2 MB of heap:
//!
//! `./x run examples/c/bzip2 --board pizero < README.md | bunzip2`

use std::{
    io::{self, Read, Write},
    mem,
};

use bzip2_sys::{
    BZ_FINISH, BZ_FINISH_OK, BZ_OK, BZ_STREAM_END, BZ2_bzCompress, BZ2_bzCompressEnd,
    BZ2_bzCompressInit, bz_stream,
};

fn main() -> io::Result<()> {
    #[cfg(target_os = "none")]
    let _library = std::c::start();
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;

    // SAFETY: all zeros is a stream that allocates with `malloc`.
    let mut stream: bz_stream = unsafe { mem::zeroed() };
    // SAFETY: the stream stays where it is until it has ended.
    if unsafe { BZ2_bzCompressInit(&raw mut stream, 1, 0, 0) } != BZ_OK {
        return Err(io::ErrorKind::OutOfMemory.into());
    }
    stream.next_in = input.as_mut_ptr().cast();
    stream.avail_in = input.len().try_into().map_err(io::Error::other)?;
    let (mut output, mut state) = ([0_u8; 1024], BZ_FINISH_OK);
    while state == BZ_FINISH_OK {
        (stream.next_out, stream.avail_out) = (output.as_mut_ptr().cast(), output.len() as u32);
        // SAFETY: the stream has started, and points at live buffers of the sizes that it says.
        state = unsafe { BZ2_bzCompress(&raw mut stream, BZ_FINISH) };
        io::stdout().write_all(&output[..output.len() - stream.avail_out as usize])?;
    }
    // SAFETY: the stream has started, and is not used again.
    unsafe { BZ2_bzCompressEnd(&raw mut stream) };
    if state == BZ_STREAM_END { Ok(()) } else { Err(io::Error::other("libbz2 failed")) }
}
