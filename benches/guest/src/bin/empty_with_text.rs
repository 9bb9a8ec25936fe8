#![no_std]
#![no_main]

guest::memory_routine!(|_, _, _, _| Ok(()));
