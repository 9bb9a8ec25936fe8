//! `--disk`: a file that stands for a board's card.

use std::{
    env,
    fs::{File, TryLockError},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{self, Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, bail, ensure};
use freestd_fat::RamDisk;
use freestd_hooks::{DiskError, SECTOR_SIZE};

use crate::board::Board;

/// The variable that stands in for the runner's `--disk`.
pub(crate) const VARIABLE: &str = "FREESTD_DISK";
const NEW_IMAGE_SIZE: usize = 64 << 20;

/// An image, which no other run can open until the last clone is dropped. Its size never changes.
#[derive(Clone)]
pub(crate) struct Disk {
    pub(crate) path: PathBuf,
    pub(crate) file: Arc<File>,
    /// A part of a sector at the file's end is left alone.
    pub(crate) sectors: u32,
    pub(crate) writable: bool,
}

impl Disk {
    /// Opens the image at `path`, if there is one, as the card of `board`.
    pub(crate) fn for_board(path: Option<&Path>, board: &Board) -> Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        ensure!(
            board.target.is_some(),
            "`{}` has no card: its programs use this machine's own files. Leave out --disk, or \
             choose another board",
            board.name
        );
        let disk = Self::open(&path::absolute(path)?);
        disk.map(Some).with_context(|| format!("cannot use {} as the disk", path.display()))
    }

    fn open(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "it is a folder, and --disk takes a card's image");
        if !path.try_exists()? {
            create(path)?;
        }
        let (mut file, writable) = match File::options().read(true).write(true).open(path) {
            Ok(file) => (file, true),
            Err(error) => match error.kind() {
                ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                    (File::open(path)?, false)
                }
                _ => bail!(error),
            },
        };
        match file.try_lock() {
            // nextest starts a run for each test, several at once.
            Err(TryLockError::WouldBlock) if env::var_os("NEXTEST").is_some() => file.lock()?,
            Err(TryLockError::WouldBlock) => bail!("another run is using it"),
            result => result?,
        }
        // Unlike its metadata, this also gives the size of a real card in a reader.
        let sectors = file.seek(SeekFrom::End(0))? / SECTOR_SIZE as u64;
        ensure!(sectors != 0, "it holds no sector; remove it, and a formatted one is made");
        let sectors = sectors.try_into().ok().context("no SD card is as large as 2 TiB")?;
        Ok(Self { path: path.into(), file: file.into(), sectors, writable })
    }

    pub(crate) fn read(&self, sector: u32, buf: &mut [u8]) -> Result<(), DiskError> {
        self.seek(sector, buf.len())?.read_exact(buf).map_err(|error| self.failed(&error))
    }

    pub(crate) fn write(&self, sector: u32, bytes: &[u8]) -> Result<(), DiskError> {
        if !self.writable {
            return Err(DiskError::WriteProtected);
        }
        self.seek(sector, bytes.len())?.write_all(bytes).map_err(|error| self.failed(&error))
    }

    fn seek(&self, sector: u32, len: usize) -> Result<&File, DiskError> {
        let start = byte_offset(sector);
        if start + len as u64 > byte_offset(self.sectors) {
            return Err(DiskError::OutOfRange);
        }
        let mut file = &*self.file;
        file.seek(SeekFrom::Start(start)).map_err(|error| self.failed(&error))?;
        Ok(file)
    }

    /// The program learns only that its card failed, so the user is told why.
    fn failed(&self, error: &io::Error) -> DiskError {
        eprintln!("warning: {}: {error}", self.path.display());
        DiskError::Io
    }
}

/// Makes a formatted image, in which only the sectors that are not blank take space.
fn create(path: &Path) -> Result<()> {
    let mut volume = RamDisk::new(NEW_IMAGE_SIZE)?;
    freestd_fat::format(&mut volume, getrandom::u32().unwrap_or_default())?;
    // It gets its name last, so neither another run nor a later one can find half an image.
    let folder = path.parent().context("it names no file")?;
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    for (sector, bytes) in (0..).zip(volume.as_bytes().chunks(SECTOR_SIZE)) {
        if bytes != [0; SECTOR_SIZE] {
            file.seek(SeekFrom::Start(byte_offset(sector)))?;
            file.write_all(bytes)?;
        }
    }
    file.as_file().set_len(NEW_IMAGE_SIZE as u64)?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => {
            Err(failure.error.into())
        }
        _ => Ok(()),
    }
}

pub(crate) fn byte_offset(sector: u32) -> u64 {
    u64::from(sector) * SECTOR_SIZE as u64
}
