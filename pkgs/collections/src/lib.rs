//! std's `HashMap`, `HashSet` and hashers, over hashbrown's table.
//!
//! ```
//! use freestd_collections::hash_map::HashMap;
//!
//! let mut counts = HashMap::new();
//! for word in "to be or not to be".split(' ') {
//!     *counts.entry(word).or_insert(0) += 1;
//! }
//! assert_eq!(counts["be"], 2);
//! ```
#![no_std]
#![cfg_attr(freestd_in_sysroot, feature(dropck_eyepatch))]

extern crate alloc;

#[macro_use]
mod iterator;
pub mod hash_map;
pub mod hash_set;
mod hasher;
mod mixer;
mod owner;
