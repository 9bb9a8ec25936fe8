//! Builds and runs one implementation of a row, and checks what it writes.

use crate::build;
use crate::emulator::{self, Run};
use crate::record::Figures;
use crate::row::{Case, FREESTD, PLAIN, Row};
use anyhow::{Context, Result, ensure};
use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

#[derive(Default)]
pub(crate) struct Bench {
    /// What this run has built, by program, implementation and whether it is doubled.
    images: HashMap<(&'static str, &'static str, bool), PathBuf>,
}

impl Bench {
    pub(crate) fn measure(&mut self, row: &Row, implementation: &'static str) -> Result<Figures> {
        self.figures(row, implementation)
            .with_context(|| format!("{}, with {implementation}", row.title))
    }

    fn figures(&mut self, row: &Row, implementation: &'static str) -> Result<Figures> {
        let core = if implementation == PLAIN { PLAIN } else { FREESTD };
        let empty = self.run((row.empty, core, false), &[Case::default()])?;
        let run = self.run((row.program, implementation, false), &row.cases)?;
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
                let doubled = self.run((row.program, implementation, true), &[])?;
                (f64::from(doubled.flash) - f64::from(run.flash)) / f64::from(sites)
            }
        };
        let calls = &run.calls[row.warm_up..];
        let counts = calls.iter().map(|call| call.instructions - empty.calls[0].instructions);
        let lasted = calls.iter().take_while(|call| !call.failed).count();
        Ok(Figures {
            instructions: counts.clone().map(f64::from).sum::<f64>() / calls.len() as f64,
            worst: counts.max().unwrap_or(0).into(),
            flash,
            stack: calls.iter().map(|call| call.stack).max().unwrap_or(0).into(),
            failures: calls.iter().filter(|call| call.failed).count() as f64,
            lasted: row.failures.map_or(0.0, |_| lasted as f64),
        })
    }

    fn run(&mut self, key: (&'static str, &'static str, bool), cases: &[Case]) -> Result<Run> {
        let image = match self.images.entry(key) {
            Entry::Occupied(image) => image.into_mut(),
            Entry::Vacant(slot) => slot.insert(build::image(key.0, key.1, key.2)?),
        };
        emulator::run(image, cases)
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
