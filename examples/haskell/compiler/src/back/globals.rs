//! Top-level definitions. Each is optimised when it is first met, so after those that it calls.

use super::{
    arity::Shape,
    occurrences::{Binding, Vars},
    strictness::Signature,
    term::{Con, Term, WORLD},
};
use crate::core::{ConId, Constructor, GlobalId, Program, names};
use std::{collections::BTreeMap, rc::Rc};

/// How deeply dictionaries may nest and still be specialised to.
const MAX_NESTING: usize = 8;
/// How many specialisations of one function may lead to each other, as polymorphic recursion does.
const MAX_CHAIN: usize = 3;
/// Past this depth a callee is left for later, so that a long chain of calls fits the stack.
const MAX_DEPTH: usize = 5000;
const MAX_PASSES: usize = 8;

#[derive(Default)]
pub(super) struct Global {
    /// As it was written.
    source: Option<Rc<Term>>,
    pub(super) optimised: Option<Rc<Term>>,
    started: bool,
    /// Whether it must never be inlined, as one function on each cycle of calls must not.
    pub(super) opaque: bool,
    pub(super) shape: Option<Shape>,
    pub(super) signature: Option<Signature>,
    /// The dictionary that it is, once that has been asked.
    dictionary: Option<Option<GlobalId>>,
    /// The size of the dictionaries that it is specialised to.
    nesting: usize,
    /// What it is a specialisation of.
    generic: Option<GlobalId>,
    /// How many of its specialisations are being optimised.
    chain: usize,
}

pub(super) struct Optimiser<'p> {
    pub(super) program: &'p Program,
    pub(super) vars: Vars,
    globals: Vec<Global>,
    specialised: BTreeMap<(GlobalId, Vec<GlobalId>), GlobalId>,
    /// The global for each field of each instance.
    methods: BTreeMap<(GlobalId, usize), GlobalId>,
    back_end: Vec<(&'static str, GlobalId)>,
    pub(super) imports: Vec<String>,
    /// Whether this pass has left work for another.
    pub(super) unfinished: bool,
    /// How many inlinings the simplifier is inside.
    pub(super) inlining: usize,
    /// How many terms the simplifier is inside, over all the definitions that wait on each other.
    pub(super) depth: usize,
    pub(super) error: Option<String>,
}

impl<'p> Optimiser<'p> {
    pub(super) fn new(program: &'p Program) -> Self {
        let find = |&name| {
            let index = program.globals.iter().position(|global| global.name == name)?;
            Some((name, GlobalId(index as u32)))
        };
        let mut optimiser = Self {
            program,
            vars: Vars::default(),
            globals: program.globals.iter().map(|_| Global::default()).collect(),
            specialised: BTreeMap::new(),
            methods: BTreeMap::new(),
            back_end: names::BACK_END.iter().filter_map(find).collect(),
            imports: Vec::new(),
            unfinished: false,
            inlining: 0,
            depth: 0,
            error: None,
        };
        for (_, global) in optimiser.back_end.clone() {
            optimiser.global(global).opaque = true;
        }
        optimiser
    }

    pub(super) fn main(&self) -> GlobalId {
        self.program.main
    }

    /// The action that the main thread runs.
    pub(super) fn entry(&mut self) -> GlobalId {
        let run = Term::Global(self.named(names::RUN_MAIN));
        let body = run.apply(vec![Term::Global(self.main()), WORLD]);
        let entry = Term::lambda(vec![self.vars.world()], body);
        self.define(entry, 0)
    }

    pub(super) fn named(&self, name: &str) -> GlobalId {
        let found = self.back_end.iter().find(|(known, _)| *known == name);
        found.expect("the front end supplies all of `BACK_END`").1
    }

