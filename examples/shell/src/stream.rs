//! What a descriptor leads to.

use std::{
    io::{Read, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use crate::{
    Bytes, Result, Stop, limits::Grow, lock, reader::Buffer, stop::fail, terminal::Console,
};

/// What a descriptor leads to. Clones share it, and it closes with the last of them.
#[derive(Clone)]
pub struct Stream(pub(crate) Kind);

#[derive(Clone)]
pub(crate) enum Kind {
    Closed,
    Null,
    Console {
        is_error: bool,
    },
    Source(Arc<Source>),
    Sink(Arc<Sink>),
    /// `None` once memory has run out.
    Capture(Arc<Mutex<Option<Bytes>>>),
}

pub(crate) struct Source {
    /// `None` is the terminal.
    pub(crate) reader: Option<Mutex<Box<dyn Read + Send>>>,
    /// What one command has read ahead is there for the next.
    pub(crate) unread: Mutex<Buffer>,
    pub(crate) path: Option<PathBuf>,
}

pub(crate) struct Sink {
    writer: Mutex<Box<dyn Write + Send>>,
    path: Option<PathBuf>,
}

impl Stream {
    /// `/dev/null`.
    pub const NULL: Self = Self(Kind::Null);
    pub(crate) const CLOSED: Self = Self(Kind::Closed);

    /// Input from `reader`.
    pub fn reading(reader: impl Read + Send + 'static) -> Self {
        Self::source(Some(Box::new(reader)), None)
    }

    /// Output to `writer`.
    pub fn writing(writer: impl Write + Send + 'static) -> Self {
        Self::sink(Box::new(writer), None)
    }

    pub(crate) fn source(reader: Option<Box<dyn Read + Send>>, path: Option<PathBuf>) -> Self {
        let reader = reader.map(Mutex::new);
        Self(Kind::Source(Arc::new(Source { reader, unread: Mutex::default(), path })))
    }

    pub(crate) fn sink(writer: Box<dyn Write + Send>, path: Option<PathBuf>) -> Self {
        Self(Kind::Sink(Arc::new(Sink { writer: Mutex::new(writer), path })))
    }

    /// The file that it was opened on.
    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.0 {
            Kind::Source(source) => source.path.as_deref(),
            Kind::Sink(sink) => sink.path.as_deref(),
            _ => None,
        }
    }

    pub(crate) fn is_console(&self) -> bool {
        match &self.0 {
            Kind::Source(source) => source.reader.is_none(),
            kind => matches!(kind, Kind::Console { .. }),
        }
    }

    pub(crate) fn flush(&self) -> Result {
        if let Kind::Sink(sink) = &self.0 {
            lock(&sink.writer).flush()?;
        }
        Ok(())
    }

    pub(crate) fn write(&self, bytes: &[u8], console: &Console) -> Result {
        match &self.0 {
            Kind::Null => Ok(()),
            Kind::Console { is_error } => console.write(bytes, *is_error),
            Kind::Sink(sink) => Ok(lock(&sink.writer).write_all(bytes)?),
            Kind::Capture(captured) => {
                let mut captured = lock(captured);
                let mut text = captured.take().ok_or_else(Stop::out_of_memory)?;
                text.try_extend(bytes).map(|()| *captured = Some(text))
            }
            Kind::Closed | Kind::Source(_) => fail!("Bad file descriptor"),
        }
    }
}
