//! `ls`. FAT has no owners or links, so a long line has the kind, size, time and name.

use std::{cmp::Reverse, fs::Metadata, time::SystemTime};

use crate::{
    Bytes, Call, Context, Options, Result, as_text,
    commands::{date::format_date, human},
    limits::{Grow, copy, ensure_room},
    paths,
    terminal::columns,
};

struct Item {
    name: Bytes,
    /// `d`, `l` or `-`.
    kind: char,
    read_only: bool,
    size: u64,
    modified: Option<SystemTime>,
}

impl Item {
    fn new(name: Bytes, file: Option<Metadata>) -> Self {
        let is = |test: fn(&Metadata) -> bool| file.as_ref().is_some_and(test);
        let kind = if is(Metadata::is_dir) { 'd' } else { '-' };
        Self {
            name,
            kind: if is(Metadata::is_symlink) { 'l' } else { kind },
            read_only: is(|it| it.permissions().readonly()),
            size: file.as_ref().map_or(0, Metadata::len),
            modified: file.and_then(|it| it.modified().ok()),
        }
    }
}

struct Lister<'a> {
    options: &'a Options<'a>,
    is_terminal: bool,
    has_printed: bool,
}

pub(crate) fn ls(call: &mut Call) -> Result {
    call.error_status = 2;
    let options = &call.options("1ACFRSadhlprt")?;
    let is_terminal = call.shell.watch.console().is_terminal() && call.shell.stream(1).is_console();
    let names = options.places();
    let (mut files, mut directories) = (Vec::new(), Vec::new());
    call.for_each(names, |call, name| {
        let item = Item::new(copy(name)?, Some(call.path(name)?.symlink_metadata()?));
        let is_opened = call.shell.is_directory(name) && !options.has(b'd');
        if is_opened { directories.try_push(item) } else { files.try_push(item) }
    })?;
    let mut lister = Lister { options, is_terminal, has_printed: !files.is_empty() };
    lister.sort(&mut files);
    lister.print(call, &files)?;
    lister.sort(&mut directories);
    directories.reverse();
    while let Some(Item { name, .. }) = directories.pop() {
        let items = lister.read(call, &name).about(&name);
        let Some(items) = call.survive(items)? else { continue };
        if names.len() > 1 || options.has(b'R') {
            call.write(if std::mem::replace(&mut lister.has_printed, true) { "\n" } else { "" })?;
            call.write_line([&name[..], b":"].concat())?;
        }
        lister.print(call, &items)?;
        for item in items.into_iter().rev().filter(|it| options.has(b'R') && it.kind == 'd') {
            if !matches!(&item.name[..], b"." | b"..") {
                directories.try_push(Item { name: paths::join(&name, &item.name), ..item })?;
            }
        }
    }
    Ok(())
}

impl Lister<'_> {
    fn read(&self, call: &Call, directory: &[u8]) -> Result<Vec<Item>> {
        let (hidden, mut items) = (self.options.last_of(b"aA"), Vec::new());
        // A look-up by name for each entry would read a large directory once for each.
        let needs_metadata = self.options.last_of(b"FRSlpt").is_some();
        for name in [".", ".."].into_iter().filter(|_| hidden == Some(b'a')) {
            items.push(Item::new(name.into(), call.path(directory)?.join(name).metadata().ok()));
        }
        for entry in call.path(directory)?.read_dir()? {
            call.shell.watch.tick()?;
            let entry = entry?;
            let name = entry.file_name().into_encoded_bytes();
            if hidden.is_some() || !name.starts_with(b".") {
                items.try_push(Item::new(
                    name,
                    needs_metadata.then(|| entry.metadata()).transpose()?,
                ))?;
            }
        }
        self.sort(&mut items);
        Ok(items)
    }

    fn sort(&self, items: &mut [Item]) {
        let by = self.options.last_of(b"St");
        let key = |item: &Item| {
            Reverse((
                (by == Some(b'S')).then_some(item.size),
                item.modified.filter(|_| by == Some(b't')),
            ))
        };
        items.sort_unstable_by(|a, b| (key(a), &a.name).cmp(&(key(b), &b.name)));
        if self.options.has(b'r') {
            items.reverse();
        }
    }

    fn label(&self, item: &Item) -> Bytes {
        let mark = match (item.kind, self.options.last_of(b"Fp")) {
            ('d', Some(_)) => "/",
            ('l', Some(b'F')) => "@",
            _ => "",
        };
        // A name must not steer the terminal.
        let safe =
            |&byte: &u8| if self.is_terminal && byte.is_ascii_control() { b'?' } else { byte };
        item.name.iter().map(safe).chain(mark.bytes()).collect()
    }

    fn print(&self, call: &mut Call, items: &[Item]) -> Result {
        if self.options.has(b'l') {
            return self.print_long(call, items);
        }
        if !self.options.last_of(b"1C").map_or(self.is_terminal, |flag| flag == b'C') {
            return items.iter().try_for_each(|item| call.write_line(self.label(item)));
        }
        ensure_room(items.iter().map(|item| item.name.len() + 48).sum())?;
        let labels: Vec<_> =
            items.iter().map(|item| as_text(&self.label(item)).into_owned()).collect();
        columns(&labels).try_for_each(|row| call.write(row))
    }

    fn print_long(&self, call: &mut Call, items: &[Item]) -> Result {
        let size =
            |it: &Item| if self.options.has(b'h') { human(it.size) } else { it.size.to_string() };
        let width = items.iter().map(|item| size(item).len()).max().unwrap_or(0);
        items.iter().try_for_each(|item| {
            let time = item.modified.map_or(Ok(String::new()), |it| format_date(it, "%F %R"))?;
            let access = if item.read_only { "r-" } else { "rw" };
            call.write(format!("{}{access} {:>width$} {time:16} ", item.kind, size(item)))?;
            call.write_line(self.label(item))
        })
    }
}