    pub(super) fn constructor(&self, id: ConId) -> &'p Constructor {
        &self.program.constructors[id.0 as usize]
    }

    pub(super) fn global(&mut self, id: GlobalId) -> &mut Global {
        &mut self.globals[id.0 as usize]
    }

    fn define(&mut self, source: Term, nesting: usize) -> GlobalId {
        self.globals.push(Global { source: Some(Rc::new(source)), nesting, ..Global::default() });
        GlobalId(self.globals.len() as u32 - 1)
    }

    fn source(&mut self, id: GlobalId) -> Rc<Term> {
        if let Some(source) = &self.global(id).source {
            return Rc::clone(source);
        }
        let mut term = self.lower(&self.program.globals[id.0 as usize].definition);
        // An instance keeps each field in a global of its own, which is optimised only if used.
        let (context, body) = match &mut term {
            Term::Lambda(context, body) => (context.clone(), &mut **body),
            body => (Vec::new(), body),
        };
        if let Term::Con(Con::Dictionary(_), fields) = body {
            for (index, field) in fields.iter_mut().enumerate() {
                let method = self.define(Term::lambda(context.clone(), field.take()), 0);
                self.methods.insert((id, index), method);
                *field =
                    Term::Global(method).apply(context.iter().copied().map(Term::Var).collect());
            }
        }
        Rc::clone(self.global(id).source.insert(Rc::new(term)))
    }

    /// The function for a field of an instance, which takes the instance's context.
    pub(super) fn method(&mut self, instance: GlobalId, index: usize) -> Option<GlobalId> {
        self.source(instance);
        self.methods.get(&(instance, index)).copied()
    }

    /// A global for a function applied to dictionaries.
    pub(super) fn specialise(
        &mut self,
        function: GlobalId,
        dictionaries: &[GlobalId],
    ) -> Option<GlobalId> {
        let key = (function, dictionaries.to_vec());
        if let Some(&known) = self.specialised.get(&key) {
            return Some(known);
        }
        let sizes = dictionaries.iter().map(|&dictionary| self.global(dictionary).nesting + 1);
        let nesting = sizes.max()?;
        if nesting > MAX_NESTING || self.global(function).chain >= MAX_CHAIN {
            return None;
        }
        let source = self.source(function);
        let given = dictionaries.iter().copied().map(Term::Global);
        let body = match &*source {
            Term::Lambda(parameters, body) => {
                let (bound, rest) = parameters.split_at(parameters.len().min(dictionaries.len()));
                let mut body = (**body).clone();
                substitute(
                    &mut body,
                    &bound.iter().copied().zip(given.clone()).collect::<Vec<_>>(),
                );
                Term::lambda(rest.to_vec(), body).apply(given.skip(bound.len()).collect())
            }
            other => other.clone().apply(given.collect()),
        };
        let special = self.define(body, nesting);
        self.global(special).generic = Some(function);
        self.specialised.insert(key, special);
        Some(special)
    }

    /// The global that holds a term's value, if it is a constant dictionary.
    pub(super) fn as_dictionary(&mut self, term: &Term) -> Option<GlobalId> {
        let global = self.as_constant(term)?;
        if let Some(known) = self.global(global).dictionary {
            return known;
        }
        self.global(global).dictionary = Some(None);
        let dictionary = match &*self.source(global) {
            Term::Con(Con::Dictionary(_), _) => Some(global),
            source => self.as_dictionary(source),
        };
        *self.global(global).dictionary.insert(dictionary)
    }

    /// The global for a term that is made only of globals and dictionaries.
    fn as_constant(&mut self, term: &Term) -> Option<GlobalId> {
        match term {
            Term::Global(global) => Some(*global),
            Term::Var(var) => match self.vars[*var].binding {
                Binding::Atom(Term::Global(global)) => Some(global),
                _ => None,
            },
            Term::App(function, arguments) => {
                let Term::Global(function) = **function else { return None };
                // The last is the least likely to be one.
                let last_first =
                    arguments.iter().rev().map(|argument| self.as_dictionary(argument));
                let mut dictionaries = last_first.collect::<Option<Vec<_>>>()?;
                dictionaries.reverse();
                self.specialise(function, &dictionaries)
            }
            Term::Select(_, index, dictionary) => {
                let dictionary = self.as_dictionary(dictionary)?;
                let Term::Con(_, fields) = &*self.source(dictionary) else { return None };
                self.as_constant(&fields[*index])
            }
            _ => None,
        }
    }

    /// Follows globals that only name others, so that none of those breaks a cycle of calls.
    pub(super) fn unalias(&mut self, mut global: GlobalId) -> GlobalId {
        for _ in 0..MAX_NESTING {
            let source = self.source(global);
            let Some(target) = self.as_constant(&source) else { break };
            global = target;
        }
        global
    }

    /// A field of a constant dictionary, as it was written.
    pub(super) fn field(&mut self, dictionary: GlobalId, index: usize) -> Term {
        let Term::Con(_, fields) = &*self.source(dictionary) else {
            unreachable!("it is a dictionary")
        };
        fields[index].clone()
    }

    /// The optimised definition, unless that is what is being worked out.
    pub(super) fn optimise(&mut self, id: GlobalId) -> Option<Rc<Term>> {
        let is_too_deep = self.depth > MAX_DEPTH;
        let global = self.global(id);
        if global.started || is_too_deep {
            global.opaque |= global.optimised.is_none();
            return global.optimised.clone();
        }
        global.started = true;
        let source = self.source(id);
        let mut term = self.vars.copy(&source);
        if !is_instance(&term) {
            let outer = (self.unfinished, std::mem::take(&mut self.inlining));
            let generic = self.global(id).generic.unwrap_or(id);
            self.global(generic).chain += 1;
            term = self.improve(term, |this, term| this.global(id).shape = this.shape(term));
            term = self.try_more_parameters(id, term);
            self.global(generic).chain -= 1;
            (self.unfinished, self.inlining) = outer;
            self.find_signature(id, &term);
        }
        Some(Rc::clone(self.global(id).optimised.insert(Rc::new(term))))
    }

    /// A recursive function in a state monad can take the state as well, but only if its calls of
    /// itself do. So this assumes that they do, and keeps the result if it bears that out.
    fn try_more_parameters(&mut self, id: GlobalId, term: Term) -> Term {
        let Some(hoped) = self.hoped_shape(&term).filter(|_| self.global(id).opaque) else {
            return term;
        };
        self.global(id).shape = Some(hoped);
        let copy = self.vars.copy(&term);
        let attempt = self.improve(copy, |_, _| ());
        let term = if self.shape(&attempt) == Some(hoped) { attempt } else { term };
        self.global(id).shape = self.shape(&term);
        term
    }

    pub(super) fn improve(
        &mut self,
        mut term: Term,
        after_pass: impl Fn(&mut Self, &Term),
    ) -> Term {
        for _ in 0..MAX_PASSES {
            self.unfinished = false;
            self.count_occurrences(&mut term);
            term = self.simplify_value(term);
            after_pass(self, &term);
            if !self.unfinished || term.is_atom() {
                break;
            }
        }
        term
    }
}

pub(super) fn is_instance(term: &Term) -> bool {
    match term {
        Term::Lambda(_, body) => is_instance(body),
        _ => matches!(term, Term::Con(Con::Dictionary(_), _)),
    }
}

fn substitute(term: &mut Term, replacements: &[(super::term::Var, Term)]) {
    if let Term::Var(var) = term
        && let Some((_, replacement)) = replacements.iter().find(|(known, _)| known == var)
    {
        *term = replacement.clone();
    }
    term.for_parts_mut(|part| substitute(part, replacements));
}
