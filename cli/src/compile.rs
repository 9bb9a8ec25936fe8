//! From a program's source to the image for its board.

use std::{
    fs::{self, File},
    io::{BufReader, IsTerminal},
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{Message, diagnostic::Diagnostic};

use crate::{
    args::Program,
    board::Board,
    c, cache,
    image::Image,
    project::{Plan, Project},
    runtime::{Runtime, Source},
    sysroot::Sysroot,
    wrapper,
};

/// A cargo command that lacks only the choice of profile and of what in the package to work on.
pub(crate) struct Job {
    project: Project,
    pub(crate) plan: Plan,
    pub(crate) board: Board,
}

/// What cargo made, and what its build scripts gave the linker.
pub(crate) struct Built {
    /// The executable or static library.
    pub(crate) file: PathBuf,
    pub(crate) libraries: Vec<String>,
    folders: Vec<PathBuf>,
}

impl Built {
    /// The file `name`, where the linker would find it.
    pub(crate) fn find(&self, name: &str) -> Result<PathBuf> {
        let found = self.folders.iter().map(|dir| dir.join(name)).find(|path| path.exists());
        found.with_context(|| format!("no crate gives the linker {name}"))
    }
}

/// What the linker wrote.
pub(crate) struct Linked {
    pub(crate) board: Board,
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    /// Where its image goes.
    pub(crate) out_dir: PathBuf,
    pub(crate) _lock: Option<File>,
}

/// Builds `program`. The compiler's messages go to stderr.
pub(crate) fn build(program: &Program) -> Result<Image> {
    if program.path.extension().is_some_and(|it| it.eq_ignore_ascii_case("elf"))
        && program.path.is_file()
    {
        let board = Board::select(&program.board, &Runtime::locate(&Source::own())?.boards()?)?;
        let dir = cache::path("images").join(cache::key(program.path.canonicalize()?));
        return Image::open(board.clone(), &program.path, &dir.join(board.name));
    }
    let Linked { board, name, bytes, out_dir, _lock } = match c::is_source(&program.path) {
        true => c::link(program, false)?,
        false => link(program, "build", |_| &[])?,
    };
    Image::new(board, &name, bytes, &out_dir)
}

/// Links the same code, and keeps its symbols and, on a bare board, its relocations.
pub(crate) fn link_with_references(program: &Program) -> Result<Linked> {
    if c::is_source(&program.path) {
        return c::link(program, true);
    }
    link(program, "rustc", |board| match board.target {
        Some(_) => &["--", "-Cstrip=debuginfo", "-Clink-arg=--emit-relocs"],
        None => &["--", "-Cstrip=debuginfo"],
    })
}

fn link(program: &Program, verb: &str, last_args: fn(&Board) -> &[&str]) -> Result<Linked> {
    let Job { project, mut plan, board } = prepare(program, verb)?;
    let [kind, name] = match program.selection()[..] {
        [kind, name] => [kind, name].map(String::from),
        _ => ["--bin".into(), project.default_binary()?],
    };
    plan.cargo.args([&kind, &name]).args((!program.debug).then_some("--release"));
    let bytes = fs::read(run_cargo(&mut plan.cargo, last_args(&board), &board)?.file)?;
    Ok(Linked { board, name, bytes, out_dir: plan.out_dir, _lock: Some(plan._lock) })
}

/// Builds the Rust that every C program on `board` links. It stays as it is while the lock is held.
pub(crate) fn c_runtime(board: &Board) -> Result<(Built, File)> {
    let program = Program { board: board.package.1.display().to_string(), ..Program::default() };
    let Job { mut plan, board, .. } = prepare_project(Project::c_runtime()?, &program, "build")?;
    Ok((run_cargo(plan.cargo.arg("--release"), &[], &board)?, plan._lock))
}

pub(crate) fn prepare(program: &Program, verb: &str) -> Result<Job> {
    ensure!(
        program.libc.is_none() && program.cflags.is_empty(),
        "--libc and --cflag are for building a .c file; a package turns on freestd's feature \
         `picolibc` or `newlib`"
    );
    // The answer is kept, and is ready by the time cargo has described the package.
    std::thread::spawn(crate::toolchain::Toolchain::detect);
    prepare_project(Project::open(&program.path)?, program, verb)
}

fn prepare_project(project: Project, program: &Program, verb: &str) -> Result<Job> {
    let runtime = Runtime::locate(&project.source())?;
    let board = Board::select(&program.board, &runtime.boards()?)?;
    let sysroot = board.target.as_ref().map(|it| Sysroot::with_std(&runtime, it)).transpose()?;

    let mut plan = project.plan(verb, &board)?;
    match &sysroot {
        Some(sysroot) => sysroot.apply(&mut plan.cargo)?,
        // A package's own config may make a bare target the default.
        None => wrapper::install(plan.cargo.env("CARGO_BUILD_TARGET", "host-tuple"))?,
    }
    if let Some(library) = project.c_library(&program.features).filter(|_| sysroot.is_some()) {
        c::configure_build_scripts(&mut plan.cargo, &runtime, &board, library)?;
    }
    plan.cargo.args(program.features.iter().map(|name| format!("--features={name}")));
    plan.cargo.args(program.no_default_features.then_some("--no-default-features"));
    Ok(Job { project, plan, board })
}

fn run_cargo(cargo: &mut Command, last_args: &[&str], board: &Board) -> Result<Built> {
    if std::io::stderr().is_terminal() {
        cargo.arg("--message-format=json-diagnostic-rendered-ansi");
    } else {
        // A script that reads the program's stderr should not have to skip progress lines.
        cargo.args(["--message-format=json", "--quiet"]);
    }
    cargo.args(last_args);
    let mut child =
        cargo.stdin(Stdio::null()).stdout(Stdio::piped()).spawn().context("cannot start cargo")?;
    let stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
    let (mut executable, mut overflow) = (None, None);
    let (mut libraries, mut folders) = (Vec::new(), Vec::new());
    for message in Message::parse_stream(stdout) {
        match message? {
            Message::BuildScriptExecuted(script) => {
                libraries.extend(script.linked_libs.iter().map(ToString::to_string));
                let paths = script.linked_paths.iter().map(|it| it.as_str());
                folders.extend(paths.map(|it| it.strip_prefix("native=").unwrap_or(it).into()));
            }
            Message::CompilerArtifact(artifact)
                if artifact.target.name == "freestd_c" && artifact.executable.is_none() =>
            {
                executable = artifact.filenames.into_iter().next();
            }
            Message::CompilerArtifact(artifact) => executable = artifact.executable.or(executable),
            Message::CompilerMessage(it) => match memory_overflow(&it.message) {
                Some(found) => overflow = Some(found),
                None => eprint!("{}", it.message.rendered.unwrap_or_default()),
            },
            _ => {}
        }
    }
    let succeeded = child.wait()?.success();
    if let Some((region, excess)) = overflow {
        bail!(crate::image::too_large(board, &region, excess));
    }
    let file = executable.filter(|_| succeeded).context("the build failed")?.into();
    Ok(Built { file, libraries, folders })
}

/// The memory region that the linker says is too small, and by how many bytes.
fn memory_overflow(diagnostic: &Diagnostic) -> Option<(String, u64)> {
    let lines = diagnostic.children.iter().flat_map(|note| note.message.lines());
    lines
        .filter_map(|line| {
            let (region, rest) = line.split_once("will not fit in region '")?.1.split_once('\'')?;
            let excess = rest.split(' ').find_map(|word| word.parse().ok())?;
            Some((region.to_owned(), excess))
        })
        .max_by_key(|&(_, excess)| excess)
}
