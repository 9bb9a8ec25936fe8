//! A wasm program's threads: each is a call into the module that wasmi can suspend and resume.
//! `boards/wasm/src/threads.rs` describes the imports.

use std::{collections::HashMap, fmt};

use anyhow::{Context, Result};
use wasmi::{
    AsContext, Caller, Error, Extern, Global, Instance, Linker, Memory, Store, TrapCode,
    TypedResumableCall, TypedResumableCallHostTrap, Val, errors::HostError,
};

use super::{Host, buffer};

const MAIN: u32 = 1;
const GUARD: u32 = 256;

struct Thread {
    name: String,
    stack_pointer: u32,
    /// 0 for the main thread, whose stack starts memory.
    floor: u32,
    guard: Vec<u8>,
    next: Option<Step>,
}

enum Step {
    Start { entry: u32, argument: u32 },
    Resume(TypedResumableCallHostTrap<()>),
}

pub(super) struct Threads {
    all: HashMap<u32, Thread>,
    running: u32,
    last_id: u32,
}

impl Default for Threads {
    fn default() -> Self {
        let main =
            Thread { name: "main".into(), stack_pointer: 0, floor: 0, guard: vec![], next: None };
        Self { all: HashMap::from([(MAIN, main)]), running: MAIN, last_id: MAIN }
    }
}

impl Threads {
    pub(super) fn running_name(&self) -> &str {
        self.all.get(&self.running).map_or("main", |thread| &thread.name)
    }
}

/// How `thread_switch` suspends its caller.
#[derive(Debug)]
struct SwitchTo(u32);

impl fmt::Display for SwitchTo {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "switch to thread {}", self.0)
    }
}

impl HostError for SwitchTo {}

pub(super) fn define(linker: &mut Linker<Host>) -> Result<()> {
    linker
        .func_wrap("freestd", "thread_create", create)?
        .func_wrap("freestd", "thread_switch", |call: Caller<Host>, id: u32| {
            check_stack(&call)?;
            Err::<(), _>(Error::host(SwitchTo(id)))
        })?
        .func_wrap("freestd", "thread_release", |mut call: Caller<Host>, id: u32| {
            call.data_mut().threads.all.remove(&id);
        })?;
    Ok(())
}

fn create(
    mut call: Caller<Host>,
    top: u32,
    floor: u32,
    entry: u32,
    argument: u32,
    name: u32,
    name_len: u32,
) -> Result<u32, Error> {
    if call.get_export("__stack_pointer").is_none() {
        return Ok(0);
    }
    let name = String::from_utf8_lossy(buffer(&mut call, name, name_len)?.0).into_owned();
    let (guard, Host { threads, .. }) = buffer(&mut call, floor.wrapping_sub(GUARD), GUARD)?;
    let next = Some(Step::Start { entry, argument });
    threads.last_id += 1;
    let thread = Thread { name, stack_pointer: top, floor, guard: guard.to_vec(), next };
    threads.all.insert(threads.last_id, thread);
    Ok(threads.last_id)
}

/// Traps if the running thread has overflowed its stack, before any harm can leave the module.
pub(super) fn check_stack(call: &Caller<Host>) -> Result<(), Error> {
    let is_spent =
        call.data().threads.running != MAIN && has_overflowed(call, |name| call.get_export(name));
    if is_spent { Err(TrapCode::StackOverflow.into()) } else { Ok(()) }
}

/// Whether the running thread is a spawned one that has overflowed its stack.
pub(super) fn has_overflowed(
    store: impl AsContext<Data = Host>,
    export: impl Fn(&str) -> Option<Extern>,
) -> bool {
    let context = store.as_context();
    let threads = &context.data().threads;
    let pointer = export("__stack_pointer").and_then(Extern::into_global);
    let memory: Option<Memory> = export("memory").and_then(Extern::into_memory);
    let (Some(thread @ Thread { floor: 1.., .. }), Some(pointer), Some(memory)) =
        (threads.all.get(&threads.running), pointer, memory)
    else {
        return false;
    };
    let guard = (thread.floor - GUARD) as usize..thread.floor as usize;
    // One that has run through address 0 has wrapped around.
    let is_in_stack = (thread.floor as usize..memory.data_size(&store))
        .contains(&(read(&store, pointer) as usize));
    !is_in_stack || memory.data(&store)[guard] != thread.guard
}

fn read(store: impl AsContext, global: Global) -> u32 {
    global.get(store).i32().unwrap_or(0).cast_unsigned()
}

/// Runs the program. The inner error is how it ended: by `exit`, or by a trap.
pub(super) fn run(store: &mut Store<Host>, instance: Instance) -> Result<Result<(), Error>> {
    let start = instance.get_typed_func::<(), ()>(&*store, "freestd_start")?;
    let mut outcome = start.call_resumable(&mut *store, ());
    loop {
        let suspended = match outcome {
            Ok(TypedResumableCall::HostTrap(suspended)) => suspended,
            other => return Ok(other.map(drop)),
        };
        let error = suspended.host_error();
        let Some(&SwitchTo(id)) = error.downcast_ref() else {
            let trap = error.as_trap_code().map(Error::from);
            let exit = error.i32_exit_status().map(Error::i32_exit);
            return Ok(Err(trap.or(exit).unwrap_or_else(|| Error::new(error.to_string()))));
        };
        let pointer =
            instance.get_global(&*store, "__stack_pointer").context("no stack pointer")?;
        let stack_pointer = read(&*store, pointer);
        let threads = &mut store.data_mut().threads;
        if let Some(stopping) = threads.all.get_mut(&threads.running) {
            (stopping.stack_pointer, stopping.next) =
                (stack_pointer, Some(Step::Resume(suspended)));
        }
        threads.running = id;
        let thread = threads.all.get_mut(&id).context("the program switched to no thread")?;
        let (step, stack_pointer) = (thread.next.take(), thread.stack_pointer);
        pointer.set(&mut *store, Val::I32(stack_pointer.cast_signed()))?;
        outcome = match step.context("the program switched to the running thread")? {
            Step::Resume(call) => call.resume(&mut *store, &[]),
            Step::Start { entry, argument } => instance
                .get_typed_func::<(u32, u32), ()>(&*store, "freestd_thread")?
                .call_resumable(&mut *store, (entry, argument)),
        };
    }
}
