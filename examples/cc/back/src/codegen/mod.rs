//! What the three code generators share: addressing modes, register allocation and the frame.

mod allocate;
mod frame;
mod moves;
mod ranges;
pub(crate) mod select;

pub(crate) use allocate::{Allocation, Location, Machine, allocate};
pub(crate) use frame::Frame;
pub(crate) use moves::sequence_moves;

use std::io;

/// The error for a program that is past one of a target's limits.
pub(crate) fn too_large(what: impl std::fmt::Display) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, what.to_string())
}
