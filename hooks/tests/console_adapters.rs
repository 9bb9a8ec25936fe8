//! `Writer` and `Serial` over devices that stall, fail and are interrupted.

use std::{collections::VecDeque, thread};

use embedded_hal_nb::{nb, serial};
use embedded_io as io;
use fastrand::Rng;
use freestd_hooks::adapters::{Serial, Writer};

/// A UART with room for `room` more bytes.
#[derive(Default)]
struct Uart {
    room: usize,
    sent: Vec<u8>,
    flushed: usize,
    /// `None` is a byte with a line error.
    input: VecDeque<Option<u8>>,
    broken: bool,
}

impl io::ErrorType for Uart {
    type Error = io::ErrorKind;
}

impl io::Write for Uart {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
        if self.broken {
            return Err(io::ErrorKind::Other);
        }
        assert!(self.room > 0, "this write would block");
        let count = bytes.len().min(self.room);
        self.room -= count;
        self.sent.extend(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        self.flushed = self.sent.len();
        Ok(())
    }
}

impl io::WriteReady for Uart {
    fn write_ready(&mut self) -> Result<bool, Self::Error> {
        Ok(self.room > 0)
    }
}

impl io::Read for Uart {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize, Self::Error> {
        let Some(byte) = self.input.pop_front() else { return Ok(0) };
        buf[0] = byte.ok_or(io::ErrorKind::InvalidData)?;
        Ok(1)
    }
}

impl io::ReadReady for Uart {
    fn read_ready(&mut self) -> Result<bool, Self::Error> {
        Ok(self.broken || !self.input.is_empty())
    }
}

impl serial::ErrorType for Uart {
    type Error = serial::ErrorKind;
}

impl serial::Write for Uart {
    fn write(&mut self, byte: u8) -> nb::Result<(), Self::Error> {
        if self.room == 0 {
            return Err(nb::Error::WouldBlock);
        }
        io::Write::write_all(self, &[byte]).map_err(|_| serial::ErrorKind::Other.into())
    }

    fn flush(&mut self) -> nb::Result<(), Self::Error> {
        self.flushed = self.sent.len().min(self.flushed + 1);
        if self.flushed < self.sent.len() { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }
}

impl serial::Read for Uart {
    fn read(&mut self) -> nb::Result<u8, Self::Error> {
        let byte = self.input.pop_front().ok_or(nb::Error::WouldBlock)?;
        Ok(byte.ok_or(serial::ErrorKind::Parity)?)
    }
}

macro_rules! tests {
    ($module:ident, $Adapter:ident, $write:ident) => {
        mod $module {
            use super::*;

            #[test]
            fn every_byte_arrives_once_however_the_device_stalls() {
                let mut rng = Rng::with_seed(4);
                for round in 0..2000 {
                    let text: String =
                        (0..12).flat_map(|_| rng.choice(['a', '\r', '\n'])).collect();
                    let (port, expected) = match round % 2 {
                        0 => ($Adapter::new(), text.clone()),
                        _ => ($Adapter::crlf(), text.replace("\r\n", "\n").replace('\n', "\r\n")),
                    };
                    port.install(Uart::default());
                    let mut rest = text.as_bytes();
                    while !rest.is_empty() {
                        port.with(|uart| uart.room = rng.usize(..4));
                        rest = &rest[port.$write(&rest[..rng.usize(..=rest.len())])..];
                    }
                    port.flush();
                    let arrived = port.with(|uart| uart.sent[..uart.flushed].to_vec());
                    assert_eq!(arrived, Some(expected.into_bytes()));
                }
            }

            #[test]
            fn output_is_dropped_with_no_device_or_a_broken_one() {
                let port = $Adapter::new();
                assert_eq!((port.write(b"abc"), port.read(&mut [0])), (3, Some(0)));
                port.install(Uart { room: 9, broken: true, ..Uart::default() });
                assert_eq!(port.write(b"abc"), 3);
            }

            #[test]
            fn a_device_in_use_is_full_and_holds_no_lock() {
                let port = $Adapter::new();
                port.install(Uart { room: 9, input: [Some(1)].into(), ..Uart::default() });
                let intrude = || (port.flush(), port.write(b"abc"), port.read(&mut [0]));
                port.with(|_| {
                    assert_eq!(intrude(), ((), 0, Some(0)));
                    let other_core = thread::scope(|scope| scope.spawn(intrude).join().unwrap());
                    assert_eq!(other_core, ((), 0, Some(0)));
                })
                .unwrap();
                assert_eq!(intrude(), ((), 3, Some(1)));
            }

            #[test]
            fn input_leaves_out_bad_bytes() {
                let port = $Adapter::new();
                let input = [Some(1), Some(2), Some(3), None, Some(4)].into();
                port.install(Uart { input, ..Uart::default() });
                assert_eq!(port.read(&mut []), Some(0));
                let (mut buf, mut received) = ([0; 2], Vec::<u8>::new());
                for _ in 0..9 {
                    let count = port.read(&mut buf).unwrap();
                    received.extend(&buf[..count]);
                }
                assert_eq!(received, [1, 2, 3, 4]);
            }

            #[test]
            #[should_panic = "already has a device"]
            fn a_second_device_is_refused() {
                let port = $Adapter::new();
                port.install(Uart::default());
                port.install(Uart::default());
            }
        }
    };
}

tests!(writer, Writer, try_write);
tests!(serial_port, Serial, write);

#[test]
fn a_closed_stream_ends_the_input() {
    let port = Writer::new();
    port.install(Uart { broken: true, ..Uart::default() });
    assert_eq!(port.read(&mut [0]), None);
}
