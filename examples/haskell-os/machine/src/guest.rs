//! Programs that are compiled on the board. Each has a machine and a heap of its own, and runs a
//! turn whenever the process that owns it asks.

use std::collections::VecDeque;

use freehs_runtime::{
    Call, Error, Function, Image, Import, Machine, Outcome, Reply, Step,
    imports::{Arguments, ENVIRONMENT, HANDLES, MATH, UNICODE},
};

use crate::{LIMITS, console, failure, state};

pub(crate) const IMPORTS: &[Import] = &[
    ("guest.start", start),
    ("guest.step", |call| Ok(on_machine(call, step)?.into())),
    // An empty line is the end of input.
    ("guest.feed", |call| {
        let line = call.string(1);
        on_machine(call, |machine| {
            let unread = line.chars().collect();
            *machine.state() = Stdin { unread, ended: line.is_empty(), wanted: false };
            machine.handle().wake();
        })
        .map(Reply::from)
    }),
    ("guest.end", |call| {
        let number = call.int(0);
        state(call).guests.release(number)
    }),
];

/// A guest's console is the OS's.
const CONSOLE: &[Import] = &[
    ("io.read", |call| if call.int(0) == 0 { read(call) } else { usual("io.read", call) }),
    ("io.write", |call| match call.int(0) {
        1 | 2 => console::write(call.string(1).as_bytes()),
        _ => usual("io.write", call),
    }),
];

self_cell::self_cell!(
    pub(crate) struct Guest {
        owner: (Vec<u8>, Vec<Function>),
        #[not_covariant]
        dependent: Machine,
    }
);

#[derive(Default)]
struct Stdin {
    unread: VecDeque<char>,
    ended: bool,
    wanted: bool,
}

/// The argument is the file and the program's arguments, each followed by a zero.
fn start(call: &mut Call) -> Outcome {
    let arguments: Vec<_> = call.string(0).split_terminator('\0').map(String::from).collect();
    let main = arguments.first().cloned().unwrap_or_default();
    let bytes = state(call).compiler.compile(main.into()).map_err(failure)?;
    let tables = [CONSOLE, HANDLES, ENVIRONMENT, MATH, UNICODE];
    let functions = Image::new(&bytes).map_err(words)?.link(&tables).map_err(words)?;
    let mut guest = Guest::try_new((bytes, functions), |(bytes, functions)| {
        Image::new(bytes).map(|image| Machine::new(image, functions, LIMITS)).map_err(words)
    })?;
    guest.with_dependent_mut(|_, machine| *machine.state() = Arguments(arguments));
    state(call).guests.keep(guest)
}

fn words(error: impl ToString) -> Error {
    failure(error.to_string())
}

fn on_machine<T>(call: &mut Call, action: impl FnOnce(&mut Machine) -> T) -> Result<T, Error> {
    let number = call.int(0);
    Ok(state(call).guests.get(number)?.with_dependent_mut(|_, machine| action(machine)))
}

/// The microseconds until its next turn, -1 if it waits for a line, or -2 less its exit status.
fn step(machine: &mut Machine) -> i64 {
    match machine.step() {
        Step::Busy => 0,
        Step::Idle(Some(nanos)) if !machine.state::<Stdin>().wanted => nanos.div_ceil(1000) as i64,
        Step::Idle(_) => -1,
        Step::Ended(status) => -2 - i64::from(status as u8),
    }
}

/// The second argument is 0 to peek, 1 for a character, and more for all of the line.
fn read(call: &mut Call) -> Outcome {
    let amount = call.int(1);
    let Stdin { unread, ended, wanted } = call.state();
    *wanted = unread.is_empty() && !*ended;
    if *wanted {
        return Ok(Reply::Pending);
    }
    let count = if amount > 1 { unread.len() } else { unread.len().min(1) };
    let text = unread.range(..count).map(|&character| character.into()).collect();
    unread.drain(..if amount == 0 { 0 } else { count });
    Ok(Reply::List(text))
}

fn usual(name: &str, call: &mut Call) -> Outcome {
    let found = HANDLES.iter().find(|(known, _)| *known == name);
    found.expect("the runtime has this import").1(call)
}
