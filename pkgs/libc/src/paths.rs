//! The calls that take a path. What FAT cannot do fails as on Linux's vfat.

use std::{
    boxed::Box,
    env,
    fs::{self, File, ReadDir},
    io::ErrorKind,
    path::Path,
};

use crate::{
    call::{
        Buffer, CPath, EACCES, EEXIST, EISDIR, ENOTDIR, EPERM, Result, count, require_room, status,
    },
    descriptors::{self, Mode},
    objects::Facts,
};

/// `struct freestd_opening`.
#[repr(C)]
struct Opening {
    mode: Mode,
    create: bool,
    exclusive: bool,
    truncate: bool,
    directory: bool,
    /// Of a file that is made.
    read_only: bool,
}

impl Opening {
    /// std refuses some sets of options that C allows, so making and emptying are steps apart.
    fn open(&self, path: &Path) -> Result<File> {
        let mut options = File::options();
        options.read(self.mode.read).append(self.mode.append && self.mode.write);
        if self.create {
            match options.clone().write(true).create_new(true).open(path) {
                Ok(file) if self.read_only => return set_read_only(path, true).map(|()| file),
                Err(error) if error.kind() == ErrorKind::AlreadyExists && !self.exclusive => {}
                outcome => return Ok(outcome?),
            }
        }
        let file = options.write(self.mode.write).open(path)?;
        match file.metadata()?.is_dir() {
            true if self.create => return Err(EISDIR),
            false if self.directory => return Err(ENOTDIR),
            false if self.truncate && self.mode.write => file.set_len(0)?,
            _ => {}
        }
        Ok(file)
    }
}

fn set_read_only(path: &Path, read_only: bool) -> Result {
    let metadata = fs::metadata(path)?;
    let mut permissions = metadata.permissions();
    permissions.set_readonly(read_only);
    // vfat ignores a mode that it cannot store, which for a directory is any.
    if metadata.is_dir() { Ok(()) } else { Ok(fs::set_permissions(path, permissions)?) }
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_open(path: CPath, how: &Opening) -> isize {
    count(|| {
        descriptors::require_free()?;
        descriptors::add(Box::new(how.open(path.get()?)?), how.mode)
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_stat(path: CPath, facts: &mut Facts) -> isize {
    status(|| Facts::of(&fs::metadata(path.get()?)?).map(|found| *facts = found))
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_access(path: CPath, to_write: bool) -> isize {
    status(|| {
        let is_read_only = fs::metadata(path.get()?)?.permissions().readonly();
        if to_write && is_read_only { Err(EACCES) } else { Ok(()) }
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_chmod(path: CPath, read_only: bool) -> isize {
    status(|| set_read_only(path.get()?, read_only))
}

/// Tries to make what FAT has no entry for: a link to `original`, or with none a FIFO.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_make_special(path: CPath, original: Option<&CPath>) -> isize {
    status(|| {
        if let Some(original) = original {
            fs::metadata(original.get()?)?;
        }
        let path = path.get()?;
        if fs::exists(path)? {
            return Err(EEXIST);
        }
        fs::metadata(Path::new(".").join(path.parent().unwrap_or(path)))?;
        Err(EPERM)
    })
}

macro_rules! forward {
    ($($name:ident($($path:ident),+) => $call:path;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($path: CPath),+) -> isize {
            status(|| Ok($call($($path.get()?),+)?))
        }
    )*};
}

forward! {
    freestd_sys_chdir(path) => env::set_current_dir;
    freestd_sys_mkdir(path) => fs::create_dir;
    freestd_sys_rmdir(path) => fs::remove_dir;
    freestd_sys_unlink(path) => fs::remove_file;
    freestd_sys_rename(from, to) => fs::rename;
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_getcwd(buffer: Buffer) -> isize {
    status(|| {
        require_room()?;
        buffer.set_string(env::current_dir()?.as_os_str().as_encoded_bytes())
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_open_listing(path: CPath, listing: &mut Option<Box<ReadDir>>) -> isize {
    status(|| {
        *listing = Some(Box::new(fs::read_dir(path.get()?)?));
        Ok(())
    })
}

/// Gives 0 at the end, 1 for a file and 2 for a directory.
#[unsafe(no_mangle)]
extern "C" fn freestd_sys_list(listing: &mut ReadDir, name: Buffer) -> isize {
    count(|| {
        require_room()?;
        let Some(entry) = listing.next().transpose()? else { return Ok(0) };
        name.set_string(entry.file_name().as_encoded_bytes())?;
        Ok(1 + usize::from(entry.file_type()?.is_dir()))
    })
}

#[unsafe(no_mangle)]
extern "C" fn freestd_sys_close_listing(_listing: Box<ReadDir>) {}
