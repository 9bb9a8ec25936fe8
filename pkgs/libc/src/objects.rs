//! What a descriptor can stand for. Each is behind a vtable, so a program links only those it opens.

use core::sync::atomic::{AtomicIsize, Ordering::SeqCst};
use std::{
    boxed::Box,
    console,
    fs::{File, Metadata},
    io::{self, PipeReader, PipeWriter, Read, Seek, SeekFrom, Write},
    sync::Arc,
};

use crate::{
    call::{EAGAIN, EBADF, EINVAL, EOVERFLOW, ESPIPE, Result},
    time::Time,
};

/// `enum freestd_kind`.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
enum Kind {
    #[default]
    File,
    Directory,
    Pipe,
    Terminal,
}

/// `struct freestd_facts`.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Facts {
    accessed: Time,
    modified: Time,
    size: usize,
    kind: Kind,
    is_read_only: bool,
}

impl Facts {
    pub(crate) fn of(metadata: &Metadata) -> Result<Self> {
        Ok(Self {
            accessed: metadata.accessed().map(Time::from).unwrap_or_default(),
            modified: metadata.modified().map(Time::from).unwrap_or_default(),
            size: offset(metadata.len())?,
            kind: if metadata.is_dir() { Kind::Directory } else { Kind::File },
            is_read_only: metadata.permissions().readonly(),
        })
    }
}

/// `off_t` has 32 bits and a sign in both libraries.
fn offset(bytes: u64) -> Result<usize> {
    isize::try_from(bytes).map(isize::cast_unsigned).map_err(|_| EOVERFLOW)
}

/// The defaults are those of a pipe.
pub(crate) trait Object: Send + Sync {
    fn read(&self, _buffer: &mut [u8], _nonblocking: bool) -> Result<usize> {
        Err(EBADF)
    }

    fn write(&self, _bytes: &[u8], _nonblocking: bool) -> Result<usize> {
        Err(EBADF)
    }

    fn seek(&self, _to: SeekFrom) -> Result<usize> {
        Err(ESPIPE)
    }

    fn facts(&self) -> Result<Facts> {
        Ok(Facts { kind: Kind::Pipe, ..Facts::default() })
    }

    fn set_len(&self, _size: u64) -> Result {
        Err(EINVAL)
    }

    fn flush(&self) -> Result {
        Ok(())
    }
}

pub(crate) enum Console {
    Input,
    Output,
    Errors,
}

impl Object for Console {
    fn read(&self, buffer: &mut [u8], nonblocking: bool) -> Result<usize> {
        if !nonblocking || buffer.is_empty() {
            return Ok(io::stdin().read(buffer)?);
        }
        if let count @ 1.. = io::stdin().__take_buffered(buffer) {
            return Ok(count);
        }
        match console::try_read(buffer) {
            Some(0) => Err(EAGAIN),
            count => Ok(count.unwrap_or(0)),
        }
    }

    fn write(&self, bytes: &[u8], _: bool) -> Result<usize> {
        match self {
            Self::Errors => console::write_err(bytes),
            _ => console::write(bytes),
        }
        Ok(bytes.len())
    }

    fn facts(&self) -> Result<Facts> {
        let kind = if freestd_hooks::is_terminal() { Kind::Terminal } else { Kind::Pipe };
        Ok(Facts { kind, ..Facts::default() })
    }
}

impl Object for File {
    fn read(&self, buffer: &mut [u8], _: bool) -> Result<usize> {
        Ok(Read::read(&mut &*self, buffer)?)
    }

    fn write(&self, bytes: &[u8], _: bool) -> Result<usize> {
        Ok(Write::write(&mut &*self, bytes)?)
    }

    fn seek(&self, to: SeekFrom) -> Result<usize> {
        offset(Seek::seek(&mut &*self, to)?)
    }

    fn facts(&self) -> Result<Facts> {
        Facts::of(&self.metadata()?)
    }

    fn set_len(&self, size: u64) -> Result {
        Ok(File::set_len(self, size)?)
    }

    fn flush(&self) -> Result {
        Ok(self.sync_all()?)
    }
}

/// One end of a pipe. std's always wait, so the ends count the bytes between them to know when.
struct End<T>(T, Arc<AtomicIsize>);

impl<T> End<T> {
    fn has_peer(&self) -> bool {
        Arc::strong_count(&self.1) > 1
    }
}

pub(crate) fn pipe() -> Result<(Box<dyn Object>, Box<dyn Object>)> {
    let ((reader, writer), queued) = (io::pipe()?, Arc::new(AtomicIsize::new(0)));
    Ok((Box::new(End(reader, queued.clone())), Box::new(End(writer, queued))))
}

impl Object for End<PipeReader> {
    fn read(&self, buffer: &mut [u8], nonblocking: bool) -> Result<usize> {
        if nonblocking && self.has_peer() && self.1.load(SeqCst) <= 0 && !buffer.is_empty() {
            return Err(EAGAIN);
        }
        let count = (&self.0).read(buffer)?;
        self.1.fetch_sub(count.cast_signed(), SeqCst);
        Ok(count)
    }
}

impl Object for End<PipeWriter> {
    fn write(&self, bytes: &[u8], nonblocking: bool) -> Result<usize> {
        let count = self.0.__write(bytes, !nonblocking)?;
        if count == 0 && !bytes.is_empty() {
            return Err(EAGAIN);
        }
        self.1.fetch_add(count.cast_signed(), SeqCst);
        Ok(count)
    }
}
