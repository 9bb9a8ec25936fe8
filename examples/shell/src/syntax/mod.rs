//! The grammar of POSIX's shell command language.

mod commands;
mod cursor;
mod redirects;
mod tree;
mod words;

pub(crate) use cursor::{Lines, Parser};
pub(crate) use tree::*;
