//! `uniq`.

use super::{field_len, write_right};
use crate::{Call, Result, limits::Grow};

pub(crate) fn uniq(call: &mut Call) -> Result {
    let options = call.options("cdf:is:u")?;
    options.between(0, 1)?;
    let [counts, only_repeated, only_single, any_case] = b"cdui".map(|flag| options.has(flag));
    let (fields, bytes) = (options.count(b'f')?.unwrap_or(0), options.count(b's')?.unwrap_or(0));
    let key_start = |line: &[u8]| {
        let fields = 0..fields.min(line.len() as u64);
        let start = fields.fold(0, |start, _| start + field_len(&line[start..]));
        bytes.saturating_add(start as u64).min(line.len() as u64) as usize
    };
    // With nothing to count, a line goes out as soon as it is seen.
    let waits = counts || only_repeated || only_single;
    let finish = |call: &mut Call, line: &[u8], count: u64| {
        if !waits || count == 0 || if count == 1 { only_repeated } else { only_single } {
            return Ok(());
        }
        if counts {
            write_right(call, count, 7)?;
            call.write(" ")?;
        }
        call.write_line(line)
    };
    call.for_each(options.inputs(), |call, name| {
        let (mut kept, mut kept_start, mut count) = (Vec::new(), 0, 0);
        call.each_line(&mut call.open(name)?, |call, line| {
            let start = key_start(line);
            let (old, new) = (&kept[kept_start..], &line[start..]);
            if count != 0 && if any_case { old.eq_ignore_ascii_case(new) } else { old == new } {
                count += 1;
                return Ok(());
            }
            if waits { finish(call, &kept, count) } else { call.write_line(line) }?;
            (kept_start, count) = (start, 1);
            kept.clear();
            kept.try_extend(line)
        })?;
        finish(call, &kept, count)
    })
}
