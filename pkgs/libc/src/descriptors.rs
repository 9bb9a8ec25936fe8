//! The table of descriptors, and the calls on one.
//!
//! No call holds the table for more than one entry's worth of steps, so an interrupt handler may
//! write to the console.

use core::{
    cell::Cell,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};
use std::{boxed::Box, io::SeekFrom, sync::Arc};

use freestd_hooks::Guarded;

use crate::{
    call::{Buffer, EBADF, EINVAL, EMFILE, EPERM, Result, count, require_room, status},
    objects::{self, Console, Facts, Object},
};

/// `OPEN_MAX` in both libraries' headers.
const LIMIT: usize = 64;

/// `struct freestd_mode`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Mode {
    pub(crate) read: bool,
    pub(crate) write: bool,
    pub(crate) append: bool,
    pub(crate) nonblocking: bool,
}

impl Mode {
    const READ: Self = Self { read: true, write: false, append: false, nonblocking: false };
    const WRITE: Self = Self { read: false, write: true, ..Self::READ };
}

/// What a descriptor and its duplicates share.
struct Description {
    object: Box<dyn Object>,
    opened: Mode,
    append: AtomicBool,
    nonblocking: AtomicBool,
}

type Slot = Guarded<Cell<Option<Arc<Description>>>>;

static TABLE: [Slot; LIMIT] = [const { Guarded::new(Cell::new(None)) }; LIMIT];
static CLOSE_ON_EXEC: [AtomicBool; LIMIT] = [const { AtomicBool::new(false) }; LIMIT];

fn slot(fd: usize) -> Result<&'static Slot> {
    TABLE.get(fd).ok_or(EBADF)
}

fn get(fd: usize) -> Result<Arc<Description>> {
    let shared = slot(fd)?.with(|entry| {
        let description = entry.take();
        entry.set(description.clone());
        description
    });
    shared.ok_or(EBADF)
}

/// Gives `description` the lowest free number from `least` up.
fn insert(description: Arc<Description>, least: usize) -> Result<usize> {
    let mut waiting = Some(description);
    let fits = |slot: &Slot| {
        slot.with(|entry| entry.set(entry.take().or_else(|| waiting.take())));
        waiting.is_none()
    };
    let fd = least + TABLE.iter().skip(least).position(fits).ok_or(EMFILE)?;
    CLOSE_ON_EXEC[fd].store(false, Relaxed);
    Ok(fd)
}

/// Fails if the table is full, so that `open` does not make or empty a file and then fail.
pub(crate) fn require_free() -> Result {
    (0..LIMIT).any(|fd| get(fd).is_err()).then_some(()).ok_or(EMFILE)
}

pub(crate) fn add(object: Box<dyn Object>, opened: Mode) -> Result<usize> {
    let (append, nonblocking) = (opened.append.into(), opened.nonblocking.into());
    insert(Arc::new(Description { object, opened, append, nonblocking }), 0)
}

/// Opens 0, 1 and 2.
pub(crate) fn open_console() {
    use Console::{Errors, Input, Output};
    for (stream, mode) in [(Input, Mode::READ), (Output, Mode::WRITE), (Errors, Mode::WRITE)] {
        _ = add(Box::new(stream), mode);
    }
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_close(fd: usize) -> isize {
    status(|| slot(fd)?.with(Cell::take).ok_or(EBADF)?.object.flush())
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_dup(fd: usize, least: usize) -> isize {
    count(|| {
        let description = get(fd)?;
        if least < LIMIT { insert(description, least) } else { Err(EINVAL) }
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_dup2(fd: usize, to: usize) -> isize {
    count(|| {
        let description = get(fd)?;
        drop(slot(to)?.with(|entry| entry.replace(Some(description))));
        if to != fd {
            CLOSE_ON_EXEC[to].store(false, Relaxed);
        }
        Ok(to)
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_pipe(ends: &mut [usize; 2]) -> isize {
    status(|| {
        require_room()?;
        let (reader, writer) = objects::pipe()?;
        let reading = add(reader, Mode::READ)?;
        let writing = add(writer, Mode::WRITE).inspect_err(|_| _ = freestd_sys_close(reading))?;
        *ends = [reading, writing];
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_read(fd: usize, buffer: Buffer) -> isize {
    count(|| match get(fd)? {
        it if it.opened.read => it.object.read(buffer.writable()?, it.nonblocking.load(Relaxed)),
        _ => Err(EBADF),
    })
}

/// It takes every byte unless something fails: picolibc repeats itself after a short write.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_write(fd: usize, buffer: Buffer) -> isize {
    count(|| {
        let it = get(fd).ok().filter(|it| it.opened.write).ok_or(EBADF)?;
        let (bytes, mut done) = (buffer.readable()?, 0);
        if it.append.load(Relaxed) && !it.opened.append {
            _ = it.object.seek(SeekFrom::End(0));
        }
        while let Some(rest @ [_, ..]) = bytes.get(done..) {
            match it.object.write(rest, it.nonblocking.load(Relaxed)) {
                Ok(taken @ 1..) => done += taken,
                Err(error) if done == 0 => return Err(error),
                _ => break,
            }
        }
        Ok(done)
    })
}

/// `origin` is 0 for the start, 1 for the position and 2 for the end.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_seek(fd: usize, offset: isize, origin: u32) -> isize {
    count(|| {
        let (it, offset) = (get(fd)?, offset as i64);
        it.object.seek(match origin {
            0 => SeekFrom::Start(offset.try_into().map_err(|_| EINVAL)?),
            1 => SeekFrom::Current(offset),
            2 => SeekFrom::End(offset),
            _ => return Err(EINVAL),
        })
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_fstat(fd: usize, facts: &mut Facts) -> isize {
    status(|| get(fd)?.object.facts().map(|found| *facts = found))
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_sync(fd: usize) -> isize {
    status(|| get(fd)?.object.flush())
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_truncate(fd: usize, size: isize) -> isize {
    status(|| match (get(fd)?, size.try_into()) {
        (it, Ok(size)) if it.opened.write => it.object.set_len(size),
        _ => Err(EINVAL),
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_mode(fd: usize, mode: &mut Mode) -> isize {
    status(|| {
        let it = get(fd)?;
        let (append, nonblocking) = (it.append.load(Relaxed), it.nonblocking.load(Relaxed));
        *mode = Mode { append, nonblocking, ..it.opened };
        Ok(())
    })
}

/// A file that was opened for appending stays so, as an append-only one does on Linux.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_set_mode(fd: usize, mode: &Mode) -> isize {
    status(|| {
        let it = get(fd)?;
        if it.opened.append && !mode.append {
            return Err(EPERM);
        }
        it.append.store(mode.append, Relaxed);
        it.nonblocking.store(mode.nonblocking, Relaxed);
        Ok(())
    })
}

/// The flag, after setting it if there is a `new` one. Nothing can `exec`, so it is only kept.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_close_on_exec(fd: usize, new: Option<&bool>) -> isize {
    count(|| {
        get(fd)?;
        new.inspect(|&&new| CLOSE_ON_EXEC[fd].store(new, Relaxed));
        Ok(CLOSE_ON_EXEC[fd].load(Relaxed).into())
    })
}
