//! The Pi Zero board, and the QEMU runner through it.
#![cfg(unix)]

use std::{
    ffi::OsStr,
    fs::{self, File},
    io::{self, BufRead, BufReader, Read, Write},
    os::unix::ffi::OsStrExt,
    process::{Child, ChildStdout, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use freestd_compat_tests::{Finished, command, finish, full};

fn fixture(verb: &str, name: &str) -> Command {
    command(verb, format!("fixtures/pizero/{name}.rs"), "pizero")
}

fn run(name: &str, input: &[u8]) -> Finished {
    finish(&mut fixture("run", name), input)
}

/// Starts `command`, and waits until it has printed `greeting`.
fn start(command: &mut Command, greeting: &str) -> (Child, ChildStdout) {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdout, mut printed) = (child.stdout.take().unwrap(), vec![0; greeting.len()]);
    stdout.read_exact(&mut printed).unwrap();
    assert_eq!(String::from_utf8_lossy(&printed), greeting);
    (child, stdout)
}

#[test]
fn atomics_run_on_cached_memory_from_the_start() {
    run("atomics", &[])
        .expect_status(0)
        .expect_stdout("MMU 1, data cache 1, instruction cache 1\ncacheable 1, shared 0\n");
}

#[test]
fn a_fault_names_its_kind_pc_and_address() {
    let aborts = [b"n", b"f", b"w", b"c"].map(|choice| (choice, "data abort"));
    let others = [(b"j", "prefetch abort"), (b"u", "undefined instruction")];
    for (choice, kind) in aborts.into_iter().chain(others) {
        let finished = run("faults", choice).expect_status(139);
        let text = finished.text();
        let (pc, address) = text.trim().split_once(' ').unwrap();
        let address = if kind.ends_with("abort") { &format!(", address {address}") } else { "" };
        finished.expect_in_stderr(&format!("{kind} at pc {pc}{address}\n"));
    }
}

#[test]
fn the_heap_is_all_free_ram_and_entropy_differs_between_runs() {
    let [first, second] = [(); 2].map(|()| run("resources", &[]).expect_status(0).text());
    // Of 448 MiB, the stack takes 8, the image 1, and the statics part of another.
    assert!(first.starts_with("438 ["), "{first}");
    assert_ne!(first, second);
}

#[test]
fn peripherals_do_as_they_are_told() {
    let dir = tempfile::tempdir().unwrap();
    let uart = dir.path().join("uart");
    // Opening the UART empties its FIFO, which may hold some of the dots by then.
    fs::write(uart.with_extension("in"), "..........through the mini uart\nunheard").unwrap();
    fs::write(uart.with_extension("out"), "").unwrap();
    let mut command = fixture("run", "peripherals");
    command.env("FREESTD_QEMU_ARGS", format!("-serial pipe:{}", uart.display()));
    finish(&mut command, &[]).expect_status(0);
    assert_eq!(fs::read_to_string(uart.with_extension("out")).unwrap(), "THROUGH THE MINI UART\n");
}

#[test]
fn a_handler_and_main_both_print_and_nothing_is_lost() {
    let finished = run("handler", &[]).expect_status(0);
    let ticks: usize = finished.stderr.lines().last().unwrap().parse().unwrap();
    assert!(ticks > 500, "only {ticks} ticks");
    let (handler, main): (String, String) =
        finished.text().chars().partition(char::is_ascii_uppercase);
    let letters = ('A'..='Z').cycle().take(ticks);
    assert_eq!(handler, letters.map(|letter| format!("TICK{letter}")).collect::<String>());
    assert_eq!(
        main,
        (0..500).map(|line| format!("line {line} of the main program\n")).collect::<String>()
    );
}

#[test]
fn sleeps_are_exact_across_the_wrap_and_the_same_on_every_run() {
    let first = run("sleep", &[]).expect_status(0).text();
    run("sleep", b"input that is never read").expect_status(0).expect_stdout(&first);
}

#[test]
fn bounced_float_instructions_give_the_vfps_results() {
    run("bounce", &[if full() { 100 } else { 2 }]).expect_status(0);
}

#[test]
fn input_is_echoed_byte_for_byte_to_its_end() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..if full() { 2 << 20 } else { 30_000 }).map(|_| rng.u8(..));
    let mut bytes: Vec<u8> = (0..=255).chain(random).collect();
    let finished = run("echo", &bytes).expect_status(42);
    bytes.extend([b'o'; 100]);
    assert!(
        finished.stdout == bytes,
        "{} bytes came back of {}",
        finished.stdout.len(),
        bytes.len()
    );
}

#[test]
fn any_arguments_arrive_and_both_streams_keep_their_order() {
    let long = vec![b'x'; 100_000];
    let args: [&[u8]; 5] = [b"two words", b"", b"a,b=\"c\"\n", b"\xff\x01", &long];
    let (mut reader, writer) = io::pipe().unwrap();
    let mut child = fixture("run", "echo")
        .arg("--")
        .args(args.map(OsStr::from_bytes))
        .stdin(Stdio::null())
        .stdout(writer.try_clone().unwrap())
        .stderr(writer)
        .spawn()
        .unwrap();
    let mut both = Vec::new();
    reader.read_to_end(&mut both).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(42));
    let expected = [b"echo\0", &args.join(&0)[..], b"\0", &b"oe".repeat(100)].concat();
    assert!(both.ends_with(&expected), "{}", String::from_utf8_lossy(&both).replace('x', ""));
}

