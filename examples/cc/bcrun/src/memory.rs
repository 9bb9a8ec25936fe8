//! A program's memory: its image, then its stack, then its heap.

use crate::Fault;
use freecc_back::executable::LARGEST_IMAGE;
use std::{io, ops::Range};

/// One block of addresses, every access to which is checked.
#[derive(Clone)]
pub struct Memory {
    pub(crate) start: u32,
    pub(crate) bytes: Vec<u8>,
    pub(crate) stack: Range<u32>,
    /// The most bytes that it may grow to.
    limit: usize,
}

pub(crate) fn out_of_memory() -> io::Error {
    io::Error::new(io::ErrorKind::OutOfMemory, "the program needs more memory than there is")
}

/// Zeroed bytes, or an error if there is no room.
pub(crate) fn zeroed(size: usize) -> io::Result<Vec<u8>> {
    Vec::<u8>::new().try_reserve_exact(size).map_err(|_| out_of_memory())?;
    // Unlike growing that vector, this leaves the pages untouched where there is an OS.
    Ok(vec![0; size])
}

impl Memory {
    pub(crate) fn new(start: u32, image: u32, stack: u32, limit: u32) -> io::Result<Self> {
        let limit = limit.min(LARGEST_IMAGE);
        let bytes = zeroed(image.saturating_add(stack & !15).min(limit) as usize)?;
        Ok(Self { limit: limit as usize, ..Self::over(bytes, start, image, stack)? })
    }

    /// Memory at the address `start`, which cannot grow.
    pub(crate) fn over(bytes: Vec<u8>, start: u32, image: u32, stack: u32) -> io::Result<Self> {
        let size = image
            .checked_add(stack & !15)
            .filter(|&size| size as usize <= bytes.len())
            .ok_or_else(out_of_memory)?;
        Ok(Self { start, limit: bytes.len(), bytes, stack: start + image..start + size })
    }

    /// The `count` bytes at `address`.
    #[inline(always)]
    pub fn slice(&mut self, address: u32, count: u32) -> Result<&mut [u8], Fault> {
        let offset = address.wrapping_sub(self.start) as usize;
        match self.bytes.get_mut(offset..offset.wrapping_add(count as usize)) {
            Some(bytes) => Ok(bytes),
            None if count == 0 => Ok(&mut []),
            None => Err(Fault::Address(address)),
        }
    }

    /// The bytes of the C string at `address`.
    pub fn string(&self, address: u32) -> Result<&[u8], Fault> {
        let rest = self.bytes.get(address.wrapping_sub(self.start) as usize..).unwrap_or_default();
        rest.iter()
            .position(|&byte| byte == 0)
            .map(|end| &rest[..end])
            .ok_or(Fault::Address(address))
    }

    /// The little-endian number in the `N` bytes at `address`.
    #[inline(always)]
    pub fn read<const N: usize>(&mut self, address: u32) -> Result<u64, Fault> {
        let mut bytes = [0; 8];
        bytes[..N].copy_from_slice(self.slice(address, N as u32)?);
        Ok(u64::from_le_bytes(bytes))
    }

    /// Stores the low `N` bytes of `value`.
    #[inline(always)]
    pub fn write<const N: usize>(&mut self, address: u32, value: u64) -> Result<(), Fault> {
        self.slice(address, N as u32).map(|bytes| bytes.copy_from_slice(&value.to_le_bytes()[..N]))
    }

    pub(crate) fn copy(&mut self, to: u32, from: u32, count: u32) -> Result<(), Fault> {
        self.slice(from, count)?;
        if !self.slice(to, count)?.is_empty() {
            let from = (from - self.start) as usize;
            self.bytes.copy_within(from..from + count as usize, (to - self.start) as usize);
        }
        Ok(())
    }

    /// Moves the end of the heap, and returns where it was.
    pub(crate) fn sbrk(&mut self, increment: i32) -> Option<u32> {
        let (old, least) = (self.bytes.len(), (self.stack.end - self.start) as usize);
        let new = old
            .checked_add_signed(increment as isize)
            .filter(|new| (least..=self.limit).contains(new))?;
        // An eighth to spare keeps growth linear without doubling on a small board.
        if new > self.bytes.capacity() {
            self.bytes
                .try_reserve_exact(new - old + old / 8)
                .or_else(|_| self.bytes.try_reserve_exact(new - old))
                .ok()?;
        }
        self.bytes.resize(new, 0);
        Some(self.start + old as u32)
    }

    /// Puts `args` at the top of the stack. Returns `argv`, which is also the first stack pointer.
    pub(crate) fn push_args(&mut self, args: &[&str]) -> io::Result<u32> {
        let size = args.iter().map(|arg| arg.len() + 5).sum::<usize>() + 4;
        let too_long = || {
            io::Error::new(
                io::ErrorKind::ArgumentListTooLong,
                "the arguments take more than half of the stack",
            )
        };
        let argv = Some(size)
            .filter(|&size| size < self.stack.len() / 2)
            .map(|size| (self.stack.end - size as u32) & !15)
            .ok_or_else(too_long)?;
        let mut text = argv + 4 * (args.len() as u32 + 1);
        for (arg, pointer) in args.iter().zip((argv..).step_by(4)) {
            self.write::<4>(pointer, text.into()).map_err(|_| too_long())?;
            self.slice(text, arg.len() as u32)
                .map_err(|_| too_long())?
                .copy_from_slice(arg.as_bytes());
            text += arg.len() as u32 + 1;
        }
        Ok(argv)
    }
}
