//! Running a guest under QEMU, where time is a count of instructions.

use crate::row::Case;
use anyhow::{Context, Result, bail, ensure};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

/// `INPUTS` in the guest's linker script.
const INPUT_ADDRESS: u32 = 0x2020_0000;
/// An instruction takes 2^10 ns, and the guest's timer runs at 25 MHz.
pub(crate) const TICKS_PER_INSTRUCTION: f64 = 25.6;
pub(crate) const MPS2: &[&str] =
    &["qemu-system-arm", "-M", "mps2-an385", "-icount", "shift=10,sleep=off"];
const TIMEOUT: Duration = Duration::from_secs(60);

pub(crate) struct Run {
    pub(crate) flash: u32,
    pub(crate) calls: Vec<Call>,
}

pub(crate) struct Call {
    pub(crate) instructions: u32,
    pub(crate) stack: u32,
    pub(crate) failed: bool,
    pub(crate) output: String,
}

pub(crate) fn run(image: &Path, cases: &[Case]) -> Result<Run> {
    let inputs = image.with_extension("in");
    let count = (cases.len() as u64).to_le_bytes();
    fs::write(
        &inputs,
        count.into_iter().chain(cases.iter().flat_map(Case::to_bytes)).collect::<Vec<_>>(),
    )?;

    // QEMU's options take a doubled comma for a literal one.
    let escaped = inputs.display().to_string().replace(',', ",,");
    let loader = format!("loader,file={escaped},addr={INPUT_ADDRESS},force-raw=on");
    let report = uart_output(MPS2, image, &["-device", &loader])?;
    parse(&report, cases.len()).context("the guest panicked or faulted")
}

/// Runs `image` on `machine`, which is a QEMU and its arguments, until it resets.
pub(crate) fn uart_output(machine: &[&str], image: &Path, extra: &[&str]) -> Result<Vec<u8>> {
    let report = image.with_extension("out");
    let mut qemu = Command::new(machine[0])
        .args(&machine[1..])
        .args(["-no-reboot", "-display", "none", "-monitor", "none", "-nic", "none"])
        .args(["-serial", &format!("file:{}", report.display())])
        .args(extra)
        .arg("-kernel")
        .arg(image)
        .stdin(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .with_context(|| format!("cannot run {}", machine[0]))?;
    let start = Instant::now();
    let status = loop {
        if let Some(status) = qemu.try_wait()? {
            break status;
        }
        if start.elapsed() > TIMEOUT {
            qemu.kill()?;
            qemu.wait()?;
            bail!("the guest was still running after {TIMEOUT:?}");
        }
        thread::sleep(Duration::from_millis(5));
    };
    let complaints = qemu.wait_with_output()?.stderr;
    ensure!(status.success(), "QEMU failed: {}", String::from_utf8_lossy(&complaints));
    Ok(fs::read(report)?)
}

/// Reads what the guest's `run` sends.
fn parse(mut report: &[u8], calls: usize) -> Option<Run> {
    fn word(report: &mut &[u8]) -> Option<u32> {
        Some(u32::from_le_bytes(report.split_off(..4)?.try_into().ok()?))
    }
    let flash = word(&mut report)?;
    let calls = (0..calls).map(|_| {
        let instructions = (f64::from(word(&mut report)?) / TICKS_PER_INSTRUCTION).round() as u32;
        let stack = word(&mut report)?;
        let failed = word(&mut report)? != 0;
        let len = word(&mut report)? as usize;
        let output = String::from_utf8_lossy(report.split_off(..len)?).into();
        Some(Call { instructions, stack, failed, output })
    });
    Some(Run { flash, calls: calls.collect::<Option<_>>()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_parses_only_when_whole() {
        let words =
            |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
        let report = [words(&[900, 256, 64, 0, 2]), b"hi".to_vec()].concat();
        let run = parse(&report, 1).unwrap();
        assert_eq!((run.flash, run.calls[0].stack), (900, 64));
        assert_eq!((run.calls[0].instructions, run.calls[0].output.as_str()), (10, "hi"));
        assert!((0..report.len()).all(|len| parse(&report[..len], 1).is_none()));
    }
}
