//! Output files. Each is written under another name and renamed when it is whole, so a failed
//! command leaves nothing, and none may replace an input or a file that a compiler did not make.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use freecc_back::executable::Loader;

use crate::error::{Result, about};
use crate::sources::Sources;

/// A file of our own, which is removed when this is dropped.
pub(crate) struct Scratch(pub PathBuf);

impl Scratch {
    pub(crate) fn new(folder: &Path) -> io::Result<Self> {
        // The process's number keeps a name ours while `as` or `ld` has removed the file to remake it.
        #[cfg(unix)]
        let process = std::process::id();
        #[cfg(not(unix))]
        let process = 0;
        for number in 0_u32.. {
            let path = folder.join(format!("cc{process}-{number}.tmp"));
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                created => return created.map(|_| Self(path)),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // After a rename there is nothing to remove.
        _ = fs::remove_file(&self.0);
    }
}

pub(crate) struct Output {
    name: String,
    /// The regular file to make or replace. Without one, the bytes go to a device or standard output.
    file: Option<PathBuf>,
    pub scratch: Scratch,
}

impl Output {
    pub(crate) fn new(name: &str) -> Result<Self> {
        let file = match fs::metadata(name) {
            _ if name == "-" => None,
            Ok(existing) if existing.is_dir() => bail!("the output '{name}' is a directory"),
            Ok(existing) if existing.is_file() => {
                Some(fs::canonicalize(name).map_err(about(name))?)
            }
            Ok(_) => None,
            Err(_) => Some(name.into()),
        };
        let folder =
            file.as_deref().and_then(Path::parent).map_or_else(std::env::temp_dir, Path::to_owned);
        let scratch =
            Scratch::new(&folder).map_err(about(format_args!("cannot write '{name}'")))?;
        Ok(Self { name: name.into(), file, scratch })
    }

    /// Refuses to replace an input.
    pub(crate) fn check(&self, sources: &Sources) -> Result {
        let same =
            |input: &&String| fs::canonicalize(input).is_ok_and(|input| Some(input) == self.file);
        if self.file.as_ref().is_some_and(|file| file.exists())
            && let Some(input) = sources.opened.borrow().iter().find(same)
        {
            bail!("the output '{}' would replace the input '{input}'", self.name);
        }
        Ok(())
    }

    pub(crate) fn commit(self, stdout: &mut dyn Write) -> Result {
        let copy = |to: &mut dyn Write| io::copy(&mut File::open(&self.scratch.0)?, to).map(drop);
        let done = match &self.file {
            Some(file) => fs::rename(&self.scratch.0, file),
            None if self.name == "-" => copy(stdout),
            None => File::create(&self.name).and_then(|mut device| copy(&mut device)),
        };
        done.map_err(about(format_args!("cannot write '{}'", self.name)))
    }
}

/// Whether `path` is a file with something in it other than a program.
pub(crate) fn holds_other_data(path: &str) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(64).read_to_end(&mut start);
    let empty = !Path::new(path).is_file()
        || File::open(path).and_then(read).is_ok_and(|length| length == 0);
    !empty && !start.starts_with(b"\x7fELF") && Loader::new(&start[..]).is_err()
}
