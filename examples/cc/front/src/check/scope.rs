//! What each name means at this point of the file (C99 6.2.1).

use freecc_ir::Symbol;

use super::types::Type;
use crate::names::{ByName, Name, push_tightly};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Meaning {
    /// A struct, union or enum. Tags have a namespace of their own.
    Tag,
    Typedef,
    Enumerator(i32),
    Local {
        number: u32,
        register: bool,
    },
    /// A `static` object inside a function.
    Static(Symbol),
    /// A function or object with linkage, by its place in the checker's list.
    Linked(u32),
}

#[derive(Clone, Copy)]
pub(super) struct Binding {
    pub name: Name,
    pub meaning: Meaning,
    pub ty: Type,
    /// The place of the name's previous binding plus one, or zero.
    shadowed: u32,
}

#[derive(Default)]
pub(super) struct Scopes {
    bindings: Vec<Binding>,
    /// The place of each name's latest binding plus one, or zero.
    latest: ByName<u32>,
    /// Where in `bindings` each open block starts.
    starts: Vec<usize>,
}

impl Scopes {
    pub(super) fn open(&mut self) {
        self.starts.push(self.bindings.len());
    }

    /// Ends the innermost scope, and returns what was declared in it.
    pub(super) fn close(&mut self) -> impl Iterator<Item = Binding> {
        let start = self.starts.pop().unwrap_or(self.bindings.len());
        for binding in self.bindings[start..].iter().rev() {
            self.latest.replace(binding.name, binding.shadowed);
        }
        self.bindings.drain(start..)
    }

    pub(super) fn at_file_scope(&self) -> bool {
        self.starts.is_empty()
    }

    /// Declares a name, or gives a new type to what the innermost scope has declared.
    pub(super) fn bind(&mut self, name: Name, meaning: Meaning, ty: Type) {
        let same = self
            .places(name)
            .take_while(|&place| self.is_innermost(place))
            .find(|&place| self.bindings[place].meaning == meaning);
        if let Some(place) = same {
            return self.bindings[place].ty = ty;
        }
        let binding = Binding { name, meaning, ty, shadowed: self.latest.get(name) };
        self.latest.replace(name, push_tightly(&mut self.bindings, binding) + 1);
    }

    fn places(&self, name: Name) -> impl Iterator<Item = usize> {
        let place = |link: u32| (link as usize).checked_sub(1);
        std::iter::successors(place(self.latest.get(name)), move |&inner| {
            place(self.bindings[inner].shadowed)
        })
    }

    fn is_innermost(&self, place: usize) -> bool {
        place >= self.starts.last().copied().unwrap_or(0)
    }

    /// The visible tag or ordinary name, and whether the innermost scope declared it.
    pub(super) fn find(&self, name: Name, is_tag: bool) -> Option<(Binding, bool)> {
        let place = self
            .places(name)
            .find(|&place| (self.bindings[place].meaning == Meaning::Tag) == is_tag)?;
        Some((self.bindings[place], self.is_innermost(place)))
    }

    /// The function or object with linkage that has this name, even if another name hides it.
    pub(super) fn find_linked(&self, name: Name) -> Option<u32> {
        self.places(name).find_map(|place| match self.bindings[place].meaning {
            Meaning::Linked(index) => Some(index),
            _ => None,
        })
    }
}
