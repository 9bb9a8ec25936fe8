//! A Haskell 2010 compiler that produces images for `freehs-runtime`.

#![forbid(unsafe_code)]

mod back;
pub mod core;
mod diagnostic;
mod embed;
mod front;
pub mod library;
mod sources;
mod syntax;

pub use diagnostic::Diagnostic;
pub use embed::embed;
pub use sources::{Files, Sources};

use std::{panic, path::Path, thread};

/// The stack on which no source file can overflow the compiler, which recurses over its input.
pub const STACK_SIZE: usize =
    if cfg!(debug_assertions) { 128 << 20 } else { 16 << 20 } * size_of::<usize>();

/// Runs `job` on a thread that has [`STACK_SIZE`] bytes of stack.
///
/// # Panics
///
/// If the thread cannot be started.
pub fn on_large_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, job);
        let outcome = thread.expect("there should be room for the compiler's stack").join();
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Checks the module in the file at `path`, and those that it imports.
pub fn check(path: &Path, sources: &mut dyn Sources) -> Result<(), Diagnostic> {
    front::check(path, sources)
}

/// Translates the program whose `main` is in the file at `path` to Core.
pub fn translate(path: &Path, sources: &mut dyn Sources) -> Result<core::Program, Diagnostic> {
    front::translate(path, sources)
}

/// Compiles the program whose `main` is in the file at `path` to an image for `freehs-runtime`.
pub fn compile(path: &Path, sources: &mut dyn Sources) -> Result<Vec<u8>, Diagnostic> {
    back::compile(&translate(path, sources)?).map_err(|message| Diagnostic::in_file(path, message))
}

/// Checks every definition in the libraries. A compilation checks only those that it uses.
pub fn check_libraries() -> Result<(), Vec<Diagnostic>> {
    front::check_libraries(&mut Files)
}
