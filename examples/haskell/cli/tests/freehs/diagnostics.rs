//! Programs that must be rejected, and what is said about them.

use crate::{freehs, programs, recorded, rejection};

#[test]
fn what_ghc_rejects_is_rejected_at_the_same_line() {
    let programs = programs("rejected");
    assert!(programs.len() >= 40);
    let mut failures = String::new();
    for program in programs {
        let output = freehs("check", &program).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        let place = format!(
            "{}:{}:",
            program.file_name().unwrap().display(),
            recorded(&program, "line").trim()
        );
        if output.status.code() != Some(1) || !message.starts_with(&place) {
            failures += &format!("GHC says {place}\n{message}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_mismatch_shows_the_place_both_types_and_the_line() {
    let expected = "\
a.hs:3:18: error: `Char` does not match `Bool`
    expected: String
       found: [Bool]
 3 |         putStrLn flags
   |                  ^
";
    assert_eq!(
        rejection(&[("a.hs", "flags = [True]\r\nmain = do\r\n\tputStrLn flags\r\n")]),
        expected
    );
}

#[test]
fn an_error_in_an_import_names_that_file() {
    let message = rejection(&[("a.hs", "import B\nmain = b"), ("B.hs", "module B where\n\nb = c")]);
    assert!(message.starts_with("B.hs:3:5: error: the variable `c` is not in scope"), "{message}");
}

#[test]
fn modules_cannot_import_each_other() {
    let files = [("A.hs", "module A where\nimport B"), ("B.hs", "module B where\nimport A")];
    assert!(rejection(&files).starts_with("B.hs:2:8: error: the module A imports itself"));
}

#[test]
fn an_unsupported_extension_is_named() {
    for (source, extension) in [
        ("{-# LANGUAGE OverloadedStrings #-}", "OverloadedStrings"),
        ("data T where", "GADTs"),
        ("class C a b", "MultiParamTypeClasses"),
        ("f :: (forall a. a) -> Int", "RankNTypes"),
        ("type family F a", "TypeFamilies"),
        ("deriving instance Eq T", "StandaloneDeriving"),
        ("x = read @Int", "TypeApplications"),
        ("f (g -> x) = x", "ViewPatterns"),
    ] {
        let message = rejection(&[("a.hs", source)]);
        assert!(message.contains(&format!("`{extension}`")), "{message}");
    }
}
