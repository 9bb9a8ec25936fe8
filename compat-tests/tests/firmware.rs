//! The examples that add freestd to firmware with its own entry point, built on stock `core`.

use freestd_compat_tests::{finish, freestd, root};

#[track_caller]
fn expect(package: &str, lines: &[&str]) {
    let mut cargo = freestd();
    cargo.current_dir(root().join("examples/firmware"));
    cargo.args(["cargo", "--stock", "--target", "thumbv6m-none-eabi", "--"]);
    cargo.args(["build", "--quiet", "--release", "--package", package]);
    finish(&mut cargo, &[]).expect_status(0);

    let built = root().join("target/freestd-stock/thumbv6m-none-eabi/release");
    let mut runner = freestd();
    runner.args(["runner", "--board", "pico", "--timeout", "120"]).arg(built.join(package));
    finish(&mut runner, &[]).expect_status(0).expect_stdout(&(lines.join("\r\n") + "\r\n"));
}

#[test]
fn on_rp2040_hal() {
    expect(
        "on-rp2040-hal",
        &[
            "0.1 s: east has pumped 1.5 l",
            "0.2 s: west has pumped 0.25 l",
            "0.3 s: east has pumped 3.5 l",
        ],
    );
}

#[test]
fn on_embassy() {
    expect(
        "on-embassy",
        &["0.2 s: east made stroke 1", "0.3 s: west made stroke 1", "0.4 s: east made stroke 2"],
    );
}

#[test]
fn on_rtic() {
    expect(
        "on-rtic",
        &[
            "sampled at 100 ms",
            "sampled at 200 ms",
            "sampled at 300 ms",
            "[100, 200, 300] in 64 bytes of the firmware's heap",
        ],
    );
}
