//! Builds the measured programs with the `freestd` command.

use crate::row::{FREESTD, PLAIN};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

pub(crate) fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in the workspace")
}

/// Where images and inputs stay after a run, for a disassembler or a profiler.
pub(crate) fn output_dir() -> PathBuf {
    repository().join("target/benches")
}

/// Makes the output folder, and has the installer that `./x` names fetch missing tools.
pub(crate) fn prepare() -> Result<()> {
    fs::create_dir_all(output_dir())?;
    let Some(installer) = env::var_os("FREESTD_INSTALLER") else { return Ok(()) };
    let tools = ["rust-src", "qemu-system-arm", "qemu-system-riscv32", "arm-none-eabi-gcc"];
    let status = Command::new(installer).args(tools).status()?;
    ensure!(status.success(), "cannot install QEMU and the Arm C libraries");
    Ok(())
}

fn release_build(mut cargo: Command, verb: &str, folder: &str) -> Command {
    cargo.args([verb, "--quiet", "--release", "--message-format=json-render-diagnostics"]);
    cargo.arg("--target-dir").arg(output_dir().join(folder));
    cargo
}

pub(crate) fn freestd() -> Command {
    Command::new(env::var_os("FREESTD").map_or(repository().join("x"), Into::into))
}

/// `cargo VERB` on freestd's sysroot, or on the `stock` `core` and `alloc`.
pub(crate) fn cargo(target: &str, stock: bool, verb: &str) -> Command {
    let mut cargo = freestd();
    cargo.args(["cargo", "--target", target]).args(stock.then_some("--stock")).arg("--");
    release_build(cargo, verb, if stock { "stock" } else { "sysroot" })
}

/// `cargo build` with Rust's own std, compiled from source with the program's settings.
pub(crate) fn cargo_with_rust_std(target: &str) -> Result<Command> {
    let mut cargo = release_build(Command::new("cargo"), "build", "std");
    cargo.args(["--target", target, "-Zbuild-std=std,panic_abort"]).env("RUSTC_BOOTSTRAP", "1");
    // The instruction set of freestd's wasm board.
    cargo.env("RUSTFLAGS", "-Ctarget-cpu=mvp -Ctarget-feature=+mutable-globals");
    // Without rustup's component, the installer keeps the source in the command's cache.
    let version = output(Command::new("rustc").arg("--version"))?;
    let release = version.split(' ').nth(1).unwrap_or_default();
    let library = cache_dir().join(format!("rust-src-{release}/lib/rustlib/src/rust/library"));
    if library.is_dir() {
        cargo.env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
    }
    Ok(cargo)
}

fn cache_dir() -> PathBuf {
    let home = || env::home_dir().unwrap_or_default().join(".cache");
    let default = || env::var_os("XDG_CACHE_HOME").map_or_else(home, Into::into).join("freestd");
    env::var_os("FREESTD_CACHE").map_or_else(default, Into::into)
}

/// Runs the build, and keeps a copy of its executable as `name`.
pub(crate) fn finish(mut cargo: Command, name: &str) -> Result<PathBuf> {
    let built = serde_json::Deserializer::from_str(&output(&mut cargo)?)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo named no executable")?;
    let image = output_dir().join(name);
    fs::copy(built, &image)?;
    Ok(image)
}

pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {program}"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Builds the guest's `program` with `--cfg peer="IMPLEMENTATION"` and returns its image.
pub(crate) fn image(program: &str, implementation: &str, doubled: bool) -> Result<PathBuf> {
    let stock = implementation == PLAIN;
    let peer = if stock { FREESTD } else { implementation };
    let mut cargo = cargo("thumbv6m-none-eabi", stock, "rustc");
    cargo
        .current_dir(repository().join("benches/guest"))
        .args(["--bin", program, "--", &format!("--cfg=peer=\"{peer}\"")])
        .args(doubled.then_some("--cfg=doubled"))
        .args(c_libraries(program, peer)?);
    let suffix = if doubled { "-doubled" } else { "" };
    finish(cargo, &format!("{program}-{implementation}{suffix}.elf"))
}

/// What links a peer that is a C library.
fn c_libraries(program: &str, peer: &str) -> Result<Vec<String>> {
    // Such a library comes before Rust's builtins, so its routines are the ones that run.
    let first = |name: &str| {
        let path = gcc_library(name)?;
        let folder = path.parent().unwrap_or(&path).display();
        anyhow::Ok(vec![format!("-Lnative={folder}"), format!("-lstatic:+verbatim={name}")])
    };
    let last = |path: PathBuf| format!("-Clink-arg={}", path.display());
    Ok(match peer {
        "libgcc" => first("libgcc.a")?,
        "newlib" if program.starts_with("heap") => vec![last(gcc_library("libc_nano.a")?)],
        "newlib" => first("libc_nano.a")?,
        "picolibc" => {
            let mut flags = first("libgcc.a")?;
            flags.push(last(picolibc()?));
            // Its printf comes in three sizes. The program gets the smallest that does its job.
            let size = if program.contains("f32") { 'f' } else { 'i' };
            flags.push(format!("-Clink-arg=--defsym=vfprintf=__{size}_vfprintf"));
            flags
        }
        _ => Vec::new(),
    })
}

fn picolibc() -> Result<PathBuf> {
    let root = env::var_os("PICOLIBC").unwrap_or("/usr/lib/picolibc/arm-none-eabi".into());
    let library = Path::new(&root).join("lib/thumb/v6-m/nofp/libc.a");
    ensure!(
        library.exists(),
        "{} is missing: install picolibc-arm-none-eabi, or set PICOLIBC to its folder",
        library.display()
    );
    Ok(library)
}

fn gcc_library(name: &str) -> Result<PathBuf> {
    let arguments = ["-mcpu=cortex-m0", "-mthumb", &format!("-print-file-name={name}")];
    let path = PathBuf::from(output(Command::new("arm-none-eabi-gcc").args(arguments))?.trim());
    ensure!(
        path.exists(),
        "{name} is missing: install gcc-arm-none-eabi and libnewlib-arm-none-eabi"
    );
    Ok(path)
}
