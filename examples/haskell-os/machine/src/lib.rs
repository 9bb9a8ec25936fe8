//! What the Haskell OS reaches by foreign imports. No function here waits: one that has no answer
//! yet is pending, and is called again after an interrupt.

mod board;
#[cfg(feature = "compiler")]
mod compiler;
mod console;
mod files;
#[cfg(feature = "compiler")]
mod guest;
mod radio;
mod slots;

use std::{borrow::Cow, clock, fs::File, process::ExitCode};

use freehs_runtime::{
    Call, Cause, Error, Function, Image, Import, Limits, Machine, Reply, Step, imports,
};

/// All that the OS may import.
pub const IMPORTS: &[&[Import]] = &[
    SYSTEM,
    board::IMPORTS,
    console::IMPORTS,
    files::IMPORTS,
    radio::IMPORTS,
    cfg_select! {
        feature = "compiler" => guest::IMPORTS,
        _ => NO_GUESTS,
    },
    imports::LATIN_1,
];

const SYSTEM: &[Import] = &[
    ("clock.micros", |call| Ok((micros() - state(call).booted).into())),
    ("power.off", |call| {
        state(call).power = Power::Off(call.int(0) as u8);
        Ok(Reply::Pending)
    }),
    ("power.cycle", |call| {
        state(call).power = Power::Cycle;
        Ok(Reply::Pending)
    }),
    // The Haskell runtime's last words, if `main` fails.
    ("io.write", |call| console::write(call.string(1).as_bytes())),
    ("io.flush", |_| Ok(().into())),
];

#[cfg(not(feature = "compiler"))]
const NO_GUESTS: &[Import] = {
    let absent: Function = |_| Err(failure("this kernel was built without the compiler"));
    &[
        ("guest.start", absent),
        ("guest.step", absent),
        ("guest.feed", absent),
        ("guest.end", absent),
    ]
};

/// For the OS, and for each program that it compiles.
const LIMITS: Limits = Limits { heap: 64 << 20, stack: 4 << 20 };

/// What the foreign functions keep between calls.
#[derive(Default)]
struct State {
    power: Power,
    /// The clock's reading at the last reset, since only a real one sets it back.
    booted: i64,
    typed: console::Typed,
    board: Option<board::Board>,
    files: slots::Slots<File>,
    #[cfg(feature = "compiler")]
    compiler: compiler::Compiler,
    #[cfg(feature = "compiler")]
    guests: slots::Slots<guest::Guest>,
}

fn state<'a>(call: &'a mut Call) -> &'a mut State {
    call.state()
}

#[derive(Clone, Copy, Default)]
enum Power {
    #[default]
    On,
    Off(u8),
    Cycle,
}

/// Runs the OS until it powers off.
pub fn boot(image: Image<'_>, functions: &[Function]) -> ExitCode {
    // On a hosted target the clock starts when it is first read.
    _ = clock::uptime();
    files::mount();
    let mut keyboard = console::Keyboard::open();
    let mut booted = 0;
    loop {
        let mut machine = Machine::new(image, functions, LIMITS);
        let handle = machine.handle();
        let state = machine.state::<State>();
        (state.board, state.booted) = (board::Board::take(&handle), booted);
        loop {
            let step = machine.step();
            let state = machine.state::<State>();
            let has_typed = keyboard.deliver(&mut state.typed);
            match (state.power, step) {
                (Power::Off(status), _) => return status.into(),
                (_, Step::Ended(status)) => return (status as u8).into(),
                (Power::Cycle, _) => break board::reset(),
                _ if has_typed => handle.wake(),
                (_, Step::Idle(nanos)) => keyboard.idle(nanos.unwrap_or(u64::MAX)),
                (_, Step::Busy) => {}
            }
        }
        booted = micros();
    }
}

fn micros() -> i64 {
    let uptime = clock::uptime().unwrap_or_default();
    uptime.as_secs() as i64 * 1_000_000 + i64::from(uptime.subsec_micros())
}

fn failure(reason: impl Into<Cow<'static, str>>) -> Error {
    Error::new(Cause::Device, reason)
}
