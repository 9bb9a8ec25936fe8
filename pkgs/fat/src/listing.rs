//! Listing a directory.

use alloc::string::String;

use crate::{
    Device, File, Metadata, Result, Volume,
    dir::{Item, Scan, Slot},
    entry::PART_UNITS,
    file::Node,
    name::{MAX_UNITS, is_storable},
};

/// A place in a directory, for the [`Volume`] that opened it.
///
/// It gives once each entry that stays in the directory, and none that was removed before its turn.
/// Unless the directory is full, it gives none that was added after it was opened.
#[must_use = "a listing that is not closed keeps its memory"]
pub struct Listing {
    dir: File,
    scan: Scan,
}

impl<D: Device> Volume<D> {
    /// Starts to list a directory.
    pub fn open_listing(&mut self, path: &[u8]) -> Result<Listing> {
        let route = self.route(path)?;
        let item = self.target(&route)?;
        let scan = Scan::new(self.enter(&route, &item)?);
        Ok(Listing { dir: self.handle(&item, false), scan })
    }

    /// The next name other than `.` and `..`, and facts about what has it.
    pub fn next_entry(&mut self, listing: &mut Listing) -> Result<Option<(String, Metadata)>> {
        let end = self.node(&listing.dir)?.end;
        let (mut item, mut units) = (self.root(), [0; MAX_UNITS.next_multiple_of(PART_UNITS)]);
        while listing.scan.slot < end {
            match self.step(&mut listing.scan, &mut item)? {
                Some(Slot::Part) => {
                    let slots =
                        &mut units[usize::from(item.entry.part_number() - 1) * PART_UNITS..];
                    slots.iter_mut().zip(item.entry.part_units()).for_each(|(to, unit)| *to = unit);
                }
                Some(Slot::Item) => {
                    return Ok(Some((name_of(&item, &units), Metadata(self.current(&item)))));
                }
                Some(_) => {}
                None => break,
            }
        }
        Ok(None)
    }

    /// Gives a listing up.
    pub fn close_listing(&mut self, listing: Listing) {
        // It has nothing to write, so there is nothing to lose.
        _ = self.close(listing.dir);
    }

    pub(crate) fn listings_of(&mut self, dir: u32) -> impl Iterator<Item = &mut Node> {
        let is_it = move |node: &Node| node.entry.is_dir() && node.entry.cluster() == dir;
        self.nodes.iter_mut().filter(move |node| node.is_open() && is_it(node))
    }
}

/// The long name, or the short one if no path could spell the long one.
fn name_of(item: &Item, units: &[u16]) -> String {
    let units = &units[..usize::from(item.parts) * PART_UNITS];
    let len = units.iter().position(|&unit| unit == 0).unwrap_or(units.len());
    let long = String::from_utf16(&units[..len]).ok();
    long.filter(|name| len <= MAX_UNITS && is_storable(name)).unwrap_or_else(|| {
        let mut name = String::with_capacity(12);
        item.entry.short_name().spell(&mut |unit| {
            name.extend(char::from_u32(unit.into()));
            true
        });
        name
    })
}
