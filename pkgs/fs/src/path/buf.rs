//! The owned path.

use alloc::vec::Vec;

use super::{Iter, Path};
use crate::os_str::{OsStr, OsString};

/// An owned path.
#[derive(Clone, Default)]
pub struct PathBuf(pub(crate) OsString);

impl PathBuf {
    pub(crate) const fn from_vec(bytes: Vec<u8>) -> Self {
        Self(OsString(bytes))
    }

    pub(crate) fn vec(&self) -> &Vec<u8> {
        self.0.vec()
    }

    pub(crate) fn vec_mut(&mut self) -> &mut Vec<u8> {
        self.0.vec_mut()
    }

    /// Borrows it.
    #[inline]
    #[must_use]
    pub fn as_path(&self) -> &Path {
        self
    }

    /// The path as a string, to change it.
    #[inline]
    #[must_use]
    pub fn as_mut_os_string(&mut self) -> &mut OsString {
        &mut self.0
    }

    /// Takes the path as a string.
    #[inline]
    #[must_use]
    pub fn into_os_string(self) -> OsString {
        self.0
    }

    /// Appends `path` after a separator, or becomes `path` if that is absolute.
    #[inline]
    pub fn push<P: AsRef<Path>>(&mut self, path: P) {
        self.append(path.as_ref());
    }

    fn append(&mut self, path: &Path) {
        if path.is_absolute() {
            self.clear();
        } else if self.bytes().last().is_some_and(|&last| last != b'/') {
            self.0.push("/");
        }
        self.0.push(path);
    }

    /// Becomes its [parent](Path::parent), and says whether there was one.
    pub fn pop(&mut self) -> bool {
        let len = self.parent().map(|parent| parent.bytes().len());
        len.map(|len| self.vec_mut().truncate(len)).is_some()
    }

    /// Replaces the file name, or appends one if there is none.
    pub fn set_file_name<S: AsRef<OsStr>>(&mut self, file_name: S) {
        if self.file_name().is_some() {
            self.pop();
        }
        self.push(file_name.as_ref());
    }

    /// Replaces the extension, or removes it if `extension` is empty. With no file name it does
    /// nothing and returns false.
    ///
    /// # Panics
    ///
    /// If `extension` has a separator.
    pub fn set_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        let old = self.extension().map_or(0, |old| ".".len() + old.len());
        self.end_name(old, extension.as_ref())
    }

    /// As [`set_extension`](Self::set_extension), but it keeps any that is there.
    pub fn add_extension<S: AsRef<OsStr>>(&mut self, extension: S) -> bool {
        match extension.as_ref() {
            extension if extension.is_empty() => self.file_name().is_some(),
            extension => self.end_name(0, extension),
        }
    }

    /// Puts `extension` in place of the last `cut` bytes of the file name and all that follows it.
    fn end_name(&mut self, cut: usize, extension: &OsStr) -> bool {
        let is_name = !extension.bytes().contains(&b'/');
        assert!(is_name, "extension cannot contain path separators: {extension:?}");
        if self.file_name().is_none() {
            return false;
        }
        let name_end = self.components().as_path().bytes().len();
        self.vec_mut().truncate(name_end - cut);
        if !extension.is_empty() {
            self.0.extend([OsStr::new("."), extension]);
        }
        true
    }
}

impl<P: AsRef<Path>> Extend<P> for PathBuf {
    fn extend<I: IntoIterator<Item = P>>(&mut self, paths: I) {
        paths.into_iter().for_each(|path| self.push(path));
    }
}

impl<P: AsRef<Path>> FromIterator<P> for PathBuf {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> Self {
        let mut whole = Self::new();
        whole.extend(paths);
        whole
    }
}

impl<'a> IntoIterator for &'a PathBuf {
    type Item = &'a OsStr;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}
