//! Lists a test for each program in `programs/` on each board in `boards/`.

use std::{env, fs, path::Path};

fn stems(dir: &str) -> Vec<String> {
    println!("cargo::rerun-if-changed={dir}");
    let entries = fs::read_dir(dir).expect("the folder exists").map(|entry| entry.unwrap().path());
    let mut names: Vec<_> =
        entries.map(|path| path.file_stem().unwrap().display().to_string()).collect();
    names.sort();
    names
}

fn main() {
    let boards = stems("../boards");
    let mut tests = String::new();
    for program in stems("programs") {
        tests += &format!("mod r#{program} {{");
        for board in &boards {
            let name = board.replace('-', "_");
            tests +=
                &format!("#[test] fn on_{name}() {{ super::compare({program:?}, {board:?}) }}");
        }
        tests += "}\n";
    }
    let out_dir = env::var("OUT_DIR").unwrap();
    fs::write(Path::new(&out_dir).join("programs.rs"), tests).unwrap();
    fs::write(Path::new(&out_dir).join("boards.rs"), format!("&{boards:?}")).unwrap();
}
