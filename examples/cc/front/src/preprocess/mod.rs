//! The preprocessor: files in, expanded preprocessing tokens out, one at a time.

mod condition;
mod directive;
mod expand;
mod include;
mod macros;
mod predefined;
mod print;
mod scan;

use std::collections::BTreeMap;
use std::io::Cursor;

use self::macros::Macros;
use self::scan::Scanner;
pub(crate) use self::scan::{PpKind, PpToken};
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::session::Session;

/// A file that is being read.
struct Source<'a> {
    scanner: Scanner<'a>,
    /// The file's own number, whatever `#line` says.
    file: u16,
    /// Where in the search path `#include_next` resumes.
    next_directory: usize,
    /// The `#if` groups that are open in this file.
    groups: Vec<Group>,
    guard: Guard,
}

/// Whether all of a file so far is inside one `#ifndef`, so that it need not be read again.
#[derive(Clone, Copy, PartialEq)]
enum Guard {
    Undecided,
    Open(Name),
    Closed(Name),
    Absent,
}

struct Group {
    loc: Loc,
    taken: bool,
    seen_else: bool,
}

/// Tokens to be read before any more of the file.
struct Context {
    tokens: std::vec::IntoIter<PpToken>,
    /// The macro that may expand again once these are read.
    from: Option<Name>,
    /// Reading stops here rather than going on to what lies beneath.
    sealed: bool,
}

pub(crate) struct Preprocessor<'a> {
    pub session: &'a Session<'a>,
    source: Source<'a>,
    includers: Vec<Source<'a>>,
    contexts: Vec<Context>,
    macros: Macros,
    /// The files that said `#pragma once`.
    once: Vec<u16>,
    /// The macro that guards each file that has one.
    guards: BTreeMap<u16, Name>,
    defined: Name,
    counter: u32,
    /// The tokens that expansion has handled since the last one came from a file.
    expanded: usize,
}

impl<'a> Source<'a> {
    fn new(
        session: &'a Session<'a>,
        input: Box<dyn std::io::BufRead + 'a>,
        file: u16,
        next_directory: usize,
    ) -> Self {
        Self {
            scanner: Scanner::new(session, input, file),
            file,
            next_directory,
            groups: Vec::new(),
            guard: Guard::Undecided,
        }
    }

    /// Notes a token or a directive, and returns the guard as it was before.
    fn note_content(&mut self) -> Guard {
        let before = self.guard;
        if !matches!(before, Guard::Open(_)) {
            self.guard = Guard::Absent;
        }
        before
    }
}

impl<'a> Preprocessor<'a> {
    /// Opens the session's first file.
    pub(crate) fn new(session: &'a Session<'a>) -> Result<Self> {
        let input = match session.files.open(&session.path(0)) {
            Ok(input) => input,
            Err(error) => bail!(Loc::default(), "cannot read the file: {error}"),
        };
        let prelude = Box::new(Cursor::new(predefined::directives(session.options)?));
        let mut preprocessor = Self {
            session,
            source: Source::new(
                session,
                prelude,
                session.file_number("<command line>", true, Loc::default())?,
                0,
            ),
            includers: vec![Source::new(session, input, 0, 0)],
            contexts: Vec::new(),
            macros: Macros::default(),
            once: Vec::new(),
            guards: BTreeMap::new(),
            defined: session.intern(b"defined"),
            counter: 0,
            expanded: 0,
        };
        predefined::add_builtins(&mut preprocessor.macros, session);
        Ok(preprocessor)
    }

    fn push_back(&mut self, token: PpToken) {
        if !token.is_end() {
            self.contexts.push(Context {
                tokens: vec![token].into_iter(),
                from: None,
                sealed: false,
            });
        }
    }

    fn next_unexpanded(&mut self) -> Result<PpToken> {
        while let Some(context) = self.contexts.last_mut() {
            if let Some(mut token) = context.tokens.next() {
                if let PpKind::Name(name) = token.kind {
                    token.painted |=
                        self.macros.get(name).is_some_and(|definition| definition.active);
                }
                return Ok(token);
            }
            if context.sealed {
                return Ok(PpToken::new(PpKind::End, self.source.scanner.loc()));
            }
            if let Some(definition) = context.from.and_then(|name| self.macros.get(name)) {
                definition.active = false;
            }
            self.contexts.pop();
        }
        self.expanded = 0;
        self.next_from_file()
    }

    /// The next token of program text, after obeying any directives on the way.
    fn next_from_file(&mut self) -> Result<PpToken> {
        let mut new_line = false;
        loop {
            let mut token = self.source.scanner.token()?;
            if !token.is_end() {
                self.source.note_content();
                token.space_before |= new_line;
                return Ok(token);
            }
            new_line = true;
            if !self.source.scanner.next_line()? {
                if let Some(group) = self.source.groups.last() {
                    bail!(group.loc, "this conditional has no #endif");
                }
                let Some(includer) = self.includers.pop() else { return Ok(token) };
                if let Guard::Closed(name) = self.source.guard {
                    self.guards.insert(self.source.file, name);
                }
                self.source = includer;
            } else if self.source.scanner.take_hash()?
                && let Some(pragma) = self.directive()?
            {
                return Ok(pragma);
            }
        }
    }
}
