//! The instruction set, which the compiler shares.
//!
//! The machine has a data stack and a control stack. Every function is closed, and its arity is
//! the byte before its code. Arguments and fields are pushed last first. A *slot* counts down from
//! the top of the data stack. An instruction that meets a thunk evaluates it and then runs again,
//! as does one that finds the heap full.
//!
//! | operand | encoding |
//! |---|---|
//! | number | 7 bits a byte, lowest first; the top bit says that more follow |
//! | offset | a number of bytes to skip, from the end of the instruction |
//! | address | `address << 1` in two bytes, or `address << 1 \| 1` in three |

/// Addresses are below this.
pub const CODE_LIMIT: usize = 1 << 21;
/// The most arguments of a function, or fields of a constructor.
pub const MAX_ARITY: usize = 255;
/// The most arguments of one application of an unknown function.
pub const MAX_APPLY: usize = 8;
/// Integers in this range need no heap.
pub const SMALL: std::ops::Range<i64> = -(1 << 30)..1 << 30;

/// Opcodes whose low four bits are their first operand, or 15 if that follows as a number.
pub mod family {
    /// Pushes a copy of a slot.
    pub const PUSH: u8 = 0x00;
    /// Pushes a slot and clears it, so that it keeps nothing alive.
    pub const MOVE: u8 = 0x10;
    /// Evaluates a slot and pushes it.
    pub const EVAL_PUSH: u8 = 0x20;
    /// Evaluates a slot and moves it.
    pub const EVAL_MOVE: u8 = 0x30;
    /// Pushes an integer or a constructor with no fields.
    pub const INT: u8 = 0x40;
    /// Drops so many slots under the top one, and returns.
    pub const RETURN: u8 = 0x50;
    /// Clears a slot.
    pub const CLEAR: u8 = 0x60;
    /// Builds a constructor with so many fields; a number follows, its tag.
    pub const CONSTRUCT: u8 = 0x70;
    /// Pops the top if it is this integer, and if not skips by an offset.
    pub const MATCH_INT: u8 = 0x80;
    /// Replaces the top by its fields if it has this tag, and if not skips by an offset.
    pub const MATCH_CON: u8 = 0x90;
    /// Drops so many slots.
    pub const POP: u8 = 0xa0;
}

