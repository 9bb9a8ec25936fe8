//! What a console needs of a runner.

use freestd_semihost::Runner;

/// The way to a runner, if one is attached. [`Runner`] documents each method.
pub trait SideChannel: Sized {
    /// The channel, if there is a runner.
    fn attached() -> Option<Self>;
    /// Writes to standard error.
    fn write_error(&self, bytes: &[u8]);
    /// Asks for input, and returns how many bytes the UART will get; `None` at the end.
    fn request_input(&self, room: u16, patience_ms: u16) -> Option<usize>;
}

impl SideChannel for Runner {
    #[inline]
    fn attached() -> Option<Self> {
        Runner::attached()
    }

    #[inline]
    fn write_error(&self, bytes: &[u8]) {
        Runner::write_error(*self, bytes);
    }

    #[inline]
    fn request_input(&self, room: u16, patience_ms: u16) -> Option<usize> {
        Runner::request_input(*self, room, patience_ms)
    }
}
