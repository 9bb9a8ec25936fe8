//! From terms to instructions. Local functions and thunks become closed functions of their own.

mod control;
mod values;

use super::{
    assemble::{Item, Routine, Unit},
    flow::{self, Instruction, Kind},
    globals::Optimiser,
    occurrences::Vars,
    reach::Definitions,
    term::{Term, Var},
};
use crate::core::{Constructor, GlobalId};
use control::Destination;
use freehs_runtime::bytecode::MAX_ARITY;
use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

/// A function whose code is known.
#[derive(Clone)]
struct Known {
    routine: usize,
    /// The variables that it takes before its own parameters.
    captured: Rc<[Var]>,
    /// With the captured variables.
    arity: usize,
}

struct Generator<'a> {
    import_names: &'a [String],
    vars: &'a Vars,
    constructors: &'a [Constructor],
    unit: Unit,
    functions: BTreeMap<GlobalId, Known>,
    constants: BTreeMap<GlobalId, usize>,
    lifted: BTreeMap<Var, Known>,
    /// Variables that are evaluated wherever they are in scope, or captured when they were.
    evaluated: BTreeSet<Var>,
    widest: usize,
}

pub(super) fn generate(
    definitions: &Definitions,
    entry: GlobalId,
    optimiser: &Optimiser,
) -> Result<Unit, String> {
    let mut generator = Generator {
        import_names: &optimiser.imports,
        vars: &optimiser.vars,
        constructors: &optimiser.program.constructors,
        unit: Unit::default(),
        functions: BTreeMap::new(),
        constants: BTreeMap::new(),
        lifted: BTreeMap::new(),
        evaluated: BTreeSet::new(),
        widest: 0,
    };
    for (&global, definition) in definitions {
        let routine = generator.reserve();
        if let Term::Lambda(parameters, _) = definition {
            generator
                .functions
                .insert(global, Known { routine, captured: [].into(), arity: parameters.len() });
        } else {
            generator.constants.insert(global, generator.unit.constants.len());
            generator.unit.constants.push(routine);
        }
    }
    for (routine, definition) in definitions.values().enumerate() {
        generator.define(routine, &[], definition);
    }
    generator.unit.entry = generator.functions[&entry].routine;
    match generator.widest {
        ..=MAX_ARITY => Ok(generator.unit),
        widest => Err(format!(
            "a constructor or a function holds {widest} fields, arguments or outer variables, and the limit is {MAX_ARITY}"
        )),
    }
}

impl Generator<'_> {
    fn reserve(&mut self) -> usize {
        self.unit.routines.push(Routine::default());
        self.unit.routines.len() - 1
    }

    /// Compiles a function, or a thunk if the term is no lambda.
    fn define(&mut self, routine: usize, captured: &[Var], term: &Term) {
        let (own, body) = match term {
            Term::Lambda(parameters, body) => (&parameters[..], &**body),
            _ => (&[][..], term),
        };
        let parameters = [captured, own].concat();
        let arity = parameters.len();
        self.widest = self.widest.max(arity);
        let mut frame = Frame {
            generator: self,
            routine,
            slots: parameters.iter().rev().enumerate().map(|(slot, &var)| (var, slot)).collect(),
            parameters,
            code: Vec::new(),
            depth: arity,
            deepest: arity,
            labels: 0,
            joins: BTreeMap::new(),
            forced: Vec::new(),
        };
        frame.compile(body, Destination::Return);
        frame.forget(0);
        let Frame { code, deepest, .. } = frame;
        self.unit.frame = self.unit.frame.max(deepest - arity);
        self.unit.routines[routine] =
            Routine { arity: Some(arity as u8), items: flow::finish(code, arity) };
    }
}

/// The state of one function's compilation.
struct Frame<'g, 'a> {
    generator: &'g mut Generator<'a>,
    routine: usize,
    parameters: Vec<Var>,
    /// Where each variable is, counted from the bottom of the frame.
    slots: BTreeMap<Var, usize>,
    code: Vec<Instruction>,
    depth: usize,
    deepest: usize,
    labels: usize,
    /// Each join point's label, and the depth under its parameters.
    joins: BTreeMap<Var, (usize, usize)>,
    /// What this function has added to [`Generator::evaluated`], in order.
    forced: Vec<Var>,
}

impl Frame<'_, '_> {
    /// Adds an instruction that pops so many slots and pushes so many.
    fn emit(&mut self, kind: Kind, pops: usize, pushes: usize, items: impl Into<Vec<Item>>) {
        self.code.push(Instruction { kind, depth: self.depth, pops, pushes, items: items.into() });
        self.depth = self.depth - pops + pushes;
        self.deepest = self.deepest.max(self.depth);
    }

    fn new_label(&mut self) -> usize {
        self.labels += 1;
        self.labels - 1
    }

    fn place_label(&mut self, label: usize, depth: usize) {
        self.depth = depth;
        self.emit(Kind::Label(label), 0, 0, [Item::Label(label)]);
    }

    fn note_evaluated(&mut self, var: Var) {
        if self.generator.evaluated.insert(var) {
            self.forced.push(var);
        }
    }

    /// Forgets the evaluations after the first `kept`, on leaving the branch that made them.
    fn forget(&mut self, kept: usize) {
        for var in self.forced.drain(kept..) {
            self.generator.evaluated.remove(&var);
        }
    }

    /// The variables of this frame that the terms need.
    fn captured<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Rc<[Var]> {
        let mut captured = BTreeSet::new();
        for term in terms {
            term.walk(&mut |part| match part {
                Term::Var(var) if self.slots.contains_key(var) => _ = captured.insert(*var),
                Term::Var(var) => {
                    captured.extend(
                        self.generator
                            .lifted
                            .get(var)
                            .iter()
                            .flat_map(|known| known.captured.iter()),
                    );
                }
                _ => {}
            });
        }
        captured.into_iter().collect()
    }

    /// Makes closed functions of local ones that may call each other.
    fn lift(&mut self, functions: &[(Var, &Term)]) {
        let captured = self.captured(functions.iter().map(|(_, function)| *function));
        for (var, function) in functions {
            let known = self.declare(&captured, function);
            self.generator.lifted.insert(*var, known);
        }
        for (var, function) in functions {
            self.generator.define(self.generator.lifted[var].routine, &captured, function);
        }
    }

    fn declare(&mut self, captured: &Rc<[Var]>, term: &Term) -> Known {
        let own = if let Term::Lambda(parameters, _) = term { parameters.len() } else { 0 };
        Known {
            routine: self.generator.reserve(),
            captured: Rc::clone(captured),
            arity: captured.len() + own,
        }
    }

    fn known(&self, function: &Term) -> Option<Known> {
        match function {
            Term::Global(global) => self.generator.functions.get(global).cloned(),
            Term::Var(var) => self.generator.lifted.get(var).cloned(),
            _ => None,
        }
    }
}
