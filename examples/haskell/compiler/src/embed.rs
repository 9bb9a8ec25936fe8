//! Compiling from a build script.

use crate::{compile, on_large_stack};
use std::{env, fs, path::Path, process};

/// Compiles a program from `build.rs`, for the package to include.
///
/// The image of `haskell/Main.hs` is `Main.hsi` in `OUT_DIR`. Cargo runs the script again when any
/// of the program's modules changes. An error in the program fails the build, with its diagnostic.
///
/// ```no_run
/// freehs_compiler::embed("haskell/Main.hs");
/// ```
///
/// # Panics
///
/// Outside a build script, or if the image cannot be written.
pub fn embed(main: impl AsRef<Path>) {
    let main = main.as_ref();
    let folder = env::var_os("OUT_DIR").expect("`embed` should be called from a build script");
    let mut read = |path: &Path| {
        fs::read(path).inspect(|_| println!("cargo::rerun-if-changed={}", path.display()))
    };
    let image = on_large_stack(|| compile(main, &mut read)).unwrap_or_else(|diagnostic| {
        eprintln!("{diagnostic}");
        process::exit(1)
    });
    let out = Path::new(&folder).join(main.file_name().unwrap_or_default()).with_extension("hsi");
    fs::write(&out, image)
        .unwrap_or_else(|error| panic!("cannot write {}: {error}", out.display()));
}
