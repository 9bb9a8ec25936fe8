//! Paths, with `/` between their components.

mod buf;
mod components;
mod prefix;

use alloc::borrow::{Cow, ToOwned};
use core::{
    cmp::Ordering,
    error, fmt,
    hash::{Hash, Hasher},
    iter::FusedIterator,
};

pub use buf::PathBuf;
pub use components::{Component, Components, Iter};
use freestd_io::{self as io, static_error};
pub use prefix::{Prefix, PrefixComponent};

use crate::{directories, fs, os_str::OsStr};

/// What stands between components.
pub const MAIN_SEPARATOR: char = '/';
/// [`MAIN_SEPARATOR`] as a string.
pub const MAIN_SEPARATOR_STR: &str = "/";

/// Whether `c` separates components.
#[must_use]
pub fn is_separator(c: char) -> bool {
    c == MAIN_SEPARATOR
}

/// `path` from the root, without asking the disk. It keeps `..` and a final `/`.
pub fn absolute<P: AsRef<Path>>(path: P) -> io::Result<PathBuf> {
    let path = path.as_ref();
    let mut whole = match path.bytes() {
        [] => return Err(static_error!(InvalidInput, "cannot make an empty path absolute")),
        // POSIX lets exactly two slashes mean something else.
        [b'/', b'/', rest @ ..] if !rest.starts_with(b"/") => "//".into(),
        [b'/', ..] => "/".into(),
        _ => directories::current_dir()?,
    };
    whole.extend(
        path.components().filter(|it| !matches!(it, Component::RootDir | Component::CurDir)),
    );
    if path.bytes().ends_with(b"/") {
        whole.push("");
    }
    Ok(whole)
}

/// A borrowed path. Two are equal if their [components](Self::components) are.
#[repr(transparent)]
pub struct Path([u8]);

impl Path {
    /// Views `s` as a path.
    #[inline]
    pub fn new<S: AsRef<OsStr> + ?Sized>(s: &S) -> &Path {
        s.as_ref().as_ref()
    }

    /// The path as a string.
    #[inline]
    #[must_use]
    pub fn as_os_str(&self) -> &OsStr {
        self.as_ref()
    }

    /// The path as a string, to change it.
    #[inline]
    #[must_use]
    pub fn as_mut_os_str(&mut self) -> &mut OsStr {
        OsStr::from_bytes_mut(&mut self.0)
    }

    /// The text, if it is UTF-8.
    #[inline]
    #[must_use]
    pub fn to_str(&self) -> Option<&str> {
        self.as_os_str().to_str()
    }

    /// The text, with U+FFFD for whatever is not UTF-8.
    #[must_use]
    pub fn to_string_lossy(&self) -> Cow<'_, str> {
        self.as_os_str().to_string_lossy()
    }

    /// An owned copy.
    #[must_use]
    pub fn to_path_buf(&self) -> PathBuf {
        self.to_owned()
    }

    /// Prints as [`to_string_lossy`](Self::to_string_lossy) would, with no allocation.
    #[inline]
    #[must_use]
    pub fn display(&self) -> Display<'_> {
        Display(self.as_os_str())
    }

    /// Whether it starts with `/`.
    #[must_use]
    pub fn has_root(&self) -> bool {
        self.0.first() == Some(&b'/')
    }

    /// The same as [`has_root`](Self::has_root).
    #[must_use]
    pub fn is_absolute(&self) -> bool {
        self.has_root()
    }

    /// Whether it starts from the current directory.
    #[must_use]
    pub fn is_relative(&self) -> bool {
        !self.has_root()
    }

    /// The components. Repeated and final slashes do not count, nor does `.` unless it is first.
    pub fn components(&self) -> Components<'_> {
        Components::new(&self.0)
    }

    /// The [components](Self::components) as strings.
    pub fn iter(&self) -> Iter<'_> {
        Iter(self.components())
    }

    /// The path without its last component, unless it is empty or the root.
    #[must_use]
    pub fn parent(&self) -> Option<&Path> {
        let mut components = self.components();
        (components.next_back()? != Component::RootDir).then(|| components.as_path())
    }

    /// This path, then its parent, and so on.
    pub fn ancestors(&self) -> Ancestors<'_> {
        Ancestors { next: Some(self) }
    }

    /// What follows the components of `base`.
    pub fn strip_prefix<P: AsRef<Path>>(&self, base: P) -> Result<&Path, StripPrefixError> {
        self.after(base.as_ref()).ok_or(StripPrefixError(()))
    }

    fn after(&self, base: &Path) -> Option<&Path> {
        let mut rest = self.components();
        base.components().all(|wanted| rest.next() == Some(wanted)).then(|| rest.as_path())
    }

    /// Whether its first components are those of `base`.
    pub fn starts_with<P: AsRef<Path>>(&self, base: P) -> bool {
        self.after(base.as_ref()).is_some()
    }

    /// Whether its last components are those of `child`.
    pub fn ends_with<P: AsRef<Path>>(&self, child: P) -> bool {
        let mut rest = self.components();
        child.as_ref().components().rev().all(|wanted| rest.next_back() == Some(wanted))
    }

    /// The last component, if it is a name.
    #[must_use]
    pub fn file_name(&self) -> Option<&OsStr> {
        let Component::Normal(name) = self.components().next_back()? else { return None };
        Some(name)
    }

    /// The file name before its first dot. A dot at the start of a name never counts.
    #[must_use]
    pub fn file_prefix(&self) -> Option<&OsStr> {
        let name = self.file_name()?.bytes();
        let len = name.iter().skip(1).take_while(|&&byte| byte != b'.').count() + 1;
        name.get(..len).map(OsStr::from_bytes)
    }

    /// The file name before its last dot.
    #[must_use]
    pub fn file_stem(&self) -> Option<&OsStr> {
        self.stem_and_extension().map(|(stem, _)| stem).or(self.file_name())
    }

    /// The file name after its last dot.
    #[must_use]
    pub fn extension(&self) -> Option<&OsStr> {
        self.stem_and_extension().map(|(_, extension)| extension)
    }

    fn stem_and_extension(&self) -> Option<(&OsStr, &OsStr)> {
        let mut parts = self.file_name()?.bytes().rsplitn(2, |&byte| byte == b'.');
        let (extension, stem) = (parts.next()?, parts.next().filter(|stem| !stem.is_empty())?);
        Some((OsStr::from_bytes(stem), OsStr::from_bytes(extension)))
    }

    fn edited<R>(&self, edit: impl FnOnce(&mut PathBuf) -> R) -> PathBuf {
        let mut copy = self.to_owned();
        edit(&mut copy);
        copy
    }

    /// A copy after [`PathBuf::push`].
    #[must_use]
    pub fn join<P: AsRef<Path>>(&self, path: P) -> PathBuf {
        self.edited(|copy| copy.push(path))
    }

    /// A copy after [`PathBuf::set_file_name`].
    #[must_use]
    pub fn with_file_name<S: AsRef<OsStr>>(&self, file_name: S) -> PathBuf {
        self.edited(|copy| copy.set_file_name(file_name))
    }

    /// A copy after [`PathBuf::set_extension`].
    pub fn with_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf {
        // std takes the old extension off first and leaves its dot, so `..a` becomes `..` for good.
        let old = self.extension().map(OsStr::bytes).unwrap_or_default();
        let without = self.0.strip_suffix(old).map_or(self, Self::from_bytes);
        without.edited(|copy| copy.set_extension(extension))
    }

    /// A copy after [`PathBuf::add_extension`].
    pub fn with_added_extension<S: AsRef<OsStr>>(&self, extension: S) -> PathBuf {
        self.edited(|copy| copy.add_extension(extension))
    }
}

