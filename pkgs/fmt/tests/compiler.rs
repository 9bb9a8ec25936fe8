//! What the compiler makes of good and bad calls, with this crate's macros and with std's.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use fastrand::Rng;

/// Runs `cargo VERB` on a program of edition 2021 whose `main` has `lines` from line 2 on.
fn cargo(verb: &str, name: &str, imports: &str, lines: &[String]) -> Output {
    let (package, scratch) = (env!("CARGO_MANIFEST_DIR"), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let dir = scratch.join("fmt").join(name);
    let manifest = format!(
        "workspace = {{}}
        package = {{ name = {name:?}, edition = '2021' }}
        dependencies.freestd-fmt = {{ path = {package:?}, features = ['alloc'] }}
        profile.dev.debug = false"
    );
    let source = format!(
        "#![allow(warnings)] {imports} fn main() {{ let (v, x, e) = (&7usize, &3usize, &12usize);\n{}\n}}",
        lines.join("\n")
    );
    fs::create_dir_all(dir.join("src")).unwrap();
    fs::write(dir.join("Cargo.toml"), manifest).unwrap();
    fs::write(dir.join("src/main.rs"), source).unwrap();
    fs::copy(Path::new(package).join("../../Cargo.lock"), dir.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([verb, "--quiet", "--offline", "--message-format=short"]).current_dir(dir);
    cargo.env("CARGO_TARGET_DIR", scratch.join("fmt/target")).output().unwrap()
}

/// The line, column and message of each error.
fn errors(name: &str, imports: &str, lines: &[String]) -> BTreeSet<(usize, usize, String)> {
    let stderr = String::from_utf8(cargo("check", name, imports, lines).stderr).unwrap();
    let parse = |report: &str| {
        let (line, rest) = report.strip_prefix("src/main.rs:")?.split_once(':')?;
        let (column, message) = rest.split_once(": ")?;
        Some((line.parse().ok()?, column.parse().ok()?, message.to_owned()))
    };
    stderr.lines().filter_map(parse).collect()
}

#[track_caller]
fn assert_runs(name: &str, imports: &str, lines: &[String]) {
    let output = cargo("run", name, imports, lines);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

const OURS: &str = "use freestd_fmt::{assert, assert_eq, format, panic, write, writeln};";

#[test]
fn a_bad_format_string_gets_rustcs_own_error() {
    let inputs = [
        r#""open {", 1"#,
        r#""close }""#,
        r#""{} and {}", 1"#,
        r#""{2}", 1"#,
        r#""{}", 1, 2"#,
        r#""{v}", unused = 1"#,
        r#""{a}", a = 1, a = 2"#,
        r#""{a} {}", a = 1, 2"#,
        r#""{:q}", 1"#,
        r#""{:65536}", 1"#,
        r#""{:.*}", 1"#,
        r#""{v.field}""#,
        r#""{_}""#,
        r#""%d", 1"#,
        r#""{}" 1"#,
        r#"b"{}", 1"#,
        r#"concat!("{v}")"#,
    ];
    let calls = ["format!(", "writeln!(String::new(), ", "assert!(true, ", "assert_eq!(1, 1, "];
    let lines: Vec<_> =
        calls.iter().flat_map(|call| inputs.map(|input| format!("{call}{input});"))).collect();
    let ours = errors("bad", &format!("{OURS} use std::fmt::Write;"), &lines);
    assert_eq!(ours, errors("bad", "use std::fmt::Write;", &lines));
    assert_eq!(ours.iter().map(|error| error.0).collect::<BTreeSet<_>>().len(), lines.len());
}

#[test]
fn a_bad_argument_is_reported_where_it_is() {
    let cases = [
        (r#"format!("{} {}", 1, [1]);"#, "[", "doesn't implement `std::fmt::Display`"),
        (r#"format!("{:x}", 1.5f32);"#, "1.5", "LowerHex"),
        (r#"format!("{:1$}", 1, 2u8);"#, "2u8", "mismatched types"),
        (r#"format!("{missing}");"#, "\"", "cannot find value `missing`"),
    ];
    let errors = errors("argument", OURS, &cases.map(|case| case.0.to_owned()));
    for (index, (source, culprit, words)) in cases.into_iter().enumerate() {
        let place = (index + 2, source.find(culprit).unwrap() + 1);
        let found =
            errors.iter().any(|error| (error.0, error.1) == place && error.2.contains(words));
        assert!(found, "{source} gave {errors:#?}");
    }
}

/// Before 2024 the temporaries of a block's last expression outlive its variables.
#[test]
fn a_call_can_end_a_block_of_edition_2021() {
    let lines = [
        "let mut text = String::new();",
        r#"{ let local = String::from("a"); write!(text, "{local:>2} {}", local.len()) }.unwrap();"#,
        r#"text += &{ let cell = std::cell::RefCell::new(1); format!("{}", cell.borrow()) };"#,
        r#"assert_eq!(text, " a 11");"#,
    ];
    assert_runs("tail", &format!("{OURS} use std::fmt::Write;"), &lines.map(String::from));
}

#[test]
fn hundreds_of_arguments_are_accepted() {
    let numbers: Vec<_> = (0..300).map(|number| number.to_string()).collect();
    let (format, arguments) = ("{}".repeat(numbers.len()), numbers.join(", "));
    let line = format!("assert_eq!(format!({format:?}, {arguments}), {:?});", numbers.concat());
    assert_runs("many", OURS, &[line]);
}

/// A format string from the grammar, perhaps damaged, with about as many arguments as it needs.
fn random_input(rng: &mut Rng) -> String {
    const PARTS: [&[&str]; 10] = [
        &["a", "é ", "{{", "}}", "\\", "\"\n"],
        &["0", "1", "v", "x", "n"],
        &[":"],
        &["<", "^", ">", "*<", "0>", "é^", "}>", "{<", ">>", ":^"],
        &["+", "-"],
        &["#"],
        &["0"],
        &["0", "5", "12", "0$", "1$", "x$", "e$"],
        &[".0", ".3", ".*", ".0$", ".x$", ".n$"],
        &["?", "x?", "X?", "x", "X", "o", "b", "e", "E", "p"],
    ];
    let mut format = String::new();
    for _ in 0..rng.usize(1..=2) {
        for (index, choices) in PARTS.into_iter().enumerate() {
            if choices == [":"] || rng.u8(..3) == 0 {
                format += rng.choice(choices).unwrap();
            }
            format += if index == 0 { "{" } else { "" };
        }
        format += "}";
    }
    let mut characters: Vec<_> = format.chars().collect();
    let place = rng.usize(..characters.len());
    match rng.u8(..6) {
        0 => _ = characters.remove(place),
        1 => characters
            .insert(place, rng.choice("{}:$.*0?x# _é".chars().collect::<Vec<_>>()).unwrap()),
        _ => {}
    }

    let mut input = format!("{:?}", String::from_iter(characters));
    for _ in 0..format.matches("{:").count() + format.matches(".*").count() {
        write!(input, ", {}", rng.choice(["v", "x", "e"]).unwrap()).unwrap();
    }
    input + if format.contains('n') { ", n = x" } else { "" }
}

/// Puts `code` in a function of its own, since rustc is slow with one very long function.
fn alone(code: String) -> String {
    format!("{{ fn case(v: &usize, x: &usize, e: &usize) {{ {code}; }} case(v, x, e) }}")
}

#[test]
fn random_format_strings_are_rejected_or_formatted_as_by_std() {
    let count = if std::env::var_os("FREESTD_TEST_FULL").is_some() { 2_000 } else { 400 };
    let mut rng = Rng::with_seed(2);
    let inputs: Vec<_> = (0..count).map(|_| random_input(&mut rng)).collect();
    let calls: Vec<_> = inputs.iter().map(|input| alone(format!("format!({input})"))).collect();
    let [ours, stds] = [OURS, ""].map(|imports| {
        errors("fuzz", imports, &calls).iter().map(|error| error.0 - 2).collect::<BTreeSet<_>>()
    });
    let disputed: Vec<_> = ours.symmetric_difference(&stds).map(|&index| &inputs[index]).collect();
    assert!(disputed.is_empty(), "only one side rejects {disputed:#?}");
    assert!((count / 10..count * 2 / 3).contains(&stds.len()), "{} are invalid", stds.len());

    let valid = inputs.iter().enumerate().filter(|(index, _)| !stds.contains(index));
    let check =
        |(_, input)| alone(format!("assert_eq!(freestd_fmt::format!({input}), format!({input}))"));
    assert_runs("fuzz", "", &valid.map(check).collect::<Vec<_>>());
}
