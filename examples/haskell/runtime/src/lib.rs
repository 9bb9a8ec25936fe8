//! The machine that runs programs compiled by freehs.

#![forbid(unsafe_code)]
