//! The description of a process to start.

use alloc::{
    collections::{BTreeMap, btree_map},
    vec::Vec,
};
use core::{fmt, slice};

use freestd_fs::{
    os_str::{OsStr, OsString},
    path::{Path, PathBuf},
};
use freestd_io::{Result, static_error};

use super::{Child, ExitStatus, Output, Stdio};

/// A program with its arguments and environment. It can be built and inspected, but not started.
pub struct Command {
    program: OsString,
    args: Vec<OsString>,
    /// Changes to the environment; `None` removes a variable.
    changes: BTreeMap<OsString, Option<OsString>>,
    inherits: bool,
    dir: Option<PathBuf>,
}

impl Command {
    /// A command with no arguments, and the parent's environment.
    pub fn new<S: AsRef<OsStr>>(program: S) -> Self {
        let program = program.as_ref().into();
        Self { program, args: Vec::new(), changes: BTreeMap::new(), inherits: true, dir: None }
    }

    /// Adds an argument.
    pub fn arg<S: AsRef<OsStr>>(&mut self, arg: S) -> &mut Self {
        self.args.push(arg.as_ref().into());
        self
    }

    /// Adds arguments.
    pub fn args<I: IntoIterator<Item = S>, S: AsRef<OsStr>>(&mut self, args: I) -> &mut Self {
        args.into_iter().fold(self, Self::arg)
    }

    /// Sets a variable.
    pub fn env<K: AsRef<OsStr>, V: AsRef<OsStr>>(&mut self, key: K, val: V) -> &mut Self {
        self.changes.insert(key.as_ref().into(), Some(val.as_ref().into()));
        self
    }

    /// Sets variables.
    pub fn envs<I, K, V>(&mut self, vars: I) -> &mut Self
    where
        I: IntoIterator<Item = (K, V)>,
        K: AsRef<OsStr>,
        V: AsRef<OsStr>,
    {
        vars.into_iter().fold(self, |command, (key, value)| command.env(key, value))
    }

    /// Removes a variable.
    pub fn env_remove<K: AsRef<OsStr>>(&mut self, key: K) -> &mut Self {
        if self.inherits {
            self.changes.insert(key.as_ref().into(), None);
        } else {
            self.changes.remove(key.as_ref());
        }
        self
    }

    /// Removes every variable.
    pub fn env_clear(&mut self) -> &mut Self {
        self.inherits = false;
        self.changes.clear();
        self
    }

    /// Sets the directory to start in.
    pub fn current_dir<P: AsRef<Path>>(&mut self, dir: P) -> &mut Self {
        self.dir = Some(dir.as_ref().into());
        self
    }

    /// Says where the input would come from.
    pub fn stdin<T: Into<Stdio>>(&mut self, _cfg: T) -> &mut Self {
        self
    }

    /// Says where the output would go.
    pub fn stdout<T: Into<Stdio>>(&mut self, _cfg: T) -> &mut Self {
        self
    }

    /// Says where the errors would go.
    pub fn stderr<T: Into<Stdio>>(&mut self, _cfg: T) -> &mut Self {
        self
    }

    /// Fails with `Unsupported`.
    pub fn spawn(&mut self) -> Result<Child> {
        Err(static_error!(Unsupported, "this board cannot start processes"))
    }

    /// Fails with `Unsupported`.
    pub fn output(&mut self) -> Result<Output> {
        self.spawn()?.wait_with_output()
    }

    /// Fails with `Unsupported`.
    pub fn status(&mut self) -> Result<ExitStatus> {
        self.spawn()?.wait()
    }

    /// The program.
    #[must_use]
    pub fn get_program(&self) -> &OsStr {
        &self.program
    }

    /// The arguments.
    pub fn get_args(&self) -> CommandArgs<'_> {
        CommandArgs(self.args.iter())
    }

    /// The variables that are set, and with `None` those that are removed.
    pub fn get_envs(&self) -> CommandEnvs<'_> {
        CommandEnvs { iter: self.changes.iter() }
    }

    /// The directory to start in, if one is set.
    #[must_use]
    pub fn get_current_dir(&self) -> Option<&Path> {
        self.dir.as_deref()
    }
}

impl fmt::Debug for Command {
    /// As a line for a shell.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(dir) = &self.dir {
            write!(f, "cd {dir:?} && ")?;
        }
        if !self.inherits {
            f.write_str("env -i ")?;
        }
        let mut tool = "env ";
        for (key, _) in self.get_envs().filter(|(_, value)| value.is_none()) {
            write!(f, "{}-u {} ", core::mem::take(&mut tool), key.display())?;
        }
        for (key, value) in self.get_envs().filter_map(|(key, value)| Some((key, value?))) {
            write!(f, "{}={value:?} ", key.display())?;
        }
        write!(f, "{:?}", self.program)?;
        self.args.iter().try_for_each(|arg| write!(f, " {arg:?}"))
    }
}

/// See [`Command::get_args`].
#[must_use]
pub struct CommandArgs<'a>(slice::Iter<'a, OsString>);

impl<'a> Iterator for CommandArgs<'a> {
    type Item = &'a OsStr;

    fn next(&mut self) -> Option<&'a OsStr> {
        self.0.next().map(OsString::as_os_str)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for CommandArgs<'_> {}

impl fmt::Debug for CommandArgs<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CommandArgs").field("inner", &self.0.as_slice()).finish()
    }
}

/// See [`Command::get_envs`].
#[derive(Debug)]
#[must_use]
pub struct CommandEnvs<'a> {
    iter: btree_map::Iter<'a, OsString, Option<OsString>>,
}

impl<'a> Iterator for CommandEnvs<'a> {
    type Item = (&'a OsStr, Option<&'a OsStr>);

    fn next(&mut self) -> Option<Self::Item> {
        self.iter.next().map(|(key, value)| (key.as_os_str(), value.as_deref()))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.iter.size_hint()
    }
}

impl ExactSizeIterator for CommandEnvs<'_> {}
