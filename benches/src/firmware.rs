//! Whole programs: the firmwares in `benches/firmware`, on freestd and on the usual kit, run from
//! reset to halt on the emulated Pico.

use std::{fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, ensure};
use freestd_rp2040::{Config, Outcome, Recorder, Stop};
use object::{
    Endianness,
    elf::PT_LOAD,
    read::elf::{ElfFile32, ProgramHeader},
};

use crate::{
    build,
    record::{Figures, Record},
    row::FREESTD,
    table::outcome,
    wide::KIT,
};

pub(crate) const FILTER: &str = "firmware";
const FLASH_BASE: usize = 0x1000_0000;
/// The vector table follows boot2, and starts with the top of the stack.
const VECTOR_TABLE: usize = 256;
/// The kit's program that flash is counted from.
const BARE: &str = "blink";

/// Each program's name, its input, and a line that it must print.
const PROGRAMS: [(&str, &str, &str); 3] = [
    ("hello", "", "Hello, world!\r\n"),
    ("logger", "", "[   5.000] "),
    (
        "console",
        include_str!("../firmware/work/session.txt"),
        "gain                  7  0x00000007",
    ),
];

pub(crate) const LIBRARIES: [&str; 2] = [FREESTD, KIT];

pub(crate) fn recorded_names() -> [String; 2] {
    LIBRARIES.map(recorded_name)
}

fn recorded_name(library: &str) -> String {
    format!("{library} {FILTER}")
}

/// Runs each program with each library, and checks that they print the same.
///
/// The record's `instructions` are the cycles with an instant UART, and its `worst` those with a
/// real one.
pub(crate) fn measure(libraries: &[&str], record: &mut Record) -> Result<()> {
    if libraries.contains(&KIT) {
        let flash = flash_image(BARE, KIT)?.len() as f64;
        record.set(BARE, &recorded_name(KIT), Figures { flash, ..Figures::default() });
    }
    for (program, input, landmark) in PROGRAMS {
        let mut expected = None;
        for library in libraries {
            let image = flash_image(program, library)?;
            let mut checked_run = |instant_uart| {
                let (outcome, text) = run(&image, input, instant_uart)?;
                let expected = expected.get_or_insert_with(|| text.clone());
                let is_right = text.contains(landmark) && text == *expected;
                ensure!(is_right, "{program} on {library} printed:\n{text}\nand not:\n{expected}");
                Ok(outcome)
            };
            let (instant, real) = (checked_run(true)?, checked_run(false)?);
            let top = image[VECTOR_TABLE..].first_chunk().context("the image has no vectors")?;
            let figures = Figures {
                instructions: instant.cycles as f64,
                worst: real.cycles as f64,
                flash: image.len() as f64,
                stack: (u32::from_le_bytes(*top) - instant.lowest_sp.min(real.lowest_sp)).into(),
                ..Figures::default()
            };
            record.set(program, &recorded_name(library), figures);
        }
    }
    Ok(())
}

/// With no runner attached, so that freestd does what it does on hardware.
fn run(image: &[u8], input: &str, instant_uart: bool) -> Result<(Outcome, String)> {
    let timeout = Some(Duration::from_secs(60));
    let config = Config { bare: true, instant_uart, timeout, ..Config::default() };
    let mut host = Recorder { input: input.into(), ..Recorder::default() };
    let outcome = freestd_rp2040::run(image, &config, &mut host)?;
    let text = String::from_utf8(host.output)?;
    ensure!(
        outcome.stop == Stop::Halted,
        "a firmware ended with {:?} after:\n{text}",
        outcome.stop
    );
    Ok((outcome, text))
}

/// Builds the program, and returns what it puts in flash.
fn flash_image(program: &str, library: &str) -> Result<Vec<u8>> {
    let elf = fs::read(link(program, library)?)?;
    let file = ElfFile32::<Endianness>::parse(&*elf)?;
    let (endian, mut image) = (file.endian(), Vec::new());
    for segment in file.elf_program_headers().iter().filter(|it| it.p_type(endian) == PT_LOAD) {
        let bytes = segment.data(endian, &*elf).ok().context("a segment is cut short")?;
        if !bytes.is_empty() {
            let start = segment.p_paddr(endian) as usize - FLASH_BASE;
            image.resize(image.len().max(start + bytes.len()), 0);
            image[start..][..bytes.len()].copy_from_slice(bytes);
        }
    }
    Ok(image)
}

/// Both builds go where the tests' do, so that they find the HAL compiled.
fn link(program: &str, library: &str) -> Result<PathBuf> {
    let name = format!("{FILTER}-{program}-{library}.elf");
    let mut command = build::freestd();
    command.current_dir(build::repository().join("benches/firmware").join(library));
    if library == FREESTD {
        let image = build::output_dir().join(name);
        command.args(["build", &format!("{program}.rs"), "--board=pico", "--out"]).arg(&image);
        return build::output(&mut command).map(|_| image);
    }
    command.env("CARGO_TARGET_DIR", build::repository().join("target"));
    command.args(["cargo", "--stock", "--target=thumbv6m-none-eabi", "--", "build", "--quiet"]);
    command.args(["--release", "--message-format=json-render-diagnostics", "--bin", program]);
    build::finish(command, &name)
}

pub(crate) fn table(record: &Record) -> String {
    let line = |[program, quantity, ours, theirs, ratio, target]: [&str; 6]| {
        format!(
            "| {program:8} | {quantity:31} | {ours:>8} | {theirs:>8} | {ratio:>5} | {target} |\n"
        )
    };
    let mut table = line(["firmware", "quantity", FREESTD, KIT, "ratio", "target"])
        + &line(["---", "---", "--:", "--:", "--:", "---"]);
    let of = |program, library| record.get(program, &recorded_name(library));
    let bare = of(BARE, KIT).unwrap_or_default().flash;
    for (program, ..) in PROGRAMS {
        let Some((ours, kit)) = of(program, FREESTD).zip(of(program, KIT)) else { continue };
        let half = |ratio: f64| format!("0.50: {}", outcome(ratio <= 0.5));
        let less = |ratio: f64| format!("under 1: {}", outcome(ratio < 1.0));
        let none: fn(f64) -> String = |_| String::new();
        let quantities = [
            ("flash", ours.flash, kit.flash, none),
            ("flash above the blinking image", ours.flash - bare, kit.flash - bare, half),
            ("cycles, instant UART", ours.instructions, kit.instructions, half),
            ("cycles awake, 115,200 baud", ours.worst, kit.worst, none),
            ("stack", ours.stack, kit.stack, less),
        ];
        let mut title = Some(program);
        for (quantity, ours, kit, verdict) in quantities {
            let (ratio, verdict) = (format!("{:.2}", ours / kit), verdict(ours / kit));
            let title = title.take().unwrap_or_default();
            table +=
                &line([title, quantity, &ours.to_string(), &kit.to_string(), &ratio, &verdict]);
        }
    }
    table
}

#[test]
fn flash_is_judged_above_the_bare_image() {
    let mut record = Record::default();
    for (program, library, flash) in [(BARE, KIT, 1000.0), ("hello", KIT, 3000.0)] {
        record.set(program, &recorded_name(library), Figures { flash, ..Figures::default() });
    }
    for (flash, verdict) in [(2000.0, "0.50 | 0.50: met"), (2020.0, "0.51 | 0.50: **missed**")] {
        record.set("hello", &recorded_name(FREESTD), Figures { flash, ..Figures::default() });
        assert!(table(&record).contains(verdict), "{}", table(&record));
    }
}
