//! `cmp`.

use super::count_newlines;
use crate::{Call, Context, Reader, Result, as_text, show, stop::fail};

pub(crate) fn cmp(call: &mut Call) -> Result {
    call.error_status = 2;
    let options = call.options("ls")?;
    let names = [options.between(1, 2)?[0], options.operands.get(1).unwrap_or(&&b"-"[..])];
    if names == [b"-"; 2] {
        fail!("only one file can be standard input");
    }
    let open = |name| call.open(name).about(name);
    let mut inputs: [Reader; 2] = [open(names[0])?, open(names[1])?];
    let size = |name| call.shell.metadata(name).map_or(u64::MAX >> 1, |it| it.len());
    let width = size(names[0]).min(size(names[1])).to_string().len();
    let (mut offset, mut line) = (0, 1);
    loop {
        let [first, second] = &mut inputs;
        let (a, b) = (first.fill().about(names[0])?, second.fill().about(names[1])?);
        let len = a.len().min(b.len());
        if len == 0 {
            if a.len() != b.len() && !options.has(b's') {
                let shorter = show(names[usize::from(b.is_empty())]);
                call.error_status = 1;
                fail!("EOF on {shorter} after byte {offset}");
            }
            call.status |= i32::from(a.len() != b.len());
            return Ok(());
        }
        let to_search = if a[..len] == b[..len] { 0 } else { len };
        for at in (0..to_search).filter(|&at| a[at] != b[at]) {
            let byte = offset + at as u64 + 1;
            call.status = 1;
            match options.last_of(b"ls") {
                Some(b'l') => {
                    call.write_line(format!("{byte:width$} {:3o} {:3o}", a[at], b[at]))?
                }
                Some(_) => return Ok(()),
                None => {
                    let ([first, second], line) =
                        (names.map(as_text), line + count_newlines(&a[..at]));
                    return call
                        .write_line(format!("{first} {second} differ: char {byte}, line {line}"));
                }
            }
        }
        (offset, line) = (offset + len as u64, line + count_newlines(&a[..len]));
        inputs.iter_mut().for_each(|input| input.consume(len));
    }
}
