//! The wide cases: one program in `benches/wide`, on four machines, with freestd and with a peer.

mod wasm;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};

use crate::{
    build, emulator,
    record::{Figures, Record},
    row::FREESTD,
};

pub(crate) const KIT: &str = "kit";
const RUST_STD: &str = "std";

pub(crate) struct Machine {
    pub(crate) name: &'static str,
    pub(crate) filter: &'static str,
    pub(crate) peer: &'static str,
    pub(crate) always_checked: bool,
    target: &'static str,
    /// QEMU and its arguments, up to the image; none for wasm.
    qemu: &'static [&'static str],
    ticks_per_instruction: f64,
}

pub(crate) static MACHINES: [Machine; 4] = [
    Machine {
        name: "Cortex-M0",
        filter: "wide-m0",
        peer: KIT,
        always_checked: true,
        target: "thumbv6m-none-eabi",
        qemu: emulator::MPS2,
        ticks_per_instruction: emulator::TICKS_PER_INSTRUCTION,
    },
    Machine {
        name: "RV32IMC",
        filter: "wide-rv32",
        peer: KIT,
        always_checked: false,
        target: "riscv32imc-unknown-none-elf",
        qemu: &[
            "qemu-system-riscv32",
            "-M",
            "virt",
            "-bios",
            "none",
            "-icount",
            "shift=0,sleep=off",
        ],
        ticks_per_instruction: 1.0,
    },
    Machine {
        name: "Pi Zero",
        filter: "wide-pizero",
        peer: KIT,
        always_checked: false,
        target: "armv6-none-eabihf",
        qemu: &["qemu-system-arm", "-M", "raspi0", "-icount", "shift=10,sleep=off"],
        // The system timer counts microseconds.
        ticks_per_instruction: 1.024,
    },
    Machine {
        name: "wasm",
        filter: "wide-wasm",
        peer: RUST_STD,
        always_checked: true,
        target: "wasm32v1-none",
        qemu: &[],
        ticks_per_instruction: 1.0,
    },
];

/// What the program says of one case.
struct Line<'a> {
    case: &'a str,
    ticks_per_call: f64,
    digest: &'a str,
}

fn parse(report: &str) -> Option<Vec<Line<'_>>> {
    let lines = report.strip_suffix("\n\n")?.lines().map(|line| {
        let [case, ticks, calls, digest] = Vec::from_iter(line.split('\t'))[..] else {
            return None;
        };
        let ticks_per_call = ticks.parse::<f64>().ok()? / calls.parse::<f64>().ok()?;
        Some(Line { case, ticks_per_call, digest })
    });
    lines.collect()
}

impl Machine {
    fn recorded_name(&self, library: &str) -> String {
        format!("{library} on {}", self.name)
    }

    /// Runs the program with each library, and checks that they give the same results.
    pub(crate) fn measure(&self, libraries: &[&str], record: &mut Record) -> Result<()> {
        let mut earlier: Option<Vec<String>> = None;
        for library in libraries {
            let by = self.recorded_name(library);
            let report = self.run(library).with_context(|| format!("the wide cases, {by}"))?;
            let lines = parse(&report).with_context(|| format!("{by} stopped after:\n{report}"))?;
            let digests =
                earlier.get_or_insert_with(|| lines.iter().map(|it| it.digest.into()).collect());
            for (line, digest) in lines.iter().zip(digests) {
                ensure!(line.digest == digest, "{}: {by} gives other results", line.case);
            }
            let figures = lines.iter().map(|line| {
                let instructions = (line.ticks_per_call / self.ticks_per_instruction).round();
                (line.case, Figures { instructions, ..Figures::default() })
            });
            record.set_all(&by, &Vec::from_iter(figures));
        }
        Ok(())
    }

    fn run(&self, library: &str) -> Result<String> {
        let image = self.build(library)?;
        if self.qemu.is_empty() {
            return wasm::run(&fs::read(image)?);
        }
        Ok(String::from_utf8(emulator::uart_output(self.qemu, &image, &[])?)?)
    }

    fn build(&self, library: &str) -> Result<PathBuf> {
        let mut cargo = match library {
            RUST_STD => build::cargo_with_rust_std("wasm32-unknown-unknown")?,
            _ => build::cargo(self.target, library == KIT, "build"),
        };
        cargo.current_dir(build::repository().join("benches/wide")).args(["--features", library]);
        let extension = if self.qemu.is_empty() { "wasm" } else { "elf" };
        build::finish(cargo, &format!("{}-{library}.{extension}", self.filter))
    }

    /// freestd's count and the peer's.
    pub(crate) fn counts(&self, case: &str, record: &Record) -> Option<(f64, f64)> {
        let count = |library| Some(record.get(case, &self.recorded_name(library))?.instructions);
        count(FREESTD).zip(count(self.peer))
    }
}

pub(crate) fn recorded_names() -> impl Iterator<Item = String> {
    MACHINES.iter().flat_map(|machine| [FREESTD, machine.peer].map(|it| machine.recorded_name(it)))
}

/// The first machine runs every case.
pub(crate) fn cases(record: &Record) -> Vec<&str> {
    record.works_of(&MACHINES[0].recorded_name(FREESTD)).collect()
}

/// How many times as fast freestd is. A count of nothing is taken as one.
pub(crate) fn ratio(ours: f64, theirs: f64) -> f64 {
    theirs.max(1.0) / ours.max(1.0)
}

pub(crate) fn table(record: &Record) -> String {
    let line = |case: &str, cells: [String; 4]| {
        format!("| {case:38} {}|\n", cells.map(|cell| format!("| {cell:>27} ")).concat())
    };
    let cell = |machine: &Machine, case| {
        let Some((ours, theirs)) = machine.counts(case, record) else { return "-".into() };
        let ratio = format!("{:.2}", ratio(ours, theirs));
        let mark = if ratio.starts_with("0.") { "**" } else { "" };
        format!("{ours} / {theirs}, {mark}{ratio}{mark}")
    };
    let mut table = line("case", MACHINES.each_ref().map(|machine| machine.name.into()));
    table += &line("---", MACHINES.each_ref().map(|_| "--:".into()));
    for case in cases(record) {
        table += &line(case, MACHINES.each_ref().map(|machine| cell(machine, case)));
    }
    table
}

#[test]
fn a_report_parses_only_when_whole() {
    let report = "a\t128\t64\t7\nb\t64\t64\t9\n\n";
    let lines = parse(report).unwrap();
    assert_eq!((lines[0].case, lines[0].ticks_per_call, lines[1].digest), ("a", 2.0, "9"));
    assert!((0..report.len()).all(|len| parse(&report[..len]).is_none()));
}
