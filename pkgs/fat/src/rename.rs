//! Moving a file or directory.
//!
//! The new entry must be written before the old one goes, so for a moment two entries share
//! clusters. If power is cut then, removing either would later free the other's data. So each is
//! marked with the other's place, and whoever next reads a marked entry finishes the job:
//!
//! | step | old entry | new entry | after a cut, the file is |
//! |---|---|---|---|
//! | 1 | marked | | the old entry |
//! | 2 | marked | marked | the new entry |
//! | 3 | erased | marked | the new entry |
//! | 4 | erased | plain | |
//!
//! A mark takes the place of the creation time, and starts with a byte that no time has. Within
//! one sector, the four steps are one write.

use crate::{
    Device, DiskError, Error, Result, Volume,
    chain::Chain,
    dir::Item,
    entry::{CREATED, DELETED, Entry, Place, ShortName},
    insert::Claim,
    le32,
    path::{Last, Route},
    put,
};

const OLD: u8 = 0xE0;
const NEW: u8 = 0xF0;

impl Entry {
    fn with_creation(mut self, first: u8, rest: u32) -> Self {
        self.0[CREATED] = first;
        put(&mut self.0, CREATED + 1, &rest.to_le_bytes());
        self
    }

    fn marked(self, role: u8, twin: Place) -> Self {
        self.with_creation(role | twin.index, twin.sector)
    }

    fn mark(&self) -> Option<(u8, Place)> {
        let twin = Place { sector: le32(&self.0, CREATED + 1), index: self.0[CREATED] & 15 };
        (self.0[CREATED] >= OLD).then_some((self.0[CREATED] & NEW, twin))
    }
}

impl<D: Device> Volume<D> {
    /// Moves a file or directory, in place of any file or empty directory at `to`.
    #[inline(never)]
    pub fn rename(&mut self, from: &[u8], to: &[u8]) -> Result<()> {
        let (from, to) = (self.route(from)?, self.route(to)?);
        let (Last::Name(old_name), Last::Name(name)) = (&from.last, &to.last) else {
            return Err(Error::Busy);
        };
        let mut old = self.find(from.dir, old_name, None)?.ok_or(Error::NotFound)?;
        if (from.ends_in_slash || to.ends_in_slash) && !old.entry.is_dir() {
            let is_above =
                self.find(to.dir, name, None)?.is_some_and(|it| from.passes_through(&it));
            return Err(if is_above { Error::NotEmpty } else { Error::NotADirectory });
        } else if to.passes_through(&old) {
            return Err(Error::Invalid);
        } else if from.dir == to.dir && old_name.text == name.text {
            return Ok(());
        } else if let Some(node) = self.open_file_at(old.place) {
            self.store(node)?;
            old.entry = self.nodes[node].entry;
        }
        let mut claim = self.claim(to.dir, name, old.place)?;
        let (place, short) = match &claim {
            Claim::Free(room) => (room.place, room.short),
            Claim::Taken(victim) => {
                self.check_replaceable(&from, &old, &to, victim)?;
                (victim.place, victim.entry.short_name())
            }
        };

        let (new, start) = (old.entry.named(short), self.geometry.first_sector);
        // Marks count from the volume's start, so they stay true if its partition is moved.
        let relative = |place: Place| Place { sector: place.sector - start, ..place };
        *self.entry_mut(old.place)? = old.entry.marked(OLD, relative(place)).0;
        let marked = new.marked(NEW, relative(old.place));
        match &mut claim {
            Claim::Free(room) => self.insert(room, name, &marked)?,
            Claim::Taken(_) => *self.entry_mut(place)? = marked.0,
        }
        self.erase(Chain::new(from.dir), &old)?;
        if from.dir != to.dir {
            self.set_parent(&new, to.dir)?;
        }
        *self.entry_mut(place)? = new.0;
        match &claim {
            Claim::Free(_) => self.cache.flush()?,
            Claim::Taken(victim) => self.discard(victim)?,
        }
        for node in self.nodes.iter_mut().filter(|node| node.place == old.place) {
            (node.place, node.entry) = (place, new);
        }
        Ok(())
    }

    fn check_replaceable(&mut self, from: &Route, old: &Item, to: &Route, by: &Item) -> Result<()> {
        match (old.entry.is_dir(), by.entry.is_dir()) {
            _ if from.passes_through(by) => Err(Error::NotEmpty),
            (false, false) => Ok(()),
            (false, true) => Err(Error::IsADirectory),
            (true, _) => self.check_empty(to, by),
        }
    }

    /// If `entry` is a directory, points its `..` at `parent`.
    fn set_parent(&mut self, entry: &Entry, parent: u32) -> Result<()> {
        if entry.is_dir() && self.geometry.has_cluster(entry.cluster()) {
            let place = Place { sector: self.geometry.sector_of(entry.cluster()), index: 1 };
            let mut dot_dot = self.entry_at(place)?;
            if dot_dot.0.starts_with(&ShortName::DOT_DOT.bytes) {
                dot_dot.set_cluster(self.as_parent(parent));
                *self.entry_mut(place)? = dot_dot.0;
            }
        }
        Ok(())
    }

    /// Finishes any move that `entry`, at `place` in `dir`, was part of when power was cut.
    pub(crate) fn settle(&mut self, dir: u32, place: Place, entry: &mut Entry) -> Result<()> {
        let Some((role, mut twin)) = entry.mark() else { return Ok(()) };
        let start = self.geometry.first_sector;
        let is_inside =
            (self.geometry.root_start - start..self.geometry.sectors).contains(&twin.sector);
        let is_paired = is_inside && {
            twin.sector += start;
            let other = self.entry_at(twin)?;
            let back = Place { sector: place.sector - start, ..place };
            other.is_item() && other.mark() == Some((role ^ OLD ^ NEW, back))
        };
        *entry = entry.with_creation(0, entry.modified().0);
        let mut repair = || {
            if is_paired && role == OLD {
                entry.0[0] = DELETED;
                self.erase_in_sector(place)?;
            } else {
                if is_paired {
                    self.erase_in_sector(twin)?;
                }
                self.set_parent(entry, dir)?;
                *self.entry_mut(place)? = entry.0;
            }
            self.cache.flush()
        };
        match repair() {
            Err(Error::Device(DiskError::WriteProtected)) => Ok(()),
            result => result,
        }
    }

    /// Erases an entry, and as much of its long name as is in the same sector.
    fn erase_in_sector(&mut self, mut place: Place) -> Result<()> {
        loop {
            self.entry_mut(place)?[0] = DELETED;
            match place.index.checked_sub(1) {
                Some(index) if self.entry_at(Place { index, ..place })?.is_part() => {
                    place.index = index;
                }
                _ => return Ok(()),
            }
        }
    }
}
