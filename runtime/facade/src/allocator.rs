//! The global allocator. Real std and the sysroot both make `System` the default by themselves, in
//! a way that a program can override.

cfg_select! {
    freestd_bench => {
        use freestd_mem::Tracker;

        use crate::alloc::System;

        #[global_allocator]
        pub(crate) static HEAP: Tracker<System> = Tracker::new(System);
    }
    all(target_os = "none", not(freestd_sysroot)) => {
        #[global_allocator]
        static HEAP: crate::alloc::System = crate::alloc::System;
    }
    _ => {}
}
