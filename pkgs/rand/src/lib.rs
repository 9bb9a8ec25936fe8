//! Random numbers: a secure generator that fails rather than fall back, and a fast one that always
//! works. Both have [`rand_core`]'s traits, and both may be used in an interrupt handler.
//!
//! ```
//! use freestd_rand::{FastRng, secure_bytes};
//!
//! // This program has no entropy hook.
//! assert!(secure_bytes(&mut [0; 16]).is_err());
//!
//! let die = FastRng::new().range(1..=6);
//! assert!((1..=6).contains(&die));
//! ```
#![no_std]
#![forbid(unsafe_code)]

mod chacha;
mod fast;
mod secure;

pub use fast::{FastRng, Integer};
pub use freestd_seed::seed;
pub use rand_core;
pub use secure::{Error, SecureRng, secure_bytes};
