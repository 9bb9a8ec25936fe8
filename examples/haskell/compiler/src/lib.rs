//! A Haskell 2010 compiler that produces images for `freehs-runtime`.

#![forbid(unsafe_code)]

pub mod core;
pub mod library;
