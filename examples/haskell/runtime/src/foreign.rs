//! Rust functions that Haskell calls.

use crate::{
    Handle, at,
    heap::{self, Space, Trap},
    numbers,
    value::{self, NIL, Value},
};
use std::{any::Any, borrow::Cow, io};

/// What a `foreign import` calls.
pub type Function = fn(&mut Call<'_>) -> Outcome;

/// A function, under the name that a `foreign import` gives.
pub type Import = (&'static str, Function);

/// What a [`Function`] gives. An error is thrown in the calling thread.
pub type Outcome = Result<Reply, Error>;

/// A foreign function's result. `into` makes one from the usual Rust types.
#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    /// `()`, a `Bool`, a `Char`, an `Int` or a `Word`.
    Int(i64),
    /// A `Double`.
    Double(f64),
    /// A `String` or a `[Word8]`. Each item must be below 2^30.
    List(Vec<u32>),
    /// There is no result yet. Other threads run, and the call is made again after
    /// [`Handle::wake`], unless its thread is killed first.
    Pending,
}

macro_rules! replies {
    ($($type:ty: |$value:pat_param| $reply:expr,)*) => {$(
        impl From<$type> for Reply {
            fn from($value: $type) -> Self {
                $reply
            }
        }
    )*};
}

replies! {
    (): |()| Self::Int(0),
    bool: |truth| Self::Int(truth.into()),
    char: |character| Self::Int(u32::from(character).into()),
    u8: |number| Self::Int(number.into()),
    i32: |number| Self::Int(number.into()),
    u32: |number| Self::Int(number.into()),
    i64: |number| Self::Int(number),
    f64: |number| Self::Double(number),
    &str: |text| Self::List(text.chars().map(u32::from).collect()),
    String: |text| text.as_str().into(),
    &[u8]: |bytes| Self::List(bytes.iter().map(|&byte| byte.into()).collect()),
}

/// What an exception that Rust raises is, in the order of `Cause` in `Freehs.Base`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// An `IOError` of no particular type.
    Other,
    /// `DivideByZero`.
    Zero,
    /// `Overflow`.
    Overflow,
    /// `HeapOverflow`.
    Heap,
    /// `StackOverflow`.
    Stack,
    /// `NonTermination`.
    Loop,
    /// `BlockedIndefinitelyOnMVar`.
    Deadlock,
    /// `UserInterrupt`.
    Interrupt,
    /// An `IOError`: does not exist.
    NotFound,
    /// An `IOError`: already exists.
    Exists,
    /// An `IOError`: permission denied.
    Permission,
    /// An `IOError`: resource exhausted.
    Full,
    /// An `IOError`: invalid argument.
    Argument,
    /// An `IOError`: resource busy.
    Busy,
    /// An `IOError`: inappropriate type.
    Type,
    /// An `IOError`: unsupported operation.
    Unsupported,
    /// An `IOError`: failed.
    Device,
}

/// A foreign function's failure.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    /// Which exception it is.
    pub cause: Cause,
    /// An `IOError`'s description.
    pub text: Cow<'static, str>,
}

impl Error {
    /// An error with this cause and description.
    pub fn new(cause: Cause, text: impl Into<Cow<'static, str>>) -> Self {
        Self { cause, text: text.into() }
    }
}

