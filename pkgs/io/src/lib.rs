//! The part of `std::io` that needs no device: its traits, buffers, adapters and error.
//!
//! ```
//! use freestd_io::{BufRead, Cursor, Seek, Write};
//!
//! let mut log = Cursor::new([0; 16]);
//! writeln!(log, "pump {}", 3)?;
//! log.rewind()?;
//! assert_eq!(log.lines().next().unwrap()?, "pump 3");
//! # Ok::<(), freestd_io::Error>(())
//! ```
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

mod adapters;
mod buffered;
mod cursor;
mod error;
mod forward;
mod iter;
mod memory;
mod read;
mod seek;
#[cfg(target_has_atomic = "ptr")]
mod shared;
mod slices;
mod trivial;
mod vectored;
mod write;

pub use adapters::{Chain, Take};
pub use buffered::{BufReader, BufWriter, IntoInnerError, LineWriter, WriterPanicked};
pub use cursor::Cursor;
#[doc(hidden)]
pub use error::Message as __Message;
pub use error::{Error, ErrorKind, Result};
pub use iter::{Bytes, Lines, Split};
pub use read::{BufRead, Read, read_to_string};
pub use seek::{Seek, SeekFrom};
#[cfg(target_has_atomic = "ptr")]
#[doc(hidden)]
pub use shared::SharedStream as __SharedStream;
pub use trivial::{Empty, Repeat, Sink, empty, repeat, sink};
pub use vectored::{IoSlice, IoSliceMut};
pub use write::{Write, copy};

/// The four traits, for importing at once.
pub mod prelude {
    pub use crate::{BufRead, Read, Seek, Write};
}
