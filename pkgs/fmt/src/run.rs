//! The two loops that run jobs. Every call site shares them.
//!
//! Each has its own form of *template*, which holds the literal text:
//!
//! | loop | template |
//! |---|---|
//! | [`stream`] | Steps, then a zero byte. A step is the byte `length * 2 + convert`, then `length` bytes of UTF-8. If `convert` is 1, the next slot follows the text. |
//! | [`assemble`] | The texts around the slots, then the number of slots. A text is UTF-8, then its length in a byte. The job has the address of the last byte. |
//!
//! # Safety
//! Each loop takes a job, which is its template's address followed by slots, and the table for
//! those slots. `write_str` may be called on `writer`.

use core::fmt::Result;
use core::num::NonZero;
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
        let mut template = slot.cast::<*const u8>().read();
        while let step @ 1.. = usize::from(*template) {
            let text = str::from_utf8_unchecked(slice::from_raw_parts(template.add(1), step >> 1));
            template = text.as_bytes().as_ptr_range().end;
            if !text.is_empty() {
                out.text(text)?;
            }
            if step & 1 != 0 {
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
    job: *const Word,
    table: *const Prepender,
    write_str: WriteStr,
) -> Result {
    let mut buffer = Buffer::uninit();
    // SAFETY: the module's contract. The template has one more text than the job has slots.
    unsafe {
        let line = Backwards::build_aligned(&mut buffer, |mut line| {
            let mut template = job.cast::<*const u8>().read();
            let mut offset = usize::from(*template) * size_of::<Word>();
            loop {
                template = template.sub(1);
                if let Some(len) = NonZero::new(*template) {
                    template = template.sub(len.get().into());
                    line = line.short_text(template, len);
                }
                if offset == 0 {
                    return line;
                }
                let slot = *job.byte_add(offset);
                offset -= size_of::<Word>();
                line = (*table.byte_add(offset))(line, slot);
            }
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
