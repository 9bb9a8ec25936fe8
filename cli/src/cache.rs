//! The folder where the command keeps what it can make again.

use std::{
    env,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};

/// `name` inside `$FREESTD_CACHE`, which is `~/.cache/freestd` by default.
pub(crate) fn path(name: impl AsRef<Path>) -> PathBuf {
    let var = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let root = var("FREESTD_CACHE").unwrap_or_else(|| {
        let home = || env::home_dir().unwrap_or_else(env::temp_dir).join(".cache");
        var("XDG_CACHE_HOME").unwrap_or_else(home).join("freestd")
    });
    std::path::absolute(&root).unwrap_or(root).join(name)
}

/// A short name for `value`. A new compiler may hash differently, which only costs a rebuild.
pub(crate) fn key(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}

/// Creates `dir`, and keeps other `freestd` processes out of it until the result is dropped.
pub(crate) fn lock(dir: &Path) -> Result<File> {
    let open = || {
        fs::create_dir_all(dir)?;
        let file = File::create(dir.join(".freestd-lock"))?;
        if file.try_lock().is_err() && io::stderr().is_terminal() {
            eprintln!("     Waiting for another freestd to finish with {}", dir.display());
        }
        file.lock().map(|()| file)
    };
    open().with_context(|| format!("cannot use {}", dir.display()))
}

/// Writes a generated file, leaving an equal one alone so that cargo sees no change.
pub(crate) fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// The folder `name`, filled by `make` unless it exists. It appears whole or not at all.
pub(crate) fn entry(name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let dir = path(name);
    if !dir.exists() {
        let parent = dir.parent().expect("an entry is inside the cache");
        let _lock = lock(parent)?;
        if !dir.exists() {
            let staging = tempfile::tempdir_in(parent)?;
            make(staging.path())?;
            fs::rename(staging.keep(), &dir)?;
        }
    }
    Ok(dir)
}
