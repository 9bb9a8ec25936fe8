//! `std::fs`, `std::path` and `std::ffi::os_str`, with Unix's rules.
//!
//! They share a crate because `Path` has methods that ask the disk.
//!
//! ```
//! use freestd_fs::path::Path;
//!
//! let log = Path::new("/logs").join("pump.txt");
//! assert_eq!(log.with_extension("csv"), Path::new("/logs//pump.csv"));
//! ```
#![no_std]
#![cfg_attr(freestd_in_sysroot, feature(slice_concat_trait))]

extern crate alloc;

mod compare;
pub mod directories;
pub mod disk;
pub mod fs;
pub mod os_str;
mod owning;
pub mod path;
