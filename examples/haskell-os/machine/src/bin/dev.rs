//! `haskell-os-dev MAIN.hs [FOLDER]` compiles a program and boots it on the modelled machine, so a
//! change to the Haskell needs no Rust build. Modules are beside the program, or in `FOLDER`.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use freehs_compiler::{compile, on_large_stack};
use freehs_runtime::Image;

fn main() -> ExitCode {
    run().unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn run() -> Result<ExitCode, Box<dyn std::error::Error>> {
    let paths: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let (main, folder) = match paths.as_slice() {
        [main] => (main, None),
        [main, folder] => (main, Some(folder)),
        _ => return Err("usage: haskell-os-dev MAIN.hs [FOLDER]".into()),
    };
    let mut read = |path: &Path| {
        let module = main.parent().and_then(|beside| path.strip_prefix(beside).ok());
        match folder.zip(module) {
            Some((folder, module)) if !path.exists() => fs::read(folder.join(module)),
            _ => fs::read(path),
        }
    };
    let bytes = on_large_stack(|| compile(main, &mut read))?;
    let image = Image::new(&bytes)?;
    Ok(haskell_os_machine::boot(image, &image.link(haskell_os_machine::IMPORTS)?))
}
