//! `cut`.

use std::ops::Range;

use super::delimiter;
use crate::{Call, Result, limits::Grow, parse, show, stop::fail};

pub(crate) fn cut(call: &mut Call) -> Result {
    let options = call.options("b:c:d:f:s")?;
    let mut lists = options.flags().filter(|(flag, _)| b"bcf".contains(flag));
    let (Some((unit, list)), None) = (lists.next(), lists.next()) else {
        fail!("give one list, with -b, -c or -f");
    };
    if unit != b'f' && options.last_of(b"ds").is_some() {
        fail!("-d and -s go only with -f");
    }
    let (ranges, delimiter) = (ranges(list)?, delimiter(&options, b'd')?.unwrap_or(b'\t'));
    let only_delimited = options.has(b's');
    call.for_each(options.inputs(), |call, name| {
        call.each_line(&mut call.open(name)?, |call, line| {
            if unit == b'f' {
                return fields(call, line, &ranges, delimiter, only_delimited);
            }
            let within =
                |it: &Range<usize>| &line[it.start.min(line.len())..it.end.min(line.len())];
            ranges.iter().try_for_each(|range| call.write(within(range)))?;
            call.write("\n")
        })
    })
}

fn fields(
    call: &mut Call,
    line: &[u8],
    ranges: &[Range<usize>],
    delimiter: u8,
    only_delimited: bool,
) -> Result {
    let mut fields = line.split(|&byte| byte == delimiter).peekable();
    if fields.peek().is_some_and(|first| first.len() == line.len()) {
        return if only_delimited { Ok(()) } else { call.write_line(line) };
    }
    let (mut passed, mut is_first) = (0, true);
    for range in ranges {
        for field in fields.by_ref().skip(range.start - passed).take(range.len()) {
            if !std::mem::take(&mut is_first) {
                call.write([delimiter])?;
            }
            call.write(field)?;
        }
        passed = range.end;
    }
    call.write("\n")
}

/// The list, counted from 0, in order and with no overlap.
fn ranges(list: &[u8]) -> Result<Vec<Range<usize>>> {
    let mut ranges = Vec::new();
    for item in list.split(|byte| b", ".contains(byte)) {
        let end = |text: &[u8], absent| if text.is_empty() { Some(absent) } else { parse(text) };
        let ends = match memchr::memchr(b'-', item) {
            Some(at) if item != b"-" => end(&item[..at], 1).zip(end(&item[at + 1..], usize::MAX)),
            _ => parse(item).map(|only| (only, only)),
        };
        let Some((first, last)) = ends.filter(|&(first, last)| (1..=last).contains(&first)) else {
            fail!("invalid range '{}'; positions start at 1", show(item));
        };
        ranges.try_push(first - 1..last)?;
    }
    ranges.sort_unstable_by_key(|range| range.start);
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start <= kept.end;
        kept.end = if overlaps { kept.end.max(next.end) } else { kept.end };
        overlaps
    });
    Ok(ranges)
}