/// The other opcodes.
pub mod op {
    /// Applies the top to the arguments under it, of which there are `opcode - APPLY + 1`.
    pub const APPLY: u8 = 0xb0;
    /// As `APPLY`, having dropped a number of slots under the arguments, and then returns.
    pub const TAIL_APPLY: u8 = 0xb8;
    /// Calls an address.
    pub const CALL: u8 = 0xc0;
    /// Goes to an address, having dropped a number of slots under its arguments.
    pub const TAIL_CALL: u8 = 0xc1;
    /// Drops a number of slots under the top, then evaluates and returns it.
    pub const ENTER: u8 = 0xc2;
    /// Evaluates the top.
    pub const EVAL: u8 = 0xc3;
    /// Evaluates the slot that a number names.
    pub const FORCE: u8 = 0xc4;
    /// Keeps a number of slots, and drops a second number under them.
    pub const SLIDE: u8 = 0xc5;
    /// Skips by an offset.
    pub const JUMP: u8 = 0xc6;
    /// Pops a `Bool`, and skips by an offset if it is false.
    pub const UNLESS: u8 = 0xc7;
    /// Goes by the top's tag. Two numbers follow, the first tag and a count, and that many
    /// three-byte addresses; any other tag goes on after them.
    pub const SWITCH: u8 = 0xc8;
    /// Replaces the top by its fields.
    pub const UNPACK: u8 = 0xc9;
    /// Replaces the top by one field; a number says which, counting from the last.
    pub const FIELD: u8 = 0xca;
    /// Builds a list cell.
    pub const CONS: u8 = 0xcb;
    /// Builds a suspended call of an address.
    pub const THUNK: u8 = 0xcc;
    /// Applies an address to a number of arguments, fewer than it takes.
    pub const CLOSURE: u8 = 0xcd;
    /// Pushes an address as a function.
    pub const FUNCTION: u8 = 0xce;
    /// Pushes the top-level constant that a number names.
    pub const CONSTANT: u8 = 0xcf;
    /// Pushes a thunk for the text at an address: a number for each code point plus one, then 0.
    pub const STRING: u8 = 0xd0;
    /// Replaces the address of a text by a list.
    pub const TEXT: u8 = 0xd1;
    /// Pushes the complement of a number.
    pub const NEGATIVE: u8 = 0xd2;
    /// Pushes the integer in the next eight bytes.
    pub const WIDE: u8 = 0xd3;
    /// Pushes the `Double` in the next eight bytes.
    pub const DOUBLE: u8 = 0xd4;
    /// Pushes a stand-in for a value that refers to itself.
    pub const HOLE: u8 = 0xd5;
    /// Pops a value into the stand-in in the slot that a number then names.
    pub const FILL: u8 = 0xd6;
    /// Replaces the top by its tag.
    pub const TAG: u8 = 0xd7;
    /// Pops a value into the slot that a number then names.
    pub const STORE: u8 = 0xd8;
    /// Drops a number of slots, and goes back by a second number from this opcode.
    pub const LOOP: u8 = 0xd9;
    /// Ends a thunk's evaluation.
    pub const UPDATE: u8 = 0xda;
    /// Replaces an index, and cells above it, by what that cell holds.
    pub const READ_CELL: u8 = 0xdb;
    /// Replaces a value, an index and cells by `()`.
    pub const WRITE_CELL: u8 = 0xdc;
    /// Does the [`Service`](super::Service) in the next byte.
    pub const SERVICE: u8 = 0xdd;
    /// Calls an import; two numbers follow, its index and its arity.
    pub const FOREIGN: u8 = 0xde;
    /// Adds the signed byte that follows to an `Int`.
    pub const ADD_BYTE: u8 = 0xdf;

    /// Pops two integers, the right one from the top, and skips by an offset unless they are equal.
    pub const IF_EQUAL: u8 = 0xe0;
    /// As `IF_EQUAL`, unless the left is less.
    pub const IF_LESS: u8 = 0xe1;
    /// As `IF_EQUAL`, unless the left is greater.
    pub const IF_GREATER: u8 = 0xe2;

    /// Wrapping addition of `Int`. Arithmetic has its right operand on top.
    pub const ADD: u8 = 0xe3;
    /// `Int`'s `-`.
    pub const SUBTRACT: u8 = 0xe4;
    /// `Int`'s `*`.
    pub const MULTIPLY: u8 = 0xe5;
    /// `Int`'s `quot`.
    pub const QUOT: u8 = 0xe6;
    /// `Int`'s `rem`.
    pub const REM: u8 = 0xe7;
    /// `Int`'s `div`.
    pub const DIV: u8 = 0xe8;
    /// `Int`'s `mod`.
    pub const MOD: u8 = 0xe9;
    /// `Int`'s `.&.`.
    pub const AND: u8 = 0xea;
    /// `Int`'s `.|.`.
    pub const OR: u8 = 0xeb;
    /// `Int`'s `xor`.
    pub const XOR: u8 = 0xec;
    /// `Int`'s `shiftL`.
    pub const SHIFT_LEFT: u8 = 0xed;
    /// `Int`'s `shiftR`.
    pub const SHIFT_RIGHT: u8 = 0xee;
    /// Added to `ADD` through `MOD`, gives the same operation on `Integer`.
    pub const INTEGER: u8 = 12;
    /// Replaces an `Integer` by its low 64 bits.
    pub const WRAP: u8 = 0xf6;
    /// Replaces an `Integer` by the nearest `Double`.
    pub const TO_DOUBLE: u8 = 0xf7;
    /// `Double`'s `+`.
    pub const ADD_DOUBLE: u8 = 0xf8;
    /// `Double`'s `-`.
    pub const SUBTRACT_DOUBLE: u8 = 0xf9;
    /// `Double`'s `*`.
    pub const MULTIPLY_DOUBLE: u8 = 0xfa;
    /// `Double`'s `/`.
    pub const DIVIDE_DOUBLE: u8 = 0xfb;
    /// `Double`'s `==`.
    pub const EQUAL_DOUBLE: u8 = 0xfc;
    /// `Double`'s `<`.
    pub const LESS_DOUBLE: u8 = 0xfd;
    /// `Double`'s `<=`.
    pub const AT_MOST_DOUBLE: u8 = 0xfe;
}

