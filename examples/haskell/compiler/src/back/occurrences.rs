//! What is known of each variable, and the analysis that counts its uses.

use super::{
    arity::Shape,
    globals::Optimiser,
    strictness::Signature,
    term::{Con, Join, Term, Var},
};
use crate::core::GlobalId;
use std::{
    collections::BTreeMap,
    ops::{Index, IndexMut},
    rc::Rc,
};

/// What the simplifier puts in a variable's place.
#[derive(Default)]
pub(super) enum Binding {
    #[default]
    Kept,
    Atom(Term),
    /// Not yet simplified, for its one use.
    Once(Term),
    /// Likewise, for its one jump.
    OneJump(Box<Join>),
    /// Simplified, and small enough for each jump to copy.
    SmallJoin(Rc<Term>),
    /// The function that lacks so many leading parameters, for which every call gave constants.
    Specialised(Var, usize),
}

/// What the simplifier knows of a variable's value.
#[derive(Default, Clone)]
pub(super) enum Fact {
    #[default]
    Unknown,
    Evaluated,
    Int(i64),
    /// The fields are atoms.
    Con(Con, Rc<[Term]>),
    Lambda(Rc<Term>),
}

#[derive(Default)]
pub(super) struct Info {
    /// Whether it is the parameter that makes a function an action.
    pub(super) world: bool,
    pub(super) strict_field: bool,
    pub(super) shape: Option<Shape>,
    pub(super) signature: Option<Signature>,
    pub(super) uses: u32,
    /// Whether a use is inside a function, and so may run many times.
    pub(super) under_lambda: bool,
    /// The leading arguments of all its uses, as far as they are the same constant dictionaries.
    leading: Option<Vec<Leading>>,
    pub(super) binding: Binding,
    pub(super) fact: Fact,
    /// How many functions enclose its binder.
    depth: u32,
    /// Its function and position, if it is a parameter of a recursive one.
    parameter_of: Option<(Var, usize)>,
    /// Its name in the copy that is being made.
    renamed: Option<Var>,
}

#[derive(Clone, Copy, PartialEq)]
enum Leading {
    Dictionary(GlobalId),
    /// A recursive call passes on what it was given.
    Unchanged,
}

impl Info {
    /// The dictionaries that every call starts with.
    pub(super) fn dictionaries(&self) -> Vec<GlobalId> {
        let constant = |leading: &Leading| match leading {
            Leading::Dictionary(global) => Some(*global),
            Leading::Unchanged => None,
        };
        self.leading.iter().flatten().map_while(constant).collect()
    }
}

#[derive(Default)]
pub(super) struct Vars(Vec<Info>);

impl Index<Var> for Vars {
    type Output = Info;

    fn index(&self, var: Var) -> &Info {
        &self.0[var.0 as usize]
    }
}

impl IndexMut<Var> for Vars {
    fn index_mut(&mut self, var: Var) -> &mut Info {
        &mut self.0[var.0 as usize]
    }
}

impl Vars {
    pub(super) fn fresh(&mut self) -> Var {
        self.0.push(Info { uses: u32::MAX, ..Info::default() });
        Var(self.0.len() as u32 - 1)
    }

    pub(super) fn several(&mut self, count: usize) -> Vec<Var> {
        (0..count).map(|_| self.fresh()).collect()
    }

    pub(super) fn world(&mut self) -> Var {
        let var = self.fresh();
        self[var].world = true;
        var
    }

    /// A copy that binds new variables.
    pub(super) fn copy(&mut self, term: &Term) -> Term {
        let (mut copy, mut renamed) = (term.clone(), Vec::new());
        self.rename(&mut copy, &mut renamed);
        renamed.into_iter().for_each(|var| self[var].renamed = None);
        copy
    }

    fn rename(&mut self, term: &mut Term, renamed: &mut Vec<Var>) {
        term.for_binders(|var| {
            let (new, Info { world, strict_field, shape, .. }) = (self.fresh(), &self[*var]);
            self[new] = Info {
                world: *world,
                strict_field: *strict_field,
                shape: *shape,
                uses: u32::MAX,
                ..Info::default()
            };
            self[*var].renamed = Some(new);
            renamed.push(std::mem::replace(var, new));
        });
        if let Term::Var(var) | Term::Jump(var, _) = term {
            *var = self[*var].renamed.unwrap_or(*var);
        }
        term.for_parts_mut(|part| self.rename(part, renamed));
    }
}

