//! `wc`.

use super::{count_newlines, write_right};
use crate::{Call, Result};

/// Lines, words, characters and bytes, in the order that they are shown.
type Counts = [u64; 4];

pub(crate) fn wc(call: &mut Call) -> Result {
    let options = call.options("clmw")?;
    let shown = match options.last_of(b"clmw") {
        None => [true, true, false, true],
        Some(_) => b"lwmc".map(|flag| options.has(flag)),
    };
    let is_one_number = options.inputs().len() == 1 && shown.iter().filter(|&&it| it).count() == 1;
    let width = if is_one_number { 1 } else { width(call, options.inputs()) };
    let print = |call: &mut Call, counts: Counts, name: Option<&[u8]>| {
        for (index, (count, _)) in counts.into_iter().zip(shown).filter(|it| it.1).enumerate() {
            call.write(&b" "[..index.min(1)])?;
            write_right(call, count, width)?;
        }
        call.write_line(name.map_or(Vec::new(), |name| [b" ", name].concat()))
    };
    let mut total = Counts::default();
    call.for_each(options.inputs(), |call, name| {
        let (mut lines, mut words, mut bytes, mut in_word) = (0, 0, 0, false);
        call.each_block(&mut call.open(name)?, |_, block| {
            lines += if shown[0] { count_newlines(block) } else { 0 };
            words += if shown[1] { count_words(block, &mut in_word) } else { 0 };
            bytes += block.len() as u64;
            Ok(())
        })?;
        let counts = [lines, words, bytes, bytes];
        total = std::array::from_fn(|index| total[index] + counts[index]);
        print(call, counts, Some(name).filter(|_| !options.operands.is_empty()))
    })?;
    if options.operands.len() > 1 { print(call, total, Some(b"total")) } else { Ok(()) }
}

/// Any run of bytes that are not white space is a word, as POSIX has it.
fn count_words(block: &[u8], in_word: &mut bool) -> u64 {
    let is_space = |byte: u8| (byte == b' ') | (byte.wrapping_sub(b'\t') < 5);
    let (Some(&first), Some(&last)) = (block.first(), block.last()) else { return 0 };
    // Short sums with no branch become vector instructions, where there are any.
    let starts = block.chunks(128).zip(block[1..].chunks(128)).map(|(before, at)| {
        let pairs = before.iter().zip(at);
        u64::from(
            pairs.fold(0u8, |sum, (&a, &b)| sum.wrapping_add((is_space(a) & !is_space(b)).into())),
        )
    });
    let starts_at_first = !std::mem::replace(in_word, !is_space(last)) && !is_space(first);
    starts.sum::<u64>() + u64::from(starts_at_first)
}

/// GNU's rule: the digits of the files' total size, and at least 7 if any size is unknown.
fn width(call: &Call, names: &[&[u8]]) -> usize {
    let (mut least, mut total) = (1, 0u64);
    for &name in names {
        let file = match name {
            b"-" => call.shell.stream(0).path().and_then(|path| path.metadata().ok()),
            _ if call.shell.device(name).is_some() => None,
            _ if let Ok(file) = call.shell.metadata(name) => Some(file),
            _ => continue,
        };
        match file.filter(|file| file.is_file()) {
            Some(file) => total += file.len(),
            None => least = 7,
        }
    }
    total.to_string().len().max(least)
}
