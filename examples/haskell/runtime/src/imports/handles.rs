//! `System.IO`. A handle is a number: 0 to 2 for the console, and never reused.

use super::input::{Console, Reader};
use crate::{Call, Cause, Error, Import, Outcome, Reply};
use std::{
    fs::{File, OpenOptions},
    io::{self, IsTerminal, Read, Seek, SeekFrom, Write},
};

/// Files and the console. A program that opens no file links no file system.
pub const HANDLES: &[Import] = &[
    ("io.open", open),
    ("io.close", close),
    ("io.write", write),
    ("io.flush", flush),
    ("io.read", read),
    ("io.setBuffered", set_buffered),
];

const BUFFER: usize = if cfg!(any(unix, windows)) { 8192 } else { 256 };

/// Reached through a table of methods, which only `open` links.
trait Disk {
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize>;
    /// Writes, having gone back over so many bytes that were read ahead.
    fn store(&mut self, unread: usize, bytes: &[u8]) -> io::Result<()>;
}

impl Disk for File {
    fn fill(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.read(buffer)
    }

    fn store(&mut self, unread: usize, bytes: &[u8]) -> io::Result<()> {
        if unread > 0 {
            self.seek(SeekFrom::Current(-(unread as i64)))?;
        }
        self.write_all(bytes)
    }
}

#[derive(Default)]
struct Stream {
    number: i64,
    file: Option<Box<dyn Disk>>,
    /// As it was opened, so that a file which is being read is not truncated.
    path: String,
    readable: bool,
    writable: bool,
    buffered: bool,
    output: Vec<u8>,
    input: Reader,
}

impl Stream {
    fn flush(&mut self) -> Result<(), Error> {
        if self.output.is_empty() {
            return Ok(());
        }
        let written = match &mut self.file {
            Some(file) => file.store(self.input.discard(), &self.output),
            None if self.number == 2 => io::stderr().write_all(&self.output),
            None => io::stdout().write_all(&self.output).and_then(|()| io::stdout().flush()),
        };
        self.output.clear();
        Ok(written?)
    }
}

struct Streams {
    open: Vec<Stream>,
    last_number: i64,
}

impl Default for Streams {
    fn default() -> Self {
        // A board may be reset at any time, so it keeps nothing back.
        let piped = cfg!(any(unix, windows)) && !io::stdout().is_terminal();
        let console = |number| Stream {
            number,
            readable: number == 0,
            writable: number != 0,
            buffered: number == 1 && piped,
            ..Stream::default()
        };
        Self { open: (0..3).map(console).collect(), last_number: 2 }
    }
}

/// The library words an error that has no text.
fn stream<'a>(call: &'a mut Call) -> Result<&'a mut Stream, Error> {
    let number = call.int(0);
    let found = call.state::<Streams>().open.iter_mut().find(|stream| stream.number == number);
    found.ok_or(Error::new(Cause::Argument, ""))
}

fn open(call: &mut Call) -> Outcome {
    const READ: i64 = 0;
    const WRITE: i64 = 1;
    const APPEND: i64 = 2;
    let (path, mode) = (call.string(0), call.int(1));
    let (readable, writable) = (mode != WRITE && mode != APPEND, mode != READ);
    let streams = call.state::<Streams>();
    let clashes =
        |other: &Stream| other.file.is_some() && other.path == path && (writable || other.writable);
    if streams.open.iter().any(clashes) {
        return Err(Error::new(Cause::Busy, "file is locked"));
    }
    let mut options = OpenOptions::new();
    options.read(readable).write(writable).create(writable);
    let file = options.truncate(mode == WRITE).append(mode == APPEND).open(&path)?;
    streams.last_number += 1;
    let (number, file) = (streams.last_number, Some(Box::new(file) as _));
    streams.open.push(Stream {
        number,
        file,
        path,
        readable,
        writable,
        buffered: true,
        ..Stream::default()
    });
    Ok(number.into())
}

fn close(call: &mut Call) -> Outcome {
    let number = call.int(0);
    let open = &mut call.state::<Streams>().open;
    if let Some(index) = open.iter().position(|stream| stream.number == number) {
        open.swap_remove(index).flush()?;
    }
    Ok(().into())
}

fn write(call: &mut Call) -> Outcome {
    let text = call.string(1);
    let stream = stream(call)?;
    if !stream.writable {
        return Err(Error::new(Cause::Permission, ""));
    }
    stream.output.extend_from_slice(text.as_bytes());
    if !stream.buffered || stream.output.len() >= BUFFER {
        stream.flush()?;
    }
    Ok(().into())
}

/// Handle -1 means all of them.
fn flush(call: &mut Call) -> Outcome {
    if call.int(0) >= 0 {
        return stream(call)?.flush().map(Reply::from);
    }
    let mut outcome = Ok(().into());
    for stream in &mut call.state::<Streams>().open {
        outcome = stream.flush().and(outcome);
    }
    outcome
}

fn set_buffered(call: &mut Call) -> Outcome {
    let buffered = call.int(1) != 0;
    let stream = stream(call)?;
    stream.buffered = buffered;
    stream.flush().map(Reply::from)
}

fn read(call: &mut Call) -> Outcome {
    let amount = call.int(1);
    let mut buffer = [0; BUFFER];
    loop {
        let stream = stream(call)?;
        if !stream.readable {
            return Err(Error::new(Cause::Permission, ""));
        }
        stream.flush()?;
        if let Some(text) = stream.input.take(amount)? {
            return Ok(Reply::List(text));
        }
        let count = match &mut stream.file {
            Some(file) => file.fill(&mut buffer)?,
            None => {
                // A prompt must appear before its answer is awaited.
                let open = &mut call.state::<Streams>().open;
                open.iter_mut()
                    .filter(|stream| stream.file.is_none())
                    .try_for_each(Stream::flush)?;
                let (handle, alone) = (call.handle().clone(), call.is_alone());
                match call.state::<Console>().read(&mut buffer, handle, alone) {
                    Some(count) => count?,
                    None => return Ok(Reply::Pending),
                }
            }
        };
        let input = &mut self::stream(call)?.input;
        if count == 0 {
            return input.end().map(|()| Reply::List(Vec::new()));
        }
        input.add(&buffer[..count]);
    }
}
