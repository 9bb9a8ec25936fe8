//! `#include`: finding and opening headers.

use std::io::ErrorKind;

use super::scan::spell_all;
use super::{Preprocessor, Source};
use crate::MAX_INCLUDE_DEPTH;
use crate::error::{Loc, Result, printable};

/// The path without `.` and `dir/..`, so that two routes to one file compare equal.
fn normalise(path: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts
}

impl<'a> Preprocessor<'a> {
    pub(super) fn include(&mut self, resume_search: bool, loc: Loc) -> Result {
        let name = match self.source.scanner.take_header_name()? {
            Some(name) => self.end_of_directive().map(|()| name)?,
            None => {
                let tokens = self.source.scanner.rest_of_line()?;
                spell_all(&self.expand_all(tokens, loc)?, self.session)
            }
        };
        let Some(source) = self.find_header(&name, resume_search, loc)? else {
            bail!(loc, "cannot find the header {}", printable(&name));
        };
        if self.guards.get(&source.file).is_some_and(|&guard| self.macros.get(guard).is_some()) {
            return Ok(());
        }
        let path = self.session.path(source.file);
        if !self.once.iter().any(|&file| normalise(&self.session.path(file)) == normalise(&path)) {
            ensure!(
                self.includers.len() < MAX_INCLUDE_DEPTH,
                loc,
                "#include is nested more than {MAX_INCLUDE_DEPTH} deep"
            );
            self.includers.push(std::mem::replace(&mut self.source, source));
        }
        Ok(())
    }

    /// Opens the header whose name, with its quotes or angle brackets, is `written`.
    pub(super) fn find_header(
        &self,
        written: &[u8],
        resume_search: bool,
        loc: Loc,
    ) -> Result<Option<Source<'a>>> {
        let name = match written {
            [b'"', name @ .., b'"'] | [b'<', name @ .., b'>'] if !name.is_empty() => {
                String::from_utf8_lossy(name)
            }
            _ => bail!(loc, "expected \"FILE\" or <FILE>"),
        };
        let options = self.session.options;
        if name.starts_with('/') {
            return self.try_open(&name, false, 0, loc);
        }
        if written[0] == b'"' && !resume_search {
            let includer = self.session.path(self.source.file);
            let directory = &includer[..includer.rfind('/').map_or(0, |slash| slash + 1)];
            let found = self.try_open(
                &format!("{directory}{name}"),
                self.session.in_system_header(loc),
                0,
                loc,
            )?;
            if found.is_some() {
                return Ok(found);
            }
        }
        let first = if resume_search { self.source.next_directory } else { 0 };
        for (index, directory) in
            options.include.iter().chain(&options.system_include).enumerate().skip(first)
        {
            let path = format!("{}/{name}", directory.trim_end_matches('/'));
            if let Some(found) =
                self.try_open(&path, index >= options.include.len(), index + 1, loc)?
            {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    fn try_open(
        &self,
        path: &str,
        system: bool,
        next_directory: usize,
        loc: Loc,
    ) -> Result<Option<Source<'a>>> {
        use ErrorKind::{IsADirectory, NotADirectory, NotFound};
        match self.session.files.open(path) {
            Ok(input) => {
                let file = self.session.file_number(path, system, loc)?;
                Ok(Some(Source::new(self.session, input, file, next_directory)))
            }
            Err(error) if matches!(error.kind(), NotFound | NotADirectory | IsADirectory) => {
                Ok(None)
            }
            Err(error) => bail!(loc, "cannot read {}: {error}", printable(path.as_bytes())),
        }
    }
}
