//! The Haskell OS, through its console.
#![cfg(unix)]

mod boards;
mod host;
mod session;
mod tour;
