//! The command line, its files and its messages.

use std::fs;

use crate::{Folder, TARGETS};

const HELLO: &str = "int puts(const char *);\nint main(void) { puts(\"hello\"); return 0; }\n";

#[test]
fn outputs_take_the_usual_names() {
    let folder = Folder::with(&[("dir/foo.c", HELLO)]);
    folder.freecc("dir/foo.c").expect_status(0);
    folder.execute("dir/foo").expect_stdout("hello\n");
    for flag in ["-S", "-c"] {
        folder.freecc(&format!("{flag} dir/foo.c")).expect_status(0);
        folder.freecc(&format!("{flag} {}", folder.path("dir/foo.c").display())).expect_status(0);
    }
    assert_eq!(folder.listing(), "dir foo.o foo.s");
    assert_eq!(fs::read_dir(folder.path("dir")).unwrap().count(), 4);
    for input in ["foo.s", "foo.o"] {
        folder.freecc(&format!("{input} -o again")).expect_status(0);
        folder.execute("again").expect_stdout("hello\n");
    }
}

#[test]
fn each_stage_prints_and_writes_nothing() {
    let folder = Folder::with(&[("p.c", "#define N 2\nint f(char c) { return c * N + 1; }")]);
    for (flag, shown) in [
        ("-E", "# 2 \"p.c\"\nint f(char c) { return c * 2 + 1; }\n"),
        ("--lex", "2:17 keyword return\n"),
        ("--parse", "define f function(char c)\n  return ((c * 2) + 1)\nend\n"),
        ("--validate", "(((($0: char): int) * (2: int): int) + (1: int): int)"),
        ("--tacky -O0", "mul.i32"),
        ("--codegen", "ret"),
        ("--codegen --target thumb", "f:"),
    ] {
        let printed = folder.freecc(&format!("{flag} p.c")).expect_status(0).text();
        assert!(printed.contains(shown), "{flag}:\n{printed}");
    }
    assert_eq!(folder.listing(), "p.c");
}

#[test]
fn a_stage_rejects_only_its_own_errors() {
    for (text, passes, fails) in [
        ("int x = 1x;", "-E", "--lex"),
        ("int x = ;", "--lex", "--parse"),
        ("int x = y;", "--parse", "--validate"),
    ] {
        let folder = Folder::with(&[("p.c", text)]);
        folder.freecc(&format!("{passes} p.c")).expect_status(0);
        folder.freecc(&format!("{fails} p.c")).expect_status(1);
    }
}

#[test]
fn a_named_pass_runs_alone() {
    let folder = Folder::with(&[("p.c", "int g(void); int f(void) { return 1; g(); }")]);
    let calls = |flags| {
        folder.freecc(&format!("--tacky {flags} p.c")).expect_status(0).text().contains("call")
    };
    assert!(calls("-O0") && calls("--fold-constants"));
    assert!(
        !calls("")
            && !calls("--eliminate-unreachable-code")
            && !calls("--fold-constants --optimize")
    );
}

#[test]
fn several_files_link_on_every_target() {
    let folder = Folder::with(&[
        (
            "main.c",
            "#include <stdio.h>\n#include <lib.h>\n#include \"inc/../inc/lib.h\"\nstatic int own = 1;\nint main(void) { printf(\"%d\\n\", twice(own) + get(N) + GONE); }",
        ),
        (
            "lib.c",
            "#include \"inc/lib.h\"\nstatic int own = 20;\nextern inline int twice(int);\nint get(int n) { return own + n; }",
        ),
        (
            "inc/lib.h",
            "#pragma once\nenum { GONE };\nint get(int);\ninline int twice(int v) { return 2 * v; }",
        ),
    ]);
    for target in TARGETS {
        folder.freecc(&format!("--target={target} -c lib.c")).expect_status(0);
        folder
            .freecc(&format!(
                "--target {target} -Wall -std=c99 -g -I inc -DN=300 -DGONE -U GONE main.c lib.o -lm"
            ))
            .expect_status(0);
        if target == "x86-64" {
            folder.execute("main").expect_stdout("322\n");
        } else {
            let mut printed = Vec::new();
            let program = fs::File::open(folder.path("main")).unwrap();
            bcrun::run(
                program,
                &["main"],
                &mut bcrun::Host::new(&[][..], &mut printed, Vec::new()),
            )
            .unwrap();
            assert_eq!(printed, b"322\n");
        }
    }
    assert_eq!(folder.listing(), "inc lib.c lib.o main main.c");
}

