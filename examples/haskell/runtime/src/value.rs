//! Values and object headers. Both are 32 bits on every machine.
//!
//! | low bits of a value | the rest |
//! |---|---|
//! | `1` | a small integer, a constructor with no fields, or a function's address |
//! | `10` | the index of an object that needs no evaluation |
//! | `00` | the index of a thunk, a black hole or an indirection |

pub(crate) type Value = u32;

/// `0`, `()`, `False`, `[]` and `Nothing`, and what a cleared slot holds.
pub(crate) const NIL: Value = small(0);

pub(crate) const fn small(number: i32) -> Value {
    (number << 1 | 1) as u32
}

pub(crate) const fn from_index(index: usize) -> Value {
    small(index as i32)
}

pub(crate) const fn from_bool(truth: bool) -> Value {
    small(truth as i32)
}

pub(crate) const fn is_small(value: Value) -> bool {
    value & 1 == 1
}

pub(crate) const fn is_evaluated(value: Value) -> bool {
    value & 3 != 0
}

pub(crate) const fn signed(value: Value) -> i32 {
    value as i32 >> 1
}

pub(crate) const fn unsigned(value: Value) -> usize {
    (value >> 1) as usize
}

/// Where in the heap the object's header is.
pub(crate) const fn place(value: Value) -> usize {
    (value >> 2) as usize
}

pub(crate) const fn lazy(place: usize) -> Value {
    (place as u32) << 2
}

pub(crate) const fn evaluated(place: usize) -> Value {
    lazy(place) | 2
}

/// An object's first word. Its low three bits are its kind.
pub(crate) mod header {
    /// Holds a tag and a count of fields.
    pub(crate) const CONSTRUCTOR: u32 = 0;
    /// Holds an address and a count of arguments. The object has room for at least one.
    pub(crate) const THUNK: u32 = 1;
    /// As a thunk, with too few arguments.
    pub(crate) const CLOSURE: u32 = 2;
    /// A thunk under evaluation. Its one field is the number of the thread that does that.
    pub(crate) const BLACK_HOLE: u32 = 3;
    /// An evaluated thunk. Its one field is its value.
    pub(crate) const INDIRECTION: u32 = 4;
    /// Holds a length and a sign: the digits of a large integer, or the halves of a `Double`.
    pub(crate) const DIGITS: u32 = 5;
    /// Holds a length, and whether these cells are a thread.
    pub(crate) const CELLS: u32 = 6;
    /// Holds the place that the collector has copied the object to.
    pub(crate) const MOVED: u32 = 7;

    pub(crate) const fn kind(header: u32) -> u32 {
        header & 7
    }

    pub(crate) const fn short(kind: u32, label: usize, count: usize) -> u32 {
        (label as u32) << 11 | (count as u32) << 3 | kind
    }

    /// The tag or the address.
    pub(crate) const fn label(header: u32) -> usize {
        (header >> 11) as usize
    }

    pub(crate) const fn count(header: u32) -> usize {
        (header >> 3 & 0xff) as usize
    }

    pub(crate) const fn long(kind: u32, flag: bool, length: usize) -> u32 {
        (length as u32) << 4 | (flag as u32) << 3 | kind
    }

    pub(crate) const fn flag(header: u32) -> bool {
        header & 8 != 0
    }

    pub(crate) const fn length(header: u32) -> usize {
        (header >> 4) as usize
    }

    /// How many words follow the header.
    #[inline(always)]
    pub(crate) fn words(header: u32) -> usize {
        if kind(header) >= DIGITS { length(header) } else { count(header).max(1) }
    }

    pub(crate) const CONS: u32 = short(CONSTRUCTOR, 1, 2);
}
