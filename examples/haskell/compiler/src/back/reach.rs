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
        let method = self.optimiser.improve(instance, method);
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

/// A top-level constant lives for ever. So one that only `main` or one other constant uses becomes
/// a local of that, which the collector frees after its last use.
fn localise_constants(optimiser: &mut Optimiser, definitions: &mut Definitions) {
    let mut users: BTreeMap<GlobalId, BTreeSet<GlobalId>> = BTreeMap::new();
    for (&user, definition) in &*definitions {
        definition.walk(&mut |part| {
            if let Term::Global(used) = part {
                users.entry(*used).or_default().insert(user);
            }
        });
    }
    let main = optimiser.main();
    let runs_once = users.get(&main).is_some_and(|users| users.len() == 1);
    let is_constant =
        |definitions: &Definitions, global| !matches!(definitions[&global], Term::Lambda(..));
    let mut work: Vec<_> = users.keys().copied().collect();
    while let Some(constant) = work.pop() {
        let Some(others) = users.get(&constant).filter(|_| constant != main) else { continue };
        let [owner] =
            others.iter().copied().filter(|&user| user != constant).collect::<Vec<_>>()[..]
        else {
            continue;
        };
        let is_data = |global| {
            !matches!(definitions[&global], Term::Con(Con::Dictionary(_), _) | Term::Text(_))
        };
        let owner_runs_once =
            if owner == main { runs_once } else { is_constant(definitions, owner) };
        if !(is_constant(definitions, constant)
            && is_data(constant)
            && is_data(owner)
            && owner_runs_once)
        {
            continue;
        }
        let (Some(mut value), Some(host)) =
            (definitions.remove(&constant), definitions.get_mut(&owner))
        else {
            continue;
        };
        users.remove(&constant);
        value.walk(&mut |part| {
            if let Term::Global(used) = part
                && let Some(users) = users.get_mut(used)
            {
                users.remove(&constant);
                users.insert(owner);
                work.push(*used);
            }
        });
        let body = if let Term::Lambda(_, body) = host { body } else { host };
        let var = optimiser.vars.fresh();
        [&mut value, body].into_iter().for_each(|term| replace(term, constant, &Term::Var(var)));
        *body = Term::LetRec(vec![(var, value)], Box::new(body.take()));
    }
}

fn replace(term: &mut Term, global: GlobalId, with: &Term) {
    if matches!(term, Term::Global(other) if *other == global) {
        *term = with.clone();
    }
    term.for_parts_mut(|part| replace(part, global, with));
}