#[test]
fn a_program_waits_for_input_in_real_time() {
    let began = Instant::now();
    let (mut child, stdout) = start(&mut fixture("run", "wait"), "ready\n");
    thread::sleep(Duration::from_secs(1));
    child.stdin.take().unwrap().write_all(b"x").unwrap();
    let waited_ms: u128 = io::read_to_string(stdout).unwrap().parse().unwrap();
    assert!(child.wait().unwrap().success());
    // An emulator that spun would get through minutes of its idle time in a second.
    assert!((10..began.elapsed().as_millis() + 1000).contains(&waited_ms), "{waited_ms} ms");
}

#[test]
fn a_timeout_ends_a_program_that_waits_for_input() {
    let mut command = freestd_compat_tests::freestd();
    command.args(["run", "fixtures/pizero/wait.rs", "--board", "pizero", "--timeout", "3"]);
    let (mut child, _stdout) = start(command.stderr(Stdio::null()), "ready\n");
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(124));
}

#[test]
fn qemus_own_failure_is_reported() {
    let finished = finish(fixture("run", "wait").env("FREESTD_QEMU_ARGS", "-no-such-flag"), &[]);
    assert_ne!(
        finished.expect_in_stderr("QEMU failed").expect_in_stderr("-no-such-flag").status,
        0
    );
}

#[test]
fn with_no_runner_both_streams_go_to_the_uart_with_crlf() {
    let dir = tempfile::tempdir().unwrap();
    let image = dir.path().join("kernel.img");
    finish(fixture("build", "bare").arg("--out").arg(&image), &[]).expect_status(0);
    // With semihosting on, QEMU stands for a debugger, which is no runner either.
    for debugger in [None, Some("-semihosting")] {
        let mut qemu = Command::new("timeout");
        qemu.args(
            "60 qemu-system-arm -M raspi0 -display none -monitor none -serial stdio".split(' '),
        );
        qemu.args(["-no-reboot", "-bios"]).arg(&image).args(debugger).current_dir(&dir);
        let (mut child, stdout) = start(&mut qemu, "out 0\r\nerr\r\n");
        child.stdin.as_ref().unwrap().write_all(b"typed\r").unwrap();
        let rest = io::read_to_string(stdout).unwrap();
        assert!(rest.ends_with(":\r\nread \"typed\\n\"\r\n"), "{rest:?}");
        assert!(child.wait().unwrap().success(), "the board did not reset");
    }
}

/// From QEMU's dump of the registers before each instruction: the length of each stretch that ran
/// with interrupts masked, but for start-up, and the pc where it began.
fn masked_stretches(trace: File) -> Vec<(u32, String)> {
    const IRQ_VECTOR: &str = "00008018";
    let mut stretches: Vec<(u32, String)> = Vec::new();
    let (mut pc, mut last_pc, mut was_masked) = (String::new(), String::new(), false);
    for line in BufReader::new(trace).lines().map(Result::unwrap) {
        if let Some((_, value)) = line.split_once("R15=") {
            pc = value.into();
        } else if let Some(psr) = line.strip_prefix("PSR=") {
            let masked = u32::from_str_radix(&psr[..8], 16).unwrap() & 0x80 != 0;
            // To be taken, an interrupt must have found the mask open, however briefly.
            was_masked &= pc != IRQ_VECTOR;
            match stretches.last_mut() {
                // QEMU starts an instruction again when it turns out to touch a device.
                Some((length, _)) if masked && was_masked => *length += u32::from(pc != last_pc),
                _ if masked => stretches.push((1, pc.clone())),
                _ => {}
            }
            (was_masked, last_pc) = (masked, pc.clone());
        }
    }
    stretches.split_off(1)
}

#[test]
fn interrupts_are_never_masked_for_more_than_250_instructions() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    let help = Command::new("qemu-system-arm").arg("-help").output().unwrap().stdout;
    let old_qemu = String::from_utf8_lossy(&help).contains("\n-singlestep");
    let step = if old_qemu { "-singlestep" } else { "-accel tcg,one-insn-per-tb=on" };
    let mut command = fixture("run", "masking");
    command
        .env("FREESTD_QEMU_ARGS", format!("{step} -d cpu,nochain -D {}", trace.path().display()));
    finish(&mut command, b"some input").expect_status(0);

    let mut stretches = masked_stretches(trace.reopen().unwrap());
    stretches.sort_by(|a, b| b.cmp(a));
    println!("of {} stretches, the longest: {:?}", stretches.len(), &stretches[..6]);
    assert_eq!(stretches[0].0, 1000, "the program's own stretch, of known length");
    assert!(stretches[1].0 <= 250);
}
