//! Padding to a width.

use core::fmt::{Alignment, Result};
use core::str;

use crate::options::{FILL_RUN_LEN, Spec, fill_run};
use crate::out::Out;

/// How many characters short of the width a text of `len` characters is.
#[inline(always)]
fn shortfall(out: &Out<'_>, spec: &Spec, len: usize) -> usize {
    usize::from(spec.width.get(out.width).unwrap_or(0)).saturating_sub(len)
}

/// Writes the fill that goes before a text of `len` characters, and gives the count for [`after`].
#[inline(always)]
pub(super) fn before(
    out: &mut Out<'_>,
    spec: &Spec,
    default: Alignment,
    len: usize,
) -> core::result::Result<usize, core::fmt::Error> {
    let missing = shortfall(out, spec, len);
    let leading = match spec.align.unwrap_or(default) {
        Alignment::Left => 0,
        Alignment::Center => missing / 2,
        Alignment::Right => missing,
    };
    after(out, spec, leading)?;
    Ok(missing - leading)
}

/// Writes the fill character `count` times.
#[inline(always)]
pub(super) fn after(out: &mut Out<'_>, spec: &Spec, count: usize) -> Result {
    if count == 0 {
        return Ok(());
    }
    repeat(out, spec.fill_run, count * usize::from(spec.fill_len))
}

/// Writes what goes before the digits of a number: `prefix`, which is its sign and radix, and fill
/// or zeros. `len` includes the prefix. Gives the count for [`after`].
pub(super) fn before_number(
    out: &mut Out<'_>,
    spec: &Spec,
    prefix: &str,
    len: usize,
) -> core::result::Result<usize, core::fmt::Error> {
    let trailing = if spec.zero { 0 } else { before(out, spec, Alignment::Right, len)? };
    if !prefix.is_empty() {
        out.text(prefix)?;
    }
    if spec.zero {
        repeat(out, &const { fill_run('0') }, shortfall(out, spec, len))?;
    }
    Ok(trailing)
}

/// Writes `len` bytes, a whole number of characters, from a run of one character.
#[inline(never)]
fn repeat(out: &mut Out<'_>, run: &[u8; FILL_RUN_LEN], mut len: usize) -> Result {
    while len > 0 {
        let part = &run[..len.min(FILL_RUN_LEN)];
        len -= part.len();
        // SAFETY: both `len` and the run's length are multiples of the character's.
        out.text(unsafe { str::from_utf8_unchecked(part) })?;
    }
    Ok(())
}
