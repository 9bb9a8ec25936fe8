#![no_std]
#![no_main]

guest::program!(|_, _| Ok(()));
