//! Handlers for the four kinds of exception, with one signature for Rust and C.
//!
//! The first handler to be installed moves the CPU to another vector table, so a program that
//! installs none links nothing of this.
#![no_std]

#[cfg(arch = "cortex-m")]
pub mod cortex_m;

use core::{
    fmt, mem, ptr,
    sync::atomic::{AtomicPtr, Ordering},
};

/// What a handler is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The interrupt with this number in the chip's datasheet.
    Interrupt(u32),
    /// An undefined instruction or a bad access. A stack overflow never reaches a handler.
    Trap,
    /// `svc`.
    SystemCall,
    /// `bkpt`, with no debugger attached.
    Debug,
}

/// What happened, and where the interrupted code goes on. For an interrupt it has only `number`.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Exception {
    /// An interrupt's line, or the operand of `svc` or `bkpt`.
    pub number: u32,
    /// What a trap tried to reach, if the CPU says; otherwise 0.
    pub address: usize,
    /// The trap or breakpoint, or the instruction after a system call.
    pub pc: usize,
    /// The first four argument registers, which the handler may change.
    pub registers: [usize; 4],
}

/// What a handler wants done. It is no enum, since C can return any number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Outcome(u32);

impl Outcome {
    /// Print the diagnosis, and end the program.
    pub const UNHANDLED: Self = Self(0);
    /// Go on at [`Exception::pc`].
    pub const RESUME: Self = Self(1);
    /// Go on after the instruction that raised the exception.
    pub const SKIP: Self = Self(2);
}

/// It runs as an interrupt handler does: it may print and allocate, and must not wait.
pub type Handler = extern "C" fn(&mut Exception) -> Outcome;

/// The board has no such source, or uses it itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unavailable;

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the board has no such source of exceptions, or uses it itself")
    }
}

impl core::error::Error for Unavailable {}

/// Where a port keeps a handler.
#[derive(Default)]
pub struct Slot(AtomicPtr<()>);

impl Slot {
    /// One with no handler.
    pub const fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    /// Replaces the handler.
    pub fn set(&self, handler: Option<Handler>) {
        self.0.store(handler.map_or(ptr::null_mut(), |it| it as *mut ()), Ordering::Release);
    }

    /// The handler.
    pub fn get(&self) -> Option<Handler> {
        // SAFETY: it holds null or a handler.
        unsafe { mem::transmute::<*mut (), Option<Handler>>(self.0.load(Ordering::Acquire)) }
    }

    /// Calls the handler, and returns whether the program goes on. `SKIP` moves the pc on by `length`.
    pub fn handle(&self, exception: &mut Exception, length: usize) -> bool {
        match self.get().map(|handler| handler(exception)) {
            Some(Outcome::SKIP) => exception.pc += length,
            Some(Outcome::RESUME) => {}
            _ => return false,
        }
        true
    }
}

/// Calls `handler` for the interrupt `line`, and ends the program if it is left unhandled.
pub fn serve_interrupt(line: u32, handler: Handler) {
    let outcome = handler(&mut Exception { number: line, ..Exception::default() });
    if outcome != Outcome::RESUME && outcome != Outcome::SKIP {
        unhandled("interrupt with no handler", None);
    }
}

/// Ends the program with the diagnosis of a system call at `pc` that nothing has served.
pub fn unhandled_call(pc: usize) -> ! {
    unhandled("system call with no handler", Some(pc))
}

fn unhandled(kind: &'static str, pc: Option<usize>) -> ! {
    freestd_hooks::report(freestd_hooks::Fault::Cpu { kind, pc, address: None })
}
