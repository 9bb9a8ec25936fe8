//! The Pico, through the command and, where a test must set the chip up, on the emulator itself.

use std::time::Duration;

use freestd_compat_tests::{Finished, command, finish, on_rp2040js, pico_flash, run};
use freestd_rp2040::{Config, Error, Outcome, RandomBit, Recorder, Stop};

fn fixture(name: &str) -> String {
    format!("fixtures/pico/{name}.rs")
}

fn run_with_input(name: &str, input: &[u8]) -> Finished {
    finish(&mut command("run", fixture(name), "pico"), input)
}

/// What the UF2 file of the program at `path` leaves in flash.
fn flash(path: &str) -> Vec<u8> {
    pico_flash(&mut command("build", path, "pico"))
}

/// Returns the outcome and what left the UART.
#[track_caller]
fn emulate(flash: &[u8], config: Config, input: &[u8], stop: Stop) -> (Outcome, String) {
    let config = Config { timeout: config.timeout.or(Some(Duration::from_secs(120))), ..config };
    let mut host = Recorder { input: input.into(), ..Recorder::default() };
    let outcome = freestd_rp2040::run(flash, &config, &mut host).unwrap();
    let [output, error] = [host.output, host.error].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(outcome.stop, stop, "stdout:\n{output}\nstderr:\n{error}");
    (outcome, output)
}

fn bare() -> Config {
    Config { bare: true, ..Config::default() }
}

#[test]
fn boots_after_a_reset_with_spinlock_31_held() {
    run(fixture("reset"), "pico")
        .expect_status(0)
        .expect_stdout("boot 0\nboot 1\nboot 2\nboot 3\n");
}

#[test]
fn a_damaged_boot2_does_not_boot() {
    let mut flash = flash(&fixture("entropy"));
    flash[100] ^= 1;
    let result = freestd_rp2040::run(&flash, &Config::default(), &mut Recorder::default());
    assert!(matches!(result, Err(Error::BadBoot2)), "{result:?}");
}

#[test]
fn sleeps_end_on_time_across_the_wrap_and_when_already_due() {
    let flash = flash(&fixture("sleep"));
    // The last few put the wrap at the first sleep's very end.
    for before_wrap in [200, 5000].into_iter().chain(9990..10_000) {
        let config = Config { timer_start_us: (1 << 32) - before_wrap, ..Config::default() };
        let text = emulate(&flash, config, &[], Stop::Exit(0)).1;
        // The hook sleeps for 9,994 us. Which side of a later wrap it ends on depends on start-up.
        let is_too_late = before_wrap > 9994 && text == "wrapped: false\non time\n";
        assert!(text == "wrapped: true\non time\n" || is_too_late, "{before_wrap}: {text}");
    }
}

#[test]
fn time_repeats_exactly_and_sleeping_costs_no_instructions() {
    let flash = flash(&fixture("sleep"));
    let [first, second] =
        [(); 2].map(|()| emulate(&flash, Config::default(), &[], Stop::Exit(0)).0);
    assert_eq!((first.elapsed, first.instructions), (second.elapsed, second.instructions));
    assert!(first.elapsed.as_secs() == 5000 && first.instructions < 2_000_000, "{first:?}");
}

#[test]
fn entropy_comes_only_from_a_healthy_oscillator() {
    let flash = flash(&fixture("entropy"));
    let with = |random_bit| {
        emulate(&flash, Config { random_bit, ..Config::default() }, &[], Stop::Exit(0)).1
    };
    let [first, second] = [(); 2].map(|()| with(RandomBit::Random));
    assert!(first.starts_with("secure [") && second.starts_with("secure [") && first != second);

    let mut rng = fastrand::Rng::with_seed(1);
    let mut bits = |count, percent| (0..count).map(|_| rng.u8(..100) < percent).collect::<Vec<_>>();
    assert!(with(RandomBit::Repeating(bits(4096, 70))).starts_with("secure ["), "bias is no fault");

    let sticks_later = [bits(600, 50), vec![true; 4096]].concat();
    let nearly_stuck = bits(4096, 2);
    let periodic = [3, 7, 32, 33, 100, 257, 512, 700].map(|period| bits(period, 50));
    let sick = [vec![false], vec![true], vec![false, true], sticks_later, nearly_stuck];
    for pattern in sick.into_iter().chain(periodic) {
        let period = pattern.len();
        assert_eq!(with(RandomBit::Repeating(pattern)), "none\n", "period {period}");
    }
}

#[test]
fn division_uses_the_divider_and_shares_it() {
    run(fixture("divider"), "pico")
        .expect_status(0)
        .expect_stdout("the divider saw 37\nthe program's own gives 14 and 2\n");
}

#[test]
fn printing_from_a_handler_loses_nothing() {
    let text = run(fixture("handler"), "pico").expect_status(0).text();
    let (ticks, lines): (Vec<_>, Vec<_>) = text.lines().partition(|line| line.starts_with("tick"));
    assert_eq!(ticks, (0..50).map(|tick| format!("tick {tick}")).collect::<Vec<_>>());
    assert_eq!(lines, (0..200).map(|line| format!("main says {line}")).collect::<Vec<_>>());
}

