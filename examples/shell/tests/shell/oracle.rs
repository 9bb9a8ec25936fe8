//! The scripts, on the host.

use freestd_compat_tests::Finished;

use crate::{OURS, difference, run, scripts};

/// The words of a message may differ, but not whether there is one.
fn outcome(Finished { stdout, status, stderr, .. }: Finished) -> Vec<u8> {
    [stdout, format!("\nstatus {status}, silent {}", stderr.is_empty()).into()].concat()
}

fn compare(saved_as: impl Fn(&str) -> String) {
    let failures = scripts().filter_map(|script| {
        let ours = run(OURS, saved_as(script));
        let errors = ours.stderr.clone();
        let difference = difference(&outcome(ours), &outcome(run("dash", format!("{script}\n"))))?;
        Some(format!("{script}\n{errors}{difference}\n\n"))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn scripts_do_what_they_do_in_dash() {
    compare(|script| format!("{script}\n"));
}

#[test]
fn scripts_saved_on_windows_do_the_same() {
    compare(|script| format!("\u{feff}{}", script.replace('\n', "\r\n")));
}
