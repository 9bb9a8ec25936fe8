//! A board, as its crate's `[package.metadata.freestd]` describes it.

use std::{fs, path::Path, path::PathBuf};

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::flash::Install;

#[derive(Clone, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct Board {
    #[serde(rename = "board")]
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) about: String,
    /// `None` is this machine.
    pub(crate) target: Option<String>,
    #[serde(default)]
    pub(crate) image: ImageFormat,
    /// The file name that the hardware looks for, where it has a fixed one.
    pub(crate) image_name: Option<String>,
    pub(crate) emulator: Option<Emulator>,
    /// Whether its QEMU machine takes `--disk` as an SD card.
    #[serde(default)]
    pub(crate) sd_socket: bool,
    pub(crate) install: Option<Install>,
    pub(crate) flash: Option<u64>,
    pub(crate) ram: Option<u64>,
    /// The crate's name and folder.
    #[serde(skip)]
    pub(crate) package: (String, PathBuf),
    /// Whether it is outside freestd, so that no feature of the facade links it.
    #[serde(skip)]
    pub(crate) external: bool,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ImageFormat {
    /// What the linker wrote.
    #[default]
    Elf,
    Wasm,
    /// The bytes to load, from the lowest address up.
    Raw,
    Uf2,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Emulator {
    Native,
    Wasmi,
    Rp2040,
    /// A QEMU command line, in which `{image}` stands for the image's path.
    #[serde(untagged)]
    Qemu(Vec<String>),
}

impl Board {
    /// The board that the crate in `dir` describes, if it is a board crate.
    pub(crate) fn load(dir: &Path) -> Result<Option<Self>> {
        let path = dir.join("Cargo.toml");
        let read = || -> Result<_> {
            let manifest: toml::Value = toml::from_str(&fs::read_to_string(&path)?)?;
            let package = manifest.get("package").context("it has no [package]")?;
            let Some(table) = package.get("metadata").and_then(|table| table.get("freestd")) else {
                return Ok(None);
            };
            let name = package.get("name").and_then(toml::Value::as_str).unwrap_or_default();
            let package = (name.to_owned(), dir.canonicalize()?);
            Ok(Some(Self { package, ..table.clone().try_into()? }))
        };
        read().with_context(|| format!("cannot read the board in {}", path.display()))
    }

    /// The one of `known` that is called `name`, or the board crate in the folder `name`.
    pub(crate) fn select(name: &str, known: &[Self]) -> Result<Self> {
        if let Some(board) = known.iter().find(|board| board.name.eq_ignore_ascii_case(name)) {
            return Ok(board.clone());
        }
        if !Path::new(name).is_dir() {
            let names: Vec<_> = known.iter().map(|board| board.name.as_str()).collect();
            let names = names.join(", ");
            bail!("unknown board `{name}`; choose one of {names}, or give a board crate's folder");
        }
        let board = Self::load(Path::new(name))?.with_context(|| {
            format!("{name} is not a board: its Cargo.toml has no [package.metadata.freestd]")
        })?;
        let external = !known.iter().any(|known| known.package == board.package);
        Ok(Self { external, ..board })
    }

    /// The program that emulates it, unless that is built in.
    pub(crate) fn emulator_program(&self) -> Option<&str> {
        match &self.emulator {
            Some(Emulator::Qemu(command)) => command.first().map(String::as_str),
            _ => None,
        }
    }
}