#[test]
fn both_cores_share_atomics_the_heap_and_the_alarm() {
    let expected = "core 1 is done\n112 6000 0x177000001770 6000\n";
    let (outcome, text) = emulate(&flash(&fixture("cores")), Config::default(), &[], Stop::Exit(0));
    assert_eq!(text, expected);
    assert!(outcome.longest_masked.instructions <= 250, "{outcome:x?}");
}

#[test]
fn a_stack_overflow_leaves_statics_and_the_heap_intact() {
    for way in [
        "recursion",
        "frame beyond the stack",
        "frame beyond RAM",
        "recursion in a handler",
        "recursion under the lock",
        "recursion on core 1",
    ] {
        let finished = run_with_input("faults", way.as_bytes()).expect_status(134);
        finished.expect_in_stderr("stack overflow").expect_stdout("intact\n");
    }
}

#[test]
fn a_fault_is_reported_with_its_pc_and_address() {
    let finished = run_with_input("faults", b"unmapped").expect_status(139);
    let pc = finished.text().lines().next().unwrap().to_owned();
    finished.expect_in_stderr(&format!("HardFault at pc {pc}, address 0x30000008\n"));

    for (way, report) in [
        ("unmapped on core 1", ", address 0x30000008\n"),
        ("unaligned", ", address 0x20000009\n"),
        ("null", ", address 0x00000005\n"),
        ("wild jump", "HardFault at pc 0x60000000\n"),
        ("undefined", "HardFault at pc 0x1000"),
        ("no handler", "interrupt with no handler\n"),
    ] {
        run_with_input("faults", way.as_bytes()).expect_status(139).expect_in_stderr(report);
    }
}

#[test]
fn a_lock_up_ends_the_run() {
    let finished = run_with_input("faults", b"fault in an NMI");
    assert_ne!(finished.expect_in_stderr("core 0 locked up at 0x1000").status, 0);
}

#[test]
fn take_gives_pins_and_programs_bind_handlers() {
    run(fixture("peripherals"), "pico").expect_status(0).expect_stdout(
        "125000000 Hz\npulled true false\nedge\nnested\nedge handled\nled true\n20 ticks\n",
    );
}

#[test]
fn every_byte_of_input_arrives_unchanged() {
    let mut rng = fastrand::Rng::with_seed(2);
    let input: Vec<u8> = (0..20_000).map(|_| rng.u8(..)).collect();
    assert!(run_with_input("echo", &input).expect_status(0).stdout == input);
}

#[test]
fn with_no_runner_both_streams_use_the_uart_with_crlf() {
    let flash = flash(&fixture("bare"));
    let (_, text) = emulate(&flash, bare(), b"typed\r", Stop::Halted);
    assert!(
        text.starts_with("out\r\nerr\r\n") && text.ends_with("read \"typed\\n\"\r\n"),
        "{text}"
    );
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());

    // The second boot waits for a line that never comes.
    let config = Config { timeout: Some(Duration::from_secs(3)), ..bare() };
    let (_, text) = emulate(&flash, config, b"reset\r", Stop::Timeout);
    assert!(text.ends_with("read \"reset\\n\"\r\nout\r\nerr\r\n"), "{text}");
}

#[test]
fn stdin_echoes_and_edits_lines_on_hardware() {
    let keys = "\x7fab\x7fé\x08c\r\nno\x15\x1b\x7fend\x04\x04\x04";
    let (_, text) = emulate(&flash("fixtures/any/lines.rs"), bare(), keys.as_bytes(), Stop::Halted);
    let screen = "[\"program\"]\r\nab<é<c\r\n\"ac\\n\"\r\nno<<^[<<endOk(\"end\")\r\n";
    assert_eq!(text.replace("\x08 \x08", "<"), screen);
}

#[test]
fn the_runtime_never_masks_interrupts_for_more_than_250_instructions() {
    let flash = flash(&fixture("masking"));
    let masked = |config, input, stop| emulate(&flash, config, input, stop).0.longest_masked;
    for run in
        [masked(Config::default(), b".", Stop::Exit(101)), masked(bare(), b".", Stop::Halted)]
    {
        println!("{} instructions, for {:#x}", run.instructions, run.caller);
        assert!(run.instructions <= 250);
    }
    assert!(masked(Config::default(), b"!", Stop::Exit(101)).instructions > 300);
}

#[test]
fn rp2040js_agrees() {
    for (path, input) in [
        ("fixtures/pico/bare.rs", "typed\r"),
        ("programs/allocation.rs", ""),
        ("programs/atomics.rs", ""),
        ("programs/fmt_language.rs", ""),
    ] {
        let flash = flash(path);
        let (_, expected) = emulate(&flash, bare(), input.as_bytes(), Stop::Halted);
        let finished = on_rp2040js("run.js", &flash, &[], input.as_bytes());
        finished.expect_status(0).expect_stdout(&expected);
    }
}
