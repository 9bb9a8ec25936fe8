//! The two loops that run jobs. Every call site shares them.
//!
//! A template is a list of steps that ends with a zero byte. A step is the byte
//! `length << 1 | convert`, then `length` bytes of UTF-8. If `convert` is set, the next slot's
//! conversion follows the text. A backward template has the pieces from last to first.
//!
//! # Safety
//! Each function takes a pointer to a job's template, which has the slots beside it, and a pointer
//! to the same end of the table for those slots. `write_str` may be called on `writer`.

use core::fmt::Result;
use core::{slice, str};

use crate::backwards::{Backwards, Buffer};
use crate::out::{Out, WriteStr};
use crate::slot::{Conversion, Prepender, Word};

/// An entry in a job's table, which says what loop runs the job.
pub(crate) trait Entry {
    unsafe fn run(
        writer: *mut (),
        job: *const Word,
        table: *const Self,
        write_str: WriteStr,
    ) -> Result;
}

struct Template(*const u8);

impl Template {
    /// The next step's text, and whether a conversion follows it.
    #[inline(always)]
    unsafe fn step(&mut self) -> Option<(&'static str, bool)> {
        // SAFETY: `Job::new` requires a well-formed template, and no caller goes on after `None`.
        unsafe {
            let step = usize::from(*self.0);
            if step == 0 {
                return None;
            }
            let text = slice::from_raw_parts(self.0.add(1), step >> 1);
            self.0 = text.as_ptr_range().end;
            Some((str::from_utf8_unchecked(text), step & 1 != 0))
        }
    }
}

/// Writes each piece in turn.
#[inline(never)]
pub(crate) unsafe fn stream(
    writer: *mut (),
    job: *const Word,
    table: *const Conversion,
    write_str: WriteStr,
) -> Result {
    // SAFETY: the module's contract.
    unsafe { stream_to(&mut Out::from_raw(writer, write_str), job, table) }
}

pub(crate) unsafe fn stream_to(
    out: &mut Out<'_>,
    mut slot: *const Word,
    mut table: *const Conversion,
) -> Result {
    // SAFETY: the module's contract. A template has as many conversions as the job has slots.
    unsafe {
        let mut template = Template(slot.cast::<*const u8>().read());
        while let Some((text, convert)) = template.step() {
            if !text.is_empty() {
                out.text(text)?;
            }
            if convert {
                slot = slot.add(1);
                (*table)(out, &*slot)?;
                table = table.add(1);
            }
        }
    }
    Ok(())
}

/// Builds the whole text on the stack, from its end, and writes it once. The text fits in a
/// [`Buffer`].
#[inline(never)]
pub(crate) unsafe fn assemble(
    writer: *mut (),
    mut slot: *const Word,
    mut table: *const Prepender,
    write_str: WriteStr,
) -> Result {
    let mut buffer = Buffer::uninit();
    // SAFETY: the module's contract. A template has as many conversions as the job has slots.
    unsafe {
        let line = Backwards::build(&mut buffer, |mut line| {
            let mut template = Template(slot.cast::<*const u8>().read());
            while let Some((text, convert)) = template.step() {
                line = line.text(text);
                if convert {
                    (slot, table) = (slot.sub(1), table.sub(1));
                    line = (*table)(line, &*slot);
                }
            }
            line
        });
        write_str(writer, line)
    }
}

impl Entry for Conversion {
    #[inline(always)]
    unsafe fn run(
        writer: *mut (),
        job: *const Word,
        table: *const Self,
        write_str: WriteStr,
    ) -> Result {
        // SAFETY: the module's contract.
        unsafe { stream(writer, job, table, write_str) }
    }
}

impl Entry for Prepender {
    #[inline(always)]
    unsafe fn run(
        writer: *mut (),
        job: *const Word,
        table: *const Self,
        write_str: WriteStr,
    ) -> Result {
        // SAFETY: the module's contract.
        unsafe { assemble(writer, job, table, write_str) }
    }
}
