//! Seeded random input.

use fastrand::Rng;
use freestd_compat_tests::full;
use freestd_shell::Shell;

use crate::{OURS, difference, embedding::Recorder, run, scripts};

fn count(sample: usize) -> usize {
    if full() { sample * 30 } else { sample }
}

fn pieces(rng: &mut Rng, from: &[&str], most: usize) -> String {
    (0..rng.usize(1..=most)).map(|_| *rng.choice(from).unwrap()).collect()
}

/// Each command must print one line.
fn compare(setup: &str, commands: impl Iterator<Item = String>) {
    let commands: Vec<_> = commands.collect();
    let script = format!("{setup}\n{}\n", commands.join("\n"));
    let [ours, theirs] = [OURS, "dash"].map(|shell| run(shell, &script).text());
    for ((command, ours), theirs) in commands.iter().zip(ours.lines()).zip(theirs.lines()) {
        assert_eq!(ours, theirs, "{command}");
    }
    assert_eq!([ours, theirs].map(|text| text.lines().count()), [commands.len(); 2]);
}

#[test]
fn the_parser_accepts_or_refuses_any_text() {
    let (mut rng, samples) = (Rng::with_seed(1), scripts().collect::<Vec<_>>());
    let (mut shell, mut verdicts) = (Shell::new(Recorder::default()), [0; 2]);
    shell.run_text("set -n");
    for _ in 0..count(10_000) {
        let mut text = rng.choice(&samples).unwrap().as_bytes().to_vec();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=text.len());
            let end = text.len().min(at + rng.usize(..4));
            match rng.u8(..8) {
                0 => text.truncate(at),
                1 => text.insert(at, rng.u8(..)),
                _ => drop(text.splice(at..end, rng.choice(*b"\"'`\\$(){}<>|&;#\n-=~ "))),
            }
        }
        let status = shell.run_text(&text);
        assert!(matches!(status, 0 | 2), "{status}: {}", String::from_utf8_lossy(&text));
        verdicts[usize::from(status == 0)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn words_expand_as_in_dash() {
    const PIECES: &[&str] = &[
        "a",
        "b",
        "*",
        "?",
        "[ab]",
        "\\*",
        "''",
        "\"\"",
        "' '",
        "$s",
        "\"$s\"",
        "$e",
        "\"$e\"",
        "$g",
        "\"$g\"",
        "$c",
        "\"$*\"",
        "${u-$s}",
        "\"${u:-$s}\"",
        "${e:-a b}",
        "${s:+'a b'}",
        "${s#* }",
        "${c%%:*}",
        "${#s}",
        "$(echo \"$s\")",
        "$((1+2))",
        ":",
    ];
    let mut rng = Rng::with_seed(2);
    let setup = "touch a b ab 'a b'; s=' a  b ' e= g='a*' c='a::b :'; set -- 'p q' r";
    let commands = (0..count(2000)).map(|_| {
        let separators = rng.choice([" ", ":", " :", ""]).unwrap();
        // It goes last, since dash wrongly splits what follows it in a word.
        let arguments = rng.choice(["", "\"$@\""]).unwrap();
        let word = pieces(&mut rng, PIECES, 4);
        format!("IFS='{separators}'; printf '[%s]' . {word}{arguments}; echo")
    });
    compare(setup, commands);
}

#[test]
fn patterns_match_as_in_grep() {
    const PIECES: &[&str] = &[
        "a",
        "b",
        "c",
        ".",
        "a*",
        "b+",
        "c?",
        "[ab]",
        "[^a]",
        "(a|bc)",
        "(ab)*",
        "a{2}",
        "b{1,2}",
        " ",
        "(^a|b)",
        "(c$|a)",
        "[[:space:]]",
    ];
    let mut rng = Rng::with_seed(3);
    let lines: String =
        (0..40).map(|_| pieces(&mut rng, &["a", "b", "c", "A", " "], 7) + "\n").collect();
    let commands = (0..count(150)).map(|_| {
        let mut pattern = pieces(&mut rng, PIECES, 4);
        let dialect = rng.choice(["E", "G"]).unwrap();
        for operator in "+?(|){}".chars().filter(|_| dialect == "G") {
            pattern = pattern.replace(operator, &format!("\\{operator}"));
        }
        let flag = rng.choice(["", "o", "i", "x", "v"]).unwrap();
        format!("echo $(grep -n{dialect}{flag} '{pattern}' f | tr ' ' _)")
    });
    compare(&format!("printf '{lines}' >f"), commands);
}

#[test]
fn keys_sort_as_in_sort() {
    const PIECES: &[&str] =
        &["a", "A", "abcdefg", "1", "0", "-", ".", " ", " ", ":", "12345678901234", "\\000"];
    let mut rng = Rng::with_seed(4);
    let lines: String = (0..300).map(|_| pieces(&mut rng, PIECES, 7) + "\n").collect();
    let flags =
        [" -n", " -r", " -f", " -u", " -s", " -b", " -k2", " -k2,2n", " -k1.3,1.9r", " -k3b,3"];
    let commands = (0..count(100)).map(|_| {
        let delimiter = rng.choice(["", "-t:"]).unwrap();
        format!("sort {delimiter}{} f | tr '\\n\\0' ,_; echo", pieces(&mut rng, &flags, 3))
    });
    compare(&format!("printf -- '{lines}' >f"), commands);
}

#[test]
fn large_inputs_give_what_coreutils_give() {
    let script = "seq 140000 | tr 0-4 'ab -.' >f; seq 99999 | tr -d '\\n' >>f
        for c in 'sort -rn' 'sort -u -k2' 'grep -n b.5' 'tail -n 30000' 'head -n -9' wc 'cut -c3-'; do
            $c f | cat
        done";
    assert_eq!(difference(&run(OURS, script).stdout, &run("dash", script).stdout), None);
}
