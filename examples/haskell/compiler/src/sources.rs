//! Where the compiler gets a program's files.

use std::{fs, io, path::Path};

/// Reads the files of a program. Any `FnMut(&Path) -> io::Result<Vec<u8>>` will do.
pub trait Sources {
    /// The file's contents. On [`io::ErrorKind::NotFound`], an import is looked for in the libraries.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;
}

impl<F: FnMut(&Path) -> io::Result<Vec<u8>>> Sources for F {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self(path)
    }
}

/// The file system.
pub struct Files;

impl Sources for Files {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }
}
