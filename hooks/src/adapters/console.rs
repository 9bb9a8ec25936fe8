//! The hooks `write`, `flush` and `read`.
//!
//! A hook cannot report an error, and 0 would have its caller try for ever, so bytes that a device
//! refuses with one are dropped.

use core::cell::Cell;
use critical_section::Mutex;
use embedded_hal_nb::{nb, serial};
use embedded_io::{Error as _, ErrorKind, Read, ReadReady, Write, WriteReady};

use super::slot::{Slot, Unavailable};

struct Port<T> {
    slot: Slot<T>,
    crlf: bool,
    after_cr: Mutex<Cell<bool>>,
}

impl<T> Port<T> {
    const fn new(crlf: bool) -> Self {
        Self { slot: Slot::new(), crlf, after_cr: Mutex::new(Cell::new(false)) }
    }

    /// `put` offers the device some bytes, never none, and returns how many it took.
    fn write(&self, bytes: &[u8], put: impl Fn(&mut T, &[u8]) -> usize) -> usize {
        let taken = self.slot.lend(|device| match bytes {
            [] => 0,
            _ if self.crlf => self.write_line(bytes, |bytes| put(device, bytes)),
            _ => put(device, bytes),
        });
        match taken {
            Ok(count) => count,
            Err(Unavailable::InUse) => 0,
            Err(Unavailable::NotInstalled) => bytes.len(),
        }
    }

    /// Offers the bytes up to the next line feed, after a carriage return if they start with one.
    fn write_line(&self, bytes: &[u8], mut put: impl FnMut(&[u8]) -> usize) -> usize {
        let mut send = |bytes: &[u8]| {
            let count = put(bytes);
            if let Some(&last) = bytes.get(count.wrapping_sub(1)) {
                critical_section::with(|cs| self.after_cr.borrow(cs).set(last == b'\r'));
            }
            count
        };
        let needs_cr = bytes.starts_with(b"\n")
            && !critical_section::with(|cs| self.after_cr.borrow(cs).get());
        if needs_cr && send(b"\r") == 0 {
            return 0;
        }
        let len = 1 + bytes.iter().skip(1).take_while(|&&byte| byte != b'\n').count();
        bytes.get(..len).map_or(0, send)
    }
}

macro_rules! console_adapter {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        pub struct $name<T> {
            port: Port<T>,
        }

        impl<T> $name<T> {
            /// An adapter that passes bytes on as they are.
            pub const fn new() -> Self {
                Self { port: Port::new(false) }
            }

            /// An adapter for a terminal: it writes `\r` before each `\n` that lacks one.
            pub const fn crlf() -> Self {
                Self { port: Port::new(true) }
            }

            device_methods!(port.slot);
        }

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self::new()
            }
        }
    };
}

console_adapter! {
    /// A console on an [`embedded_io`] device.
    Writer
}

impl<T: Write> Writer<T> {
    /// The hook `write`. It blocks for as long as the device does.
    pub fn write(&self, bytes: &[u8]) -> usize {
        self.port.write(bytes, Self::put)
    }

    /// The hook `write`, without blocking. Prefer it, and use it for any device that needs an
    /// interrupt to make room.
    pub fn try_write(&self, bytes: &[u8]) -> usize
    where
        T: WriteReady,
    {
        self.port.write(bytes, |device, bytes| match device.write_ready() {
            Ok(true) => Self::put(device, bytes),
            Ok(false) => 0,
            Err(_) => bytes.len(),
        })
    }

    /// The hook `flush`.
    pub fn flush(&self) {
        self.with(T::flush);
    }

    fn put(device: &mut T, bytes: &[u8]) -> usize {
        match device.write(bytes) {
            Ok(count) => count,
            Err(error) if error.kind() == ErrorKind::Interrupted => 0,
            Err(_) => bytes.len(),
        }
    }
}

impl<T: Read + ReadReady> Writer<T> {
    /// The hook `read`.
    pub fn read(&self, buf: &mut [u8]) -> Option<usize> {
        let read = |device: &mut T| match device.read_ready() {
            Ok(true) if !buf.is_empty() => {
                device.read(buf).map_or(Some(0), |count| (count > 0).then_some(count))
            }
            _ => Some(0),
        };
        self.with(read).unwrap_or(Some(0))
    }
}

console_adapter! {
    /// A console on an [`embedded_hal_nb`] serial port, or on either half of one.
    Serial
}

impl<T: serial::Write> Serial<T> {
    /// The hook `write`. It does not block.
    pub fn write(&self, bytes: &[u8]) -> usize {
        self.port.write(bytes, |device, bytes| {
            let taken = |&&byte: &&u8| !matches!(device.write(byte), Err(nb::Error::WouldBlock));
            bytes.iter().take_while(taken).count()
        })
    }

    /// The hook `flush`.
    pub fn flush(&self) {
        self.with(|device| nb::block!(device.flush()));
    }
}

impl<T: serial::Read> Serial<T> {
    /// The hook `read`. Input never ends, and a byte with a line error is left out.
    pub fn read(&self, buf: &mut [u8]) -> Option<usize> {
        let read = |device: &mut T| {
            buf.iter_mut().map_while(|place| device.read().ok().map(|byte| *place = byte)).count()
        };
        Some(self.with(read).unwrap_or(0))
    }
}
