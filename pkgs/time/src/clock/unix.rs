//! The target's `SystemTime` as whole seconds from the Unix epoch, and nanoseconds after those.

cfg_select! {
    target_os = "none" => {
        pub(super) use crate::SystemTime;

        #[inline]
        pub(super) fn split(time: SystemTime) -> (i64, u32) {
            time.0.to_parts()
        }

        #[inline]
        pub(super) fn join(seconds: i64, nanos: u32) -> Option<SystemTime> {
            crate::timestamp::Timestamp::from_parts(seconds, nanos).map(SystemTime)
        }
    }
    _ => {
        pub(super) use std::time::SystemTime;
        use std::time::{Duration, UNIX_EPOCH};

        pub(super) fn split(time: SystemTime) -> (i64, u32) {
            let time = match time.duration_since(UNIX_EPOCH) {
                Ok(after) => crate::UNIX_EPOCH + after,
                Err(before) => crate::UNIX_EPOCH - before.duration(),
            };
            time.0.to_parts()
        }

        /// `None` if the operating system's times have a narrower range.
        pub(super) fn join(seconds: i64, nanos: u32) -> Option<SystemTime> {
            let distance = Duration::from_secs(seconds.unsigned_abs());
            let whole = match seconds {
                0.. => UNIX_EPOCH.checked_add(distance),
                _ => UNIX_EPOCH.checked_sub(distance),
            };
            whole?.checked_add(Duration::from_nanos(nanos.into()))
        }
    }
}
