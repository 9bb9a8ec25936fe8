#![no_std]
#![no_main]

guest::ticks_to_nanos!(48);
