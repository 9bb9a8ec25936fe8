//! freecc as its users meet it, with gcc as the oracle.

mod abi;
mod board;
mod command;
mod corpus;
mod fuzz;
mod invalid;
mod limits;
mod lua;
mod programs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use freestd_compat_tests::{Finished, finish};

const TARGETS: [&str; 3] = ["x86-64", "thumb", "bytecode"];

fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

/// A temporary folder in which commands run.
struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
            fs::write(folder.path(name), text).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names at its top, sorted, with spaces between.
    fn listing(&self) -> String {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names.join(" ")
    }

    /// Runs `program` with `arguments`, which are split at spaces.
    fn run(&self, program: &str, arguments: &str) -> Finished {
        finish(Command::new(program).args(arguments.split_whitespace()).current_dir(&self.0), &[])
    }

    fn freecc(&self, arguments: &str) -> Finished {
        self.run(env!("CARGO_BIN_EXE_freecc"), arguments)
    }

    /// Runs an x86-64 program of this folder's.
    fn execute(&self, program: &str) -> Finished {
        self.run("timeout", &format!("60 ./{program}"))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.disable_cleanup(true);
            eprintln!("the test's files are in {}", self.0.path().display());
        }
    }
}
