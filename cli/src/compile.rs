//! From a program's source to the image for its board.

use std::{
    fs,
    io::{BufReader, IsTerminal},
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, bail};
use cargo_metadata::{Message, diagnostic::Diagnostic};

use crate::{
    args::Program,
    board::Board,
    image::Image,
    project::{Plan, Project},
    runtime::Runtime,
    sysroot::Sysroot,
    wrapper,
};

/// A cargo command that lacks only the choice of profile and of what in the package to work on.
pub(crate) struct Job {
    project: Project,
    pub(crate) plan: Plan,
    pub(crate) board: Board,
}

/// What the linker wrote.
pub(crate) struct Linked {
    pub(crate) board: Board,
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    plan: Plan,
}

/// Builds `program`. Cargo's messages go to stderr.
pub(crate) fn build(program: &Program) -> Result<Image> {
    let Linked { board, name, bytes, plan } = link(program, "build", |_| &[])?;
    Image::new(board, &name, bytes, &plan.out_dir)
}

/// Links the same code, and keeps its symbols and, on a bare board, its relocations.
pub(crate) fn link_with_references(program: &Program) -> Result<Linked> {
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
    let bytes = fs::read(run_cargo(&mut plan.cargo, last_args(&board), &board)?)?;
    Ok(Linked { board, name, bytes, plan })
}

pub(crate) fn prepare(program: &Program, verb: &str) -> Result<Job> {
    // The answer is kept, and is ready by the time cargo has described the package.
    std::thread::spawn(crate::toolchain::Toolchain::detect);
    let project = Project::open(&program.path)?;
    let runtime = Runtime::locate(&project.source())?;
    let board = Board::select(&program.board, &runtime.boards()?)?;
    let sysroot = board.target.as_ref().map(|it| Sysroot::with_std(&runtime, it)).transpose()?;

    let mut plan = project.plan(verb, &board)?;
    match &sysroot {
        Some(sysroot) => sysroot.apply(&mut plan.cargo)?,
        // A package's own config may make a bare target the default.
        None => wrapper::install(plan.cargo.env("CARGO_BUILD_TARGET", "host-tuple"))?,
    }
    plan.cargo.args(program.features.iter().map(|name| format!("--features={name}")));
    plan.cargo.args(program.no_default_features.then_some("--no-default-features"));
    Ok(Job { project, plan, board })
}

/// Runs a build, and returns the path of the executable that it made.
fn run_cargo(cargo: &mut Command, last_args: &[&str], board: &Board) -> Result<PathBuf> {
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
    for message in Message::parse_stream(stdout) {
        match message? {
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
    Ok(executable.filter(|_| succeeded).context("the build failed")?.into())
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
