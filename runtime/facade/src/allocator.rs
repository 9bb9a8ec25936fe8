//! The global allocator. A hosted program keeps std's, unless it is being benchmarked.

cfg_select! {
    not(freestd_bench) => {
        #[cfg(target_os = "none")]
        #[global_allocator]
        static HEAP: freestd_mem::Heap = freestd_mem::Heap::new();
    }
    _ => {
        #[cfg(not(target_os = "none"))]
        use crate::real::alloc::System as Heap;
        #[cfg(target_os = "none")]
        use freestd_mem::Heap;

        #[global_allocator]
        pub(crate) static HEAP: freestd_mem::Tracker<Heap> = freestd_mem::Tracker::new(cfg_select! {
            target_os = "none" => { Heap::new() }
            _ => { Heap }
        });
    }
}
