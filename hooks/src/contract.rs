/// Hands `$visit!` the C signature of every hook. The symbol is `freestd_` and the name.
macro_rules! with_hooks {
    ($visit:ident) => {
        $visit! {
            write(stream: u32, bytes: *const u8, len: usize) -> usize;
            time_mono() -> u64;
            time_wall() -> i64;
            sleep(ns: u64) -> ();
            entropy(buf: *mut u8, len: usize) -> usize;
            read(buf: *mut u8, len: usize) -> isize;
            flush() -> ();
            exit(status: i32) -> !;
            heap(len: *mut usize) -> *mut u8;
            in_interrupt() -> bool;
            is_terminal() -> bool;
            raw_keys(raw: bool) -> bool;
            core_id() -> u32;
            core_count() -> u32;
            idle(ns: u64) -> ();
            wake() -> ();
            threads() -> *const ();
            args(buf: *mut u8, len: usize) -> usize;
            disk_open(sectors: *mut u32) -> u32;
            disk_read(sector: u32, buf: *mut u8, count: usize) -> u32;
            disk_write(sector: u32, bytes: *const u8, count: usize) -> u32;
        }
    };
}
