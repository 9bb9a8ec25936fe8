//! The foreign functions that the libraries import. The first table that has a name supplies it,
//! so an embedder replaces any of these by putting its own first.

mod characters;
mod environment;
mod handles;
mod input;
mod math;

pub use characters::{LATIN_1, UNICODE};
pub use environment::{Arguments, ENVIRONMENT};
pub use handles::HANDLES;
pub use math::MATH;

/// All that the libraries import.
pub const STANDARD: &[&[crate::Import]] = &[HANDLES, ENVIRONMENT, MATH, UNICODE];