macro_rules! services {
    ($($name:ident = $meaning:literal,)*) => {
        /// Work that is done outside the interpreter's loop. Each pops its operands, the first
        /// from the top, and pushes one result.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Service { $(#[doc = $meaning] $name,)* }

        impl Service {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

services! {
    Raise = "Throws an exception.",
    Catch = "Runs an action, and gives a handler what it throws.",
    EndCatch = "Where that action returns to.",
    Resume = "Goes on with an evaluation that another thread cut short.",
    EndThread = "Where a thread returns to.",
    Exit = "Ends the program with a status.",
    GetMask = "Gives the `MaskingState`.",
    SetMask = "Sets it.",
    Fork = "Starts a thread.",
    RaiseIn = "Throws to a thread.",
    MyThread = "Gives the `ThreadId`.",
    ThreadNumber = "Gives a `ThreadId`'s number.",
    Yield = "Lets other threads run.",
    Delay = "Sleeps for some microseconds.",
    Now = "Gives the nanoseconds since the machine started.",
    Collect = "Collects, and gives the live bytes.",
    Same = "Whether two values are one object.",
    NewCells = "Makes an array, from a size and a value.",
    ReplaceCell = "Sets an array's first cell to a second value if it holds a first.",
    NewMVar = "`newEmptyMVar`.",
    TakeMVar = "`takeMVar`.",
    PutMVar = "`putMVar`.",
    ReadMVar = "`readMVar`.",
    TryTakeMVar = "`tryTakeMVar`.",
    TryPutMVar = "`tryPutMVar`.",
    TryReadMVar = "`tryReadMVar`.",
}

/// The code that every image starts with, at addresses that the machine knows.
pub mod stub {
    use super::{MAX_APPLY, Service, family, op};

    pub(crate) const UPDATE: usize = 0;
    pub(crate) const END_CATCH: usize = 1;
    pub(crate) const END_THREAD: usize = 3;
    pub(crate) const RAISE: usize = 5;
    pub(crate) const RESUME: usize = 7;
    pub(crate) const TEXT: usize = 9;
    pub(crate) const ENTER: usize = 11;
    const APPLY: usize = 13;
    const SELECT: usize = APPLY + 2 * MAX_APPLY;
    const SELECT_LENGTH: usize = 6;
    /// How many fields, from the last, have a [`select`] function.
    pub const SELECTORS: usize = 8;
    const LENGTH: usize = SELECT + SELECT_LENGTH * SELECTORS;

    /// Code that applies the top to so many arguments and returns.
    pub(crate) const fn apply(count: usize) -> usize {
        APPLY + 2 * (count - 1)
    }

    /// The function that gives a field, counted from the last. The collector performs its thunks,
    /// so that they do not keep the other fields alive.
    pub const fn select(position: usize) -> usize {
        SELECT + SELECT_LENGTH * position + 1
    }

    /// The inverse of [`select`].
    pub(crate) fn selected(address: usize) -> Option<usize> {
        (SELECT..LENGTH).contains(&address).then(|| (address - SELECT) / SELECT_LENGTH)
    }

    /// The bytes.
    pub fn code() -> Vec<u8> {
        let services = [Service::EndCatch, Service::EndThread, Service::Raise, Service::Resume];
        let mut code = vec![op::UPDATE];
        code.extend(services.iter().flat_map(|&service| [op::SERVICE, service as u8]));
        code.extend([op::TEXT, family::RETURN, op::EVAL, family::RETURN]);
        code.extend((0..MAX_APPLY as u8).flat_map(|less| [op::TAIL_APPLY + less, 0]));
        for position in 0..SELECTORS as u8 {
            code.extend([1, op::EVAL, op::FIELD, position, op::ENTER, 0]);
        }
        code
    }
}
