//! A card in memory, and the tools that judge what is on it.
#![allow(dead_code, reason = "each test uses a part")]

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fs,
    os::unix::fs::FileExt,
    path::Path,
    process::Command,
    sync::{Arc, Mutex, MutexGuard},
};

use freestd_fat::{Access, Device, DiskError, Result, Sector, Volume};
use tempfile::NamedTempFile;

/// Each path, with a file's contents or `None` for a directory.
pub(crate) type Tree = BTreeMap<String, Option<Vec<u8>>>;

pub(crate) const CREATE: Access =
    Access { write: true, create: true, exclusive: false, truncate: true };
pub(crate) const WRITE: Access = Access { truncate: false, ..CREATE };

pub(crate) fn full() -> bool {
    std::env::var_os("FREESTD_TEST_FULL").is_some()
}

/// An image file, with what has been written since in memory. Clones are the same card.
#[derive(Clone)]
pub(crate) struct Card(Arc<Mutex<State>>);

#[derive(Clone)]
pub(crate) struct State {
    image: Arc<NamedTempFile>,
    pub(crate) changed: BTreeMap<u32, Sector>,
    /// Each sector that was read, and each that was written, in order.
    pub(crate) reads: Vec<u32>,
    pub(crate) writes: Vec<(u32, Sector)>,
    pub(crate) commands: usize,
    /// What every transfer fails with until the card is opened again.
    pub(crate) fault: Option<DiskError>,
    pub(crate) is_locked: bool,
}

impl Card {
    pub(crate) fn blank(bytes: u64) -> Self {
        let image = NamedTempFile::new().unwrap();
        image.as_file().set_len(bytes).unwrap();
        let (changed, reads, writes) = Default::default();
        let image = Arc::new(image);
        Self::of(State {
            image,
            changed,
            reads,
            writes,
            commands: 0,
            fault: None,
            is_locked: false,
        })
    }

    fn of(state: State) -> Self {
        Self(Arc::new(Mutex::new(state)))
    }

    /// A card that `mkfs.fat` has formatted with `options`.
    pub(crate) fn mkfs(bytes: u64, options: &str) -> Self {
        let card = Self::blank(bytes);
        card.with_image(|image| run("mkfs.fat", options.split_whitespace().chain([image])));
        card
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    /// Another card with the same contents, for as long as the image file is left alone.
    pub(crate) fn copy(&self) -> Self {
        Self::of(State { reads: Vec::new(), writes: Vec::new(), ..self.state().clone() })
    }

    pub(crate) fn volume(&self) -> Volume<Self> {
        Volume::new(self.clone(), || Some(std::time::Duration::from_secs(1_700_000_000)))
    }

    pub(crate) fn sector(&self, number: u32) -> Sector {
        self.state().sector(number)
    }

    pub(crate) fn patch(&self, sector: u32, at: usize, bytes: &[u8]) {
        let number = sector + (at / 512) as u32;
        let mut sector = self.sector(number);
        sector[at % 512..][..bytes.len()].copy_from_slice(bytes);
        self.state().changed.insert(number, sector);
    }

    /// Brings the image file up to date, and gives its path to `work`.
    pub(crate) fn with_image<T>(&self, work: impl FnOnce(&str) -> T) -> T {
        let mut state = self.state();
        for (number, sector) in std::mem::take(&mut state.changed) {
            state.image.as_file().write_all_at(&sector, u64::from(number) * 512).unwrap();
        }
        work(state.image.path().to_str().unwrap())
    }

    /// Fails unless `fsck.fat` has nothing to say beyond its first and last line.
    #[track_caller]
    pub(crate) fn fsck(&self) {
        let report = self.with_image(|image| run("fsck.fat", ["-n", image]));
        assert_eq!(report.lines().count(), 2, "{report}");
    }

    /// What mtools reads.
    pub(crate) fn mtools_tree(&self) -> Tree {
        let dir = tempfile::tempdir().unwrap();
        let out = dir.path().to_str().unwrap();
        self.with_image(|image| run("mcopy", ["-s", "-i", image, "::/", out]));
        host_tree(dir.path())
    }
}

impl State {
    fn sector(&self, number: u32) -> Sector {
        self.changed.get(&number).copied().unwrap_or_else(|| {
            let mut sector = [0; 512];
            let read = self.image.as_file().read_exact_at(&mut sector, u64::from(number) * 512);
            read.expect("the sector is on the card");
            sector
        })
    }
}

impl Device for Card {
    fn open(&mut self) -> Result<u32, DiskError> {
        let mut state = self.state();
        state.fault = None;
        Ok((state.image.as_file().metadata().unwrap().len() / 512) as u32)
    }

