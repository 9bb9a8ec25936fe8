//! On the emulated Pi Zero, and on wasm.

use std::{fs, path::Path, process::Command};

use freestd_compat_tests::{command, finish, full};
use tempfile::tempdir;

use crate::{
    session::{Session, number_after},
    tour,
};

/// QEMU gives each instruction 8 ns.
const INSTRUCTIONS_PER_US: u64 = 125;

fn freestd(verb: &str, board: &str) -> Command {
    command(verb, "../examples/haskell-os", board)
}

fn without_compiler(verb: &str) -> Command {
    let mut command = freestd(verb, "pizero");
    command.arg("--no-default-features");
    command
}

/// Runs one of dosfstools or mtools, and gives what it prints.
fn tool(name: &str, args: &[&str]) -> String {
    let for_root = Path::new("/usr/sbin").join(name);
    let mut tool = Command::new(if for_root.exists() { for_root } else { name.into() });
    finish(tool.args(args).env("LC_ALL", "C.UTF-8"), &[]).expect_status(0).text()
}

/// One test, since both kernels are built at one path.
#[test]
fn on_the_boards() {
    the_small_kernel();
    if full() {
        let folder = tempdir().unwrap();
        let card = folder.path().join("card.img");
        tour::compiler(&mut Session::start(freestd("run", "pizero").arg("--disk").arg(card)));

        let mut os = Session::start(&mut freestd("run", "wasm"));
        tour::common_commands(&mut os);
        tour::modelled_radios(&mut os);
        tour::compiler(&mut os);
    }
}

fn the_small_kernel() {
    let folder = tempdir().unwrap();
    let [kernel, card] = ["kernel.img", "card.img"].map(|name| folder.path().join(name));
    finish(without_compiler("build").arg("--out").arg(&kernel), &[]).expect_status(0);
    let size = fs::metadata(kernel).unwrap().len();
    assert!(size < 150_000, "kernel.img has {size} bytes");

    let card = card.to_str().unwrap();
    tool("mkfs.fat", &["-F", "32", "-C", card, "65536"]);
    let boot = || {
        let mut run = without_compiler("run");
        run.args(["--disk", card]);
        run
    };
    let mut os = Session::start(&mut boot());
    let instructions = number_after(&os.banner, "after") * INSTRUCTIONS_PER_US;
    println!("kernel.img: {size} bytes; {instructions} instructions to the prompt");
    assert!(instructions < 20_000_000);
    tour::common_commands(&mut os);
    the_board_itself(&mut os, &tool("fsck.fat", &["-nv", card]));
    assert_eq!(os.end_with("reboot"), Some(0));
    tool("fsck.fat", &["-n", card]);

    let mut os = Session::start(&mut boot());
    let note = tool("mtype", &["-i", card, &format!("::{}", tour::NOTE)]);
    assert_eq!(note, "two  \"spaces\", é\n");
    assert_eq!(os.ask(&format!("cat '{}'", tour::NOTE.to_uppercase())), note);
    assert_eq!(os.end_with("poweroff"), Some(0));

    let aborted = finish(&mut boot(), b"vm fault 0x30000004\n").expect_status(139);
    aborted.expect_in_stderr("data abort").expect_in_stderr("0x30000004").expect_in_stderr("pc ");
}

fn the_board_itself(os: &mut Session, fsck_report: &str) {
    let info = os.ask("info");
    assert_eq!(number_after(&info, "FAT entry bits"), 32);
    let clusters = format!(" {} data clusters", number_after(&info, "\nclusters"));
    assert!(fsck_report.contains(&clusters), "{info}{fsck_report}");

    let vm = os.ask("vm");
    for row in [
        "MMU on, data cache on, instruction cache on",
        "00008000-000fffff  00008000  r-x  write-back",
        "20000000-20ffffff  20000000  rw-  device",
        "f0000000-f07fffff  1b800000  rw-  write-back",
    ] {
        assert!(vm.contains(row), "{vm}");
    }
    os.expect(&[
        ("vm fault 8000", "error: that address is mapped"),
        ("nrf init", "error: client: no radio found: the SPI bus does not answer"),
        ("nrf status", "error: that radio is not started: use `nrf init`"),
        ("haskell run x.hs", "error: this kernel was built without the compiler"),
    ]);
}
