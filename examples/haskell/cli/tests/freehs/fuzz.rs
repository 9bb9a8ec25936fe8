//! Mutated programs get an answer from the compiler, never a panic.

use crate::{is_full, programs};
use fastrand::Rng;
use std::{fs, io, ops::Range, panic, path::Path};

const FRAGMENTS: &str = "( ) [ ] { } , ; ` ' \" \\ -> <- => :: = | .. @ ~ ! - _ : . {- -} -- {-# #-} \t \r \n \0 \u{feff} λ → \
    case class data default deriving do else forall foreign if import in infixl instance let module newtype of then \
    type where M. a x T Just Int Show Functor 0 0x 1e9 1.5 'a' () [] (,) \\x {..}";

/// The span of a random word, or of a random line.
fn span(rng: &mut Rng, text: &[u8], separators: &[u8]) -> Range<usize> {
    let at = rng.usize(..=text.len());
    let start =
        text[..at].iter().rposition(|byte| separators.contains(byte)).map_or(0, |index| index + 1);
    start..at + text[at..].iter().take_while(|byte| !separators.contains(byte)).count()
}

fn mutate(rng: &mut Rng, text: &mut Vec<u8>) {
    let separators: &[u8] = if rng.u8(..4) == 0 { b"\n" } else { b" \n(),[]" };
    let target = span(rng, text, separators);
    let fragments: Vec<_> = FRAGMENTS.split(' ').collect();
    let replacement = match rng.u8(..8) {
        0 => Vec::new(),
        1 => vec![rng.u8(..)],
        2 => return text.truncate(target.end.saturating_sub(rng.usize(..3))),
        3 | 4 => fragments[rng.usize(..fragments.len())].into(),
        _ => text[span(rng, text, separators)].to_vec(),
    };
    text.splice(target, replacement);
}

#[test]
fn mutated_programs_never_crash_the_compiler() {
    let seeds = [programs("programs"), programs("rejected")].concat();
    let seeds: Vec<_> = seeds.iter().map(|path| fs::read(path).unwrap()).collect();
    let rounds = if is_full() { 50_000 } else { 400 };
    let accepted = (0..rounds).filter(|&round| {
        let mut rng = Rng::with_seed(round);
        let mut text = seeds[rng.usize(..seeds.len())].clone();
        for _ in 0..rng.usize(1..=3) {
            mutate(&mut rng, &mut text);
        }
        let outcome = panic::catch_unwind(|| {
            let file = Path::new("a.hs");
            let mut read = |path: &Path| {
                if path == file { Ok(text.clone()) } else { Err(io::ErrorKind::NotFound.into()) }
            };
            freehs_compiler::compile(file, &mut read)
                .map_err(|diagnostic| diagnostic.to_string())
                .is_ok()
        });
        outcome.unwrap_or_else(|_| {
            panic!("round {round} crashed on:\n{}", String::from_utf8_lossy(&text))
        })
    });
    // Some mutants must get through every pass, or only the parser has been tested.
    assert!(freehs_compiler::on_large_stack(|| accepted.count()) as u64 > rounds / 50);
}
