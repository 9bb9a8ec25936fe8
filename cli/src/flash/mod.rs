//! `freestd flash`: puts an image where the hardware boots from.

mod card;
mod drive;

use std::path::Path;

use anyhow::{Result, bail};
use serde::Deserialize;

use crate::{args::Program, compile};

/// How a board takes its image: the `install` table of its metadata.
#[derive(Clone, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Install {
    Drive(drive::Drive),
    Card(card::Card),
}

pub(crate) fn flash(program: &Program, to: Option<&Path>) -> Result<i32> {
    let board = compile::prepare(program, "build")?.board;
    let Some(install) = board.install else {
        bail!(
            "`{}` does not say how to flash it: name another with --board, or give the image \
             from `freestd build` to the chip's own tool",
            board.name
        );
    };
    let image = compile::build(program)?;
    for warning in image.missing_hooks()? {
        eprintln!("warning: {warning}");
    }
    match install {
        Install::Drive(drive) => drive.write(&image, to)?,
        Install::Card(card) => card.write(&image, to)?,
    }
    Ok(0)
}
