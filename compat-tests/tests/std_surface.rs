//! Whatever the toolchain's documentation lists as stable in std, outside `os` and `arch`, is in
//! freestd, or else is named in `docs/differences.md`.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use freestd_compat_tests::{command, finish, root};

const UNSTABLE: &str = r#"class="stab unstable""#;

/// A module, type, trait, function, constant or macro.
struct Item {
    path: String,
    /// Paths to its associated functions, unless it is `core`'s or `alloc`'s own.
    methods: Vec<String>,
}

#[test]
fn the_page_of_differences_names_all_that_is_missing() {
    let mut items = Vec::new();
    read_module(&docs(), "std", &mut items);
    let paths: Vec<_> = items.iter().map(|item| item.path.as_str()).collect();
    assert!(paths.contains(&"std::collections::hash_map::Entry"), "the docs have a new layout");

    let missing =
        missing(&paths, |path| format!("use {path} as _;"), &["E0432", "E0433", "E0603", "E0658"]);
    let found = items.iter().filter(|item| !missing.contains(&item.path));
    let methods: Vec<_> = found.flat_map(|item| &item.methods).map(String::as_str).collect();
    assert!(methods.contains(&"std::sync::Mutex::lock"), "the docs have a new layout");
    // Types left to inference give other errors, which do not matter here.
    let mention = |path: &str| format!("const _: fn() = || _ = {path};");
    let missing_methods = self::missing(&methods, mention, &["E0576", "E0599", "E0624"]);

    let page = fs::read_to_string(root().join("docs/differences.md")).unwrap();
    let section =
        page.split("\n## ").find(|it| it.starts_with("Missing names")).expect("a section");
    let named = section.split('`').filter(|name| name.starts_with("std::")).map(String::from);
    assert_eq!(&missing | &missing_methods, named.collect());

    let (present, total) = (items.len() - missing.len(), items.len());
    assert!(present * 100 >= total * 98, "only {present} of {total} items resolve");
    let share = (present * 1000 / total) as f64 / 10.0;
    let figure = format!("{present} of the {total} stable items ({share}%)");
    assert!(section.replace('\n', " ").contains(&figure), "the page should say: {figure}");
}

fn docs() -> PathBuf {
    let sysroot = finish(Command::new("rustc").arg("--print=sysroot"), &[]).expect_status(0).text();
    let docs = Path::new(sysroot.trim()).join("share/doc/rust/html/std");
    assert!(docs.is_dir(), "std's docs are missing: run `rustup component add rust-docs`");
    docs
}

/// The page at `file`, if it documents something stable and is no mere redirection.
fn stable_page(file: &Path) -> Option<String> {
    let page = fs::read_to_string(file).ok()?;
    let (_, content) = page.split_once(r#"id="main-content""#)?;
    (!heading(content).contains(UNSTABLE)).then(|| content.into())
}

/// The part of a page, or of a method's entry, that comes before its prose.
fn heading(html: &str) -> &str {
    let ends = [r#"class="docblock"#, "<h2 "].iter().filter_map(|end| html.find(end));
    &html[..ends.min().unwrap_or(html.len())]
}

fn read_module(dir: &Path, module: &str, items: &mut Vec<Item>) {
    for entry in fs::read_dir(dir).unwrap() {
        let file = entry.unwrap().path();
        let file_name = file.file_name().unwrap().to_str().unwrap();
        let (kind, name, page) = match file_name.split('.').collect::<Vec<_>>()[..] {
            ["os" | "arch"] if module == "std" => continue,
            [name] => ("module", name, stable_page(&file.join("index.html"))),
            ["primitive", name @ ("f32" | "f64"), "html"] => {
                ("primitive", name, stable_page(&file))
            }
            ["primitive" | "keyword", ..] => continue,
            [kind, name, "html"] => (kind, name, stable_page(&file)),
            _ => continue,
        };
        let Some(page) = page else { continue };
        let path = match kind {
            "primitive" => format!("std::primitive::{name}"),
            "macro" if name == "try" => "std::r#try".into(),
            _ => format!("{module}::{name}"),
        };
        if kind == "module" {
            read_module(&file, &path, items);
        }
        let is_own = kind == "primitive" || heading(&page).contains("/src/std/");
        let owner = if kind == "trait" { format!("<() as {path}>") } else { path.clone() };
        let methods = methods(&page).filter(|_| is_own).map(|name| format!("{owner}::{name}"));
        items.push(Item { methods: methods.collect(), path });
    }
}

/// The stable functions that a type or trait declares itself.
fn methods(page: &str) -> impl Iterator<Item = &str> {
    let others =
        ["deref-methods", "trait-implementations", "synthetic-", "foreign-", "implementors"];
    let ends = others.iter().filter_map(|id| page.find(&format!(r#"<h2 id="{id}"#)));
    let entries = page[..ends.min().unwrap_or(page.len())].split(r#"<section id=""#);
    entries.filter(|entry| !heading(entry).contains(UNSTABLE)).filter_map(|entry| {
        let id = entry.strip_prefix("method.").or_else(|| entry.strip_prefix("tymethod."))?;
        // A second method of one name has a suffix such as `-1`.
        id.split(['"', '-']).next()
    })
}

/// The `paths` whose `line` of code fails on a bare board with one of the error `codes`.
fn missing(paths: &[&str], line: impl Fn(&str) -> String, codes: &[&str]) -> BTreeSet<String> {
    // The last path shows that the compiler got as far as the check.
    const CONTROL: &str = "std::string::String::no_such_name";
    let paths = [paths, &[CONTROL]].concat();
    let dir = tempfile::tempdir().unwrap();
    let file = dir.path().join("surface.rs");
    let code: String = paths.iter().map(|path| line(path) + "\n").collect();
    fs::write(&file, format!("#![allow(warnings)] fn main() {{}} {code}")).unwrap();

    let report = finish(&mut command("build", &file, "wasm"), &[]).stderr;
    let errors = report.split("error[").filter(|it| codes.iter().any(|code| it.starts_with(code)));
    let path_of = |error: &str| {
        let line = error.split_once("surface.rs:")?.1.split_once(':')?.0.parse::<usize>().ok()?;
        Some(paths[line - 1].to_owned())
    };
    let mut missing: BTreeSet<_> = errors.map(|error| path_of(error).expect(error)).collect();
    assert!(missing.remove(CONTROL), "{report}");
    missing
}
