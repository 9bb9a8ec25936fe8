#![no_std]
#![no_main]

#[path = "../memory/map.rs"]
mod map;

static mut MAP: Option<map::HashMap<&str, u32>> = None;

guest::program!(
    |_, input| {
        let map = &raw mut MAP;
        // SAFETY: only this closure names the map, and it is not re-entered.
        map::step(unsafe { &mut *map }, input.text(), input)
    },
    own_allocator
);
