//! Gathers the definitions that a program uses.

use super::{
    globals::Optimiser,
    term::{Con, Term},
};
use crate::core::{ConId, GlobalId};
use std::collections::{BTreeMap, BTreeSet};

pub(super) type Definitions = BTreeMap<GlobalId, Term>;

/// The definitions that `entry` needs, ready for code generation.
pub(super) fn definitions(optimiser: &mut Optimiser, entry: GlobalId) -> Definitions {
    let mut search = Search {
        optimiser,
        found: Definitions::new(),
        selected: BTreeSet::new(),
        unselected: BTreeMap::new(),
    };
    let mut work = vec![entry];
    while let Some(global) = work.pop() {
        search.visit(global, &mut work);
    }
    let Search { optimiser, mut found, .. } = search;
    localise_constants(optimiser, &mut found);
    found.values_mut().for_each(|definition| optimiser.mark_strict(definition));
    found
}

struct Search<'a, 'p> {
    optimiser: &'a mut Optimiser<'p>,
    found: Definitions,
    selected: BTreeSet<(ConId, usize)>,
    /// The methods that dictionaries leave out, until something is found to select them.
    unselected: BTreeMap<(ConId, usize), Vec<(GlobalId, Term)>>,
}

impl Search<'_, '_> {
    fn visit(&mut self, global: GlobalId, work: &mut Vec<GlobalId>) {
        if self.found.contains_key(&global) {
            return;
        }
        let definition = self.optimiser.optimise(global).expect("nothing else is being optimised");
        let mut definition = (*definition).clone();
        let mut methods = Vec::new();
        if let Some((class, fields)) = dictionary(&mut definition) {
            methods.extend(
                fields.iter_mut().enumerate().map(|(index, field)| ((class, index), field.take())),
            );
        }
        self.found.insert(global, definition.clone());
        self.scan(&definition, work);
        for (key, method) in methods {
            if self.selected.contains(&key) {
                self.restore(global, key.1, method, work);
            } else {
                self.unselected.entry(key).or_default().push((global, method));
            }
        }
    }

    fn scan(&mut self, term: &Term, work: &mut Vec<GlobalId>) {
        term.walk(&mut |part| match *part {
            Term::Global(global) => work.push(global),
            Term::Select(class, index, _) if self.selected.insert((class, index)) => {
                for (instance, method) in
                    self.unselected.remove(&(class, index)).unwrap_or_default()
                {
                    self.restore(instance, index, method, work);
                }
            }
            _ => {}
        });
    }

    fn restore(
        &mut self,
        instance: GlobalId,
        index: usize,
        method: Term,
        work: &mut Vec<GlobalId>,
    ) {
        let method = self.optimiser.improve(method, |_, _| ());
        self.scan(&method, work);
        if let Some((_, fields)) = self.found.get_mut(&instance).and_then(dictionary) {
            fields[index] = method;
        }
    }
}

fn dictionary(definition: &mut Term) -> Option<(ConId, &mut [Term])> {
    match definition {
        Term::Lambda(_, body) => dictionary(body),
        Term::Con(Con::Dictionary(class), fields) => Some((*class, fields)),
        _ => None,
    }
}

/// A top-level constant lives for ever. So one whose only user runs once becomes a local of that
/// user, which the collector frees after its last use.
fn localise_constants(optimiser: &mut Optimiser, definitions: &mut Definitions) {
    let mut users: BTreeMap<GlobalId, Vec<GlobalId>> = BTreeMap::new();
    for (&user, definition) in &*definitions {
        mentioned(definition).for_each(|used| users.entry(used).or_default().push(user));
    }
    let main = optimiser.unalias(optimiser.main());
    let mut once: BTreeSet<_> = definitions
        .iter()
        .filter(|(_, term)| is_computed(term))
        .map(|(&global, _)| global)
        .collect();
    let mut work: Vec<_> = once.iter().copied().collect();
    once.extend((users.get(&main).map(Vec::len) == Some(1)).then_some(main));
    for global in once.clone() {
        add_single_calls(body(&definitions[&global]), definitions, &users, &mut once);
    }
    while let Some(constant) = work.pop() {
        let mut others =
            users.get(&constant).into_iter().flatten().filter(|&&user| user != constant);
        let Some(&owner) = others.next().filter(|owner| once.contains(owner)) else { continue };
        if others.any(|&other| other != owner) || !is_computed(&definitions[&constant]) {
            continue;
        }
        let mut value = definitions.remove(&constant).expect("it was there just now");
        users.remove(&constant);
        for used in mentioned(&value) {
            users
                .get_mut(&used)
                .into_iter()
                .flatten()
                .filter(|user| **user == constant)
                .for_each(|user| *user = owner);
            work.push(used);
        }
        let host = match definitions.get_mut(&owner).expect("a user is defined") {
            Term::Lambda(_, body) => body,
            body => body,
        };
        let var = optimiser.vars.fresh();
        [&mut value, host].into_iter().for_each(|term| replace(term, constant, &Term::Var(var)));
        *host = Term::LetRec(vec![(var, value)], Box::new(host.take()));
    }
}

/// Whether a definition is a constant that may grow large.
fn is_computed(definition: &Term) -> bool {
    !matches!(definition, Term::Lambda(..) | Term::Con(Con::Dictionary(_), _) | Term::Text(_))
}

fn body(definition: &Term) -> &Term {
    if let Term::Lambda(_, body) = definition { body } else { definition }
}

fn mentioned(term: &Term) -> impl Iterator<Item = GlobalId> + use<> {
    let mut globals = Vec::new();
    term.walk(&mut |part| {
        if let Term::Global(global) = part {
            globals.push(*global);
        }
    });
    globals.into_iter()
}

/// Adds the functions whose only use is a full call in this term, which runs once.
fn add_single_calls(
    term: &Term,
    definitions: &Definitions,
    users: &BTreeMap<GlobalId, Vec<GlobalId>>,
    once: &mut BTreeSet<GlobalId>,
) {
    if let Term::App(function, arguments) = term
        && let Term::Global(callee) = **function
        && let Term::Lambda(parameters, body) = &definitions[&callee]
        && users[&callee].len() == 1
        && arguments.len() >= parameters.len()
        && once.insert(callee)
    {
        add_single_calls(body, definitions, users, once);
    }
    if !matches!(term, Term::Lambda(..)) {
        term.for_parts(|part| add_single_calls(part, definitions, users, once));
    }
}

fn replace(term: &mut Term, global: GlobalId, with: &Term) {
    if matches!(term, Term::Global(other) if *other == global) {
        *term = with.clone();
    }
    term.for_parts_mut(|part| replace(part, global, with));
}
