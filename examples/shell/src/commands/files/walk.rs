//! Walks a tree in order of name, with no recursion and without following links.

use std::fs::{self, Metadata};

use crate::{Bytes, Call, Context, Result, limits::Grow, paths};

pub(crate) struct Entry<'a> {
    /// The path, starting with the root as it was given.
    pub(crate) name: &'a [u8],
    pub(crate) metadata: &'a Metadata,
    pub(crate) depth: usize,
}

impl Entry<'_> {
    pub(crate) fn remove(&self, call: &Call) -> Result {
        let remove = if self.metadata.is_dir() { fs::remove_dir } else { fs::remove_file };
        Ok(remove(call.path(self.name)?)?)
    }
}

/// Each entry is visited twice: before what is in it, and after.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Visit {
    Before,
    After,
}

/// Returns whether to look inside.
type Visitor<'a> = dyn FnMut(&mut Call, &Entry, Visit) -> Result<bool> + 'a;

struct Level {
    name: Bytes,
    metadata: Metadata,
    children: std::vec::IntoIter<Bytes>,
}

/// An error is shown, and the walk goes on with the next entry.
pub(crate) fn walk(call: &mut Call, root: &[u8], visitor: &mut Visitor) -> Result {
    let (mut levels, mut next) = (Vec::new(), Some(root.to_vec()));
    loop {
        call.shell.watch.tick()?;
        if let Some(name) = next {
            let level = enter(call, name, levels.len(), visitor);
            call.survive(level)?.map_or(Ok(()), |level| levels.try_push(level))?;
        } else if let Some(Level { name, metadata, .. }) = &levels.pop() {
            let left = visitor(call, &Entry { name, metadata, depth: levels.len() }, Visit::After);
            call.survive(left)?;
        } else {
            return Ok(());
        }
        next = levels.last_mut().and_then(|it| Some(paths::join(&it.name, &it.children.next()?)));
    }
}

fn enter(call: &mut Call, name: Bytes, depth: usize, visitor: &mut Visitor) -> Result<Level> {
    let metadata = call.path(&name).and_then(|path| Ok(path.symlink_metadata()?)).about(&name)?;
    let wanted = visitor(call, &Entry { name: &name, metadata: &metadata, depth }, Visit::Before)?;
    let children = match wanted && metadata.is_dir() {
        true => call.shell.list(&name, |_| true).about(&name)?,
        false => Vec::new(),
    };
    Ok(Level { name, metadata, children: children.into_iter() })
}