impl From<io::Error> for Error {
    /// The texts are those that GHC shows on Linux.
    fn from(error: io::Error) -> Self {
        use io::ErrorKind as Kind;
        let (cause, text) = match error.kind() {
            Kind::NotFound => (Cause::NotFound, "No such file or directory"),
            Kind::AlreadyExists => (Cause::Exists, "File exists"),
            Kind::PermissionDenied => (Cause::Permission, "Permission denied"),
            Kind::ReadOnlyFilesystem => (Cause::Permission, "Read-only file system"),
            Kind::StorageFull => (Cause::Full, "No space left on device"),
            Kind::InvalidInput => (Cause::Argument, "Invalid argument"),
            Kind::InvalidFilename => (Cause::Argument, "Invalid file name"),
            Kind::ResourceBusy => (Cause::Busy, "Device or resource busy"),
            Kind::IsADirectory => (Cause::Type, "Is a directory"),
            Kind::NotADirectory => (Cause::Type, "Not a directory"),
            Kind::DirectoryNotEmpty => (Cause::Device, "Directory not empty"),
            Kind::Unsupported => (Cause::Unsupported, "Operation not supported"),
            Kind::BrokenPipe => (Cause::Device, "Broken pipe"),
            _ => (Cause::Device, "Input/output error"),
        };
        Self::new(cause, text)
    }
}

/// The values that foreign functions keep between calls, one of each type.
#[derive(Default)]
pub(crate) struct States(Vec<Box<dyn Any>>);

impl States {
    pub(crate) fn get<T: Any + Default>(&mut self) -> &mut T {
        let index = self.0.iter().position(|state| state.is::<T>()).unwrap_or_else(|| {
            self.0.push(Box::new(T::default()));
            self.0.len() - 1
        });
        crate::at_mut(&mut self.0, index).downcast_mut().unwrap_or_else(|| crate::unsound())
    }
}

/// One call of a foreign function. Arguments are counted from 0, and reading one that the
/// `foreign import` lacks, or as another type, gives nonsense or panics.
pub struct Call<'a> {
    pub(crate) heap: &'a [u32],
    /// The first is last.
    pub(crate) arguments: &'a [Value],
    pub(crate) states: &'a mut States,
    pub(crate) handle: &'a Handle,
    pub(crate) alone: bool,
}

impl Call<'_> {
    fn argument(&self, index: usize) -> Value {
        at(self.arguments, self.arguments.len().wrapping_sub(index + 1))
    }

    /// An `Int`, a `Word` of any width, a `Bool` or a `Char`'s code.
    pub fn int(&self, index: usize) -> i64 {
        numbers::to_int(self.heap, self.argument(index))
    }

    /// A `Double`.
    pub fn double(&self, index: usize) -> f64 {
        numbers::to_double(self.heap, self.argument(index))
    }

    /// A list of anything that [`int`](Self::int) reads.
    pub fn list(&self, index: usize) -> impl Iterator<Item = i64> {
        let mut rest = self.argument(index);
        std::iter::from_fn(move || {
            let cell = Some(heap::resolve(self.heap, rest)).filter(|&cell| cell != NIL)?;
            rest = at(self.heap, value::place(cell) + 1);
            let item = heap::resolve(self.heap, at(self.heap, value::place(cell) + 2));
            Some(numbers::to_int(self.heap, item))
        })
    }

    /// A `[Word8]`.
    pub fn bytes(&self, index: usize) -> Vec<u8> {
        self.list(index).map(|item| item as u8).collect()
    }

    /// A `String`. A surrogate becomes U+FFFD.
    pub fn string(&self, index: usize) -> String {
        let mut text = String::new();
        for item in self.list(index) {
            text.push(char::from_u32(item as u32).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        text
    }

    /// The machine's one value of this type, which starts as the default.
    pub fn state<T: Any + Default>(&mut self) -> &mut T {
        self.states.get()
    }

    /// What to wake once a [`Reply::Pending`] call can go on.
    pub fn handle(&self) -> &Handle {
        self.handle
    }

    /// Whether the program has no other thread, so that blocking would hold up nothing.
    pub fn is_alone(&self) -> bool {
        self.alone
    }
}

impl Reply {
    pub(crate) fn to_value(&self, heap: &mut Space) -> Result<Value, Trap> {
        match self {
            Self::Int(number) => numbers::from_int(heap, *number),
            Self::Double(number) => numbers::from_double(heap, *number),
            Self::List(items) => heap.list(items, NIL),
            Self::Pending => Ok(NIL),
        }
    }
}
