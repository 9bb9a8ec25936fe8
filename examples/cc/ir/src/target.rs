//! The machines, and how each lays out C's types.

use crate::{Mem, Ty};

/// A machine to compile for. All are little-endian with a signed `char`, a 32-bit `int` and a
/// 64-bit `long long`, and align each scalar to its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// x86-64 under System V.
    X86_64,
    /// ARMv6-M.
    Thumb,
    /// The virtual machine `bcrun`.
    Bytecode,
}

impl Target {
    /// The type of a pointer, and of `long` and `size_t`.
    pub fn pointer(self) -> Ty {
        if self == Self::X86_64 { Ty::I64 } else { Ty::I32 }
    }

    /// A pointer in memory.
    pub fn pointer_mem(self) -> Mem {
        self.pointer().mem()
    }

    /// The type of `long double`.
    pub fn long_double(self) -> Ty {
        if self == Self::X86_64 { Ty::F80 } else { Ty::F64 }
    }

    /// The size of `va_list`, which is aligned as a pointer. Copying its bytes is `va_copy`.
    pub fn va_list_size(self) -> u32 {
        if self == Self::X86_64 { 24 } else { 4 }
    }
}