impl Optimiser<'_> {
    /// Counts uses, drops what has none, and splits each `letrec` into its cycles.
    pub(super) fn count_occurrences(&mut self, term: &mut Term) {
        self.count(term, 0);
    }

    fn count(&mut self, term: &mut Term, depth: u32) {
        if let Term::LetRec(bindings, body) = term {
            *term = sorted(std::mem::take(bindings), body.take());
        }
        self.count_sorted(term, depth);
    }

    fn count_sorted(&mut self, term: &mut Term, depth: u32) {
        let depth = depth + u32::from(matches!(term, Term::Lambda(..)));
        term.for_binders(|&mut var| {
            let info = &mut self.vars[var];
            (info.uses, info.under_lambda, info.depth, info.leading) = (0, false, depth, None);
            (info.binding, info.fact) = Default::default();
        });
        match term {
            Term::Var(var) => self.note_use(*var, &[], depth),
            Term::Jump(label, arguments) => {
                self.note_use(*label, &[], depth);
                arguments.iter_mut().for_each(|argument| self.count(argument, depth));
            }
            Term::App(function, arguments) => {
                match **function {
                    Term::Var(var) => self.note_use(var, arguments, depth),
                    _ => self.count(function, depth),
                }
                arguments.iter_mut().for_each(|argument| self.count(argument, depth));
            }
            Term::Let(var, value, body) => {
                self.count(body, depth);
                if self.vars[*var].uses == 0 {
                    *term = body.take()
                } else {
                    self.count(value, depth)
                }
            }
            Term::Join(join, body) => {
                self.count(body, depth);
                if self.vars[join.label].uses == 0 {
                    *term = body.take()
                } else {
                    self.count(&mut join.body, depth)
                }
            }
            Term::LetRec(bindings, body) => {
                self.count(body, depth);
                if bindings.iter().all(|(var, _)| self.vars[*var].uses == 0) {
                    *term = body.take();
                    return;
                }
                for (var, value) in bindings {
                    if let Term::Lambda(parameters, _) = value {
                        for (position, &parameter) in parameters.iter().enumerate() {
                            self.vars[parameter].parameter_of = Some((*var, position));
                        }
                    }
                    self.count(value, depth);
                }
            }
            _ => term.for_parts_mut(|part| self.count(part, depth)),
        }
    }

    fn note_use(&mut self, var: Var, arguments: &[Term], depth: u32) {
        let classify = |(position, argument): (usize, &Term)| match argument {
            Term::Var(given) => (self.vars[*given].parameter_of == Some((var, position)))
                .then_some(Leading::Unchanged),
            Term::Global(_) => self.as_dictionary(argument).map(Leading::Dictionary),
            _ => None,
        };
        let here: Vec<_> = arguments.iter().enumerate().map_while(classify).collect();
        let info = &mut self.vars[var];
        info.uses = info.uses.saturating_add(1);
        info.under_lambda |= depth > info.depth;
        let agreed = |(&a, &b): (&Leading, &Leading)| match (a, b) {
            (Leading::Unchanged, other) | (other, Leading::Unchanged) => Some(other),
            _ => (a == b).then_some(a),
        };
        info.leading = Some(match &info.leading {
            Some(earlier) => earlier.iter().zip(&here).map_while(agreed).collect(),
            None => here,
        });
    }
}

/// Nests the bindings in order of dependency, by Tarjan's method.
fn sorted(bindings: Vec<(Var, Term)>, body: Term) -> Term {
    let position: BTreeMap<_, _> =
        bindings.iter().enumerate().map(|(index, (var, _))| (*var, index)).collect();
    let needs = |(_, value): &(Var, Term)| {
        let mut needed = Vec::new();
        value.walk(&mut |part| {
            if let Term::Var(var) = part {
                needed.extend(position.get(var));
            }
        });
        needed
    };
    let edges: Vec<Vec<usize>> = bindings.iter().map(needs).collect();
    let mut search = Search {
        edges: &edges,
        low: vec![None; edges.len()],
        path: Vec::new(),
        cycles: Vec::new(),
    };
    (0..edges.len()).for_each(|node| _ = search.visit(node));
    let mut bindings: Vec<_> = bindings.into_iter().map(Some).collect();
    search.cycles.into_iter().rfold(body, |body, cycle| {
        let group = cycle.iter().filter_map(|&node| bindings[node].take()).collect();
        match cycle[..] {
            [node] if !edges[node].contains(&node) => body.with_lets(group),
            _ => Term::LetRec(group, Box::new(body)),
        }
    })
}

struct Search<'a> {
    edges: &'a [Vec<usize>],
    /// The earliest place on the path that each visited node reaches.
    low: Vec<Option<usize>>,
    path: Vec<usize>,
    cycles: Vec<Vec<usize>>,
}

impl Search<'_> {
    fn visit(&mut self, node: usize) -> usize {
        if let Some(low) = self.low[node] {
            return low;
        }
        let place = self.path.len();
        self.path.push(node);
        self.low[node] = Some(place);
        let low = self.edges[node].iter().fold(place, |low, &next| low.min(self.visit(next)));
        self.low[node] = Some(low);
        if low < place {
            return low;
        }
        let cycle = self.path.split_off(place);
        cycle.iter().for_each(|&member| self.low[member] = Some(usize::MAX));
        self.cycles.push(cycle);
        usize::MAX
    }
}
