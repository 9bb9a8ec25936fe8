//! The back end: from Core to an image.
//!
//! | step | does |
//! |---|---|
//! | `lower`, `primitives` | turns a Core definition into a [`term::Term`] when it is first needed |
//! | `globals` | specialises functions to the dictionaries that they are given |
//! | `occurrences`, `simplify`, `cases`, `arity` | inline, fold and eta-expand, until little changes |
//! | `strictness` | finds the arguments that need no thunk |
//! | `reach` | drops unused code and methods, and makes constants local where it can |
//! | `generate`, `flow`, `assemble` | lift lambdas, and write bytecode |

mod arity;
mod assemble;
mod cases;
mod flow;
mod generate;
mod globals;
mod lower;
mod occurrences;
mod primitives;
mod reach;
mod simplify;
mod strictness;
mod term;

use crate::core::Program;

/// Compiles a program to an image, or says which of the machine's limits it is past.
pub(crate) fn compile(program: &Program) -> Result<Vec<u8>, String> {
    let mut optimiser = globals::Optimiser::new(program);
    let entry = optimiser.entry();
    let definitions = reach::definitions(&mut optimiser, entry);
    if let Some(error) = optimiser.error.take() {
        return Err(error);
    }
    assemble::assemble(generate::generate(&definitions, entry, &optimiser)?)
}
