//! All that a C program needs for one board: an archive, a linker script and headers.
//!
//! The Rust in the archive is the same for every program and both libraries, so it is built once.

use std::{
    collections::HashSet,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use freestd_build::c::{self, Compiler, GCC, Library};
use walkdir::WalkDir;

use crate::{
    board::Board,
    cache,
    compile::{self, Built},
    runtime::Runtime,
    tools,
};

const ARCHIVE: &str = "libfreestd.a";
const SCRIPT: &str = "freestd.ld";

pub(super) struct Kit {
    pub(super) dir: PathBuf,
    compiler: Compiler,
}

/// Where `library` is, if it is installed.
pub(super) fn find_library(library: Library) -> Option<PathBuf> {
    let compiler = Compiler::new("thumbv6m-none-eabi", library, Path::new("")).ok()?;
    compiler.archives().ok().map(|[libc, ..]| libc)
}

/// The compiler for `board`, installed if it was missing, and the folder of the layer's sources.
pub(super) fn compiler(
    runtime: &Runtime,
    board: &Board,
    library: Library,
) -> Result<(Compiler, PathBuf)> {
    let is_supported = |board: &Board| board.target.as_deref().and_then(c::cpu_flags).is_some();
    let Some(target) = board.target.as_deref().filter(|_| is_supported(board)) else {
        let boards = runtime.boards()?.into_iter().filter(is_supported);
        let names = boards.map(|it| it.name).collect::<Vec<_>>().join(", ");
        bail!("{GCC} cannot build C for `{}`; give --board one of {names}", board.name);
    };
    tools::require(GCC)?;
    tools::require_with(library.name(), || find_library(library))?;
    let layer = runtime.folder_of("freestd-libc")?;
    Ok((Compiler::new(target, library, &layer)?, layer))
}

/// `flag` as both gcc's `@` files and a shell read it.
pub(super) fn quoted(flag: &OsString) -> String {
    format!("\"{}\"\n", flag.to_string_lossy().replace('\\', r"\\").replace('"', "\\\""))
}

impl Kit {
    pub(super) fn new(runtime: &Runtime, board: &Board, library: Library) -> Result<Self> {
        let (compiler, layer) = compiler(runtime, board, library)?;

        // The lock keeps another build from replacing the archive while it is read.
        let (built, _lock) = compile::c_runtime(board)?;
        let script = linker_script(&built)?;
        let sources = ["c", "include"].into_iter().flat_map(|it| files(&layer.join(it)));
        let sources = sources.map(fs::read).collect::<Result<Vec<_>, _>>()?;
        let [libc, _, libgcc] = compiler.archives()?;
        let stamps = [libgcc, libc, std::env::current_exe()?]
            .map(|path| (path.clone(), path.metadata().and_then(|it| it.modified()).ok()));
        // Cargo may link the archive into place anew, so what counts is what is in it.
        let identity = (fs::read(&built.file)?, stamps, &script, sources, library);
        let dir = cache::entry(&format!("c/{}", cache::key(identity)), |dir| {
            cache::write(&dir.join(SCRIPT), &script)?;
            copy_files(&layer.join("include"), &dir.join("include"))?;
            make_archive(&compiler, &built, dir)
        })?;
        Ok(Self { dir, compiler })
    }

    /// For the kit as it is in `dir`.
    pub(super) fn compile_flags(&self, dir: &Path) -> Vec<OsString> {
        self.compiler.flags(&dir.join("include"))
    }

    /// What follows the objects, beside the flags for compiling. Rust has its own of some of the
    /// functions of `libm`, so that comes first.
    pub(super) fn link_flags(&self, dir: &Path) -> Vec<OsString> {
        let options =
            "-Wl,--gc-sections,-z,noexecstack,--no-enum-size-warning,--no-warn-rwx-segments";
        let before = ["-nostdlib", options, "-T"].map(OsString::from);
        let libraries = ["-Wl,--start-group".into(), "-lm".into(), dir.join(ARCHIVE).into()];
        let after = ["-lgcc", "-Wl,--end-group"].map(OsString::from);
        before.into_iter().chain([dir.join(SCRIPT).into()]).chain(libraries).chain(after).collect()
    }

    /// The copy also has the flags, as files that gcc takes with `@`.
    pub(super) fn copy_to(&self, out: &Path) -> Result<()> {
        copy_files(&self.dir, out)?;
        for (name, flags) in
            [("cflags", self.compile_flags(out)), ("ldflags", self.link_flags(out))]
        {
            cache::write(&out.join(name), flags.iter().map(quoted).collect::<String>())?;
        }
        Ok(())
    }
}

fn files(dir: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().flatten();
    entries.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path)
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    files(from).try_for_each(|it| cache::write(&to.join(it.strip_prefix(from)?), fs::read(&it)?))
}

fn make_archive(compiler: &Compiler, built: &Built, dir: &Path) -> Result<()> {
    compiler.build_library(dir)?;
    for unused in ["libfreestd_m.a", "libfreestd_gcc.a"] {
        fs::remove_file(dir.join(unused))?;
    }
    // Without bitcode and debug information, a link takes a fraction of the time.
    let lighten = ["--strip-debug", "--remove-section=.llvm*", "--remove-section=.rmeta"];
    for (from, to) in [(&built.file, "rust.a"), (&built.find("libfreestd_hooks.a")?, "hooks.a")] {
        let enter_through_c = "--redefine-sym=main=freestd_libc_main";
        c::run(c::tool("objcopy", dir).args(lighten).arg(enter_through_c).arg(from).arg(to))?;
    }
    Ok(c::merge(dir, ARCHIVE, &["rust.a", "libfreestd_c.a", "hooks.a"])?)
}

/// The scripts that the crates hand to the linker, as one.
fn linker_script(built: &Built) -> Result<String> {
    let mut names: Vec<_> = built.libraries.iter().filter(|it| it.ends_with(".ld")).collect();
    // The layer's refers to sections of the board's.
    names.sort_by_key(|name| (name.ends_with("freestd-libc.ld"), *name));
    let texts = names.iter().map(|name| inline(built, name.rsplit('=').next().unwrap_or(name)));
    let text = texts.collect::<Result<String>>()?;
    // Of two `PROVIDE`s of a name, Rust's linker takes the first and GNU ld the last.
    let mut provided = HashSet::new();
    let mut is_repeat = |line: &&str| {
        line.starts_with("PROVIDE(")
            && !provided.insert(line.split([' ', '=']).next().map(String::from))
    };
    Ok(text.split_inclusive('\n').filter(|line| !is_repeat(line)).collect())
}

fn inline(built: &Built, name: &str) -> Result<String> {
    let text =
        fs::read_to_string(built.find(name)?).with_context(|| format!("cannot read {name}"))?;
    let expand = |line: &str| match line.trim().strip_prefix("INCLUDE ") {
        Some(name) => inline(built, name.trim_end_matches(';')),
        None => Ok(format!("{line}\n")),
    };
    text.lines().map(expand).collect()
}