/// Questions for the disk.
impl Path {
    /// See [`fs::metadata`].
    pub fn metadata(&self) -> io::Result<fs::Metadata> {
        fs::metadata(self)
    }

    /// See [`fs::symlink_metadata`].
    pub fn symlink_metadata(&self) -> io::Result<fs::Metadata> {
        fs::symlink_metadata(self)
    }

    /// See [`fs::canonicalize`].
    pub fn canonicalize(&self) -> io::Result<PathBuf> {
        fs::canonicalize(self)
    }

    /// See [`fs::read_link`].
    pub fn read_link(&self) -> io::Result<PathBuf> {
        fs::read_link(self)
    }

    /// See [`fs::read_dir`].
    pub fn read_dir(&self) -> io::Result<fs::ReadDir> {
        fs::read_dir(self)
    }

    /// See [`fs::exists`].
    pub fn try_exists(&self) -> io::Result<bool> {
        fs::exists(self)
    }

    /// Whether something is there. Any error counts as no.
    #[must_use]
    pub fn exists(&self) -> bool {
        self.metadata().is_ok()
    }

    /// Whether a file is there. Any error counts as no.
    #[must_use]
    pub fn is_file(&self) -> bool {
        self.metadata().is_ok_and(|it| it.is_file())
    }

    /// Whether a directory is there. Any error counts as no.
    #[must_use]
    pub fn is_dir(&self) -> bool {
        self.metadata().is_ok_and(|it| it.is_dir())
    }

    /// Whether a symbolic link is there. Any error counts as no.
    #[must_use]
    pub fn is_symlink(&self) -> bool {
        self.symlink_metadata().is_ok_and(|it| it.is_symlink())
    }
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.components() == other.components()
    }
}

impl Eq for Path {}

impl PartialOrd for Path {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Path {
    fn cmp(&self, other: &Self) -> Ordering {
        Iterator::cmp(self.components(), other.components())
    }
}

impl Hash for Path {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.iter().for_each(|component| component.hash(state));
        // No component is empty, so this marks the end.
        state.write_usize(0);
    }
}

impl<'a> IntoIterator for &'a Path {
    type Item = &'a OsStr;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl fmt::Debug for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_os_str().fmt(f)
    }
}

/// See [`Path::display`].
pub struct Display<'a>(&'a OsStr);

impl fmt::Display for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0.display(), f)
    }
}

impl fmt::Debug for Display<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// See [`Path::ancestors`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Ancestors<'a> {
    next: Option<&'a Path>,
}

impl<'a> Iterator for Ancestors<'a> {
    type Item = &'a Path;

    fn next(&mut self) -> Option<&'a Path> {
        self.next.inspect(|path| self.next = path.parent())
    }
}

impl FusedIterator for Ancestors<'_> {}

/// The path did not start with the prefix.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StripPrefixError(());

impl fmt::Display for StripPrefixError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad("prefix not found")
    }
}

impl error::Error for StripPrefixError {}
