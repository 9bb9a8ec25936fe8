use crate::Import;
use std::env;

/// The program's name and then its arguments, as a [state](crate::Machine::state). By default they
/// are the process's.
#[derive(Debug, Clone)]
pub struct Arguments(pub Vec<String>);

impl Default for Arguments {
    fn default() -> Self {
        Self(env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect())
    }
}

/// `System.Environment`.
pub const ENVIRONMENT: &[Import] = &[
    ("env.arguments", |call| {
        let Arguments(arguments) = call.state();
        Ok(arguments.iter().flat_map(|argument| [argument, "\0"]).collect::<String>().into())
    }),
    ("env.variables", |_| {
        let entry = |(name, value): (std::ffi::OsString, std::ffi::OsString)| {
            [&name.to_string_lossy(), "=", &value.to_string_lossy(), "\0"].concat()
        };
        Ok(env::vars_os().map(entry).collect::<String>().into())
    }),
];
