//! The command as cargo's `RUSTC_WRAPPER`, which points rustc at freestd's sysroot.
//!
//! Unlike `RUSTFLAGS`, a wrapper leaves the user's own flags in force, and lets a change of freestd
//! rebuild only the crates that use it.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::{self, OpenOptions},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{sysroot::Sysroot, tools};

/// The variable that holds the sysroot's folder.
pub(crate) const SYSROOT: &str = "FREESTD_SYSROOT";
/// The variable that names the sysroot's `core` layer.
pub(crate) const CORE: &str = "FREESTD_CORE";
/// The variable that says, as `FROM=TO`, how to show the paths of a generated package's sources.
pub(crate) const REMAP: &str = "FREESTD_REMAP";

/// A compiler and its arguments.
pub(crate) struct Invocation {
    compiler: OsString,
    args: Vec<OsString>,
}

impl Invocation {
    /// What cargo asked for, if cargo is the caller.
    pub(crate) fn from_env() -> Option<Self> {
        let mut args = env::args_os().skip(1);
        let compiler = args.next()?;
        let name = Path::new(&compiler).file_stem()?;
        (name == "rustc" || name == "clippy-driver")
            .then(|| Self { compiler, args: args.collect() })
    }

    pub(crate) fn run(&self) -> Result<i32> {
        let mut compiler = Command::new(&self.compiler);
        compiler.args(&self.args);
        let sysroot = env::var_os(SYSROOT).map(|dir| Sysroot::open(dir.into())).transpose()?;
        let sysroot = sysroot.filter(|it| self.value("--target") == Some(it.target.as_ref()));
        if let Some(sysroot) = &sysroot {
            compiler.arg("--sysroot").arg(&sysroot.dir).args(&sysroot.flags);
        }
        let own = env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
        if let Ok(remap) = env::var(REMAP)
            && own
        {
            compiler.args(["--remap-path-prefix", &remap]);
        } else if sysroot.is_some() && !own {
            compiler.args(self.short_panic_paths().unwrap_or_default());
        }

        let status = compiler.status().context("cannot start rustc")?;
        let mut inputs = Vec::from_iter(own.then_some(REMAP));
        if let Some(sysroot) = &sysroot {
            inputs.push(if self.may_use_std(sysroot) { SYSROOT } else { CORE });
        }
        if status.success() {
            self.record_inputs(&inputs)?;
        }
        Ok(tools::exit_code(status))
    }

    fn value(&self, option: &str) -> Option<&OsStr> {
        self.args.iter().skip_while(|arg| *arg != option).nth(1).map(OsString::as_os_str)
    }

    /// Keeps this machine's folders out of the panic locations that a dependency puts in flash.
    fn short_panic_paths(&self) -> Option<Vec<String>> {
        let (dir, name) = (env::var("CARGO_MANIFEST_DIR").ok()?, env::var("CARGO_PKG_NAME").ok()?);
        let remap =
            ["--remap-path-scope=macro".into(), format!("--remap-path-prefix={dir}={name}")];
        let user_remaps =
            self.args.iter().any(|arg| arg.as_encoded_bytes().starts_with(b"--remap"));
        (!user_remaps).then(|| remap.into())
    }

    /// The path of one of this invocation's outputs.
    fn output(&self, prefix: &str, extension: &str) -> Option<PathBuf> {
        let name = self.value("--crate-name")?.to_str()?;
        let suffix = self.args.iter().find_map(|arg| arg.to_str()?.strip_prefix("extra-filename="));
        let file = format!("{prefix}{name}{}.{extension}", suffix.unwrap_or_default());
        Some(Path::new(self.value("--out-dir")?).join(file))
    }

    /// A library's metadata holds the file-name suffix of each crate that it uses.
    fn may_use_std(&self, sysroot: &Sysroot) -> bool {
        let check = || {
            let metadata =
                fs::read(self.output("lib", "rmeta")?).ok().filter(|it| !it.is_empty())?;
            let suffix = fs::read_dir(sysroot.lib_dir()).ok()?.flatten().find_map(|file| {
                Some(file.path().file_stem()?.to_str()?.strip_prefix("libstd")?.to_owned())
            })?;
            Some(memchr::memmem::find(&metadata, suffix.as_bytes()).is_some())
        };
        check().unwrap_or(true)
    }

    /// Tells cargo that the crate is stale once any of these variables changes.
    fn record_inputs(&self, variables: &[&str]) -> Result<()> {
        let Some(dep_info) = self.output("", "d").filter(|path| path.exists()) else {
            return Ok(());
        };
        let mut file = OpenOptions::new().append(true).open(dep_info)?;
        for name in variables {
            let value = env::var(name).map(|value| format!("={}", value.replace('\\', "\\\\")));
            writeln!(file, "# env-dep:{name}{}", value.unwrap_or_default())?;
        }
        Ok(())
    }
}
