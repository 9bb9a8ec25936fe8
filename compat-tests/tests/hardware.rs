//! `flash` and `monitor`, with folders for drives and pseudo-terminals for serial ports.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    path::Path,
    process::{Child, Stdio},
};

use freestd_compat_tests::{Finished, command, finish, freestd};
use rustix::{
    pty::{self, OpenptFlags},
    termios::{LocalModes, tcgetattr},
};

const PROGRAM: &str = "fixtures/any/one_integer.rs";

fn flash(program: &str, board: &str, to: &Path) -> Finished {
    finish(command("flash", program, board).arg("--to").arg(to), &[])
}

fn built(program: &str, board: &str, file: &str) -> Vec<u8> {
    let dir = tempfile::tempdir().unwrap();
    let out = dir.path().join(file);
    finish(command("build", program, board).arg("--out").arg(&out), &[]).expect_status(0);
    fs::read(out).unwrap()
}

#[test]
fn a_uf2_goes_only_to_the_drive_of_its_board() {
    let drive = tempfile::tempdir().unwrap();
    let (drive, uf2) = (drive.path(), drive.path().join("one_integer.uf2"));
    let label =
        |id| fs::write(drive.join("INFO_UF2.TXT"), format!("UF2\nBoard-ID: {id}\n")).unwrap();

    flash(PROGRAM, "pico", drive).expect_status(1).expect_in_stderr("Hold BOOTSEL");
    label("RP2350");
    flash(PROGRAM, "pico", drive).expect_status(1).expect_in_stderr("RP2350, not RPI-RP2");
    assert!(!uf2.exists());
    label("RPI-RP2");
    flash(PROGRAM, "pico", drive).expect_status(0).expect_in_stderr("100%");
    assert!(fs::read(uf2).unwrap() == built(PROGRAM, "pico", "image.uf2"));

    flash(PROGRAM, "wasm", drive).expect_status(1).expect_in_stderr("--board");
}

#[test]
fn the_elf_for_a_probe_is_the_same_program() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("image.elf");
    let elf = built(PROGRAM, "pico", "image.elf");
    assert!(elf.starts_with(b"\x7fELF"));
    fs::write(&path, elf).unwrap();
    let expected = freestd_compat_tests::run(PROGRAM, "pico").expect_status(0).text();
    finish(freestd().args(["runner", "--board", "pico"]).arg(path), &[]).expect_stdout(&expected);
}

#[test]
fn a_card_gets_each_new_image_and_loses_nothing_else() {
    let dir = tempfile::tempdir().unwrap();
    let card = &dir.path().join("card");
    let [kernel, config] = ["kernel.img", "config.txt"].map(|name| card.join(name));

    flash(PROGRAM, "pizero", card)
        .expect_status(0)
        .expect_in_stderr("bootcode.bin, fixup.dat, start.elf from https://");
    assert!(fs::read_to_string(&config).unwrap().contains("kernel=kernel.img\n"));

    fs::write(card.join("bootcode.bin"), "theirs").unwrap();
    fs::write(&config, "kernel=kernel.img\r\n").unwrap();
    let next = "fixtures/any/cat.rs";
    flash(next, "pizero", card)
        .expect_status(0)
        .expect_in_stderr("needs fixup.dat, start.elf")
        .expect_in_stderr("lacks the line `core_freq=250`");
    assert!(fs::read(&kernel).unwrap() == built(next, "pizero", "kernel.img"));
    assert_eq!(fs::read_to_string(&config).unwrap(), "kernel=kernel.img\r\n");

    fs::write(&kernel, "Linux").unwrap();
    flash(PROGRAM, "pizero", card).expect_status(1).expect_in_stderr("the card is unchanged");
    assert_eq!(fs::read_to_string(&kernel).unwrap(), "Linux");
}

/// A pseudo-terminal's far end, and the path of its device.
fn terminal() -> (File, String) {
    let far = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    pty::unlockpt(&far).unwrap();
    let path = pty::ptsname(&far, []).unwrap().into_string().unwrap();
    (far.into(), path)
}

/// The monitor, once it has opened the port, and the board's end of that.
fn monitor(stdin: Stdio) -> (Child, File) {
    let (board, port) = terminal();
    let mut command = freestd();
    command.args(["monitor", "--port", &port, "--baud", "9600"]);
    let mut child =
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut greeting = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut greeting).unwrap();
    assert!(greeting.starts_with("Connected"), "{greeting}");
    assert_eq!(tcgetattr(&board).unwrap().output_speed(), 9600);
    (child, board)
}

#[track_caller]
fn expect_bytes(from: &mut impl Read, expected: &[u8]) {
    let mut got = vec![0; expected.len()];
    from.read_exact(&mut got).unwrap();
    assert_eq!(got, expected);
}

#[test]
fn the_monitor_passes_every_byte_until_the_board_goes() {
    let every_byte: Vec<u8> = (0..=255).collect();
    let (mut child, mut board) = monitor(Stdio::piped());
    child.stdin.take().unwrap().write_all(&every_byte).unwrap();
    expect_bytes(&mut board, &every_byte);
    board.write_all(&every_byte).unwrap();
    expect_bytes(child.stdout.as_mut().unwrap(), &every_byte);

    drop(board);
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ended.stderr).contains("unplugged"));
}

#[test]
fn the_monitor_sends_single_keys_and_restores_the_terminal() {
    let (mut keyboard, path) = terminal();
    let (mut child, mut board) = monitor(File::open(path).unwrap().into());
    let echoes =
        |keyboard: &File| tcgetattr(keyboard).unwrap().local_modes.contains(LocalModes::ECHO);
    assert!(!echoes(&keyboard));
    keyboard.write_all(b"k").unwrap();
    expect_bytes(&mut board, b"k");
    keyboard.write_all(b"\x03").unwrap();
    assert!(child.wait().unwrap().success());
    assert!(echoes(&keyboard));
}

#[test]
fn a_missing_port_is_named() {
    let dir = tempfile::tempdir().unwrap();
    finish(freestd().args(["monitor", "--port"]).arg(dir.path().join("absent")), &[])
        .expect_status(1)
        .expect_in_stderr("absent: No such file");
}
