//! The heap: two halves of one allocation, of which the program uses one at a time.

use crate::{
    Cause, at, at_mut, unsound,
    value::{self, Value, header},
};

/// Words in a half at first. On a host that is what suits the cache.
const FIRST_HALF: usize = if cfg!(any(unix, windows)) { 1 << 16 } else { 1 << 10 };
/// No object's length or place overflows its header in a half of this many words.
const LARGEST_HALF: usize = 1 << 28;
/// Bytes that growth leaves to the rest of the firmware.
const MARGIN: usize = 6 << 10;

/// Why an instruction could not finish. It has changed nothing, and may run again.
#[derive(Clone, Copy)]
pub(crate) enum Trap {
    /// It needs so many words of heap.
    Heap(usize),
    /// It needs so many words of stack.
    Stack(usize),
    Raise(Cause),
}

pub(crate) struct Heap {
    words: Vec<u32>,
    /// Where the half in use starts.
    base: usize,
    /// How many of its words are taken.
    pub(crate) top: usize,
    largest_half: usize,
}

impl Heap {
    pub(crate) fn new(limit_bytes: usize) -> Self {
        let largest_half = (limit_bytes / 8).clamp(1 << 10, LARGEST_HALF);
        Self { words: Vec::new(), base: 0, top: 0, largest_half }
    }

    fn half(&self) -> usize {
        self.words.len() / 2
    }

    pub(crate) fn free(&self) -> usize {
        self.half() - self.top
    }

    /// Whether so many words fit, with enough to spare that collections are not incessant.
    pub(crate) fn has_room(&self, words: usize) -> bool {
        self.free().saturating_sub(self.half() / 16 + 32) > words
    }

    #[inline(never)]
    pub(crate) fn space(&mut self) -> Space<'_> {
        let range = self.base..self.base + self.half();
        Space { words: self.words.get_mut(range).unwrap_or_else(|| unsound()), top: &mut self.top }
    }

    #[inline(never)]
    pub(crate) fn field(&mut self, object: Value, index: usize) -> &mut Value {
        at_mut(&mut self.words, self.base + value::place(object) + 1 + index)
    }

    /// Changes halves, and gives the one that was in use and the one that now is.
    pub(crate) fn flip(&mut self) -> (&mut [u32], &mut [u32]) {
        let half = self.half();
        self.base = half - self.base;
        let (low, high) = self.words.split_at_mut(half);
        if self.base == 0 { (high, low) } else { (low, high) }
    }

    /// After a collection, keeps the half near four times the work of the next one.
    pub(crate) fn adapt(&mut self, needed: usize, stack_words: usize) {
        let work = (self.top + stack_words / 2).saturating_add(needed).min(LARGEST_HALF);
        let wanted = (work * 4).max(FIRST_HALF).min(self.largest_half);
        let half = self.half();
        if wanted > half + half / 2 || wanted < half / 4 || wanted > half && !self.has_room(needed)
        {
            self.resize(wanted);
        }
    }

    /// After a collection, gives back most of what is free, for a stack to use.
    pub(crate) fn squeeze(&mut self) {
        self.resize(self.half().min(self.top + self.top / 4 + 256));
    }

    /// Makes each half as near to `wanted` words as memory allows.
    fn resize(&mut self, mut wanted: usize) {
        self.words.copy_within(self.base..self.base + self.top, 0);
        self.base = 0;
        if wanted < self.half() {
            shrink(&mut self.words, wanted * 2);
        }
        while wanted > self.half() && !grow(&mut self.words, wanted * 2) {
            wanted -= wanted.div_ceil(16);
        }
    }
}

/// Shortens a heap or a stack. What is left moves, or it would split a board's free memory in two.
pub(crate) fn shrink(words: &mut Vec<u32>, length: usize) {
    words.truncate(length);
    words.shrink_to_fit();
    let mut moved = Vec::new();
    if moved.try_reserve_exact(length).is_ok() {
        moved.extend_from_slice(words);
        *words = moved;
    }
}

/// Lengthens a heap or a stack, if memory allows.
pub(crate) fn grow(words: &mut Vec<u32>, length: usize) -> bool {
    // Asking for the margin apart could put it just where the words would have grown.
    let fits = words.try_reserve_exact(length - words.len() + MARGIN / 4).is_ok();
    if fits {
        words.resize(length, 0);
        words.shrink_to_fit();
    }
    fits
}

/// The half in use.
pub(crate) struct Space<'a> {
    pub(crate) words: &'a mut [u32],
    pub(crate) top: &'a mut usize,
}

impl Space<'_> {
    pub(crate) fn reserve(&self, words: usize) -> Result<(), Trap> {
        if words <= self.words.len() - *self.top { Ok(()) } else { Err(Trap::Heap(words)) }
    }

    /// Makes an object, and gives it with its fields, which the caller must set.
    #[inline(never)]
    pub(crate) fn allocate(&mut self, header: u32) -> Result<(Value, &mut [u32]), Trap> {
        let (place, size) = (*self.top, header::words(header) + 1);
        let Some([first, fields @ ..]) = self.words.get_mut(place..place + size) else {
            return Err(Trap::Heap(size));
        };
        *first = header;
        *self.top += size;
        Ok((value::evaluated(place), fields))
    }

    #[inline(never)]
    pub(crate) fn build(&mut self, header: u32, fields: &[u32]) -> Result<Value, Trap> {
        let (object, words) = self.allocate(header)?;
        words.iter_mut().zip(fields).for_each(|(word, &field)| *word = field);
        Ok(object)
    }

    pub(crate) fn thunk(&mut self, address: usize, argument: Value) -> Result<Value, Trap> {
        let object = self.build(header::short(header::THUNK, address, 1), &[argument])?;
        Ok(value::lazy(value::place(object)))
    }

    /// A list of small integers that ends in `rest`.
    pub(crate) fn list(&mut self, items: &[u32], rest: Value) -> Result<Value, Trap> {
        self.reserve(items.len() * 3)?;
        let mut cons =
            |rest, item: &u32| self.build(header::CONS, &[rest, value::small(*item as i32)]);
        items.iter().rev().try_fold(rest, &mut cons)
    }

    /// Makes a thunk into another with one argument.
    pub(crate) fn redirect(&mut self, thunk: Value, address: usize, argument: Value) {
        *at_mut(self.words, value::place(thunk)) = header::short(header::THUNK, address, 1);
        *at_mut(self.words, value::place(thunk) + 1) = argument;
    }
}

/// An object's header and fields.
#[inline(never)]
pub(crate) fn object(words: &[u32], object: Value) -> (u32, &[u32]) {
    let place = value::place(object);
    let header = at(words, place);
    let fields = words.get(place + 1..place + 1 + header::words(header));
    (header, fields.unwrap_or_else(|| unsound()))
}

/// Follows indirections.
pub(crate) fn resolve(words: &[u32], mut value: Value) -> Value {
    while !value::is_evaluated(value) && at(words, value::place(value)) == header::INDIRECTION {
        value = at(words, value::place(value) + 1);
    }
    value
}
