//! Damaged programs must be compiled or rejected, and never crash any stage.

use std::io;

use fastrand::Rng;
use freecc_back::{ObjectWriter, Optimizer, X86};
use freecc_front::{Options, Stage, Strictness};
use freecc_ir::Target;

use crate::corpus::{programs, split};

/// Stands in for the headers, which would take most of the time.
const PRELUDE: &str = "typedef unsigned long size_t, uintptr_t; typedef unsigned char uint8_t; typedef unsigned short uint16_t;
typedef unsigned uint32_t; typedef unsigned long long uint64_t; typedef __builtin_va_list va_list;
int printf(const char *, ...), puts(const char *), putchar(int);
#define NULL ((void *)0)
#define va_start __builtin_va_start
#define va_arg __builtin_va_arg
#define va_end
";

const EXTREMES: [&str; 16] = [
    "0",
    "-1",
    "2147483647",
    "4294967295",
    "9223372036854775807",
    "1e999",
    "0.1L",
    "\\\n",
    "\n#",
    "##",
    "/*",
    "\"",
    "\0",
    "é",
    "{}",
    "()",
];

/// Runs of word characters, and other characters singly.
fn words(text: &str) -> Vec<&[u8]> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    text.as_bytes().chunk_by(|a, b| is_word(a) && is_word(b)).collect()
}

fn mutate(rng: &mut Rng, corpus: &[Vec<&[u8]>]) -> Vec<u8> {
    let (own, other) = (rng.choice(corpus).unwrap(), rng.choice(corpus).unwrap());
    let mut text = own.clone();
    for _ in 0..rng.usize(1..4) {
        let (at, donor) = (rng.usize(..text.len()), if rng.bool() { own } else { other });
        let from = rng.usize(..donor.len());
        match rng.u8(..8) {
            0 if text.len() > 1 => _ = text.remove(at),
            1 => text[at] = rng.choice(EXTREMES).unwrap().as_bytes(),
            2 => _ = text.splice(at..at, donor[from..].iter().take(rng.usize(1..12)).copied()),
            // Like for like often stays valid, and so reaches the later stages.
            _ => {
                let class = |word: &[u8]| {
                    (
                        word[0].is_ascii_digit(),
                        word[0].is_ascii_alphabetic(),
                        b"+-*/%&|^<>".contains(&word[0]),
                    )
                };
                let alike = donor[from..].iter().find(|word| {
                    class(word) == class(text[at]) && class(word) != (false, false, false)
                });
                text[at] = alike.unwrap_or(&text[at]);
            }
        }
    }
    [PRELUDE.as_bytes(), &text.concat()].concat()
}

/// Returns whether it compiled.
fn exercise(text: &[u8], round: usize) -> bool {
    let (files, target) =
        ([("p.c", text)], [Target::X86_64, Target::Thumb, Target::Bytecode][round % 3]);
    let strictness = [Strictness::Usual, Strictness::Permissive][round % 2];
    let options = Options { strictness, ..Options::new(target) };
    let stage =
        [Stage::Preprocess { line_markers: true }, Stage::Lex, Stage::Parse, Stage::Validate]
            [round / 6 % 4];
    _ = freecc_front::print(stage, "p.c", &files, &options, &mut io::sink());
    let passes = freecc_back::Options::FULL;
    let result = match target {
        Target::X86_64 => freecc_front::compile(
            "p.c",
            &files,
            &options,
            &mut Optimizer::new(X86::new(io::sink()), passes),
        ),
        _ => freecc_front::compile(
            "p.c",
            &files,
            &options,
            &mut Optimizer::new(ObjectWriter::new(target, io::sink()), passes),
        ),
    };
    result.map_err(|error| error.to_string()).is_ok()
}

#[test]
fn damaged_programs_never_crash_the_compiler() {
    let cases = programs().into_iter().chain(split(&crate::fixture("invalid.c")));
    let texts: Vec<String> = cases
        .map(|case| {
            case.text
                .lines()
                .filter(|line| !line.starts_with("#include <"))
                .flat_map(|line| [line, "\n"])
                .collect()
        })
        .collect();
    let corpus: Vec<_> = texts.iter().map(|text| words(text)).collect();
    let (rounds, rng) =
        (if freestd_compat_tests::full() { 100_000 } else { 3000 }, &mut Rng::with_seed(1));
    let mut compiled = 0;
    for round in 0..rounds {
        let text = mutate(rng, &corpus);
        let Ok(valid) = std::panic::catch_unwind(|| exercise(&text, round)) else {
            panic!("round {round} crashed on:\n{}", String::from_utf8_lossy(&text));
        };
        compiled += usize::from(valid);
    }
    assert!((rounds / 20..rounds / 2).contains(&compiled), "{compiled} of {rounds} compiled");
}
