//! The Pico's console on USB, under rp2040js, and on RTT, through the emulator's RAM.

use std::{collections::VecDeque, io, sync::LazyLock, time::Duration};

use freestd_compat_tests::{command, on_rp2040js};
use freestd_rp2040::{Config, Host, Ram, Recorder, Stop};

const MOST_MASKED: u64 = 250;
/// What the program prints before it reads.
const PRINTED: u64 = 200 * 10;

/// Both are built in turn, as they share a target folder.
static IMAGES: LazyLock<[Vec<u8>; 2]> = LazyLock::new(|| {
    ["usb", "rtt"].map(|feature| {
        let mut build = command("build", "fixtures/packages/pico-consoles", "pico");
        freestd_compat_tests::pico_flash(build.args(["--features", feature]))
    })
});

/// A line that is longer than the console's ring, without its end.
fn typed() -> String {
    (0..300).map(|number| format!("{number} ")).collect()
}

fn conversation() -> String {
    (0..200).map(|line| format!("line {line:04}\n")).collect::<String>() + &typed() + "\n"
}

#[track_caller]
fn expect_conversation_and_panic(output: &str) {
    let rest = output.strip_prefix(&conversation().replace('\n', "\r\n"));
    assert!(rest.is_some_and(|rest| rest.ends_with(":\r\nthe end\r\n")), "{output}");
}

fn config(bare: bool) -> Config {
    Config { bare, timeout: Some(Duration::from_secs(120)), ..Config::default() }
}

fn on_usb(port: &str, input: &str) -> serde_json::Value {
    let finished = on_rp2040js("usb.js", &IMAGES[0], &[port], input.as_bytes()).expect_status(0);
    let report: serde_json::Value = serde_json::from_slice(&finished.stdout).unwrap();
    assert_eq!(report["deviceClass"], 2, "{report}");
    assert!((1..=MOST_MASKED).contains(&report["longestMasked"].as_u64().unwrap()), "{report}");
    report
}

#[test]
fn usb_carries_both_directions_and_a_panic() {
    expect_conversation_and_panic(on_usb("open", &(typed() + "\r"))["output"].as_str().unwrap());
}

#[test]
fn usb_with_no_terminal_drops_and_counts() {
    let report = on_usb("closed", "");
    assert_eq!(report["output"], "");
    // The ring and one chunk keep the start.
    assert!((PRINTED - 288..PRINTED).contains(&report["lastWord"].as_u64().unwrap()), "{report}");
}

#[test]
fn a_runner_gets_the_uart_whatever_the_feature() {
    for image in &*IMAGES {
        let mut host = Recorder { input: (typed() + "\n").into(), ..Recorder::default() };
        let outcome = freestd_rp2040::run(image, &config(false), &mut host).unwrap();
        assert_eq!(outcome.stop, Stop::Exit(101));
        assert_eq!(String::from_utf8(host.output).unwrap(), conversation());
    }
}

/// A debug probe, which finds the control block by its name as probe-rs can.
#[derive(Default)]
struct Probe {
    /// It reads nothing.
    absent: bool,
    block: Option<u32>,
    input: VecDeque<u8>,
    output: Vec<u8>,
    last_word: u32,
}

impl Host for Probe {
    fn output(&mut self, bytes: &[u8]) -> io::Result<()> {
        panic!("{bytes:?} left the UART")
    }

    fn error(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output(bytes)
    }

    fn input(&mut self, _: usize, _: Duration) -> io::Result<Option<Vec<u8>>> {
        Ok(None)
    }

    fn probe(&mut self, ram: &mut Ram) {
        // A channel is six words: name, buffer, size, write offset, read offset, mode.
        const CHANNEL: u32 = 24;
        let word = |ram: &Ram, address| u32::from_le_bytes(ram.read(address));
        let fields = |ram: &Ram, channel: u32| [4, 8, 12, 16].map(|at| word(ram, channel + at));

        self.last_word = word(ram, Ram::RANGE.end - 4);
        let find = || Ram::RANGE.step_by(4).find(|&at| ram.read(at) == *b"SEGGER RTT\0");
        self.block = self.block.or_else(find);
        let Some(block) = self.block else { return };
        let up = block + 24;
        let down = up + CHANNEL * word(ram, block + 16);

        let [buffer, size, write, mut read] = fields(ram, up);
        if self.absent {
            return;
        }
        while read != write {
            self.output.extend(ram.read::<1>(buffer + read));
            read = (read + 1) % size;
        }
        ram.write(up + 16, &read.to_le_bytes());

        let [buffer, size, mut write, read] = fields(ram, down);
        while (write + 1) % size != read
            && let Some(byte) = self.input.pop_front()
        {
            ram.write(buffer + write, &[byte]);
            write = (write + 1) % size;
        }
        ram.write(down + 12, &write.to_le_bytes());
    }
}

fn on_rtt(mut probe: Probe) -> Probe {
    let outcome = freestd_rp2040::run(&IMAGES[1], &config(true), &mut probe).unwrap();
    assert_eq!(outcome.stop, Stop::Halted);
    assert!(outcome.longest_masked.instructions <= MOST_MASKED, "{outcome:x?}");
    probe
}

#[test]
fn rtt_carries_both_directions_and_a_panic() {
    let probe = on_rtt(Probe { input: (typed() + "\r").bytes().collect(), ..Probe::default() });
    expect_conversation_and_panic(&String::from_utf8(probe.output).unwrap());
}

#[test]
fn rtt_with_no_probe_drops_and_counts() {
    let dropped = u64::from(on_rtt(Probe { absent: true, ..Probe::default() }).last_word);
    // RTT's buffer, the ring and one chunk keep the start.
    assert!((PRINTED - 1024 - 288..PRINTED - 1024).contains(&dropped), "{dropped}");
}
