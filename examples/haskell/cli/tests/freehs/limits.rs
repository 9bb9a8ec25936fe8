//! Very long and very deep programs either work or are refused. None overflows the stack.

use crate::{freehs_on, is_full, rejection};

/// Writes a `main` that prints `size`, with a construct of that size.
type Generator = fn(usize) -> String;

fn nest(size: usize, open: &str, inside: &str, close: &str) -> String {
    format!("{}{inside}{}", open.repeat(size), close.repeat(size))
}

fn numbered(size: usize, line: fn(usize) -> String) -> String {
    (0..size).map(line).collect()
}

const NESTED: &[Generator] = &[
    |size| format!("main = print {}", nest(size, "(succ ", "0", ")")),
    |size| {
        format!(
            "main = print $ let x = 0 in {}",
            nest(size, "let y = succ x in let x = y in ", "x", "")
        )
    },
    |size| {
        format!("f :: {} -> Int\nf _ = {size}\nmain = print (f [])", nest(size, "[", "Int", "]"))
    },
    |size| format!("f {} = x\nmain = print (f {size})", nest(size, "~(", "x", ")")),
];

const LONG: &[Generator] = &[
    |size| format!("main = print ({}0 :: Int)", "1 + ".repeat(size)),
    |size| format!("main = print (length [{}()])", "(), ".repeat(size - 1)),
    |size| format!("main :: IO ()\nmain = do\n{}  print {size}", "  return ()\n".repeat(size)),
    |size| {
        format!(
            "f :: Int -> Int\n{}main = print (f ({size} - 1))",
            numbered(size, |n| format!("f {n} = {n} + 1\n"))
        )
    },
    |size| {
        format!(
            "f :: Int -> Int\nf x\n{}main = print (f {size})",
            numbered(size, |n| format!("  | x == {n} + 1 = x\n"))
        )
    },
    |size| {
        format!(
            "main = print x{size} where\n  x0 = 0 :: Int\n{}",
            numbered(size, |n| format!("  x{} = x{n} + 1\n", n + 1))
        )
    },
];

fn assert_works(generate: &Generator, size: usize) {
    let output = freehs_on("run", &[("a.hs", &generate(size))]);
    assert_eq!(output.stdout, format!("{size}\n").as_bytes(), "{}{output:?}", generate(2));
}

#[test]
fn programs_within_the_limits_work() {
    NESTED.iter().for_each(|generate| assert_works(generate, 300));
    LONG.iter().for_each(|generate| assert_works(generate, if is_full() { 19_000 } else { 1000 }));
}

#[test]
fn nested_lazy_patterns_do_not_multiply() {
    let lazy: Generator = |size| {
        let pattern =
            format!("{}_{}", numbered(size, |n| format!("~(x{} : ", n + 1)), ")".repeat(size));
        format!("f {pattern} = x{size}\nmain = print (f [1 ..])")
    };
    assert_works(&lazy, 30);
}

#[test]
fn a_type_too_deep_to_derive_for_is_refused() {
    let source =
        format!("module A where\ndata T a = T {} deriving Functor", nest(600, "[", "a", "]"));
    assert!(rejection(&[("A.hs", &source)]).contains("too large to derive"));
}

#[test]
fn a_chain_of_calls_has_no_limit() {
    let chain: Generator = |size| {
        let links = numbered(size, |n| format!("f{} x = f{n} (x + 1)\n", n + 1));
        format!("f0 x = x :: Int\n{links}main = print (f{size} 0)")
    };
    assert_works(&chain, if is_full() { 100_000 } else { 3000 });
}

#[test]
fn programs_beyond_the_limits_are_refused() {
    for generate in NESTED {
        assert!(rejection(&[("a.hs", &generate(1001))]).contains("nested more than 1000 deep"));
    }
    for generate in LONG {
        assert!(rejection(&[("a.hs", &generate(20_001))]).contains("limited to 20000 in a row"));
    }
}

#[test]
fn types_that_grow_exponentially_are_refused() {
    let inferred = format!(
        "module A where\nf0 x = (x, x)\n{}",
        numbered(40, |n| format!("f{} = f{n} . f{n}\n", n + 1))
    );
    let written = format!(
        "module A where\ntype T0 = Int\n{}",
        numbered(40, |n| format!("type T{} = (T{n}, T{n})\n", n + 1))
    );
    let applied = format!("d x = (x, x)\nmain = print {}", nest(100, "(d ", "()", ")"));
    for source in [inferred, written, applied] {
        assert!(rejection(&[("a.hs", &source)]).contains("more than 20000 parts"));
    }
}
