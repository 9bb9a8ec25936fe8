//! The peer's hash map. Programs include this file, since only they are told the peer.

use guest::{Error, Input, Result};

#[cfg(peer = "freestd")]
pub use guest::freestd::HashMap;
#[cfg(peer = "hashbrown")]
pub use hashbrown::HashMap;

#[global_allocator]
static BUMP: freestd_mem::Bump<65536> = freestd_mem::Bump::new();

/// Inserts the input's value under `key` if the input says so, and otherwise expects to find it.
#[inline(always)]
pub fn step<K: core::hash::Hash + Eq>(
    map: &mut Option<HashMap<K, u32>>,
    key: K,
    input: &Input,
) -> Result {
    let value = input.u32(1);
    match map {
        Some(map) if input.u32(2) == 0 => {
            if map.get(&key) == Some(&value) {
                Ok(())
            } else {
                Err(Error)
            }
        }
        _ => {
            insert(map, key, value);
            Ok(())
        }
    }
}

#[inline(never)]
fn insert<K: core::hash::Hash + Eq>(map: &mut Option<HashMap<K, u32>>, key: K, value: u32) {
    map.get_or_insert_with(HashMap::new).insert(key, value);
}