#[test]
fn no_input_or_unrelated_file_is_replaced() {
    let files = [
        ("a.c", "#include \"data.inc\"\n"),
        ("data.inc", HELLO),
        ("a", "my notes"),
        ("a.s", "mine"),
        ("a.o", "mine"),
        ("b.c", "int b;"),
    ];
    let folder = Folder::with(&files);
    std::os::unix::fs::symlink("a.c", folder.path("link")).unwrap();
    for (arguments, why) in [
        ("a.c", "'a' exists and is not a program"),
        ("-E a.c -o ./a.c", "would replace the input"),
        ("a.c -o link", "would replace the input"),
        ("a.c -o data.inc", "would replace the input"),
        ("a.c a.o -o a.o", "would replace the input"),
        ("-o b.c a.c", "would replace a source file"),
        ("a.c -o .", "is a directory"),
        ("-c b.c ./b.c", "both be written"),
    ] {
        folder.freecc(arguments).expect_status(1).expect_in_stderr(why);
    }
    folder.freecc("a.c -o program").expect_status(0);
    folder.freecc("b.c -o program").expect_status(1).expect_in_stderr("main");
    folder.execute("program").expect_stdout("hello\n");
    files.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    assert_eq!(folder.listing(), "a a.c a.o a.s b.c data.inc link program");
}

#[test]
fn mistakes_on_the_command_line_are_named() {
    let folder = Folder::with(&[("p.c", HELLO), ("q.c", "int q = ;")]);
    for (arguments, why) in [
        ("", "no input files"),
        ("absent.c", "absent.c: No such file"),
        ("p.c --frobnicate", "unknown option '--frobnicate'"),
        ("p.c -o", "-o needs a value"),
        ("p.c --target z80", "unknown target 'z80'"),
        ("-c p.c q.c -o both.o", "-o names one file"),
        ("-c p.c q.c", "q.c:1:9"),
        ("p.c -o absent/p", "cannot write 'absent/p'"),
        ("-b p.c -lpng", "only for x86-64"),
    ] {
        folder.freecc(arguments).expect_status(1).expect_in_stderr(why);
    }
    assert_eq!(folder.listing(), "p.c q.c");
}

#[test]
fn an_error_points_into_its_line() {
    let folder = Folder::with(&[
        ("p.c", "#include \"h.h\"\n"),
        ("h.h", "\u{feff}int a = \\\r\n\t/* é */ 1 + b;\r\n"),
    ]);
    let expected =
        "h.h:2:15: error: 'b' is not declared\n    2 | \t/* é */ 1 + b;\n      | \t            ^\n";
    assert_eq!(folder.freecc("p.c").stderr, expected);
}

#[test]
fn a_file_saved_on_windows_gives_the_same_code() {
    let clean = "#define A \\\n 1 // note\n#if A\nchar *s = \"a\\\nb\";\n#endif\n";
    let saved = format!("\u{feff}{}", clean.trim_end().replace('\n', "\r\n"));
    let folder = Folder::with(&[("clean.c", clean), ("SAVED.C", &saved)]);
    folder
        .freecc("--tacky SAVED.C")
        .expect_status(0)
        .expect_stdout(&folder.freecc("--tacky clean.c").text());
    fs::write(folder.path("wide.c"), b"\xff\xfei\0n\0t\0").unwrap();
    folder.freecc("wide.c").expect_status(1).expect_in_stderr("UTF-16");
}

#[test]
fn an_iso_standard_turns_on_trigraphs() {
    let folder = Folder::with(&[("p.c", "\"???=??!??(\" __STRICT_ANSI__")]);
    folder.freecc("-E -P p.c").expect_stdout("\"???=??!??(\" __STRICT_ANSI__\n");
    folder.freecc("-E -P -std=c99 p.c").expect_stdout("\"?#|[\" 1\n");
}

