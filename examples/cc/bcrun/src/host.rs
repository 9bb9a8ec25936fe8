//! System calls, answered with `std`.

use crate::{Fault, Memory, System, process::ENOSYS};
use freecc_ir::system::Syscall;
use std::{
    env,
    fs::{self, File},
    io::{self, ErrorKind, IsTerminal, Read, Seek, SeekFrom, Write},
    thread,
    time::{Duration, Instant, SystemTime},
};

/// A Linux error number.
struct Errno(i32);

const EBADF: Errno = Errno(9);
const EINVAL: Errno = Errno(22);
const EMFILE: Errno = Errno(24);
const ESPIPE: Errno = Errno(29);
const ERANGE: Errno = Errno(34);
const EOVERFLOW: Errno = Errno(75);
const MOST_FILES: usize = 256;

impl From<Fault> for Errno {
    fn from(_: Fault) -> Self {
        Self(14)
    }
}

impl From<io::Error> for Errno {
    fn from(error: io::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::NotFound => 2,
            ErrorKind::Interrupted => 4,
            ErrorKind::PermissionDenied => 13,
            ErrorKind::AlreadyExists => 17,
            ErrorKind::NotADirectory => 20,
            ErrorKind::IsADirectory => 21,
            ErrorKind::InvalidInput => EINVAL.0,
            ErrorKind::StorageFull => 28,
            ErrorKind::ReadOnlyFilesystem => 30,
            ErrorKind::BrokenPipe => 32,
            ErrorKind::Unsupported => ENOSYS,
            ErrorKind::DirectoryNotEmpty => 39,
            _ => 5,
        })
    }
}

enum Descriptor<'a> {
    Input(Box<dyn Read + 'a>),
    Output(Box<dyn Write + 'a>),
    File(File),
}

/// A system of one process, with the files and clocks of whatever runs it.
pub struct Host<'a> {
    descriptors: Vec<Option<Descriptor<'a>>>,
    terminals: [bool; 3],
    started: Instant,
}

impl<'a> Host<'a> {
    /// A system with these standard streams.
    pub fn new(stdin: impl Read + 'a, stdout: impl Write + 'a, stderr: impl Write + 'a) -> Self {
        let streams = [
            Descriptor::Input(Box::new(stdin)),
            Descriptor::Output(Box::new(stdout)),
            Descriptor::Output(Box::new(stderr)),
        ];
        Self {
            descriptors: streams.map(Some).into(),
            terminals: [false; 3],
            started: Instant::now(),
        }
    }

    /// A system with this process's own standard streams.
    pub fn standard() -> Self {
        let terminals =
            [io::stdin().is_terminal(), io::stdout().is_terminal(), io::stderr().is_terminal()];
        Self { terminals, ..Self::new(io::stdin(), io::stdout(), io::stderr()) }
    }

    fn descriptor(&mut self, fd: u32) -> Result<&mut Descriptor<'a>, Errno> {
        self.descriptors.get_mut(fd as usize).and_then(Option::as_mut).ok_or(EBADF)
    }

    fn open(&mut self, path: &str, flags: u32) -> Result<u64, Errno> {
        let fd =
            self.descriptors.iter().position(Option::is_none).unwrap_or(self.descriptors.len());
        if fd == MOST_FILES {
            return Err(EMFILE);
        }
        let [create, exclusive, truncate, append] =
            [0x40, 0x80, 0x200, 0x400].map(|flag| flags & flag != 0);
        let mut options = File::options();
        options
            .read(flags & 3 != 1)
            .write(flags & 3 != 0)
            .append(append)
            .truncate(truncate && !append);
        let file = options.create(create).create_new(create && exclusive).open(path)?;
        if truncate && append {
            file.set_len(0)?;
        }
        self.descriptors.resize_with(self.descriptors.len().max(fd + 1), || None);
        self.descriptors[fd] = Some(Descriptor::File(file));
        Ok(fd as u64)
    }

    fn on_descriptor(
        &mut self,
        call: Syscall,
        [fd, b, c]: [u32; 3],
        memory: &mut Memory,
    ) -> Result<u64, Errno> {
        let is_terminal = self.terminals.get(fd as usize) == Some(&true);
        Ok(match (call, self.descriptor(fd)?) {
            (Syscall::Read, Descriptor::Input(input)) => input.read(memory.slice(b, c)?)? as u64,
            (Syscall::Read, Descriptor::File(file)) => file.read(memory.slice(b, c)?)? as u64,
            (Syscall::Write, Descriptor::Output(output)) => output
                .write_all(memory.slice(b, c)?)
                .and_then(|()| output.flush())
                .map(|()| c.into())?,
            (Syscall::Write, Descriptor::File(file)) => file.write(memory.slice(b, c)?)? as u64,
            (Syscall::Lseek, Descriptor::File(file)) => {
                file.seek(match (c, i64::from(b as i32)) {
                    (0, offset @ 0..) => SeekFrom::Start(offset as u64),
                    (1, offset) => SeekFrom::Current(offset),
                    (2, offset) => SeekFrom::End(offset),
                    _ => return Err(EINVAL),
                })?
            }
            (Syscall::Lseek, _) => return Err(ESPIPE),
            (Syscall::Isatty, descriptor) => {
                (is_terminal && !matches!(descriptor, Descriptor::File(_))).into()
            }
            (Syscall::Close, _) => {
                self.descriptors[fd as usize] = None;
                0
            }
            _ => return Err(EBADF),
        })
    }

    fn answer(
        &mut self,
        call: Syscall,
        args @ [a, b, _]: [u32; 3],
        memory: &mut Memory,
    ) -> Result<u64, Errno> {
        use Syscall::*;
        let path = |address| str::from_utf8(memory.string(address)?).map_err(|_| EINVAL);
        match call {
            Read | Write | Lseek | Isatty | Close => return self.on_descriptor(call, args, memory),
            Open => return self.open(path(a)?, b),
            Getpid => return Ok(1),
            Unlink => fs::remove_file(path(a)?)?,
            Rename => fs::rename(path(a)?, path(b)?)?,
            Mkdir => fs::create_dir(path(a)?)?,
            Rmdir => fs::remove_dir(path(a)?)?,
            Chdir => env::set_current_dir(path(a)?)?,
            Sleep => thread::sleep(Duration::from_millis(a.into())),
            Stat => {
                let facts = fs::metadata(path(a)?)?;
                let size = i32::try_from(facts.len()).map_err(|_| EOVERFLOW)?;
                memory.write::<8>(b, size as u64 | u64::from(facts.is_dir()) << 32)?;
            }
            Getcwd => {
                let text = format!("{}\0", env::current_dir()?.display());
                memory
                    .slice(a, b)?
                    .get_mut(..text.len())
                    .ok_or(ERANGE)?
                    .copy_from_slice(text.as_bytes());
            }
            Now => {
                let time = if a == 0 { wall_time() } else { self.started.elapsed() };
                memory.write::<8>(b, time.as_micros() as u64)?;
            }
            _ => return Err(Errno(ENOSYS)),
        }
        Ok(0)
    }
}

/// The time since 1970. A board may not know the date, and asking it would panic.
fn wall_time() -> Duration {
    let now = if cfg!(any(unix, windows)) { SystemTime::now() } else { SystemTime::UNIX_EPOCH };
    now.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

impl System for Host<'_> {
    fn call(&mut self, call: Syscall, args: [u32; 3], memory: &mut Memory) -> i32 {
        let result = self
            .answer(call, args, memory)
            .and_then(|value| i32::try_from(value).map_err(|_| EOVERFLOW));
        result.unwrap_or_else(|Errno(number)| -number)
    }
}
