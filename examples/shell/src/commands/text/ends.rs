//! `head` and `tail`.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
};

use memchr::{memchr_iter, memrchr_iter};

use super::count_newlines;
use crate::{Call, Options, Reader, Result, Stream, as_text, limits::Grow, options::number};

#[derive(Clone, Copy)]
struct Amount {
    count: u64,
    in_bytes: bool,
}

impl Amount {
    /// Also gives the sign that the count had.
    fn of(options: &Options) -> Result<(Self, Option<u8>)> {
        let flag = options.last_of(b"cn").unwrap_or(b'n');
        let (sign, digits) = match options.value(flag).unwrap_or(b"10") {
            [sign @ (b'+' | b'-'), digits @ ..] => (Some(*sign), digits),
            digits => (None, digits),
        };
        Ok((Self { count: number(digits)?, in_bytes: flag == b'c' }, sign))
    }

    /// How much of the start of `block` it covers. It becomes less by that much.
    fn take_front(&mut self, block: &[u8]) -> usize {
        let held = if self.in_bytes { block.len() as u64 } else { count_newlines(block) };
        let taken = held.min(self.count);
        self.count -= taken;
        match (self.count, self.in_bytes) {
            (1.., _) => block.len(),
            (_, true) => taken as usize,
            _ => memchr_iter(b'\n', block).take(taken as usize).last().map_or(0, |at| at + 1),
        }
    }

    /// Where this amount starts, at the end of `text`.
    fn back_start(self, text: &[u8]) -> usize {
        let count = usize::try_from(self.count).unwrap_or(usize::MAX);
        if self.in_bytes || count == 0 {
            return text.len().saturating_sub(count);
        }
        let inner = &text[..text.len().saturating_sub(1)];
        memrchr_iter(b'\n', inner).nth(count - 1).map_or(0, |at| at + 1)
    }
}

fn each_input(
    call: &mut Call,
    options: &Options,
    work: impl Fn(&mut Call, &[u8], &mut Reader) -> Result,
) -> Result {
    let titled = options.last_of(b"qv").map_or(options.operands.len() > 1, |flag| flag == b'v');
    let mut gap = "";
    call.for_each(options.inputs(), |call, name| {
        let mut input = call.open(name)?;
        if titled {
            let title = if name == b"-" { "standard input".into() } else { as_text(name) };
            call.write_line(format!("{}==> {title} <==", std::mem::replace(&mut gap, "\n")))?;
        }
        work(call, name, &mut input)
    })
}

pub(crate) fn head(call: &mut Call) -> Result {
    let options = call.options("#c:n:qv")?;
    let (amount, sign) = Amount::of(&options)?;
    each_input(call, &options, |call, _, input| match sign {
        Some(b'-') => hold_back(call, input, amount, true).map(drop),
        _ => pass_front(call, input, amount, true),
    })
}

pub(crate) fn tail(call: &mut Call) -> Result {
    let options = call.options("#c:n:qv")?;
    let (amount, sign) = Amount::of(&options)?;
    each_input(call, &options, |call, name, input| {
        if sign == Some(b'+') {
            pass_front(
                call,
                input,
                Amount { count: amount.count.saturating_sub(1), ..amount },
                false,
            )?;
            call.each_block(input, |call, block| call.write(block))
        } else if name != b"-"
            && call.shell.metadata(name).is_ok_and(|it| it.is_file() && it.len() > 4096)
        {
            let end = Stream::reading(seek_back(call, File::open(call.path(name)?)?, amount)?);
            call.each_block(&mut Reader::new(&end, call.shell)?, |call, block| call.write(block))
        } else {
            hold_back(call, input, amount, false).and_then(|held| call.write(held))
        }
    })
}

fn pass_front(call: &mut Call, input: &mut Reader, mut amount: Amount, prints: bool) -> Result {
    while amount.count != 0
        && let block @ [_, ..] = input.fill()?
    {
        let len = amount.take_front(block);
        call.write(&block[..if prints { len } else { 0 }])?;
        input.consume(len);
        call.flush()?;
    }
    Ok(())
}

/// Returns the end of the input, and prints or drops the rest.
fn hold_back(call: &mut Call, input: &mut Reader, amount: Amount, prints: bool) -> Result<Vec<u8>> {
    let (mut held, mut next_trim) = (Vec::new(), 0);
    let trim = |call: &mut Call, held: &mut Vec<u8>| {
        let start = amount.back_start(held);
        call.write(&held[..if prints { start } else { 0 }])?;
        held.drain(..start);
        Ok::<_, crate::Stop>(held.len() + held.len() / 2)
    };
    call.each_block(input, |call, block| {
        held.try_extend(block)?;
        if held.len() > next_trim {
            next_trim = trim(call, &mut held)?;
        }
        Ok(())
    })?;
    trim(call, &mut held).map(|_| held)
}

/// The end of a file, found without reading the rest.
fn seek_back(call: &Call, mut file: File, amount: Amount) -> Result<std::io::Take<File>> {
    let (size, mut block) = (file.metadata()?.len(), Vec::new());
    let mut start = size.saturating_sub(amount.count);
    if !amount.in_bytes && amount.count != 0 {
        block.make_room(call.shell.limits.block)?;
        let mut wanted = amount.count;
        start = size.saturating_sub(1);
        while start != 0 && wanted != 0 {
            call.shell.watch.check()?;
            block.resize(start.min(call.shell.limits.block as u64) as usize, 0);
            start = file.seek(SeekFrom::Start(start - block.len() as u64))?;
            file.read_exact(&mut block)?;
            let found = memrchr_iter(b'\n', &block).find(|_| {
                wanted -= 1;
                wanted == 0
            });
            start += found.map_or(0, |at| at as u64 + 1);
        }
    }
    file.seek(SeekFrom::Start(start))?;
    Ok(file.take(size - start))
}
