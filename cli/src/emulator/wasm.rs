//! The wasm board's host, on wasmi. `boards/wasm` describes the imports and exports.

mod disk;
mod threads;

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant, SystemTime},
};

use anyhow::{Context, Result};
use wasmi::{Caller, Config, Engine, Error, Linker, Module, Store, TrapCode};

use self::threads::Threads;
use super::{Outcome, Session, input::Input};

/// Deep enough that a program runs out of its own 1 MiB stack first, if it uses any.
const MAX_CALL_DEPTH: usize = 1 << 17;
const MAX_VALUE_STACK: usize = 64 << 20;

struct Host {
    started: Instant,
    args: Vec<u8>,
    input: Input,
    disk: Option<crate::disk::Disk>,
    threads: Threads,
}

pub(super) fn run(session: &Session) -> Result<Outcome> {
    let host = Host {
        started: Instant::now(),
        args: session.packed_args(),
        input: Input::default(),
        disk: session.disk.clone(),
        threads: Threads::default(),
    };
    let module = session.image.bytes.clone();
    // The interpreter cannot be interrupted, so at the deadline it is left to end with the process.
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(execute(&module, host)));
    let timeout =
        session.deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
    match receiver.recv_timeout(timeout) {
        Err(RecvTimeoutError::Timeout) => Ok(Outcome::TimedOut),
        result => Ok(Outcome::Exited(result??)),
    }
}

fn execute(module: &[u8], host: Host) -> Result<i32> {
    let mut config = Config::default();
    config.set_max_recursion_depth(MAX_CALL_DEPTH).set_max_stack_height(MAX_VALUE_STACK);
    let engine = Engine::new(&config);
    let mut store = Store::new(&engine, host);
    let instance = imports(&engine)?
        .instantiate_and_start(&mut store, &Module::new(&engine, module)?)
        .context("the program needs something that the wasm board does not have")?;

    let Err(error) = threads::run(&mut store, instance)? else { return Ok(0) };
    let Some(trap) = error.as_trap_code() else {
        return error.i32_exit_status().ok_or(error.into());
    };
    let thread_spent = threads::has_overflowed(&store, |name| instance.get_export(&store, name));
    let stack_pointer = instance.get_typed_func::<(), i32>(&store, "freestd_stack_pointer");
    let stack_spent = stack_pointer.and_then(|it| it.call(&mut store, ())).is_ok_and(|at| at <= 0);
    // The module's stack may be unusable, so the host reports the fault in the runtime's words.
    if trap == TrapCode::StackOverflow || stack_spent || thread_spent {
        eprintln!(
            "\nthread '{}' has overflowed its stack\nfatal runtime error: stack overflow, aborting",
            store.data().threads.running_name()
        );
        return Ok(134);
    }
    eprintln!("\nCPU fault: {trap}");
    Ok(139)
}

fn imports(engine: &Engine) -> Result<Linker<Host>> {
    type Call<'a> = Caller<'a, Host>;
    let mut linker = Linker::new(engine);
    linker
        .func_wrap("freestd", "write", |mut call: Call, stream: u32, at: u32, len: u32| {
            let (bytes, _) = buffer(&mut call, at, len)?;
            let written = match stream {
                2 => io::stderr().write_all(bytes),
                _ => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            };
            written.map(|()| len).map_err(|error| Error::new(format!("cannot print: {error}")))
        })?
        .func_wrap("freestd", "read", |mut call: Call, at: u32, len: u32| {
            let (buf, host) = buffer(&mut call, at, len)?;
            Ok(host.input.read(buf).map_or(-1, |count| count as i32))
        })?
        .func_wrap("freestd", "raw_keys", |raw: u32| {
            u32::from(freestd_tty::set_raw_keys(raw != 0))
        })?
        .func_wrap("freestd", "time_mono", |call: Call| {
            call.data().started.elapsed().as_nanos() as u64
        })?
        .func_wrap("freestd", "time_wall", || {
            SystemTime::UNIX_EPOCH.elapsed().map_or(i64::MIN, |since| since.as_nanos() as i64)
        })?
        .func_wrap("freestd", "sleep", |mut call: Call, ns: u64| {
            let (input, time) = (&mut call.data_mut().input, Duration::from_nanos(ns));
            if input.is_starved() { input.wait(time) } else { thread::sleep(time) }
        })?
        .func_wrap("freestd", "entropy", |mut call: Call, at: u32, len: u32| {
            Ok(getrandom::fill(buffer(&mut call, at, len)?.0).map_or(0, |()| len))
        })?
        .func_wrap("freestd", "args", |mut call: Call, at: u32, len: u32| {
            let (buf, host) = buffer(&mut call, at, len)?;
            if let Some(room) = buf.get_mut(..host.args.len()) {
                room.copy_from_slice(&host.args);
            }
            Ok(host.args.len() as u32)
        })?
        .func_wrap("freestd", "exit", |call: Call, status: i32| {
            threads::check_stack(&call)?;
            Err::<(), _>(Error::i32_exit(status))
        })?;
    threads::define(&mut linker)?;
    disk::define(&mut linker)?;
    Ok(linker)
}

/// `len` bytes of the module's memory.
fn buffer<'a>(
    call: &'a mut Caller<Host>,
    at: u32,
    len: u32,
) -> Result<(&'a mut [u8], &'a mut Host), Error> {
    threads::check_stack(call)?;
    let memory = call.get_export("memory").and_then(|export| export.into_memory());
    let (bytes, host) = memory.ok_or(TrapCode::MemoryOutOfBounds)?.data_and_store_mut(call);
    let bytes = bytes.get_mut(at as usize..).and_then(|rest| rest.get_mut(..len as usize));
    Ok((bytes.ok_or(TrapCode::MemoryOutOfBounds)?, host))
}
