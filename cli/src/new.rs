//! `freestd new`: a package that works with plain cargo.

use std::{env, fs, path::Path};

use anyhow::{Context, Result, ensure};
use toml::Value;

use crate::{
    board::Board,
    cache,
    runtime::{Runtime, Source},
    toolchain, tools, wrapper,
};

pub(crate) fn create(dir: &Path, board: Option<&str>) -> Result<i32> {
    let source = Source::own();
    let known = Runtime::locate(&source)?.boards()?;
    let mut boards = vec![Board::select("wasm", &known)?];
    let mut freestd = source.dependency;
    if let Some(name) = board {
        let board = Board::select(name, &known)?;
        ensure!(
            !board.external,
            "make the package without --board, then use `freestd run --board {name}`"
        );
        if board.target.is_some() && board.target != boards[0].target {
            freestd.insert("features".into(), vec![board.name.clone()].into());
            boards.push(board);
        }
    }

    let shown = dir.display();
    ensure!(
        fs::read_dir(dir).map_or(true, |mut it| it.next().is_none()),
        "{shown} exists and is not empty"
    );
    // Cargo checks the name, starts a repository and joins an enclosing workspace.
    let verb = if dir.exists() { "init" } else { "new" };
    tools::output(toolchain::cargo().args([verb, "--bin", "--edition=2024", "--"]).arg(dir))?;

    let keys: String =
        freestd.iter().rev().map(|(key, value)| format!(", {key} = {value}")).collect();
    let manifest = fs::read_to_string(dir.join("Cargo.toml"))?.replace(
        "[dependencies]\n",
        &format!(
            "[dependencies]\nstd = {{ package = \"freestd\"{keys} }}\n\n\
             [profile.release]\nopt-level = \"s\"\nlto = true\ncodegen-units = 1\n"
        ),
    );
    cache::write(&dir.join("Cargo.toml"), manifest)?;
    cache::write(&dir.join("src/main.rs"), include_str!("templates/main.rs.in"))?;
    cache::write(&dir.join(".cargo/config.toml"), cargo_config(&boards)?)?;

    eprintln!("Created {shown}. In it, `cargo run` and `cargo test` use this machine; add");
    for Board { name, target, .. } in boards {
        eprintln!("  --target {:<20} for {name}", target.unwrap_or_default());
    }
    Ok(0)
}

fn cargo_config(boards: &[Board]) -> Result<String> {
    // A bare name keeps this machine's folders out of the package, but works only once installed.
    let command = |path: &Path| -> Result<Value> {
        let name =
            path.file_stem().and_then(|it| it.to_str()).context("the command has no name")?;
        let installed =
            tools::find(name).and_then(|it| it.canonicalize().ok()) == path.canonicalize().ok();
        Ok(if installed { name.into() } else { path.display().to_string().into() })
    };
    let (freestd, rustdoc) = (command(&env::current_exe()?)?, command(&wrapper::rustdoc_path()?)?);
    let mut config = format!(
        "# On a bare target, these give every crate freestd as its std.\n\
         [build]\nrustc-wrapper = {freestd}\nrustdoc = {rustdoc}\n\n\
         [env]\nFREESTD_PACKAGE = {{ value = \".\", relative = true, force = true }}\n\
         # The SD card of `cargo run` and `cargo test` on a board. A missing one is made.\n\
         # FREESTD_DISK = {{ value = \"card.img\", relative = true }}\n"
    );
    for Board { name, target, .. } in boards {
        let target = Value::from(target.clone().unwrap_or_default());
        config += &format!(
            "\n[target.{target}]\nrunner = [{freestd}, \"runner\", \"--board\", \"{name}\"]\n"
        );
    }
    Ok(config)
}
