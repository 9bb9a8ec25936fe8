//! Turning runs into figures, and checking what they wrote.

use crate::build;
use crate::emulator::{self, Run};
use crate::row::{Case, FREESTD, PLAIN, Row};
use anyhow::{Context, Result, ensure};
use std::collections::hash_map::{Entry, HashMap};

/// The cost of one implementation of a row, above that of the empty program.
#[derive(Default)]
pub(crate) struct Figures {
    pub(crate) implementation: &'static str,
    pub(crate) instructions: f64,
    pub(crate) worst: u32,
    pub(crate) flash: f64,
    pub(crate) stack: u32,
    pub(crate) failures: usize,
}

pub(crate) struct Bench {
    /// The empty program, on freestd's sysroot and on the stock one.
    empty: HashMap<&'static str, Run>,
}

impl Bench {
    pub(crate) fn new() -> Result<Self> {
        std::fs::create_dir_all(build::output_dir())?;
        build::install_tools()?;
        Ok(Self { empty: HashMap::new() })
    }

    pub(crate) fn measure(&mut self, row: &Row) -> Result<Vec<Figures>> {
        let figures =
            |&name| self.figures(row, name).with_context(|| format!("{}, with {name}", row.title));
        row.implementations.iter().map(figures).collect()
    }

    fn figures(&mut self, row: &Row, implementation: &'static str) -> Result<Figures> {
        let empty = self.empty(if implementation == PLAIN { PLAIN } else { FREESTD })?;
        let run = emulator::run(&build::image(row.program, implementation, false)?, &row.cases)?;
        for (call, case) in run.calls.iter().zip(&row.cases) {
            ensure!(!call.failed || row.failures.is_some(), "a call returned an error");
            ensure!(
                call.failed || agrees(implementation, &call.output, &case.expected),
                "wrote {:?} where std writes {:?}",
                call.output,
                case.expected
            );
        }

        let flash = match row.added_sites {
            None => f64::from(run.flash) - f64::from(empty.flash),
            Some(sites) => {
                let doubled =
                    emulator::run(&build::image(row.program, implementation, true)?, &[])?;
                (f64::from(doubled.flash) - f64::from(run.flash)) / f64::from(sites)
            }
        };
        let calls = &run.calls[row.warm_up..];
        let counts = calls.iter().map(|call| call.instructions - empty.calls[0].instructions);
        Ok(Figures {
            implementation,
            instructions: counts.clone().map(f64::from).sum::<f64>() / calls.len() as f64,
            worst: counts.max().unwrap_or(0),
            flash,
            stack: calls.iter().map(|call| call.stack).max().unwrap_or(0),
            failures: calls.iter().filter(|call| call.failed).count(),
        })
    }

    fn empty(&mut self, implementation: &'static str) -> Result<&Run> {
        Ok(match self.empty.entry(implementation) {
            Entry::Occupied(run) => run.into_mut(),
            Entry::Vacant(slot) => {
                let image = build::image("empty", implementation, false)?;
                slot.insert(emulator::run(&image, &[Case::default()])?)
            }
        })
    }
}

/// ryu and zmij have their own notation, so they need only name the same number.
fn agrees(implementation: &str, output: &str, expected: &str) -> bool {
    let number = |text: &str| text.parse::<f64>().ok();
    // An `f32` halfway between two shortest decimals may be either.
    let single =
        |text: &str| text.parse::<f32>().ok().filter(|value| value.to_string() == expected);
    output == expected
        || matches!(implementation, "ryu" | "zmij")
            && (number(output).is_some_and(|value| Some(value) == number(expected))
                || single(output).is_some())
}
