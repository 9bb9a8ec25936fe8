//! A logger for the `log` crate, which writes each record to standard error as one print.
//!
//! ```
//! # extern crate freestd as std;
//! use std::logger::{self, LevelFilter, log::info};
//!
//! # fn main() {
//! logger::init(LevelFilter::Info).unwrap();
//! info!("the pump is on");
//! # }
//! ```

pub use log::{self, LevelFilter, SetLoggerError};
use log::{Log, Metadata, Record};

use crate::{
    base::eprintln,
    clock::{self, Rfc3339},
};

/// Makes this the program's logger, and shows records of `level` and those more severe.
///
/// # Errors
///
/// If the program has a logger already. Its level is then unchanged.
pub fn init(level: LevelFilter) -> Result<(), SetLoggerError> {
    cfg_select! {
        target_has_atomic = "ptr" => { log::set_logger(&Logger)?; }
        _ => {
            // SAFETY: on this target `log` has only unsafe setters, and the critical section keeps
            // out another `init`. Its macros do not read the logger until the level is raised.
            freestd_hooks::critical(|| unsafe { log::set_logger_racy(&Logger) })?;
        }
    }
    set_level(level);
    Ok(())
}

/// Changes the level, as `log::set_max_level` does on the targets that have it.
pub fn set_level(level: LevelFilter) {
    cfg_select! {
        target_has_atomic = "ptr" => { log::set_max_level(level) }
        _ => {
            // SAFETY: the critical section keeps out another `set_level`.
            freestd_hooks::critical(|| unsafe { log::set_max_level_racy(level) })
        }
    }
}

struct Logger;

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= log::max_level()
    }

    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let (level, target, message) = (record.level().as_str(), record.target(), record.args());
        if let Some(date) = clock::wall() {
            eprintln!("{:.3} {level:<5} {target}: {message}", Rfc3339(date));
        } else if let Some(uptime) = clock::uptime() {
            let (seconds, millis) = (uptime.as_secs(), uptime.subsec_millis());
            eprintln!("{seconds:>6}.{millis:03} {level:<5} {target}: {message}");
        } else {
            eprintln!("{level:<5} {target}: {message}");
        }
    }

    fn flush(&self) {
        crate::console::flush();
    }
}
