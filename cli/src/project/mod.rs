//! The user's program, as something that cargo can build for a board.

mod generated;

use std::{
    fs::File,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Dependency, DependencyKind, Metadata, Package};
use freestd_build::c::Library;

use crate::{
    board::Board,
    cache,
    runtime::{self, Source},
    toolchain, tools,
};

pub(crate) struct Project {
    /// The file or folder, as the user named it.
    path: PathBuf,
    /// `None` for a single file.
    package: Option<(Package, Metadata)>,
    /// Whether the file is the root of the static library for C programs.
    is_c_runtime: bool,
}

/// How to have cargo build a project.
pub(crate) struct Plan {
    /// Lacks only the choice of target and profile.
    pub(crate) cargo: Command,
    /// Where images go.
    pub(crate) out_dir: PathBuf,
    /// Keeps a build for another board or file from replacing what this one makes.
    pub(crate) _lock: File,
}

impl Project {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        let absolute = path.canonicalize().with_context(|| format!("cannot open {shown}"))?;
        if absolute.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rs")) {
            return Ok(Self { path: path.into(), package: None, is_c_runtime: false });
        }
        let manifest = if absolute.is_dir() { absolute.join("Cargo.toml") } else { absolute };
        if !manifest.ends_with("Cargo.toml") || !manifest.exists() {
            bail!("{shown} is neither a .rs file nor a folder with a Cargo.toml");
        }
        let workspace = workspace(Some(&manifest))?;
        let package = workspace.packages.iter().find(|package| package.manifest_path == manifest);
        let package =
            package.with_context(|| format!("{shown} is a workspace; name one of its packages"))?;
        Ok(Self {
            path: path.into(),
            package: Some((package.clone(), workspace)),
            is_c_runtime: false,
        })
    }

    /// freestd and the system layer of a C library, with nothing else.
    pub(crate) fn c_runtime() -> Result<Self> {
        let path = cache::path("c-runtime/freestd_c.rs");
        cache::write(&path, "pub use std::c::start;\n")?;
        Ok(Self { path, package: None, is_c_runtime: true })
    }

    fn freestd_dependency(&self) -> Option<&Dependency> {
        let (package, _) = self.package.as_ref()?;
        package
            .dependencies
            .iter()
            .find(|it| it.name == "freestd" && it.kind == DependencyKind::Normal)
    }

    /// The checkout that stands in for the registry's freestd, when the command runs from one.
    fn patch(&self) -> Option<PathBuf> {
        let source = self.freestd_dependency()?.source.as_ref()?;
        source.is_crates_io().then(Source::checkout)?
    }

    /// The freestd that the project uses.
    pub(crate) fn source(&self) -> Source {
        let Some(dependency) = self.freestd_dependency() else { return Source::own() };
        match self.patch().or(dependency.path.clone().map(Into::into)) {
            Some(facade) => Source::at(&facade),
            None => {
                Source { dependency: generated::origin(dependency), lock_file: self.lock_file() }
            }
        }
    }

    fn lock_file(&self) -> Option<PathBuf> {
        let (_, workspace) = self.package.as_ref()?;
        Some(workspace.workspace_root.join("Cargo.lock").into()).filter(|it: &PathBuf| it.exists())
    }

    /// The file that changes when the project comes to use another freestd.
    pub(crate) fn version_file(&self) -> PathBuf {
        let by_path = self.freestd_dependency().is_some_and(|it| it.path.is_some());
        self.lock_file().filter(|_| !by_path).unwrap_or_else(|| self.path.join("Cargo.toml"))
    }

    /// The C library that the package turns on, by default or with one of `features`.
    pub(crate) fn c_library(&self, features: &[String]) -> Option<Library> {
        let ((package, _), freestd) = self.package.as_ref().zip(self.freestd_dependency())?;
        let mut enabled: Vec<_> = features.iter().map(String::as_str).chain(["default"]).collect();
        let mut seen = 0;
        while let Some(&feature) = enabled.get(seen) {
            let implied = package.features.get(feature).into_iter().flatten();
            let new: Vec<_> =
                implied.map(String::as_str).filter(|it| !enabled.contains(it)).collect();
            enabled.extend(new);
            seen += 1;
        }
        let dependency = freestd.rename.as_ref().unwrap_or(&freestd.name);
        Library::ALL.into_iter().find(|library| {
            freestd.features.iter().any(|it| it == library.name())
                || enabled.contains(&format!("{dependency}/{}", library.name()).as_str())
        })
    }

    /// The binary to build when the user names none.
    pub(crate) fn default_binary(&self) -> Result<String> {
        let Some((package, _)) = &self.package else {
            return Ok(generated::file_crate(&self.path));
        };
        let binaries = package.targets.iter().filter(|target| target.is_bin());
        let names: Vec<_> = binaries.map(|target| target.name.as_str()).collect();
        match (&package.default_run, &names[..]) {
            (Some(name), _) => Ok(name.clone()),
            (None, &[name]) => Ok(name.into()),
            (None, []) => bail!("{} has no binary; add src/main.rs", package.name),
            (None, _) => bail!("choose a binary with --bin: {}", names.join(", ")),
        }
    }

    /// Prepares `cargo VERB` for `board`.
    pub(crate) fn plan(&self, verb: &str, board: &Board) -> Result<Plan> {
        let target_dir = match &self.package {
            Some((_, workspace)) => target_dir(workspace, false),
            // Single files share one, so that a board's dependencies are compiled once.
            None => cache::path("target").join(board.target.as_deref().unwrap_or("host")),
        };
        let _lock = cache::lock(&target_dir)?;
        let mut cargo = toolchain::cargo();
        cargo.arg(verb).env("CARGO_TARGET_DIR", &target_dir).env("FREESTD_BOARD", &board.name);

        match (&self.package, self.freestd_dependency()) {
            (Some((package, _)), Some(freestd)) if !board.external => {
                let name = freestd.rename.as_ref().unwrap_or(&freestd.name);
                cargo.current_dir(runtime::folder(package));
                cargo.arg(format!("--features={name}/{}", board.name));
                if let Some(facade) = self.patch() {
                    let path = toml::Value::from(facade.display().to_string());
                    cargo.arg(format!("--config=patch.crates-io.freestd.path={path}"));
                }
            }
            _ => generated::write(self, board, &target_dir, &mut cargo)?,
        }
        let out_dir = match &self.package {
            Some(_) => target_dir.join("images"),
            None => cache::path("images").join(cache::key(self.path.canonicalize()?)),
        };
        Ok(Plan { cargo, out_dir: out_dir.join(&board.name), _lock })
    }
}

/// The workspace of `manifest`, or of the current directory, without its dependencies.
pub(crate) fn workspace(manifest: Option<&Path>) -> Result<Metadata> {
    let mut cargo = toolchain::cargo();
    cargo.args(["metadata", "--format-version=1", "--no-deps"]);
    if let Some(manifest) = manifest {
        cargo.arg("--manifest-path").arg(manifest);
    }
    Ok(serde_json::from_str(&tools::output(&mut cargo)?)?)
}

/// Cargo cannot tell which sysroot a library was built against, so each kind has its own folder.
pub(crate) fn target_dir(workspace: &Metadata, stock: bool) -> PathBuf {
    workspace.target_directory.join(if stock { "freestd-stock" } else { "freestd" }).into()
}
