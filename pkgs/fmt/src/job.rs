//! A compiled macro call, and the loop that runs it.

use core::fmt::{Arguments, Display, Formatter, Result, Write};
use core::{slice, str};

use crate::out::{Out, WriteStr, erase};
use crate::slot::{Conversion, Slots, Word, conversions};

/// A template and the `N` slots for its placeholders.
///
/// A template is a list of steps that ends with a zero byte. A step is the byte
/// `length << 1 | convert`, then `length` bytes of UTF-8. If `convert` is set, the next slot's
/// conversion runs after the text.
#[repr(C)]
pub struct Job<S, const N: usize> {
    template: *const u8,
    slots: S,
}

impl<S: Slots, const N: usize> Job<S, N> {
    /// # Safety
    /// `template` is well formed, and has one conversion for each slot.
    #[inline(always)]
    pub unsafe fn new(template: &'static [u8], slots: S) -> Self {
        Self { template: template.as_ptr(), slots }
    }

    /// Writes the text as a part of another job.
    #[inline(always)]
    pub fn run(&self, out: &mut Out<'_>) -> Result {
        // SAFETY: a job and its own table.
        unsafe { run(out, self.erased(), conversions::<S, N>()) }
    }

    /// Writes the text to `writer`.
    #[inline(always)]
    pub(crate) fn write_to<W: Write>(&self, writer: &mut W) -> Result {
        let (writer, write_str) = erase(writer);
        // SAFETY: a writer that is borrowed for the call.
        unsafe { Self::write_erased(self.erased(), writer, write_str) }
    }

    /// Writes the text to `sink`, and drops it.
    #[inline(always)]
    pub fn emit<W: Write>(&self, sink: W) -> Result {
        // Out of line, so that call sites share the sink's `Drop`.
        #[inline(never)]
        unsafe fn emit<W: Write>(job: *const (), table: *const Conversion, mut sink: W) -> Result {
            let (writer, write_str) = erase(&mut sink);
            // SAFETY: the caller's job and table, and a writer that outlives the call.
            unsafe { start(writer, job, table, write_str) }
        }
        // SAFETY: a job and its own table.
        unsafe { emit(self.erased(), conversions::<S, N>(), sink) }
    }

    /// # Safety
    /// `job` is from [`Self::erased`], and `write_str` may be called on `writer`.
    #[inline(always)]
    pub(crate) unsafe fn write_erased(
        job: *const (),
        writer: *mut (),
        write_str: WriteStr,
    ) -> Result {
        // SAFETY: the caller's promise, and the job's own table.
        unsafe { start(writer, job, conversions::<S, N>(), write_str) }
    }

    #[inline(always)]
    pub(crate) fn erased(&self) -> *const () {
        (&raw const *self).cast()
    }
}

impl<S: Slots, const N: usize> Display for Job<S, N> {
    #[inline]
    fn fmt(&self, formatter: &mut Formatter<'_>) -> Result {
        self.write_to(formatter)
    }
}

/// Writes what `core` compiled to `sink`, and drops it.
#[inline(always)]
pub fn emit_arguments<W: Write>(arguments: Arguments<'_>, mut sink: W) -> Result {
    #[inline(never)]
    fn emit_text<W: Write>(text: &str, mut sink: W) -> Result {
        sink.write_str(text)
    }
    match arguments.as_str() {
        Some(text) => emit_text(text, sink),
        None => sink.write_fmt(arguments),
    }
}

/// # Safety
/// As for [`run`] and [`Out::from_raw`].
#[inline(never)]
unsafe fn start(
    writer: *mut (),
    job: *const (),
    table: *const Conversion,
    write_str: WriteStr,
) -> Result {
    // SAFETY: the caller's promise.
    unsafe { run(&mut Out::from_raw(writer, write_str), job, table) }
}

/// # Safety
/// `job` points to a `Job<S, _>`, and `table` to the conversions of `S`.
unsafe fn run(out: &mut Out<'_>, job: *const (), mut table: *const Conversion) -> Result {
    // SAFETY: a `Job` is the template's address followed by words. `Job::new` requires a template
    // whose lengths are right and which asks for no more conversions than there are slots.
    unsafe {
        let mut template = job.cast::<*const u8>().read();
        let mut slot = job.cast::<Word>();
        loop {
            let step = usize::from(*template);
            if step == 0 {
                return Ok(());
            }
            let text = slice::from_raw_parts(template.add(1), step >> 1);
            template = text.as_ptr_range().end;
            if !text.is_empty() {
                out.text(str::from_utf8_unchecked(text))?;
            }
            if step & 1 != 0 {
                slot = slot.add(1);
                (*table)(out, &*slot)?;
                table = table.add(1);
            }
        }
    }
}