#[test]
fn a_header_is_read_again_unless_all_of_it_is_guarded() {
    let guarded = "#ifndef G\n#define G\nin\n";
    for (header, expected) in [
        (format!("/* note */\n{guarded}#endif\n"), "in in"),
        (format!("{guarded}#endif\nafter"), "in after after in after"),
        (format!("before\n{guarded}#endif"), "before in before before in"),
        (format!("{guarded}#else\nagain\n#endif"), "in again in"),
    ] {
        let main = "#include \"h.h\"\n#include \"h.h\"\n#undef G\n#include \"h.h\"\n";
        let printed = Folder::with(&[("p.c", main), ("h.h", &header)]).freecc("-E -P p.c").text();
        assert_eq!(printed.split_whitespace().collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn pedantic_errors_rejects_the_two_usual_liberties() {
    for text in
        ["unsigned *f(int *p) { return p; }", "int f(int **p, const int **q) { return p == q; }"]
    {
        let folder = Folder::with(&[("p.c", text)]);
        folder.freecc("-fsyntax-only p.c").expect_status(0);
        folder.freecc("-fsyntax-only -pedantic-errors p.c").expect_status(1);
    }
}

#[test]
fn permissive_accepts_what_gcc_warns_of() {
    let folder = Folder::with(&[(
        "p.c",
        "int main(void) { const char c[] = \"\\7\"; unsigned char *p = c; void *v = p; int e[1] = {}; return *(char *)(v + *e); }",
    )]);
    folder.freecc("p.c").expect_status(1);
    folder.freecc("-fpermissive p.c").expect_status(0);
    folder.execute("p").expect_status(7);
}

#[test]
fn the_systems_headers_are_read() {
    let names = "assert ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg stdbool stddef \
        stdint stdio stdlib stdnoreturn string time uchar wchar wctype dirent dlfcn fcntl glob netdb poll pthread regex \
        termios unistd arpa/inet sys/epoll sys/mman sys/socket sys/stat sys/time sys/wait";
    let includes: String =
        names.split_whitespace().map(|name| format!("#include <{name}.h>\n")).collect();
    let sizes = [
        "struct stat",
        "struct epoll_event",
        "struct sigaction",
        "jmp_buf",
        "pthread_mutex_t",
        "regex_t",
        "fenv_t",
        "va_list",
        "FILE",
    ];
    let prints: String = sizes
        .map(|name| format!("printf(\"%zu %zu\\n\", sizeof({name}), alignof({name}));"))
        .concat();
    let folder = Folder::with(&[(
        "p.c",
        &format!("#define _GNU_SOURCE\n{includes}int main(void) {{ {prints} }}"),
    )]);
    folder.freecc("p.c").expect_status(0);
    folder.execute("p").expect_stdout(&crate::programs::oracle(&folder).unwrap().1);
}

#[test]
fn long_double_constants_have_gccs_bits() {
    let mut rng = fastrand::Rng::with_seed(80);
    let mut number =
        |reach: i32| format!("{}.{}e{}L", rng.i32(..), rng.u128(..), rng.i32(-reach - 40..reach));
    let mut random: Vec<_> = (0..100).map(|_| number(4920)).collect();
    random.extend(
        ["+", "-", "*", "/"]
            .repeat(50)
            .into_iter()
            .map(|op| format!("{} {op} {}", number(1), number(1))),
    );
    let edges = [
        "0.L",
        "-0.1L",
        "LDBL_MAX",
        "LDBL_MIN",
        "LDBL_TRUE_MIN",
        "0x1.ffffffffffffffffp0L",
        "18446744073709551615u",
        "5e-324",
        "1.0 / 0",
        "0.1L - 0.1L",
        "LDBL_MIN / 3",
        "LDBL_MAX * 2",
        "-2.0L * 0",
    ];
    let values = random.into_iter().chain(edges.map(String::from)).collect::<Vec<_>>().join(",\n");
    let main = "int main(void) { for (unsigned i = 0; i < sizeof v / sizeof *v; i++) printf(\"%La\\n\", v[i]); }";
    let folder = Folder::with(&[(
        "p.c",
        &format!("#include <float.h>\n#include <stdio.h>\nlong double v[] = {{{values}}};\n{main}"),
    )]);
    folder.freecc("p.c").expect_status(0);
    folder.execute("p").expect_stdout(&crate::programs::oracle(&folder).unwrap().1);
}
