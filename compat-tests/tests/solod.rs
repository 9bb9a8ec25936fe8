//! Every row of `docs/solod.md` has a test, which passes on the boards.

use std::fs;

use freestd_compat_tests::{command, finish, full, root};

#[test]
fn each_row_of_the_table_has_a_test_that_passes() {
    let page = fs::read_to_string(root().join("docs/solod.md")).unwrap();
    let packages = page.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    let mut rows: Vec<_> = packages.map(|package| package.replace('/', "_")).collect();
    rows.sort();
    assert_eq!(rows.len(), 37);

    let boards: &[_] = if full() { &["wasm", "pico", "pizero"] } else { &["wasm"] };
    for board in boards {
        let mut test = command("test", "fixtures/packages/solod", board);
        let report = finish(&mut test, &[]).expect_status(0).text();
        let passed = report.lines().filter_map(|line| {
            let path = line.strip_prefix("test ")?.strip_suffix(" ... ok")?;
            Some(path.split("::").nth(1)?.trim_start_matches("r#"))
        });
        let mut passed: Vec<_> = passed.collect();
        passed.sort_unstable();
        assert_eq!(passed, rows, "{board}");
    }
}
