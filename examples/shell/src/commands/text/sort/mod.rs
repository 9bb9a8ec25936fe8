//! `sort`, in memory: the text, and 16 bytes for each line.

mod key;

use std::{
    cmp::Ordering,
    io::{BufWriter, Write},
};

use key::Key;

use super::{count_newlines, delimiter};
use crate::{
    Bytes, Call, Context, Options, Result, Shell, commands::files::replace, limits::Grow, reader::lines,
    show, stop::fail,
};

/// How many lines are sorted between two looks for Ctrl-C.
const BATCH: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Line {
    /// Decides most comparisons, with no look at the text.
    rank: u64,
    start: u32,
    len: u32,
}

struct Sorter {
    text: Bytes,
    keys: Vec<Key>,
    /// Whether lines with equal keys keep their order.
    is_stable: bool,
    reversed: bool,
}

pub(crate) fn sort(call: &mut Call) -> Result {
    call.error_status = 2;
    let options = call.options("bcfk:no:rst:u")?;
    let keys = Key::all(&options, delimiter(&options, b't')?)?;
    let (is_stable, unique) = (options.last_of(b"su").is_some(), options.has(b'u'));
    let sorter = Sorter { text: read(call, &options)?, keys, is_stable, reversed: options.has(b'r') };
    let mut lines = sorter.lines()?;
    if options.has(b'c') {
        return sorter.check(call, &lines, unique);
    }
    sorter.sort(&mut lines, call.shell)?;
    if unique {
        lines.dedup_by(|a, b| sorter.compare(a, b).is_eq());
    }
    let mut texts = lines.iter().map(|it| &sorter.text[it.start as usize..][..=it.len as usize]);
    let Some(name) = options.value(b'o') else { return texts.try_for_each(|it| call.write(it)) };
    if let Some(device) = call.shell.device(name) {
        return texts.try_for_each(|it| device.write(it, call.shell.watch.console()));
    }
    let written = replace(&call.path(name)?, |file| {
        let mut file = BufWriter::new(file);
        Ok(texts.try_for_each(|it| file.write_all(it)).and_then(|()| file.flush())?)
    });
    written.about(name)
}

fn read(call: &mut Call, options: &Options) -> Result<Bytes> {
    let mut text = Vec::new();
    for &name in options.inputs() {
        // Growing by steps could need the memory twice.
        let size = call.shell.metadata(name).map_or(0, |it| if name == b"-" { 0 } else { it.len() });
        text.make_room(usize::try_from(size + 1).unwrap_or(usize::MAX)).about(name)?;
        let mut input = call.open(name).about(name)?;
        call.each_block(&mut input, |_, block| text.try_extend(block)).about(name)?;
        if text.last().is_some_and(|&last| last != b'\n') {
            text.try_push(b'\n')?;
        }
    }
    if u32::try_from(text.len()).is_err() {
        fail!("the input is over 4 GiB");
    }
    text.shrink_to_fit();
    Ok(text)
}

impl Sorter {
    fn lines(&self) -> Result<Vec<Line>> {
        let (mut all, mut start) = (Vec::new(), 0);
        all.make_room(count_newlines(&self.text) as usize)?;
        for text in lines(&self.text) {
            all.push(Line { rank: self.keys[0].rank(text), start, len: text.len() as u32 });
            start += text.len() as u32 + 1;
        }
        Ok(all)
    }

    fn text(&self, line: &Line) -> &[u8] {
        &self.text[line.start as usize..][..line.len as usize]
    }

    #[inline]
    fn compare(&self, a: &Line, b: &Line) -> Ordering {
        a.rank.cmp(&b.rank).then_with(|| self.compare_text(self.text(a), self.text(b)))
    }

    #[inline(never)]
    fn compare_text(&self, a: &[u8], b: &[u8]) -> Ordering {
        match self.keys.iter().map(|key| key.compare(a, b)).find(|order| order.is_ne()) {
            Some(order) => order,
            None if self.is_stable => Ordering::Equal,
            None if self.reversed => b.cmp(a),
            None => a.cmp(b),
        }
    }

    fn sort(&self, lines: &mut [Line], shell: &Shell) -> Result {
        let order = |a: &Line, b: &Line| match self.compare(a, b) {
            Ordering::Equal if self.is_stable => a.start.cmp(&b.start),
            order => order,
        };
        shell.watch.check()?;
        if lines.len() <= BATCH {
            lines.sort_unstable_by(order);
            return Ok(());
        }
        let (low, _, high) = lines.select_nth_unstable_by(lines.len() / 2, order);
        self.sort(low, shell).and_then(|()| self.sort(high, shell))
    }

    fn check(&self, call: &mut Call, lines: &[Line], unique: bool) -> Result {
        let allowed = if unique { Ordering::Less } else { Ordering::Equal };
        if let Some(at) = lines.windows(2).position(|it| self.compare(&it[0], &it[1]) > allowed) {
            call.error_status = 1;
            let line = self.text(&lines[at + 1]);
            fail!("line {}: disorder: {}", at + 2, show(&line[..line.len().min(80)]));
        }
        Ok(())
    }
}
