//! Where the sources of freestd are.
//!
//! Cargo finds them, from the same dependency that the program has, so that the sysroot and the
//! facade always come from one version.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use cargo_metadata::{Metadata, Package};
use serde::{Deserialize, Serialize};
use toml::{Table, toml};

use crate::{board::Board, cache, toolchain, tools};

/// A way to depend on freestd.
#[derive(Clone)]
pub(crate) struct Source {
    /// The keys of a cargo dependency: `path`, `git` or `version`.
    pub(crate) dependency: Table,
    /// A lock file whose versions to prefer.
    pub(crate) lock_file: Option<PathBuf>,
}

impl Source {
    /// The freestd that this command came with: its checkout, or else its published version.
    pub(crate) fn own() -> Self {
        match Self::checkout() {
            Some(facade) => Self::at(&facade),
            None => {
                let version = concat!("=", env!("CARGO_PKG_VERSION"));
                Self { dependency: toml! { version = version }, lock_file: None }
            }
        }
    }

    /// The facade's folder in the checkout that this command was built from, if that still exists.
    pub(crate) fn checkout() -> Option<PathBuf> {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../runtime/facade").canonicalize().ok()
    }

    /// The freestd whose facade is in the folder `facade`.
    pub(crate) fn at(facade: &Path) -> Self {
        let path = facade.display().to_string();
        Self { dependency: toml! { path = path }, lock_file: Some(facade.join("../../Cargo.lock")) }
    }

    pub(crate) fn locked_versions(&self) -> Option<Vec<u8>> {
        fs::read(self.lock_file.as_ref()?).ok()
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Runtime {
    /// The folder of `freestd-base`, which holds the sysroot's shims too.
    pub(crate) base: PathBuf,
    /// The folders of base and of freestd's crates under it: all that a sysroot is made of.
    pub(crate) sysroot_crates: BTreeSet<PathBuf>,
    /// The lock file that pins their dependencies.
    pub(crate) lock_file: PathBuf,
    /// The folders of all of freestd's crates.
    crates: Vec<PathBuf>,
    /// Changes when any of their manifests does, or the source's lock file.
    fingerprint: String,
}

impl Runtime {
    pub(crate) fn locate(source: &Source) -> Result<Self> {
        let name = cache::key((source.dependency.to_string(), &source.lock_file));
        let dir = cache::path("runtimes").join(name);
        let saved = dir.join("runtime.json");
        let _lock = cache::lock(&dir)?;
        let known =
            fs::read(&saved).ok().and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        if let Some(known) = known.filter(|it| it.fingerprint == fingerprint(&it.crates, source)) {
            return Ok(known);
        }
        let runtime = Self::resolve(source, &dir).context("cannot find freestd's sources")?;
        cache::write(&saved, serde_json::to_vec(&runtime)?)?;
        Ok(runtime)
    }

    /// Asks cargo, through a package in `dir` that depends on freestd and all its boards.
    fn resolve(source: &Source, dir: &Path) -> Result<Self> {
        let mut freestd = source.dependency.clone();
        freestd.insert("features".into(), vec!["all-boards", "c"].into());
        let manifest = toml! {
            package = { name = "probe", edition = "2024" }
            lib = { path = "lib.rs" }
            workspace = {}
            dependencies = { freestd = freestd }
        };
        cache::write(&dir.join("Cargo.toml"), manifest.to_string())?;
        let lock_file = dir.join("Cargo.lock");
        if let Some(versions) = source.locked_versions() {
            cache::write(&lock_file, versions)?;
        }
        // Filtering by any one bare target saves downloading every board's dependencies.
        let json = tools::output(
            toolchain::cargo()
                .args(["metadata", "--format-version=1", "--filter-platform=wasm32v1-none"])
                .env("RUSTC_WRAPPER", "")
                .env("CARGO_ENCODED_RUSTFLAGS", "")
                .arg("--manifest-path")
                .arg(dir.join("Cargo.toml")),
        )?;
        let mut ours = serde_json::from_str::<Metadata>(&json)?.packages;
        ours.retain(|package| package.name.starts_with("freestd"));

        let named = |name: &str| ours.iter().find(|package| *package.name == name);
        let base = named("freestd-base").context("freestd-base is not among them")?;
        let mut sysroot_crates = BTreeSet::new();
        let mut pending = vec![base];
        while let Some(package) = pending.pop() {
            if sysroot_crates.insert(folder(package)) {
                pending.extend(package.dependencies.iter().filter_map(|it| named(&it.name)));
            }
        }
        let crates: Vec<_> = ours.iter().map(folder).collect();
        let fingerprint = fingerprint(&crates, source);
        Ok(Self { base: folder(base), sysroot_crates, lock_file, crates, fingerprint })
    }

    /// The folder of freestd's crate `name`.
    pub(crate) fn folder_of(&self, name: &str) -> Result<PathBuf> {
        let line = format!("name = \"{name}\"");
        let is_named = |dir: &&PathBuf| {
            fs::read_to_string(dir.join("Cargo.toml"))
                .is_ok_and(|it| it.lines().any(|it| it == line))
        };
        self.crates.iter().find(is_named).cloned().with_context(|| format!("cannot find {name}"))
    }

    pub(crate) fn boards(&self) -> Result<Vec<Board>> {
        self.crates.iter().filter_map(|dir| Board::load(dir).transpose()).collect()
    }
}

fn fingerprint(crates: &[PathBuf], source: &Source) -> String {
    let manifests: Vec<_> =
        crates.iter().map(|dir| fs::read(dir.join("Cargo.toml")).ok()).collect();
    cache::key((manifests, source.locked_versions()))
}

pub(crate) fn folder(package: &Package) -> PathBuf {
    package.manifest_path.parent().expect("a manifest is in a folder").into()
}
