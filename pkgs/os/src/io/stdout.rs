//! Standard output and standard error. They have no buffer, so they stay in order with `print!`.

use core::{fmt, marker::PhantomData};

use freestd_console::{self as console, Printer, Turn};
use freestd_hooks::Stream;
use freestd_io::{IoSlice, Result, Write};

macro_rules! stream {
    ($function:ident, $handle:ident, $lock:ident, $stream:ident, $what:literal) => {
        #[doc = concat!("A handle to ", $what, ".")]
        pub struct $handle(());

        #[doc = concat!("One thread's sole use of ", $what, ".")]
        #[must_use]
        pub struct $lock<'a> {
            _turn: Turn,
            borrow: PhantomData<&'a ()>,
        }

        #[doc = concat!("The console's ", $what, ".")]
        #[inline]
        #[must_use]
        pub fn $function() -> $handle {
            $handle(())
        }

        impl $handle {
            /// Keeps other threads out of a run of writes. Interrupt handlers can still print between them.
            #[inline]
            pub fn lock(&self) -> $lock<'static> {
                $lock { _turn: Turn::hold(Stream::$stream), borrow: PhantomData }
            }
        }

        opaque_debug!($handle, $lock<'_>);
        stream!(write $function: $handle, &$handle, $lock<'_>);
    };
    (write $function:ident: $($writer:ty),*) => {$(
        impl Write for $writer {
            #[inline]
            fn write(&mut self, buf: &[u8]) -> Result<usize> {
                self.write_all(buf).map(|()| buf.len())
            }

            fn write_vectored(&mut self, bufs: &[IoSlice<'_>]) -> Result<usize> {
                let mut printer = Printer::$function();
                Ok(bufs.iter().inspect(|buf| printer.write(buf)).map(|buf| buf.len()).sum())
            }

            #[inline]
            fn write_all(&mut self, buf: &[u8]) -> Result<()> {
                Printer::$function().write(buf);
                Ok(())
            }

            /// One print, so that no other text comes between its pieces.
            #[inline(always)]
            fn write_fmt(&mut self, args: fmt::Arguments<'_>) -> Result<()> {
                OnePrint(Printer::$function()).write_fmt(args)
            }

            #[inline]
            fn flush(&mut self) -> Result<()> {
                console::flush();
                Ok(())
            }
        }
    )*};
}

stream!(stdout, Stdout, StdoutLock, Out, "standard output");
stream!(stderr, Stderr, StderrLock, Err, "standard error");

struct OnePrint(Printer);

impl Write for OnePrint {
    #[inline]
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        self.0.write(buf);
        Ok(buf.len())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
