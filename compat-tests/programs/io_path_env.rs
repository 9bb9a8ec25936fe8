//! `io`, `path`, `ffi`, `env`, and what `net` and `process` can do with no operating system.

#[path = "../../pkgs/io/tests/script/mod.rs"]
mod io_script;
#[path = "../../pkgs/fs/tests/script/mod.rs"]
mod path_script;
#[path = "../../pkgs/io/tests/script/random.rs"]
mod random;

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::{self, File},
    io::{self, IoSlice, IsTerminal, Read, Write},
    net::{Ipv4Addr, ToSocketAddrs},
    os::raw::c_int,
    path,
    process::{Command, ExitStatus, Output, Stdio},
};

use random::Random;

const SEEDS: u32 = if option_env!("FREESTD_TEST_FULL").is_some() { 4000 } else { 60 };

macro_rules! show {
    ($($value:expr),* $(,)?) => { $(println!("{:?}", $value);)* };
}

fn main() -> io::Result<()> {
    for seed in 0..SEEDS {
        let lines = [io_script::transcript(seed), path_script::transcript(seed)].concat();
        let mix = |sum: u32, byte| sum.wrapping_mul(31).wrapping_add(u32::from(byte));
        println!("seed {seed}: {:08x}", lines.iter().flat_map(|line| line.bytes()).fold(0, mix));
    }
    io_script::fixed_cases().iter().for_each(|line| println!("{line}"));
    streams()?;
    pipes()?;
    variables();
    descriptions();
    Ok(())
}

fn streams() -> io::Result<()> {
    let mut out = io::stdout().lock();
    print!("one ");
    write!(out, "{} ", 2)?;
    print!("three ");
    io::stdout().write_all(b"\xff ")?;
    let count = out.write_vectored(&[IoSlice::new(b"five"), IoSlice::new(b" six ")])?;
    writeln!(&io::stdout(), "{count}")?;
    out.flush()?;
    eprint!("one ");
    writeln!(io::stderr().lock(), "{:?}", "two")?;
    show!((&out, io::stdin(), io::stderr()), out.is_terminal(), io::read_to_string(io::stdin()));
    Ok(())
}

fn pipes() -> io::Result<()> {
    let (mut reader, mut writer) = io::pipe()?;
    let mut head = [0; 3];
    writer.write_all(b"first")?;
    reader.read_exact(&mut head)?;
    write!(writer.try_clone()?, ", second")?;
    drop(writer);
    show!(head, io::read_to_string(reader));
    let (_, mut widowed) = io::pipe()?;
    show!(widowed.write(b"x"));
    Ok(())
}

fn variables() {
    let ours = || env::vars().filter(|(name, _)| name.starts_with("PUMP_")).collect::<Vec<_>>();
    // SAFETY: there is one thread, and on Unix any bytes are a string.
    unsafe {
        for (name, value) in [("PUMP_A", "1"), ("PUMP_B", ""), ("PUMP_A", "x=y"), ("HOME", "/h")] {
            env::set_var(name, value);
        }
        show!(ours(), env::var("PUMP_A"), env::var_os("PUMP_B"), env::var(""), env::home_dir());
        env::remove_var("PUMP_A");
        env::set_var("TMPDIR", OsStr::from_encoded_bytes_unchecked(b"/\xff"));
    }
    for name in ["PUMP_A", "TMPDIR"] {
        println!("{0} {0:?}", env::var(name).unwrap_err());
    }
    let refused = env::join_paths(["a:b"]).unwrap_err();
    println!("{refused} {refused:?}");
    show!(
        env::temp_dir(),
        env::split_paths("/a::b/:").collect::<Vec<_>>(),
        env::join_paths(["", "/a", "b"]),
        env::args().len(),
        [OsString::from("a"), "b".into()].join(OsStr::new(", ")),
    );
}

fn descriptions() {
    for text in ["10.0.0.1:80", "[::1]:8", "nocolon", "host:port", "1.2.3.4:65536"] {
        show!(text.to_socket_addrs().map(Iterator::collect::<Vec<_>>));
    }
    let mut command = Command::new("ls");
    command.arg("-l").args(["a b"]).envs([("B", "1")]).env_remove("A").env_remove("C");
    command.current_dir("/d").stdin(Stdio::null()).stdout(io::stderr());
    let status = ExitStatus::default();
    show!(
        (("::1", 1).to_socket_addrs().unwrap().next(), (Ipv4Addr::LOCALHOST, 2).to_socket_addrs()),
        (&command, command.get_args(), command.get_envs(), command.get_current_dir()),
        command.env_clear().env("X", "y").env_remove("Z"),
        (status.to_string(), status.code(), size_of::<c_int>()),
        Output { status, stdout: b"text".into(), stderr: vec![255] },
        File::options().open("a").map_err(|error| (error.kind(), error.to_string())),
        File::options().append(true).truncate(true).open("a").map_err(|error| error.to_string()),
        (fs::create_dir_all(""), io::Error::from(fs::TryLockError::WouldBlock)),
    );
}
