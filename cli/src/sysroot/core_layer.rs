//! The sysroot's lower layer: `core`, `alloc` and `compiler_builtins`, from the toolchain's source.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use walkdir::WalkDir;

use super::Sysroot;
use crate::{
    cache,
    runtime::Runtime,
    toolchain::{self, ATOMIC_WIDTHS, Toolchain},
    tools,
};

/// The folders of the toolchain's `library` that the three crates read.
const FOLDERS: [&str; 5] = ["core", "alloc", "compiler-builtins", "stdarch", "portable-simd"];

/// Each intrinsic gets an object of its own, so that a board or C library can replace any one.
const WORKSPACE: &str = r#"
workspace = { members = ["alloc"], resolver = "2" }
profile.release.package.compiler_builtins.codegen-units = 10000
"#;

/// An insertion into the toolchain's source, from base's `sysroot/edits.toml`.
#[derive(Deserialize, Hash)]
#[serde(deny_unknown_fields)]
struct Edit {
    file: PathBuf,
    /// Text that the file has exactly once. Without it, the insertion goes at the end.
    after: Option<String>,
    insert: String,
}

#[derive(Default, Hash)]
pub(super) struct Recipe {
    /// For every crate that is compiled against the sysroot.
    pub(super) flags: Vec<String>,
    /// For `core` and `alloc` alone.
    own_flags: Vec<String>,
    edits: Vec<Edit>,
}

pub(super) fn stock(toolchain: &Toolchain, target: &str) -> Result<Sysroot> {
    build(toolchain, target, Recipe::default())
}

pub(super) fn for_freestd(
    toolchain: &Toolchain,
    runtime: &Runtime,
    target: &str,
) -> Result<Sysroot> {
    #[derive(Deserialize)]
    struct Edits {
        edit: Vec<Edit>,
    }
    let edits = toml::from_str::<Edits>(&fs::read_to_string(edits_file(runtime))?)?.edit;
    build(toolchain, target, Recipe { edits, ..Recipe::with_every_atomic(target)? })
}

pub(super) fn edits_file(runtime: &Runtime) -> PathBuf {
    runtime.base.join("sysroot/edits.toml")
}

impl Recipe {
    /// LLVM calls the facade for the atomics that the chip lacks.
    pub(super) fn with_every_atomic(target: &str) -> Result<Self> {
        let flags = ["--cfg=freestd_sysroot", "-Aexplicit_builtin_cfgs_in_flags"];
        let mut recipe = Self { flags: flags.map(String::from).into(), ..Self::default() };
        let native = toolchain::native_atomics(target)?;
        for width in ATOMIC_WIDTHS {
            if native.contains(&width) {
                recipe.flags.push(format!("--cfg=freestd_native_atomic=\"{width}\""));
            } else {
                recipe.flags.push(format!("--cfg=target_has_atomic=\"{width}\""));
                let unstable = ["load_store", "equal_alignment"];
                recipe
                    .own_flags
                    .extend(unstable.map(|it| format!("--cfg=target_has_atomic_{it}=\"{width}\"")));
            }
        }
        recipe
            .own_flags
            .extend(["", "_load_store"].map(|it| format!("--cfg=target_has_atomic{it}")));
        Ok(recipe)
    }
}

fn build(toolchain: &Toolchain, target: &str, recipe: Recipe) -> Result<Sysroot> {
    let core_key = cache::key((env!("CARGO_PKG_VERSION"), &toolchain.identity, target, &recipe));
    let dir = cache::entry(&format!("core/{target}/{core_key}"), |dir| {
        let library = tools::require_with("rust-src", || toolchain.find_library())?;
        eprintln!("    Building core and alloc for {target}, once");
        let work = tempfile::tempdir()?;
        copy_source(&library, work.path())?;
        for edit in &recipe.edits {
            edit.apply(work.path()).with_context(|| {
                let known = env!("CARGO_PKG_RUST_VERSION");
                format!(
                    "freestd does not know the `core` of Rust {}; update freestd, or use Rust {known}",
                    toolchain.release
                )
            })?;
        }
        cache::write(&work.path().join("Cargo.toml"), WORKSPACE)?;
        drop_optional_c_build(&work.path().join("compiler-builtins/compiler-builtins/Cargo.toml"))?;

        let extra = [
            "-Zforce-unstable-if-unmarked".into(),
            "--cap-lints=warn".into(),
            format!("--remap-path-prefix={}=library", work.path().display()),
        ];
        let flags = [&recipe.flags[..], &recipe.own_flags, &extra].concat();
        let mut cargo = super::cargo_build(work.path(), target, &flags);
        cargo.args(["--package=alloc", "--features=compiler-builtins-mem"]);
        super::install(cargo, toolchain, target, dir)?;
        Sysroot { dir: dir.into(), target: target.into(), core_key, flags: recipe.flags }.save(dir)
    })?;
    Sysroot::open(dir)
}

fn copy_source(library: &Path, to: &Path) -> Result<()> {
    for entry in FOLDERS.iter().flat_map(|name| WalkDir::new(library.join(name)).follow_links(true))
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            cache::write(&to.join(entry.path().strip_prefix(library)?), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

/// It is the layer's one dependency on a registry, so without it the layer builds offline.
fn drop_optional_c_build(builtins_manifest: &Path) -> Result<()> {
    let mut manifest: toml::Table = fs::read_to_string(builtins_manifest)?.parse()?;
    manifest.remove("build-dependencies");
    if let Some(feature) = manifest.get_mut("features").and_then(|features| features.get_mut("c")) {
        *feature = toml::Value::Array(Vec::new());
    }
    cache::write(builtins_manifest, manifest.to_string())
}

impl Edit {
    fn apply(&self, library: &Path) -> Result<()> {
        let path = library.join(&self.file);
        let mut source = fs::read_to_string(&path)?;
        let at = match &self.after {
            None => source.len(),
            Some(anchor) => {
                let found: Vec<_> = source.match_indices(anchor).collect();
                let (file, count) = (self.file.display(), found.len());
                ensure!(count == 1, "{file} has `{anchor}` {count} times");
                found[0].0 + anchor.len()
            }
        };
        source.insert_str(at, &self.insert);
        cache::write(&path, source)
    }
}
