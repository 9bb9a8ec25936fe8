//! Any board that QEMU emulates. Its first UART is a pair of pipes, and the two files of
//! `freestd-semihost`'s side channel are FIFOs in QEMU's working folder.

mod disk;

use std::{
    env,
    ffi::{CStr, OsStr, OsString},
    fs::{self, File},
    io::{self, ErrorKind, Read, Write},
    os::unix::ffi::OsStrExt,
    path::{self, Path},
    process::{Child, ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use freestd_semihost::protocol::{self, Request};
use rustix::{
    event::{PollFd, PollFlags, Timespec, poll},
    io::{ioctl_fionbio, retry_on_intr},
};

use super::{Outcome, Session, gdb, input::Input};
use crate::tools;

const COMMON_ARGS: &str = "-display none -monitor none -serial stdio -no-reboot -semihosting-config enable=on,target=native";
/// More than a pipe holds, so that one read empties it.
const BUFFER_SIZE: usize = 1 << 20;

pub(super) fn run(session: &Session, command_line: &[String]) -> Result<Outcome> {
    let dir = tempfile::tempdir()?;
    let (requests, replies) =
        (fifo(dir.path(), protocol::REQUESTS)?, fifo(dir.path(), protocol::REPLIES)?);
    let log = dir.path().join("stderr");
    let mut command = command(command_line, &session.image.path)?;
    command
        .current_dir(&dir)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(File::create(&log)?);
    let card = session.disk.as_ref().filter(|_| session.image.board.sd_socket);
    let card = card.map(|it| disk::SdCard::insert(it, &mut command, dir.path())).transpose()?;
    let stub =
        session.gdb.then(|| gdb::wait_for_debugger(&mut command, session.image)).transpose()?;
    let mut qemu = KillOnDrop(command.spawn().context("cannot start QEMU")?);
    drop(stub);
    let (to_uart, from_uart) =
        qemu.0.stdin.take().zip(qemu.0.stdout.take()).context("QEMU has no pipes")?;

    let mut link = Link { session, to_uart, from_uart, requests, replies, input: Input::default() };
    if !link.serve_until_exit()? {
        return Ok(Outcome::TimedOut);
    }
    // QEMU's status is the program's, unless QEMU has a complaint of its own.
    let status = qemu.0.wait()?;
    let log = fs::read(log)?;
    let log = String::from_utf8_lossy(&log);
    if status.code().is_none()
        || !status.success() && log.lines().any(|line| !line.contains("warning:"))
    {
        bail!("QEMU failed ({status}):\n{}", log.trim_end());
    }
    card.map_or(Ok(()), disk::SdCard::eject)?;
    Ok(Outcome::Exited(tools::exit_code(status)))
}

fn command(command_line: &[String], image: &Path) -> Result<Command> {
    let (program, args) = command_line.split_first().context("the board's `emulator` is empty")?;
    let image = path::absolute(image)?;
    let with_image = |arg: &String| -> OsString {
        arg.split("{image}").map(OsStr::new).collect::<Vec<_>>().join(image.as_os_str())
    };
    let mut command = Command::new(tools::require(program)?);
    command.args(COMMON_ARGS.split(' ')).args(args.iter().map(with_image));
    command.args(env::var("FREESTD_QEMU_ARGS").unwrap_or_default().split_whitespace());
    // A program that loops for ever must not outlive a command that is killed.
    #[cfg(target_os = "linux")]
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        use rustix::process::{Signal, set_parent_process_death_signal};
        std::os::unix::process::CommandExt::pre_exec(&mut command, || {
            Ok(set_parent_process_death_signal(Some(Signal::KILL))?)
        });
    }
    Ok(command)
}

/// Opened both ways, so that neither this nor QEMU's open waits for the other.
fn fifo(dir: &Path, name: &CStr) -> Result<File> {
    let path = dir.join(OsStr::from_bytes(name.to_bytes()));
    tools::output(Command::new("mkfifo").arg(&path))?;
    Ok(File::options().read(true).write(true).open(path)?)
}

struct KillOnDrop(Child);

impl Drop for KillOnDrop {
    fn drop(&mut self) {
        // Both fail only if it has already gone.
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Link<'a> {
    session: &'a Session<'a>,
    to_uart: ChildStdin,
    from_uart: ChildStdout,
    requests: File,
    replies: File,
    input: Input,
}

impl Link<'_> {
    /// Returns false if the deadline comes first.
    fn serve_until_exit(&mut self) -> Result<bool> {
        ioctl_fionbio(&self.from_uart, true)?;
        ioctl_fionbio(&self.requests, true)?;
        let (mut buf, mut unserved) = (vec![0; BUFFER_SIZE], Vec::new());
        while self.wait_for_either()? {
            // In this order, all output from before a request is passed on before it is served.
            unserved.extend(read_waiting(&mut self.requests, &mut buf)?.unwrap_or_default());
            let Some(output) = read_waiting(&mut self.from_uart, &mut buf)? else {
                return Ok(true);
            };
            let mut stdout = io::stdout();
            stdout
                .write_all(output)
                .and_then(|()| stdout.flush())
                .context("cannot write to stdout")?;
            if self.serve(&unserved)? {
                unserved.clear();
            }
        }
        Ok(false)
    }

    fn wait_for_either(&self) -> Result<bool> {
        let left = self.session.deadline.map(|at| at.saturating_duration_since(Instant::now()));
        let timeout = left.map(Timespec::try_from).transpose()?;
        let mut fds = [
            PollFd::new(&self.from_uart, PollFlags::IN),
            PollFd::new(&self.requests, PollFlags::IN),
        ];
        Ok(left != Some(Duration::ZERO) && retry_on_intr(|| poll(&mut fds, timeout.as_ref()))? != 0)
    }

    /// Answers the request in `bytes`, unless part of it is still to come.
    fn serve(&mut self, bytes: &[u8]) -> Result<bool> {
        let Some((&header, payload)) = bytes.split_first_chunk() else { return Ok(false) };
        match Request::decode(header).context("the program sent its runner an unknown request")? {
            Request::Error { len } if payload.len() < len as usize => return Ok(false),
            Request::Error { .. } => {
                io::stderr().write_all(payload).context("cannot write to stderr")?;
                self.reply(0)?;
            }
            Request::Args { room } => {
                let args = self.session.packed_args();
                self.reply(args.len().try_into()?)?;
                if args.len() <= room as usize {
                    self.replies.write_all(&args)?;
                }
            }
            Request::RawKeys { raw } => self.reply(freestd_tty::set_raw_keys(raw).into())?,
            Request::Disk(request) => {
                let reply = disk::reply(self.session.disk.as_ref(), request, payload);
                let Some(reply) = reply else { return Ok(false) };
                self.replies.write_all(&reply)?;
            }
            Request::Input { room, patience_ms } => {
                let mut buf = vec![0; room.into()];
                self.input.wait(Duration::from_millis(patience_ms.into()));
                let count = self.input.read(&mut buf);
                self.to_uart.write_all(&buf[..count.unwrap_or(0)])?;
                self.reply(count.map_or(protocol::END_OF_INPUT, |count| count as u32))?;
            }
        }
        Ok(true)
    }

    fn reply(&mut self, value: u32) -> io::Result<()> {
        self.replies.write_all(&value.to_le_bytes())
    }
}

/// What waits in `pipe`, perhaps nothing; `None` at its end.
fn read_waiting<'a>(pipe: &mut impl Read, buf: &'a mut [u8]) -> io::Result<Option<&'a [u8]>> {
    match pipe.read(buf) {
        Ok(0) => Ok(None),
        Ok(count) => Ok(Some(&buf[..count])),
        Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Some(&[])),
        Err(error) => Err(error),
    }
}
