//! The command as cargo's `rustc-wrapper`, which points rustc at freestd's sysroot.
//!
//! Unlike `RUSTFLAGS`, a wrapper leaves the user's own flags in force, puts no path of this machine
//! in a package, and lets a change of freestd rebuild only the crates that use it.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{project::Project, runtime::Runtime, sysroot::Sysroot, tools};

/// The variable that holds the sysroot's folder, when the command starts cargo.
pub(crate) const SYSROOT: &str = "FREESTD_SYSROOT";
/// The variable that names that sysroot's `core` layer.
pub(crate) const CORE: &str = "FREESTD_CORE";
/// The variable that says, as `FROM=TO`, how to show the paths of a generated package's sources.
pub(crate) const REMAP: &str = "FREESTD_REMAP";
/// The variable that holds the package's folder, when a person starts cargo. Its config sets it.
const PACKAGE: &str = "FREESTD_PACKAGE";

/// Has `cargo` call this command in place of rustc and rustdoc.
pub(crate) fn install(cargo: &mut Command) -> Result<()> {
    cargo.env("RUSTC_WRAPPER", env::current_exe()?).env("RUSTDOC", rustdoc_path()?);
    Ok(())
}

pub(crate) fn rustdoc_path() -> Result<PathBuf> {
    Ok(env::current_exe()?.with_file_name(format!("freestd-rustdoc{}", env::consts::EXE_SUFFIX)))
}

/// A compiler and its arguments.
pub(crate) struct Invocation {
    compiler: OsString,
    args: Vec<OsString>,
}

/// The sysroot for an invocation, and the package that it was worked out from, if it was.
struct Chosen {
    sysroot: Sysroot,
    origin: Option<(Project, Runtime)>,
}

impl Invocation {
    pub(crate) fn new(compiler: OsString, args: impl Iterator<Item = OsString>) -> Self {
        Self { compiler, args: args.collect() }
    }

    /// What cargo asked for, if cargo is the caller.
    pub(crate) fn from_env() -> Option<Self> {
        let mut args = env::args_os().skip(1);
        let compiler = args.next()?;
        let name = Path::new(&compiler).file_stem()?;
        (name == "rustc" || name == "clippy-driver").then(|| Self::new(compiler, args))
    }

    pub(crate) fn run_rustdoc(&self) -> Result<i32> {
        let mut rustdoc = self.command();
        if env::var_os(crate::disk::VARIABLE).is_some() {
            // The doctests share the disk.
            rustdoc.env("RUST_TEST_THREADS", "1");
        }
        if let Some(Chosen { sysroot, .. }) = self.choose_sysroot()? {
            // rustdoc cannot pass on the lint level that the flags about atomics need.
            let flags = sysroot.flags.iter().filter(|flag| !flag.contains("target_has_atomic"));
            sysroot.point(rustdoc.args(flags), self.is_published())?;
        }
        Ok(tools::exit_code(rustdoc.status().context("cannot start rustdoc")?))
    }

    pub(crate) fn run(&self) -> Result<i32> {
        let mut rustc = self.command();
        let own = env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
        if let Ok(remap) = env::var(REMAP)
            && own
        {
            rustc.args(["--remap-path-prefix", &remap]);
        }

        let mut chosen = None;
        if self.has("--print=cfg") && env::var_os(SYSROOT).is_none() {
            // Cargo is only asking about a target, which needs no sysroot to be built.
            rustc.args(self.package_target().map(Sysroot::flags).transpose()?.unwrap_or_default());
        } else if let Some(Chosen { sysroot, .. }) = chosen.insert(self.choose_sysroot()?) {
            sysroot.point(rustc.args(&sysroot.flags), self.is_published())?;
            if sysroot.target.starts_with("wasm") && !self.has("linker=") {
                rustc.arg(format!("-Clinker={}", env::current_exe()?.display()));
                // Nothing reads a wasm module's debug information, and linking it is slow.
                rustc.args(["-Clinker-flavor=wasm-ld", "-Cstrip=debuginfo"]);
            }
            if sysroot.has_std() {
                rustc.args(self.getrandom_back_end());
            }
            if !own {
                rustc.args(self.short_panic_paths().into_iter().flatten());
            } else if !self.has("debuginfo=") && !sysroot.target.starts_with("wasm") {
                // Line tables turn a fault's address into a place, and are not part of the image.
                rustc.args(["-Cdebuginfo=line-tables-only", "-Cstrip=none"]);
            }
        }

        let status = rustc.status().context("cannot start rustc")?;
        if status.success() {
            self.record_inputs(own, chosen.flatten())?;
        }
        Ok(tools::exit_code(status))
    }

