//! Buffers that turn many small reads or writes into few large ones.

mod errors;
mod line_writer;
mod reader;
mod writer;

pub use errors::{IntoInnerError, WriterPanicked};
pub use line_writer::LineWriter;
pub use reader::BufReader;
pub use writer::BufWriter;

/// Two sectors. std's 8 KiB is much of a small chip's RAM.
const DEFAULT_CAPACITY: usize = 1024;
