//! Collects the pieces of words, and splits them into fields.

use std::{mem, ops::Range};

use super::pattern;
use crate::{Bytes, Result, Shell, limits::Grow};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Split,
    String,
    Pattern,
}

pub(super) struct Fields {
    pub(super) mode: Mode,
    pub(super) done: Vec<Bytes>,
    /// The field so far.
    pub(super) text: Bytes,
    /// Where in it unquoted text has a glob's special bytes. The rest matches only itself.
    active: Vec<Range<usize>>,
    /// Whether there is a field, though it may be empty.
    started: bool,
    /// Whether white space ended the last field, so that a `:` after it ends none.
    after_space: bool,
}

impl Fields {
    pub(super) fn new(mode: Mode) -> Self {
        let (done, text, active) = (Vec::new(), Vec::new(), Vec::new());
        Self { mode, done, text, active, started: false, after_space: false }
    }

    /// Adds text that is not split.
    pub(super) fn add(&mut self, text: &[u8], quoted: bool) -> Result {
        match self.mode {
            Mode::Pattern if quoted => return pattern::escape(text, &mut self.text),
            Mode::Split if !quoted && self.may_glob(text) => {
                self.active.try_push(self.text.len()..self.text.len() + text.len())?;
            }
            _ => {}
        }
        self.started |= quoted || !text.is_empty();
        self.text.try_extend(text)
    }

    fn may_glob(&self, text: &[u8]) -> bool {
        // A lone `[` is the command, and far more common than any glob.
        !self.active.is_empty()
            || text.iter().any(|byte| matches!(byte, b'*' | b'?' | b'[')) && text != b"["
    }

    /// Adds the result of an expansion, which is split unless it is quoted.
    pub(super) fn add_result(&mut self, shell: &Shell, text: &[u8], quoted: bool) -> Result {
        if quoted || self.mode != Mode::Split {
            return self.add(text, quoted);
        }
        let separators = shell.separators();
        let mut rest = text;
        while let Some(at) = rest.iter().position(|byte| separators.iter().any(|it| it == byte)) {
            self.add(&rest[..at], false)?;
            let is_space = matches!(rest[at], b' ' | b'\t' | b'\n');
            let after_space = is_space && (self.started || self.after_space);
            self.started |= !is_space && !self.after_space;
            self.end_word(shell)?;
            self.after_space = after_space;
            rest = &rest[at + 1..];
        }
        self.add(rest, false)
    }

    pub(super) fn end_word(&mut self, shell: &Shell) -> Result {
        self.after_space = false;
        if !mem::take(&mut self.started) {
            return Ok(());
        }
        let text = mem::take(&mut self.text);
        if !self.active.is_empty() && self.add_matches(shell, &text)? {
            return Ok(());
        }
        self.done.try_push(text)
    }

    #[inline(never)]
    fn add_matches(&mut self, shell: &Shell, text: &[u8]) -> Result<bool> {
        let (mut glob, mut at) = (Vec::new(), 0);
        for range in self.active.drain(..) {
            pattern::escape(&text[at..range.start], &mut glob)?;
            at = range.end;
            glob.try_extend(&text[range])?;
        }
        pattern::escape(&text[at..], &mut glob)?;
        let found = if shell.flags.no_glob { Vec::new() } else { shell.glob(&glob)? };
        let any = !found.is_empty();
        self.done.make_room(found.len())?;
        self.done.extend(found);
        Ok(any)
    }
}
