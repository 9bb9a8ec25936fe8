//! Reading and writing: the traits, their adapters, the console's streams and pipes.

mod line_editor;
#[cfg(target_has_atomic = "ptr")]
mod pipe;
mod stdin;
mod stdout;

pub use freestd_io::{
    BufRead, BufReader, BufWriter, Bytes, Chain, Cursor, Empty, Error, ErrorKind, IntoInnerError,
    IoSlice, IoSliceMut, LineWriter, Lines, Read, Repeat, Result, Seek, SeekFrom, Sink, Split,
    Take, Write, WriterPanicked, copy, empty, prelude, read_to_string, repeat, sink,
};
#[cfg(target_has_atomic = "ptr")]
pub use pipe::{PipeReader, PipeWriter, pipe};
pub use stdin::{Stdin, StdinLock, stdin};
pub use stdout::{Stderr, StderrLock, Stdout, StdoutLock, stderr, stdout};

/// A stream that may lead to a person's terminal.
pub trait IsTerminal: sealed::Sealed {
    /// Whether it does.
    fn is_terminal(&self) -> bool;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! is_terminal {
    ($answer:expr => $($stream:ty),*) => {$(
        impl sealed::Sealed for $stream {}

        impl IsTerminal for $stream {
            #[inline]
            fn is_terminal(&self) -> bool {
                $answer
            }
        }
    )*};
}

is_terminal! {
    freestd_hooks::is_terminal() => Stdin, StdinLock<'_>, Stdout, StdoutLock<'_>, Stderr, StderrLock<'_>
}
is_terminal!(false => freestd_fs::fs::File);
