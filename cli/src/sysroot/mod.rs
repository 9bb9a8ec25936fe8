//! Builds and caches the sysroot in which freestd is `std`.
//!
//! It has two layers: `core` and `alloc`, which are slow to build and change only with the
//! toolchain, and freestd's own crates. Each is named by a hash of all that goes into it, so
//! neither is ever changed in place.

mod core_layer;
mod std_layer;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};
use cargo_metadata::Message;
use serde::{Deserialize, Serialize};

use crate::{
    cache,
    runtime::Runtime,
    toolchain::{self, Toolchain},
    tools, wrapper,
};

const DESCRIPTION_FILE: &str = "sysroot.json";
/// The sysroot within a sysroot against which published crates are compiled.
const PUBLISHED_VIEW: &str = "published";

/// What the rustc wrapper needs to know of a sysroot.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sysroot {
    #[serde(skip)]
    pub(crate) dir: PathBuf,
    pub(crate) target: String,
    /// Names the `core` layer.
    pub(crate) core_key: String,
    /// What rustc needs, beside `--sysroot`, for every crate.
    pub(crate) flags: Vec<String>,
}

impl Sysroot {
    /// The sysroot with freestd as `std`.
    pub(crate) fn with_std(runtime: &Runtime, target: &str) -> Result<Self> {
        let toolchain = Toolchain::detect()?;
        let core = core_layer::for_freestd(&toolchain, runtime, target)?;
        std_layer::build(&toolchain, runtime, &core)
    }

    /// What rustc needs, beside a sysroot, for every crate that has freestd as `std`.
    pub(crate) fn flags(target: &str) -> Result<Vec<String>> {
        Ok(core_layer::Recipe::with_every_atomic(target)?.flags)
    }

    /// The files that such a sysroot is made from: those of its `core` layer, or all.
    pub(crate) fn sources(runtime: &Runtime, with_std: bool) -> Result<Vec<PathBuf>> {
        if with_std {
            std_layer::sources(runtime)
        } else {
            Ok(vec![core_layer::edits_file(runtime)])
        }
    }

    /// Only `core` and `alloc`, unchanged.
    pub(crate) fn stock(target: &str) -> Result<Self> {
        core_layer::stock(&Toolchain::detect()?, target)
    }

    pub(crate) fn open(dir: PathBuf) -> Result<Self> {
        let json = fs::read(dir.join(DESCRIPTION_FILE))
            .with_context(|| format!("the sysroot {} is damaged; delete it", dir.display()))?;
        Ok(Self { dir, ..serde_json::from_slice(&json)? })
    }

    /// Makes `cargo` compile for this sysroot's target, against it.
    pub(crate) fn apply(&self, cargo: &mut Command) -> Result<()> {
        cargo
            .env("CARGO_BUILD_TARGET", &self.target)
            .env(wrapper::SYSROOT, &self.dir)
            .env(wrapper::CORE, &self.core_key);
        wrapper::install(cargo)
    }

    /// Whether freestd is its `std`.
    pub(crate) fn has_std(&self) -> bool {
        self.dir.join(PUBLISHED_VIEW).is_dir()
    }

    /// Has rustc or rustdoc find its libraries here, for a `published` crate or the user's own.
    pub(crate) fn point(&self, compiler: &mut Command, published: bool) -> Result<()> {
        let mut roots = vec![self.dir.clone()];
        if self.has_std() {
            roots.insert(usize::from(!published), self.dir.join(PUBLISHED_VIEW));
        }
        compiler.arg("--sysroot").arg(&roots[0]);
        // Either kind of crate may depend on the other, and on the macros in the host's folder.
        for other in &roots[1..] {
            for platform in fs::read_dir(other.join("lib/rustlib"))? {
                compiler.arg(format!("-Ldependency={}", platform?.path().join("lib").display()));
            }
        }
        Ok(())
    }

    pub(crate) fn lib_dir(&self) -> PathBuf {
        lib_dir(&self.dir, &self.target)
    }

    fn save(&self, dir: &Path) -> Result<()> {
        cache::write(&dir.join(DESCRIPTION_FILE), serde_json::to_vec(self)?)
    }
}

fn lib_dir(sysroot: &Path, target: &str) -> PathBuf {
    sysroot.join("lib/rustlib").join(target).join("lib")
}

/// A release build of the generated workspace in `dir`, which the user's settings cannot alter.
fn cargo_build(dir: &Path, target: &str, flags: &[String]) -> Command {
    let mut cargo = toolchain::cargo();
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PROFILE_") || text == "RUSTC_WORKSPACE_WRAPPER" {
            cargo.env_remove(name);
        }
    }
    cargo
        .args(["build", "--release", "--message-format=json-render-diagnostics"])
        .args(["--target", target])
        .args(["--config=profile.release.opt-level='s'", "--config=profile.release.lto=false"])
        .arg("--config=profile.release.debug='line-tables-only'")
        .arg("--manifest-path")
        .arg(dir.join("Cargo.toml"))
        .env("CARGO_TARGET_DIR", dir.join("target"))
        .env("CARGO_INCREMENTAL", "0")
        .env("RUSTC_WRAPPER", "")
        .env("RUSTC_BOOTSTRAP", "1")
        // Programs can use LTO only if the sysroot has bitcode.
        .env(
            "CARGO_ENCODED_RUSTFLAGS",
            [flags, &["-Cembed-bitcode=yes".into()]].concat().join("\x1f"),
        );
    cargo
}

/// Runs `cargo`, and copies the libraries and macros that it built into `sysroot`.
fn install(mut cargo: Command, toolchain: &Toolchain, target: &str, sysroot: &Path) -> Result<()> {
    let output = tools::output(&mut cargo).with_context(|| {
        format!("cannot build the sysroot for {target} with Rust {}", toolchain.release)
    })?;
    for message in Message::parse_stream(output.as_bytes()) {
        let Message::CompilerArtifact(artifact) = message? else { continue };
        // Cargo also links a workspace's own libraries outside `deps`, under a shorter name.
        let built = artifact.filenames.iter().filter(|file| file.iter().any(|part| part == "deps"));
        for file in built {
            let (platform, file) = if artifact.target.is_proc_macro() {
                (toolchain.host.as_str(), file.clone())
            } else if file.iter().rev().nth(3) == Some(target) {
                (target, file.with_extension("rlib"))
            } else {
                continue;
            };
            let dir = lib_dir(sysroot, platform);
            fs::create_dir_all(&dir)?;
            fs::copy(&file, dir.join(file.file_name().expect("an artifact is a file")))?;
        }
    }
    Ok(())
}
