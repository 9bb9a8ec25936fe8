//! Puts the C library into the compiler: its headers as text, and its code compiled by freecc.

use std::error::Error;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::{env, fs};

use freecc_back::{ObjectWriter, Optimizer};
use freecc_front::{Files, Options};
use freecc_ir::{Target, system::Syscall};

const LIBC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../libc");

struct Disk;

impl Files for Disk {
    fn open(&self, path: &str) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(Box::new(BufReader::new(fs::File::open(path)?)))
    }
}

/// Compiles `sources` into one library. The headers are not system headers here, so they are checked.
fn library(target: Target, sources: &[PathBuf]) -> Result<Vec<u8>, String> {
    let include =
        ["freestanding", "include", "src"].map(|folder| format!("{LIBC}/{folder}")).into();
    let (options, mut library) = (Options { include, ..Options::new(target) }, Vec::new());
    for source in sources {
        let mut backend =
            Optimizer::new(ObjectWriter::new(target, &mut library), freecc_back::Options::FULL);
        freecc_front::compile(&source.to_string_lossy(), &Disk, &options, &mut backend)
            .map_err(|error| error.to_string())?;
    }
    Ok(library)
}

/// C that compiles only if the library numbers the system calls as the IR does.
fn number_check() -> String {
    let assertion = |call: &Syscall| {
        format!("_Static_assert(SYS_{0} == {1}, \"{0}\");\n", call.name(), *call as u32)
    };
    Syscall::ALL
        .iter()
        .map(assertion)
        .fold("#include <internal.h>\n".into(), |text, line| text + &line)
}

/// The files of one of the C library's folders, in order.
fn files(folder: &str) -> io::Result<Vec<PathBuf>> {
    let folder = Path::new(LIBC).join(folder);
    println!("cargo::rerun-if-changed={}", folder.display());
    let mut files = Vec::new();
    let mut folders = vec![folder];
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() { folders.push(path) } else { files.push(path) }
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut sources = files("src")?;
    sources.retain(|path| path.extension().is_some_and(|ending| ending == "c"));
    fs::write(sources.push_mut(out.join("numbers.c")), number_check())?;
    for target in [Target::Thumb, Target::Bytecode] {
        fs::write(out.join(format!("{target:?}.a")), library(target, &sources)?)?;
    }
    let mut table = String::from("[");
    for path in [files("freestanding")?, files("include")?].concat() {
        let path = path.to_string_lossy().replace('\\', "/");
        let name = path.rsplit("/libc/").next().unwrap_or_default();
        table += &format!("({name:?}, include_bytes!({path:?})),");
    }
    Ok(fs::write(out.join("headers.rs"), table + "]")?)
}
