//! The Haskell libraries in `lib/`, embedded as source.

/// Every library module, as its name and its text.
pub const MODULES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/library.rs"));

/// The text of the library module with this name.
pub fn source(module: &str) -> Option<&'static str> {
    MODULES.iter().find(|(name, _)| *name == module).map(|(_, text)| *text)
}
