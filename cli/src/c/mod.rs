//! Programs in C: one file, or the library for a project that has its own build.

mod kit;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use freestd_build::c::{GCC, Library};

use self::kit::Kit;
use crate::{
    args::Program,
    board::Board,
    cache,
    compile::Linked,
    image,
    runtime::{Runtime, Source},
    tools,
};

pub(crate) fn is_source(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case("c")) && !path.is_dir()
}

/// Compiles and links the file. The compiler's messages go to stderr.
pub(crate) fn link(program: &Program, with_relocations: bool) -> Result<Linked> {
    let path = &program.path;
    let absolute =
        path.canonicalize().with_context(|| format!("cannot open {}", path.display()))?;
    let runtime = Runtime::locate(&Source::own())?;
    let board = Board::select(&program.board, &runtime.boards()?)?;
    let library = program.libc.unwrap_or_default();
    let kit = board.target.as_ref().map(|_| Kit::new(&runtime, &board, library)).transpose()?;

    let linked = tempfile::tempdir()?;
    let linked = linked.path().join("program");
    let mut gcc = Command::new(if kit.is_some() { GCC } else { "cc" });
    gcc.args(["-g", if program.debug { "-O0" } else { "-Os" }]).args(&program.cflags);
    // A name that starts with a dash or an at sign must not pass for an option.
    let is_plain = !path.to_string_lossy().starts_with(['-', '@']);
    gcc.args(["-x", "c"]).arg(if is_plain { path } else { &absolute }).args(["-x", "none"]);
    match &kit {
        Some(kit) => gcc.args(kit.compile_flags(&kit.dir)).args(kit.link_flags(&kit.dir)),
        None => gcc.args(["-pthread", "-lm"]),
    };
    gcc.args((with_relocations && kit.is_some()).then_some("-Wl,--emit-relocs"));
    let output = gcc.arg("-o").arg(&linked).output().context("cannot start the C compiler")?;
    let messages = String::from_utf8_lossy(&output.stderr);
    if let Some((region, excess)) = overflow(&messages) {
        anyhow::bail!(image::too_large(&board, region, excess));
    }
    eprint!("{messages}");
    ensure!(output.status.success(), "the build failed");

    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let out_dir = cache::path("images").join(cache::key((absolute, library))).join(&board.name);
    Ok(Linked { board, name: name.into(), bytes: fs::read(linked)?, out_dir, _lock: None })
}

/// The memory region that GNU ld says is too small, and by how many bytes.
fn overflow(messages: &str) -> Option<(&str, u64)> {
    let (before, after) = messages.split_once("' overflowed by ")?;
    Some((before.rsplit_once('`')?.1, after.split(' ').next()?.parse().ok()?))
}

/// Puts the library, its headers and gcc's flags in `out`, and returns that folder.
pub(crate) fn export(program: &Program, out: Option<&Path>) -> Result<PathBuf> {
    let runtime = Runtime::locate(&Source::own())?;
    let board = Board::select(&program.board, &runtime.boards()?)?;
    let kit = Kit::new(&runtime, &board, program.libc.unwrap_or_default())?;
    let out = std::path::absolute(out.unwrap_or(Path::new("freestd")))?;
    kit.copy_to(&out).with_context(|| format!("cannot write the library to {}", out.display()))?;
    Ok(out)
}

/// Has the `cc` crate compile for `board` against `library`, unless the user has chosen otherwise.
pub(crate) fn configure_build_scripts(
    cargo: &mut Command,
    runtime: &Runtime,
    board: &Board,
    library: Library,
) -> Result<()> {
    let (compiler, layer) = kit::compiler(runtime, board, library)?;
    let flags = compiler.flags(&layer.join("include")).iter().map(kit::quoted).collect::<String>();
    let target = board.target.as_deref().unwrap_or_default().replace(['-', '.'], "_");
    let variables =
        [("CC", GCC), ("AR", "arm-none-eabi-ar"), ("CFLAGS", &flags.replace('\n', " "))];
    for (name, value) in variables.map(|(name, value)| (format!("{name}_{target}"), value)) {
        if std::env::var_os(&name).is_none() {
            cargo.env(name, value);
        }
    }
    cargo.env("CC_SHELL_ESCAPED_FLAGS", "1");
    Ok(())
}

/// What `doctor` looks for: the compiler, and each library.
pub(crate) fn checks() -> Vec<(String, String, Option<PathBuf>)> {
    let library = |library: Library| {
        let found = kit::find_library(library);
        (library.name().into(), format!("C with --libc {}", library.name()), found)
    };
    let compiler = (GCC.into(), "C on the Arm boards".into(), tools::find(GCC));
    [compiler].into_iter().chain(Library::ALL.map(library)).collect()
}
