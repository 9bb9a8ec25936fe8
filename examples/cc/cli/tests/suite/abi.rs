//! freecc's objects call gcc's and are called by them, with random signatures.

use std::fmt::Write;

use fastrand::Rng;

use crate::Folder;

const SCALARS: [&str; 11] = [
    "signed char",
    "unsigned char",
    "short",
    "int",
    "unsigned",
    "long",
    "float",
    "float",
    "double",
    "double",
    "long double",
];

/// A type, and the path to each scalar that is set in it.
#[derive(Clone)]
struct Type {
    name: String,
    leaves: Vec<String>,
}

fn scalar(name: &str) -> Type {
    Type { name: name.into(), leaves: vec![String::new()] }
}

/// Defines a struct or union of scalars, arrays, bit-fields and `earlier` types.
fn aggregate(rng: &mut Rng, earlier: &[Type], header: &mut String) -> Type {
    let (is_union, name) = (rng.u8(..6) == 0, format!("t{}", earlier.len()));
    let (mut body, mut leaves) = (String::new(), Vec::new());
    for index in 0..rng.usize(1..4) {
        let inner = rng
            .choice(earlier)
            .filter(|_| rng.u8(..5) == 0)
            .cloned()
            .unwrap_or_else(|| scalar(rng.choice(SCALARS).unwrap()));
        let (suffix, paths) = match rng.u8(..6) {
            0 if inner.leaves.len() == 1 => ("[2]", vec!["[0]", "[1]"]),
            1 if inner.name == "int" => (" : 9", vec![""]),
            _ => ("", vec![""]),
        };
        write!(body, "{} m{index}{suffix}; ", inner.name).unwrap();
        if !is_union || index == 0 {
            leaves.extend(paths.iter().flat_map(|path| {
                inner.leaves.iter().map(move |leaf| format!(".m{index}{path}{leaf}"))
            }));
        }
    }
    let packed = if rng.u8(..8) == 0 { "__attribute__((packed))" } else { "" };
    writeln!(
        header,
        "typedef {} {packed} {{ {body}}} {name};",
        if is_union { "union" } else { "struct" }
    )
    .unwrap();
    Type { name, leaves }
}

fn set(variable: &str, ty: &Type, rng: &mut Rng) -> String {
    let stores: String =
        ty.leaves.iter().map(|leaf| format!("{variable}{leaf} = {}.5; ", rng.u8(..120))).collect();
    format!("{} {variable}; {stores}", ty.name)
}

fn show(variable: &str, ty: &Type) -> String {
    ty.leaves.iter().map(|leaf| format!("printf(\"%g \", (double){variable}{leaf}); ")).collect()
}

/// The text of the callers' file and of the callees'.
fn generate(seed: u64) -> [String; 2] {
    let rng = &mut Rng::with_seed(seed);
    let (mut header, mut types) =
        ("#include <stdarg.h>\nint printf(const char *, ...);\n".to_owned(), Vec::new());
    for _ in 0..30 {
        types.push(aggregate(rng, &types, &mut header));
    }
    types.extend(SCALARS.map(scalar));
    let (mut calls, mut callees) = (String::new(), String::new());
    for number in 0..40 {
        let (returns, count) = (rng.choice(&types).unwrap(), rng.usize(1..13));
        let fixed = if rng.bool() { count } else { rng.usize(1..=count) };
        let (mut parameters, mut body, mut setup) = (Vec::new(), String::new(), String::new());
        for index in 0..count {
            let (name, mut ty) = (format!("a{index}"), rng.choice(&types).unwrap().clone());
            if index + 1 >= fixed
                && ["char", "short", "float"].iter().any(|promoted| ty.name.ends_with(promoted))
            {
                ty = scalar("double");
            }
            if index < fixed {
                parameters.push(format!("{} {name}", ty.name));
            } else {
                let start = if index == fixed {
                    format!("va_list ap; va_start(ap, a{}); ", fixed - 1)
                } else {
                    String::new()
                };
                write!(body, "{start}{0} {name} = va_arg(ap, {0}); ", ty.name).unwrap();
            }
            body += &show(&name, &ty);
            setup += &set(&name, &ty, rng);
        }
        let head = format!(
            "{} f{number}({}{})",
            returns.name,
            parameters.join(", "),
            if fixed < count { ", ..." } else { "" }
        );
        let arguments = (0..count).map(|index| format!("a{index}")).collect::<Vec<_>>().join(", ");
        writeln!(header, "{head};").unwrap();
        writeln!(callees, "{head} {{ {body}{}return r; }}", set("r", returns, rng)).unwrap();
        writeln!(
            calls,
            "{{ {setup}{} r = f{number}({arguments}); {}printf(\"f{number}\\n\"); }}",
            returns.name,
            show("r", returns)
        )
        .unwrap();
    }
    [format!("{header}int main(void) {{\n{calls}}}\n"), header + &callees]
}

#[test]
fn objects_link_with_gccs_both_ways() {
    for seed in 0..if freestd_compat_tests::full() { 25 } else { 2 } {
        let [caller, callee] = generate(seed);
        let folder = Folder::with(&[("caller.c", &caller), ("callee.c", &callee)]);
        folder.run("gcc", "-c caller.c callee.c").expect_status(0);
        folder.run("gcc", "caller.o callee.o -o oracle").expect_status(0);
        let expected = folder.execute("oracle").expect_status(0).text();
        for inputs in ["caller.c callee.o", "caller.o callee.c"] {
            folder.freecc(&format!("{inputs} -o mixed")).expect_status(0);
            let actual = folder.execute("mixed").text();
            let differing = expected.lines().zip(actual.lines().chain([""])).find(|(a, b)| a != b);
            assert_eq!(differing, None, "seed {seed}, {inputs}");
        }
    }
}
