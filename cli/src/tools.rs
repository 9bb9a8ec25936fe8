//! Finding and running other programs.

use std::{
    env,
    path::PathBuf,
    process::{Command, ExitStatus, Stdio},
};

use anyhow::{Context, Result, bail};

/// Where `tool` is on the `PATH`.
pub(crate) fn find(tool: &str) -> Option<PathBuf> {
    let file = format!("{tool}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(&file)).find(|path| path.is_file())
}

/// The path of `tool`, or an error that says how to install it.
pub(crate) fn require(tool: &str) -> Result<PathBuf> {
    require_with(tool, || find(tool))
}

/// What `locate` finds, after installing `tool` if it finds nothing and `./x` gave an installer.
pub(crate) fn require_with(tool: &str, locate: impl Fn() -> Option<PathBuf>) -> Result<PathBuf> {
    let install = || Command::new(env::var_os("FREESTD_INSTALLER")?).arg(tool).status().ok();
    locate()
        .or_else(|| install().and_then(|_| locate()))
        .with_context(|| format!("{tool} is missing; {}", remedy(tool)))
}

/// How to get `tool`.
pub(crate) fn remedy(tool: &str) -> String {
    let qemu = |package| format!("install QEMU (`apt install {package}`, `brew install qemu`)");
    match tool {
        "rust-src" => "run `rustup component add rust-src`".into(),
        "arm-none-eabi-gcc" => "install Arm's gcc (`apt install gcc-arm-none-eabi`)".into(),
        "picolibc" => "install it (`apt install picolibc-arm-none-eabi`)".into(),
        "newlib" => "install it (`apt install libnewlib-arm-none-eabi`)".into(),
        "npm" => "install Node.js (`apt install npm`, `brew install node`)".into(),
        "cargo" | "rustc" => "install Rust from https://rustup.rs".into(),
        "qemu-system-arm" | "qemu-system-aarch64" => qemu("qemu-system-arm"),
        _ if tool.starts_with("qemu-") => qemu("qemu-system-misc"),
        _ => "install it and put it on the PATH".into(),
    }
}

/// Runs `command` and returns what it printed. Its messages are shown only if it fails.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command
        .stdin(Stdio::null())
        .output()
        .with_context(|| format!("cannot start {name}; {}", remedy(&name)))?;
    if !output.status.success() {
        bail!("{name} failed:\n{}", String::from_utf8_lossy(&output.stderr).trim_end());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// The status that a shell would report.
pub(crate) fn exit_code(status: ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap_or(1)
}
