//! Following a path from the root.

use alloc::vec::Vec;

use crate::{
    Damage, Device, Error, Result, Volume,
    dir::Item,
    entry::{Entry, Place},
    name::Name,
    time::Stamp,
};

/// Linux's limit.
const MAX_PATH: usize = 4095;

/// The last component of a path.
pub(crate) enum Last<'a> {
    Root,
    Dot,
    DotDot,
    Name(Name<'a>),
}

/// A path that has been followed up to its last name. A last `.` or `..` has been followed too.
pub(crate) struct Route<'a> {
    /// The directory that was reached.
    pub(crate) dir: u32,
    /// That and the ones above it, from the top, without the root.
    trail: Vec<(u32, Place)>,
    pub(crate) last: Last<'a>,
    pub(crate) ends_in_slash: bool,
}

impl Route<'_> {
    pub(crate) fn passes_through(&self, item: &Item) -> bool {
        item.entry.is_dir() && self.trail.iter().any(|&(dir, _)| dir == item.entry.cluster())
    }
}

impl<D: Device> Volume<D> {
    /// What the root's entry would be.
    pub(crate) fn root(&self) -> Item {
        let mut entry = Entry::new(true, Stamp(0));
        entry.set_cluster(self.geometry.root_cluster);
        Item { entry, place: Place::NOWHERE, slot: 0, parts: 0 }
    }

    /// Mounts the volume if need be, and follows `path`.
    pub(crate) fn route<'a>(&mut self, path: &'a [u8]) -> Result<Route<'a>> {
        self.mount()?;
        if path.len() > MAX_PATH {
            return Err(Error::NameTooLong);
        }
        let (root, ends_in_slash) = (self.geometry.root_cluster, path.ends_with(b"/"));
        let mut route = Route { dir: root, trail: Vec::new(), last: Last::Root, ends_in_slash };
        for component in path.split(|&byte| byte == b'/').filter(|name| !name.is_empty()) {
            if let Last::Name(name) = &route.last {
                let item = self.find(route.dir, name, None)?.ok_or(Error::NotFound)?;
                route.dir = self.enter(&route, &item)?;
                route.trail.push((route.dir, item.place));
            }
            route.last = match component {
                b"." => Last::Dot,
                b".." => {
                    route.trail.pop();
                    route.dir = route.trail.last().map_or(root, |&(dir, _)| dir);
                    Last::DotDot
                }
                name => Last::Name(Name::new(name)?),
            };
        }
        Ok(route)
    }

    /// The directory that `item` is, at the end of `route`.
    pub(crate) fn enter(&self, route: &Route, item: &Item) -> Result<u32> {
        let dir = item.entry.cluster();
        if !item.entry.is_dir() {
            Err(Error::NotADirectory)
        } else if !matches!(route.last, Last::Name(_)) {
            Ok(route.dir)
        } else if dir == self.geometry.root_cluster || route.passes_through(item) {
            Err(Damage::DirectoryLoop.into())
        } else if self.geometry.has_cluster(dir) {
            Ok(dir)
        } else {
            Err(Damage::BrokenChain.into())
        }
    }

    /// What `route` leads to.
    pub(crate) fn target(&mut self, route: &Route) -> Result<Item> {
        let mut item = self.root();
        if let Last::Name(name) = &route.last {
            item = self.find(route.dir, name, None)?.ok_or(Error::NotFound)?;
            self.cache.keep(item.place.sector)?;
        } else if let Some(&(dir, place)) = route.trail.last() {
            (item.entry, item.place) = (self.entry_at(place)?, place);
            item.entry.set_cluster(dir);
        }
        if route.ends_in_slash && !item.entry.is_dir() {
            return Err(Error::NotADirectory);
        }
        Ok(item)
    }
}
