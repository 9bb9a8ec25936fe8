#![no_std]
#![no_main]

guest::routine!(|_, _| Ok(()));