    fn read(&mut self, first: u32, sectors: &mut [Sector]) -> Result<(), DiskError> {
        let mut state = self.state();
        state.fault.map_or(Ok(()), Err)?;
        state.commands += 1;
        for (number, sector) in (first..).zip(sectors) {
            *sector = state.sector(number);
            state.reads.push(number);
        }
        Ok(())
    }

    fn write(&mut self, first: u32, sectors: &[Sector]) -> Result<(), DiskError> {
        let mut state = self.state();
        state.fault.or(state.is_locked.then_some(DiskError::WriteProtected)).map_or(Ok(()), Err)?;
        state.sector(first + sectors.len() as u32 - 1);
        state.commands += 1;
        for (number, &sector) in (first..).zip(sectors) {
            state.changed.insert(number, sector);
            state.writes.push((number, sector));
        }
        Ok(())
    }
}

/// Runs a tool that must succeed, and returns what it prints.
#[track_caller]
pub(crate) fn run(tool: &str, args: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let path = format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap());
    let env = [("PATH", &*path), ("LC_ALL", "C.UTF-8"), ("TZ", "UTC"), ("MTOOLS_SKIP_CHECK", "1")];
    let output = Command::new(tool).args(args).envs(env).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {tool}: {error}"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{tool}: {text}");
    text
}

pub(crate) fn host_tree(root: &Path) -> Tree {
    let (mut tree, mut pending) = (Tree::new(), vec![root.to_owned()]);
    while let Some(dir) = pending.pop() {
        for path in fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().path()) {
            let name = format!("/{}", path.strip_prefix(root).unwrap().display());
            tree.insert(name, path.is_file().then(|| fs::read(&path).unwrap()));
            pending.extend(path.is_dir().then_some(path));
        }
    }
    tree
}

pub(crate) fn list(volume: &mut Volume<Card>, dir: &str) -> Result<Vec<(String, bool)>> {
    let mut listing = volume.open_listing(dir.as_bytes())?;
    let entries = std::iter::from_fn(|| volume.next_entry(&mut listing).transpose())
        .map(|entry| entry.map(|(name, metadata)| (format!("{dir}/{name}"), metadata.is_dir())))
        .collect();
    volume.close_listing(listing);
    entries
}

pub(crate) fn tree(volume: &mut Volume<Card>) -> Result<Tree> {
    let (mut tree, mut pending) = (Tree::new(), vec![String::new()]);
    while let Some(dir) = pending.pop() {
        for (path, is_dir) in list(volume, &dir)? {
            let contents = if is_dir { None } else { Some(read(volume, &path)?) };
            pending.extend(is_dir.then(|| path.clone()));
            assert!(tree.insert(path.clone(), contents).is_none(), "{path} is listed twice");
        }
    }
    Ok(tree)
}

pub(crate) fn read(volume: &mut Volume<Card>, path: &str) -> Result<Vec<u8>> {
    let mut file = volume.open(path.as_bytes(), Access::READ)?;
    let mut bytes = vec![0; volume.size(&file)? as usize];
    let count = volume.read(&mut file, 0, &mut bytes);
    volume.close(file)?;
    assert_eq!(count?, bytes.len());
    Ok(bytes)
}

/// Makes or replaces a file, with as much of `bytes` as fits.
pub(crate) fn write(volume: &mut Volume<Card>, path: &str, bytes: &[u8]) -> Result<usize> {
    let mut file = volume.open(path.as_bytes(), CREATE)?;
    let count = volume.write(&mut file, 0, bytes);
    volume.close(file).and(count)
}

pub(crate) fn noise(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}
