//! What the installed Rust toolchain is and has.

use std::{env, fs, path::PathBuf, process::Command, sync::LazyLock};

use anyhow::{Context, Result, anyhow};

use crate::{cache, tools};

/// The atomic widths that every freestd target has, natively or under a lock.
pub(crate) const ATOMIC_WIDTHS: [&str; 5] = ["8", "16", "32", "64", "ptr"];

pub(crate) struct Toolchain {
    /// All of `rustc -vV`, which tells any two compilers apart.
    pub(crate) identity: String,
    pub(crate) release: String,
    pub(crate) host: String,
}

impl Toolchain {
    pub(crate) fn detect() -> Result<Self> {
        static IDENTITY: LazyLock<Result<String>> =
            LazyLock::new(|| tools::output(rustc().arg("-vV")));
        let identity = IDENTITY.as_ref().map_err(|error| anyhow!("{error:#}"))?.clone();
        let field = |name| {
            let value = identity.lines().find_map(|line| line.strip_prefix(name));
            value.map(str::to_owned).with_context(|| format!("`rustc -vV` has no `{name}`"))
        };
        Ok(Self { release: field("release: ")?, host: field("host: ")?, identity })
    }

    /// The source of `core` and `alloc`: rustup's component, or the copy that `./x` installed.
    pub(crate) fn find_library(&self) -> Option<PathBuf> {
        let sysroot = tools::output(rustc().arg("--print=sysroot")).ok()?;
        [sysroot.trim_end().into(), cache::path(format!("rust-src-{}", self.release))]
            .into_iter()
            .map(|prefix| prefix.join("lib/rustlib/src/rust/library"))
            .find(|library| library.is_dir())
    }
}

/// What `cfg` can ask of `target`, one to a line.
pub(crate) fn cfgs(target: &str) -> Result<String> {
    // Asking rustc takes longer than the rest of an edit-and-test cycle's set-up.
    let name = cache::key((Toolchain::detect()?.identity, target));
    let dir = cache::entry(&format!("targets/{name}"), |dir| {
        cache::write(
            &dir.join("cfg"),
            tools::output(rustc().args(["--print=cfg", "--target", target]))?,
        )
    })?;
    Ok(fs::read_to_string(dir.join("cfg"))?)
}

/// The widths for which `target` has a compare-and-swap instruction.
pub(crate) fn native_atomics(target: &str) -> Result<Vec<&'static str>> {
    let cfgs = cfgs(target)?;
    let native = |width: &&str| cfgs.contains(&format!("target_has_atomic=\"{width}\""));
    Ok(ATOMIC_WIDTHS.into_iter().filter(native).collect())
}

pub(crate) fn rustc() -> Command {
    Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()))
}

pub(crate) fn cargo() -> Command {
    Command::new("cargo")
}
