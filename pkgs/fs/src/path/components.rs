//! Taking a path apart.

use core::{cmp::Ordering, fmt, iter::FusedIterator};

use super::{Path, PrefixComponent};
use crate::os_str::OsStr;

/// One part of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Component<'a> {
    /// Only on Windows.
    Prefix(PrefixComponent<'a>),
    /// A leading `/`.
    RootDir,
    /// A leading `.`.
    CurDir,
    /// `..`.
    ParentDir,
    /// A name.
    Normal(&'a OsStr),
}

impl<'a> Component<'a> {
    /// The component's text.
    #[must_use]
    pub fn as_os_str(self) -> &'a OsStr {
        match self {
            Self::Prefix(prefix) => prefix.as_os_str(),
            Self::RootDir => "/".as_ref(),
            Self::CurDir => ".".as_ref(),
            Self::ParentDir => "..".as_ref(),
            Self::Normal(name) => name,
        }
    }

    /// `text` has no slash. It is empty only for the root, as [`Components`] trims all else.
    fn parse(text: &'a [u8]) -> Self {
        match text {
            b"" => Self::RootDir,
            b"." => Self::CurDir,
            b".." => Self::ParentDir,
            name => Self::Normal(OsStr::from_bytes(name)),
        }
    }
}

/// See [`Path::components`].
#[derive(Clone)]
#[must_use]
pub struct Components<'a> {
    /// Both ends are at a component that counts. So a leading `/` or `.` is the path's own first.
    rest: &'a [u8],
}

impl<'a> Components<'a> {
    pub(super) fn new(mut rest: &'a [u8]) -> Self {
        while let [_, .., b'/'] | [.., b'/', b'.'] = rest {
            rest.split_off_last();
        }
        Self { rest }
    }

    /// The components that are left.
    #[must_use]
    pub fn as_path(&self) -> &'a Path {
        Path::from_bytes(self.rest)
    }
}

impl<'a> Iterator for Components<'a> {
    type Item = Component<'a>;

    fn next(&mut self) -> Option<Component<'a>> {
        self.rest.first()?;
        let len = self.rest.iter().take_while(|&&byte| byte != b'/').count();
        let text = self.rest.split_off(..len)?;
        while let [b'/', rest @ ..] | [b'.', b'/', rest @ ..] = self.rest {
            self.rest = rest;
        }
        Some(Component::parse(text))
    }
}

impl DoubleEndedIterator for Components<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.rest.first()?;
        let start = self.rest.iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
        let (before, text) = self.rest.split_at_checked(start)?;
        *self = Self::new(if text.is_empty() { &[] } else { before });
        Some(Component::parse(text))
    }
}

impl PartialEq for Components<'_> {
    fn eq(&self, other: &Self) -> bool {
        // Paths that differ usually do so near the end.
        self.rest == other.rest || self.clone().rev().eq(other.clone().rev())
    }
}

impl Eq for Components<'_> {}

impl PartialOrd for Components<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(Ord::cmp(self, other))
    }
}

impl Ord for Components<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_path().cmp(other.as_path())
    }
}

/// See [`Path::iter`].
#[derive(Clone)]
#[must_use]
pub struct Iter<'a>(pub(super) Components<'a>);

impl<'a> Iter<'a> {
    /// The components that are left.
    #[must_use]
    pub fn as_path(&self) -> &'a Path {
        self.0.as_path()
    }
}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a OsStr;

    fn next(&mut self) -> Option<&'a OsStr> {
        self.0.next().map(Component::as_os_str)
    }
}

impl DoubleEndedIterator for Iter<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.0.next_back().map(Component::as_os_str)
    }
}

macro_rules! iterators {
    ($($name:ident)*) => {$(
        impl FusedIterator for $name<'_> {}

        impl fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let list = fmt::from_fn(|f| f.debug_list().entries(self.clone()).finish());
                f.debug_tuple(stringify!($name)).field(&list).finish()
            }
        }
    )*};
}
iterators!(Components Iter);

macro_rules! as_ref {
    ($($name:ident => $view:ident),*) => {$(
        impl AsRef<OsStr> for $name<'_> {
            fn as_ref(&self) -> &OsStr {
                self.$view().as_ref()
            }
        }

        impl AsRef<Path> for $name<'_> {
            fn as_ref(&self) -> &Path {
                self.$view().as_ref()
            }
        }
    )*};
}
as_ref!(Component => as_os_str, Components => as_path, Iter => as_path);