    fn command(&self) -> Command {
        let mut command = Command::new(&self.compiler);
        command.args(&self.args);
        command
    }

    fn value(&self, option: &str) -> Option<&str> {
        self.args
            .iter()
            .skip_while(|arg| *arg != option)
            .nth(1)
            .map(OsString::as_os_str)
            .and_then(OsStr::to_str)
    }

    fn has(&self, prefix: &str) -> bool {
        self.args.iter().any(|arg| arg.as_encoded_bytes().starts_with(prefix.as_bytes()))
    }

    /// Whether this is somebody else's crate from a registry or git: cargo caps the lints of those.
    fn is_published(&self) -> bool {
        let ours = env::var("CARGO_PKG_NAME").is_ok_and(|name| name.starts_with("freestd"));
        self.has("--cap-lints") && !ours
    }

    /// Has `getrandom` call the sysroot, unless the user has chosen a back end for it.
    fn getrandom_back_end(&self) -> Option<&'static str> {
        (self.value("--crate-name")? == "getrandom").then_some(())?;
        if env::var("CARGO_PKG_VERSION").ok()?.starts_with("0.2.") {
            return Some(r#"--cfg=feature="custom""#);
        }
        let chosen = self.has("getrandom_backend") || self.has("--cfg=getrandom_backend");
        (!chosen).then_some(r#"--cfg=getrandom_backend="custom""#)
    }

    /// The target, if it is a bare one and cargo was started in a package from `freestd new`.
    fn package_target(&self) -> Option<&str> {
        env::var_os(PACKAGE)?;
        self.value("--target").filter(|target| target.split('-').any(|part| part == "none"))
    }

    fn choose_sysroot(&self) -> Result<Option<Chosen>> {
        if let Some(dir) = env::var_os(SYSROOT) {
            let sysroot = Sysroot::open(dir.into())?;
            let applies = self.value("--target") == Some(&sysroot.target);
            return Ok(applies.then_some(Chosen { sysroot, origin: None }));
        }
        let Some((target, dir)) = self.package_target().zip(env::var_os(PACKAGE)) else {
            return Ok(None);
        };
        let project = Project::open(dir.as_ref())?;
        let runtime = Runtime::locate(&project.source())?;
        Ok(Some(Chosen {
            sysroot: Sysroot::with_std(&runtime, target)?,
            origin: Some((project, runtime)),
        }))
    }

    /// Keeps this machine's folders out of the panic locations that a dependency puts in flash.
    fn short_panic_paths(&self) -> Option<[String; 2]> {
        let (dir, name) = (env::var("CARGO_MANIFEST_DIR").ok()?, env::var("CARGO_PKG_NAME").ok()?);
        let remap =
            ["--remap-path-scope=macro".into(), format!("--remap-path-prefix={dir}={name}")];
        (!self.has("--remap")).then_some(remap)
    }

    /// The path of one of this invocation's outputs.
    fn output(&self, prefix: &str, extension: &str) -> Option<PathBuf> {
        let name = self.value("--crate-name")?;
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

    /// Adds to the dep-info file what cargo cannot see, so that no build is ever stale.
    fn record_inputs(&self, own: bool, chosen: Option<Chosen>) -> Result<()> {
        let Some(path) = self.output("", "d").filter(|path| path.exists()) else { return Ok(()) };
        let (mut variables, mut files) = (Vec::from_iter(own.then_some(REMAP)), Vec::new());
        if let Some(Chosen { sysroot, origin }) = chosen {
            let uses_std = self.may_use_std(&sysroot);
            variables.push(if uses_std { SYSROOT } else { CORE });
            if let Some((project, runtime)) = origin {
                files = Sysroot::sources(&runtime, uses_std)?;
                files.extend([env::current_exe()?, project.version_file()]);
            }
        }

        let original = fs::read_to_string(&path)?;
        // Cargo reads the first rule.
        let (rule, rest) = original.split_once('\n').unwrap_or((&original, ""));
        let files =
            files.iter().map(|file| format!(" {}", file.display().to_string().replace(' ', "\\ ")));
        let variables = variables.iter().map(|name| {
            let value = env::var(name).map(|value| format!("={}", value.replace('\\', "\\\\")));
            format!("# env-dep:{name}{}\n", value.unwrap_or_default())
        });
        let (files, variables) = (files.collect::<String>(), variables.collect::<String>());
        Ok(fs::write(path, format!("{rule}{files}\n{rest}{variables}"))?)
    }
}
