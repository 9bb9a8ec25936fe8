//! Work on byte slices, with no panic that would link `core::fmt`.

/// Copies as much as both have, and returns how much.
#[inline]
pub(crate) fn copy_prefix(to: &mut [u8], from: &[u8]) -> usize {
    let count = to.len().min(from.len());
    match (&mut to[..count], &from[..count]) {
        // `bytes()` comes here for every byte, and a call of `memcpy` costs far more.
        ([to], [from]) => *to = *from,
        (to, from) => to.copy_from_slice(from),
    }
    count
}

/// What follows the first `count` bytes, which may be nothing.
#[inline]
pub(crate) fn skip(bytes: &[u8], count: usize) -> &[u8] {
    bytes.get(count..).unwrap_or_default()
}

/// `len`, or `limit` if that is less.
#[inline]
pub(crate) fn at_most(len: usize, limit: u64) -> usize {
    usize::try_from(limit).map_or(len, |limit| len.min(limit))
}

/// The `count` that a reader or writer reported for a buffer of `len` bytes.
#[inline]
pub(crate) fn checked(count: usize, len: usize) -> usize {
    assert!(count <= len, "a reader or writer reported more bytes than its buffer holds");
    count
}
