//! Tests on a bare board. The other end is the `test` shim in `runtime/base/sysroot`.

use anyhow::{Context, Result};

use super::{Binary, Outcome, Test, Verdict};

/// Comes before six NUL-ended fields for each test.
pub(super) const LIST_HEADER: &str = "freestd-tests-1\0";
/// Ends the output of a test that returned, so that a test cannot pass by exiting.
const RETURNED: &str = "\0freestd-returned";
const PANICKED: i32 = 101;

pub(super) fn list(binary: &Binary) -> Result<Vec<Test>> {
    let (status, output) = binary.capture(&["--freestd-list"])?;
    let list = output.split_once(LIST_HEADER).filter(|_| status == 0).map(|(_, list)| list);
    let list =
        list.with_context(|| format!("cannot list the tests (status {status}):\n{output}"))?;
    let fields: Vec<_> = list.split_terminator('\0').collect();
    let tests = fields.as_chunks().0.iter().enumerate();
    let tests =
        tests.map(|(index, &[name, ignored, reason, should_panic, expected, location])| Test {
            name: name.into(),
            index,
            ignored: (ignored == "true").then(|| reason.into()),
            should_panic: (should_panic == "true").then(|| expected.into()),
            location: location.into(),
        });
    Ok(tests.collect())
}

pub(super) fn run(binary: &Binary, test: &Test, even_if_ignored: bool) -> Result<Outcome> {
    if let Some(reason) = test.ignored.clone().filter(|_| !even_if_ignored) {
        return Ok(Outcome {
            suffix: "",
            verdict: Verdict::Ignored(reason),
            output: String::new(),
        });
    }
    let (status, output) = binary.capture(&["--freestd-run", &test.index.to_string()])?;
    let returned = output.ends_with(RETURNED);
    let output = output.strip_suffix(RETURNED).unwrap_or(&output);
    let message = output.rsplit_once("' panicked at ").and_then(|(_, rest)| rest.split_once(":\n"));
    let message = message.map_or("", |(_, text)| text.strip_suffix('\n').unwrap_or(text));
    let failure = match (status, &test.should_panic) {
        (0, None) if returned => None,
        (0, Some(_)) if returned => {
            Some(format!("note: test did not panic as expected at {}", test.location))
        }
        (PANICKED, Some(expected)) if message.contains(expected) => None,
        (PANICKED, Some(expected)) => Some(format!(
            "note: panic did not contain expected string\n      panic message: {message:?}\n expected substring: {expected:?}"
        )),
        _ if returned || status == PANICKED => Some(String::new()),
        _ => Some(
            crate::image::elf::locate_fault(binary.path, output).unwrap_or_default()
                + &binary.explain(status),
        ),
    };
    Ok(Outcome {
        suffix: if test.should_panic.is_some() { " - should panic" } else { "" },
        verdict: if failure.is_some() { Verdict::Failed } else { Verdict::Passed },
        output: output.replace("\nthread 'main' ", &format!("\nthread '{}' ", test.name))
            + &failure.unwrap_or_default(),
    })
}
