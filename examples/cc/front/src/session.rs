//! What the stages share while they work on one file.

use std::cell::{Cell, RefCell};
use std::io::BufRead;

use crate::error::{Error, Fault, Loc, Result};
use crate::names::{Name, Names};
use crate::token::Keyword;
use crate::{Files, MAX_NESTING, Options, Strictness};

pub(crate) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Dropping a tree recurses unchecked, in at most this many bytes of stack a level.
const TREE_FRAME: usize = if cfg!(debug_assertions) { 32 } else { 12 } * size_of::<usize>();
/// So does comparing or classifying a type.
const TYPE_FRAME: usize = 4 * TREE_FRAME;

pub(crate) struct Session<'a> {
    pub options: &'a Options,
    pub files: &'a dyn Files,
    pub names: RefCell<Names>,
    /// Each file's path, and whether it is a system header, which may use some extensions.
    paths: RefCell<Vec<(Box<str>, bool)>>,
    stack_base: usize,
    /// The stack that is kept back for the tallest tree that is alive, and for the deepest type.
    tree_reserve: Cell<usize>,
    type_reserve: Cell<usize>,
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0_u8;
    (&raw const marker).addr()
}

impl<'a> Session<'a> {
    pub(crate) fn new(options: &'a Options, files: &'a dyn Files, path: &str) -> Self {
        let mut names = Names::new();
        for (text, _) in Keyword::ALL {
            names.intern(text.as_bytes());
        }
        let paths = RefCell::new(vec![(path.into(), false)]);
        Self {
            options,
            files,
            names: RefCell::new(names),
            paths,
            stack_base: stack_position(),
            tree_reserve: Cell::new(0),
            type_reserve: Cell::new(0),
        }
    }

    pub(crate) fn intern(&self, spelling: &[u8]) -> Name {
        self.names.borrow_mut().intern(spelling)
    }

    pub(crate) fn text(&self, name: Name) -> String {
        String::from_utf8_lossy(self.names.borrow().spelling(name)).into_owned()
    }

    pub(crate) fn file_number(&self, path: &str, system: bool, loc: Loc) -> Result<u16> {
        let mut paths = self.paths.borrow_mut();
        let index = paths.iter().position(|known| *known.0 == *path).unwrap_or_else(|| {
            paths.push((path.into(), system));
            paths.len() - 1
        });
        ensure!(index <= u16::MAX.into(), loc, "more than 65,536 different files");
        Ok(index as u16)
    }

    pub(crate) fn path(&self, file: u16) -> String {
        self.paths.borrow()[usize::from(file)].0.to_string()
    }

    pub(crate) fn in_system_header(&self, loc: Loc) -> bool {
        self.paths.borrow()[usize::from(loc.file)].1
    }

    /// Whether the violations that gcc only warns about are let through at `loc`.
    pub(crate) fn is_lenient(&self, loc: Loc) -> bool {
        self.options.strictness == Strictness::Permissive || self.in_system_header(loc)
    }

    /// Every recursive function calls this, so that deep input is an error and not a crash.
    #[inline]
    pub(crate) fn check_stack(&self, loc: Loc) -> Result {
        let limit = self.options.stack_bytes;
        let used = self.stack_base.abs_diff(stack_position())
            + self.tree_reserve.get()
            + self.type_reserve.get();
        ensure!(used < limit, loc, "nested too deeply for the compiler's {limit} bytes of stack");
        Ok(())
    }

    pub(crate) fn check_tree_height(&self, height: usize, loc: Loc) -> Result {
        self.reserve_for_tree(height);
        self.check_depth(height, loc)
    }

    pub(crate) fn reserve_for_tree(&self, height: usize) {
        self.tree_reserve.update(|reserve| reserve.max(height * TREE_FRAME));
    }

    /// The parser has handed on all that it made.
    pub(crate) fn forget_trees(&self) {
        self.tree_reserve.set(0);
    }

    pub(crate) fn check_type_depth(&self, depth: usize, loc: Loc) -> Result {
        self.type_reserve.update(|reserve| reserve.max(depth * TYPE_FRAME));
        self.check_depth(depth, loc)
    }

    fn check_depth(&self, depth: usize, loc: Loc) -> Result {
        ensure!(depth <= MAX_NESTING, loc, "nested too deeply: the limit is {MAX_NESTING} levels");
        self.check_stack(loc)
    }

    /// No source is kept in memory, so the line to show is read again.
    pub(crate) fn report(&self, fault: Fault) -> Error {
        let (loc, message) = *fault.0;
        let file = self.path(loc.file);
        let source = loc.line.checked_sub(1).and_then(|skipped| {
            let line = self.files.open(&file).ok()?.split(b'\n').nth(skipped as usize)?.ok()?;
            Some(line.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&line).trim_ascii_end().to_vec())
        });
        Error { file, line: loc.line, column: loc.column.into(), message, source }
    }
}
