//! Building one guest program for one implementation.

use crate::row::{FREESTD, PLAIN};
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the package is in the workspace")
}

/// Where images and inputs stay after a run, for a disassembler or a profiler.
pub(crate) fn output_dir() -> PathBuf {
    repository().join("target/benches")
}

/// Has the installer that `./x` names fetch whichever tools are missing.
pub(crate) fn install_tools() -> Result<()> {
    let Some(installer) = env::var_os("FREESTD_INSTALLER") else { return Ok(()) };
    let status = Command::new(installer).args(["qemu-system-arm", "arm-none-eabi-gcc"]).status()?;
    ensure!(status.success(), "cannot install QEMU and the Arm C library");
    Ok(())
}

/// Builds `program` with `--cfg peer="IMPLEMENTATION"` and returns its image.
pub(crate) fn image(program: &str, implementation: &str, doubled: bool) -> Result<PathBuf> {
    let stock = implementation == PLAIN;
    let peer = if stock { FREESTD } else { implementation };
    let freestd = env::var_os("FREESTD").map_or(repository().join("x"), PathBuf::from);
    let mut cargo = Command::new(&freestd);
    cargo
        .current_dir(repository().join("benches/guest"))
        .args(["cargo", "--target", "thumbv6m-none-eabi"])
        .args(stock.then_some("--stock"))
        .args(["--", "rustc", "--quiet", "--release", "--bin", program])
        .args(["--message-format=json-render-diagnostics", "--target-dir"])
        .arg(output_dir().join(if stock { "stock" } else { "sysroot" }))
        .args(["--", &format!("--cfg=peer=\"{peer}\"")])
        .args(doubled.then_some("--cfg=doubled"));
    if peer == "picolibc" {
        cargo.arg(format!("-Clink-arg={}", picolibc()?.display()));
        cargo.arg(format!("-Clink-arg={}", libgcc()?));
        // picolibc's printf comes in three sizes. The program gets the smallest that does its job.
        if !program.contains("f32") && !program.contains("f64") {
            cargo.arg("-Clink-arg=--defsym=vfprintf=__i_vfprintf");
        }
    }
    let output = cargo.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run {}", freestd.display()))?;
    ensure!(output.status.success(), "the build failed");

    let built = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<serde_json::Value>()
        .map_while(Result::ok)
        .find_map(|message| message["executable"].as_str().map(PathBuf::from))
        .context("cargo named no executable")?;
    let suffix = if doubled { "-doubled" } else { "" };
    let image = output_dir().join(format!("{program}-{implementation}{suffix}.elf"));
    fs::copy(built, &image)?;
    Ok(image)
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

/// picolibc's switch statements call helpers that only GCC's runtime has.
fn libgcc() -> Result<String> {
    let arguments = ["-mcpu=cortex-m0", "-mthumb", "-print-libgcc-file-name"];
    let output = Command::new("arm-none-eabi-gcc").args(arguments).output();
    let output = output.context("cannot run arm-none-eabi-gcc: install gcc-arm-none-eabi")?;
    Ok(String::from_utf8(output.stdout)?.trim().into())
}
