//! The same scripts on the boards, in one run for each, and what only a board can show.

use std::process::Command;

use freestd_compat_tests::{Finished, bare_boards, command, finish, full};

use crate::{difference, keys::ctrl_c_stops_anything, run, safety::too_deep, scripts};

fn boards() -> impl Iterator<Item = &'static str> {
    bare_boards().filter(|board| full() || ["wasm", "pico"].contains(board))
}

fn shell_on(board: &str) -> Command {
    command("run", "../examples/shell", board)
}

fn run_on(board: &str, script: &str) -> Finished {
    finish(&mut shell_on(board), script.as_bytes()).expect_status(0)
}

/// Runs each script from a file, in an empty directory.
fn batch(scripts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let one = |script: &str| {
        format!(
            "cat >script <<'END OF SCRIPT'\n{script}\nEND OF SCRIPT\n\
             mkdir work; (cd work; sh ../script </dev/null); echo \"status $?\"; rm -r work\n"
        )
    };
    scripts.into_iter().map(|script| one(script.as_ref())).collect()
}

#[test]
fn scripts_print_what_dash_prints() {
    let script = batch(scripts());
    let expected = run("dash", &script).stdout;
    for board in boards() {
        let finished = run_on(board, &script).expect_in_stderr("RAM disk");
        assert_eq!(difference(&finished.stdout, &expected), None, "{board}: {}", finished.stderr);
    }
}

#[test]
fn ctrl_c_works_behind_a_runner() {
    boards().map(shell_on).for_each(ctrl_c_stops_anything);
}

#[test]
fn no_nesting_overflows_a_stack() {
    for board in boards() {
        let scripts = too_deep(if board == "pico" { 400 } else { 10_000 });
        let errors = run_on(board, &batch(&scripts)).stderr;
        assert!(errors.matches("nested too deeply").count() >= scripts.len(), "{board}: {errors}");
    }
}

#[test]
fn the_pico_outlives_running_out_of_memory() {
    let greedy = [
        "yes | sort",
        "yes | tr -d '\\n' | grep x",
        "yes | tr -d '\\n' | read x",
        "yes | tail -n 999999",
        "x=$(yes)",
        "x=a; while :; do x=$x$x; done",
        "for x in $(seq 12000); do :; done",
        "i=0; while :; do eval v$((i+=1))=0123456789; done",
        "yes 'a;' | tr -d '\\n' | head -c 30000 | sh",
        &format!("echo{}", " | cat".repeat(40)),
    ];
    // The RAM disk takes memory for the sectors of the first script, and keeps it for the next.
    let script = format!("{}free -b\n{}free -b", batch(["echo | cat"]), batch(greedy));
    let finished = run_on("pico", &script);
    let errors = &finished.stderr;
    assert!(errors.matches("out of memory").count() >= greedy.len(), "{errors}");
    let text = finished.text();
    let reports: Vec<_> = text.lines().filter(|line| line.starts_with("Mem:")).collect();
    let free = |report: &str| report.split_whitespace().last().unwrap().parse::<i64>().unwrap();
    assert!((free(reports[0]) - free(reports[1])).abs() < 2048, "{reports:?}");
}

#[test]
fn a_full_disk_and_letter_case_lose_nothing() {
    let script = "echo kept >a; mkdir d; echo inner >d/f; seq 3000 >big
        cp a A; mv a A; mv A ./A; cat a >>A; cp -r d D/copy; mv d D/x; mv d D; ls; ls d; cat a
        yes >filler; cp big a; cp big new; sort -r -o big big; rm filler; ls; cat a; tail -n 1 big";
    run_on("pico", script)
        .expect_stdout("A\nD\nbig\nf\nkept\nA\nD\nbig\nkept\n3000\n")
        .expect_in_stderr("same file")
        .expect_in_stderr("into itself");
}

#[test]
fn files_on_a_card_outlast_the_run_and_pins_work() {
    let wired = [("pico", 25, 10), ("pizero", 17, 14)].into_iter();
    for (board, pin, taken) in wired.filter(|wired| boards().any(|board| board == wired.0)) {
        let directory = tempfile::tempdir().unwrap();
        let on_card = |script: String| {
            let mut shell = shell_on(board);
            finish(shell.arg("--disk").arg(directory.path().join("card.img")), script.as_bytes())
        };
        let pins = format!(
            "gpio {pin} 1; gpio {pin}; gpio {pin} 0; gpio {pin}; gpio {taken} || echo taken"
        );
        let saved = on_card(format!("echo '{pins}' >pins.sh")).expect_status(0);
        assert_eq!(saved.stderr, "");
        on_card("./pins.sh".into()).expect_stdout("1\n0\ntaken\n");
    }
}
