//! Compression, which needs more RAM than a Pico has.

use std::io::{self, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};

fn main() -> io::Result<()> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    (0..200).try_for_each(|line| writeln!(packer, "line {line}: {}", line * line % 17))?;
    let packed = packer.finish()?;
    let text = io::read_to_string(GzDecoder::new(&packed[..]))?;
    println!("{} {} {:?}", packed.len(), text.len(), text.lines().last());
    println!("{:?}", io::read_to_string(GzDecoder::new(&packed[1..])));
    Ok(())
}
