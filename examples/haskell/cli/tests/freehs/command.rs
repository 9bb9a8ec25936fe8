//! The command's verbs and options.

use crate::{freehs, freehs_on};
use std::{fs, path::PathBuf, process::Output};
use tempfile::TempDir;

const ECHO: &str = "\
import System.Environment
import System.Exit
main = getArgs >>= print >> exitWith (ExitFailure 3)
";

fn echo() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("echo.hs");
    fs::write(&file, ECHO).unwrap();
    (folder, file)
}

fn assert_fails_with(output: Output, message: &str) {
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(message), "{output:?}");
}

#[test]
fn a_program_and_its_image_get_their_arguments_and_give_their_status() {
    let (_folder, file) = echo();
    assert!(freehs("build", &file).status().unwrap().success());
    for file in [file.with_extension("hsi"), file] {
        let output = freehs("run", &file).args(["--heap", "a b", "--help"]).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stdout), "[\"--heap\",\"a b\",\"--help\"]\n");
        assert_eq!(output.status.code(), Some(3));
    }
}

#[test]
fn build_never_replaces_the_source() {
    let (_folder, file) = echo();
    assert_fails_with(freehs("build", &file).arg("-o").arg(&file).output().unwrap(), "source file");
    assert_eq!(fs::read_to_string(file).unwrap(), ECHO);
}

#[test]
fn what_cannot_run_is_explained() {
    let (_folder, file) = echo();
    assert_fails_with(
        freehs("run", &file.with_file_name("no.hs")).output().unwrap(),
        "no.hs: error: cannot read",
    );
    assert_fails_with(freehs_on("run", &[("a.hsi", ECHO)]), "not a compiled Haskell program");
    assert_fails_with(freehs_on("run", &[("A.hs", "module A where")]), "does not define `main`");
    let foreign = "foreign import ccall \"beep\" main :: IO ()";
    assert_fails_with(freehs_on("run", &[("a.hs", foreign)]), "\"beep\"");
}
