//! Console output and input over the hooks.
#![no_std]
