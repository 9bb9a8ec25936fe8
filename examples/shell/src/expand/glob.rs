//! The files that a pattern names.

use super::pattern;
use crate::{Bytes, Result, Shell, limits::Grow};

impl Shell {
    /// The matches, in order. A name that starts with a dot matches only a pattern that does.
    pub(super) fn glob(&self, glob: &[u8]) -> Result<Vec<Bytes>> {
        let (mut paths, mut known_to_exist) = (vec![Vec::new()], false);
        for component in glob.split_inclusive(|&byte| byte == b'/') {
            let (part, slash) =
                component.split_at(component.len() - usize::from(component.ends_with(b"/")));
            let literal = pattern::literal(part);
            known_to_exist = literal.is_none() && slash.is_empty();
            let mut longer = Vec::new();
            for path in &paths {
                let names = match &literal {
                    Some(name) => vec![name.clone()],
                    None => self.matching_names(path, part)?,
                };
                for name in names {
                    longer.try_push([path, &name, slash].concat())?;
                }
            }
            paths = longer;
        }
        if !known_to_exist {
            paths.retain(|path| self.path(path).is_ok_and(|it| it.symlink_metadata().is_ok()));
            paths.retain(|path| !path.ends_with(b"/") || self.is_directory(path));
        }
        paths.sort_unstable();
        Ok(paths)
    }

    fn matching_names(&self, directory: &[u8], part: &[u8]) -> Result<Vec<Bytes>> {
        if !directory.is_empty() && !self.is_directory(directory) {
            return Ok(Vec::new());
        }
        let shows_hidden = part.starts_with(b".");
        let wanted =
            |name: &[u8]| (shows_hidden || !name.starts_with(b".")) && pattern::matches(part, name);
        // A directory that cannot be read has no matches, but one too large to list is an error.
        match self.path(if directory.is_empty() { b"." } else { directory })?.read_dir() {
            Ok(_) => self.list(directory, wanted),
            Err(_) => Ok(Vec::new()),
        }
    }
}
