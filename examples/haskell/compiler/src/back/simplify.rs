//! The simplifier: one pass of inlining and folding over a term whose uses have been counted.
//!
//! It follows Peyton Jones and Marlow's "Secrets of the Glasgow Haskell Compiler inliner". A term is
//! simplified once, with the arguments that it is applied to, which are not yet simplified.

use super::{
    globals::{Optimiser, is_instance},
    occurrences::{Binding, Fact},
    primitives,
    term::{Con, Join, Term, Var, WORLD},
};
use crate::core::{ConId, GlobalId, names};
use std::{mem, rc::Rc};

/// How much larger than its call a function may be, and be inlined everywhere.
const SLACK: usize = 2;
/// The same, where an argument is a function or a constructor.
const SLACK_WITH_KNOWLEDGE: usize = 24;
const MAX_INLINING: usize = 400;

/// Bindings for a `let`, outermost first.
pub(super) type Lets = Vec<(Var, Term)>;

impl Optimiser<'_> {
    /// Simplifies a term that is bound or passed, and gives it the parameters that it lacks.
    pub(super) fn simplify_value(&mut self, term: Term) -> Term {
        let term = self.simplify(term, Vec::new());
        self.expand(term)
    }

    fn simplify_all(&mut self, terms: Vec<Term>) -> Vec<Term> {
        terms.into_iter().map(|term| self.simplify_argument(term)).collect()
    }

    /// A partial application is left alone: as an argument it needs no code of its own.
    fn simplify_argument(&mut self, term: Term) -> Term {
        let term = self.simplify(term, Vec::new());
        if self.is_partial(&term) { term } else { self.expand(term) }
    }

    pub(super) fn simplify(&mut self, term: Term, arguments: Vec<Term>) -> Term {
        self.depth += 1;
        let simplified = self.simplify_here(term, arguments);
        self.depth -= 1;
        simplified
    }

    fn simplify_here(&mut self, term: Term, mut arguments: Vec<Term>) -> Term {
        match term {
            Term::Var(var) => self.variable(var, arguments),
            Term::Global(global) => self.call(global, arguments),
            Term::App(function, mut first) => {
                first.append(&mut arguments);
                self.simplify(*function, first)
            }
            Term::Int(_) | Term::Double(_) | Term::Text(_) => term,
            Term::Con(con, fields) => Term::Con(con, self.simplify_all(fields)),
            Term::Prim(prim, operands) => {
                let operands = self.simplify_all(operands);
                primitives::fold(prim, operands).apply(self.simplify_all(arguments))
            }
            Term::Raise(exception) => Term::Raise(Box::new(self.simplify(*exception, Vec::new()))),
            Term::Lambda(parameters, body) => self.beta(parameters, *body, arguments),
            Term::Let(var, value, body) => {
                let mut lets = Lets::new();
                self.bind(var, *value, false, &mut lets);
                self.simplify(*body, arguments).with_lets(lets)
            }
            Term::LetRec(bindings, body) => self.recursive(bindings, *body, arguments),
            Term::Case(scrutinee, arms) => {
                let scrutinee = self.simplify(*scrutinee, Vec::new());
                let lets =
                    if arms.list.len() > 1 { self.atomise(&mut arguments) } else { Lets::new() };
                self.case(scrutinee, *arms, arguments).with_lets(lets)
            }
            Term::Select(class, index, dictionary) => {
                self.select(class, index, *dictionary, arguments)
            }
            Term::Join(join, body) => self.join(join, *body, arguments),
            Term::Jump(label, given) => self.jump(label, given, arguments),
            Term::Eager(_) => unreachable!("strictness analysis comes last"),
        }
    }

    fn variable(&mut self, var: Var, mut arguments: Vec<Term>) -> Term {
        let info = &mut self.vars[var];
        match &mut info.binding {
            _ if info.world => return WORLD,
            Binding::Atom(atom) => {
                let atom = atom.clone();
                return self.simplify(atom, arguments);
            }
            Binding::Once(value) => {
                let value = value.take();
                return self.simplify(value, arguments);
            }
            &mut Binding::Specialised(special, count) => {
                arguments.drain(..count);
                return self.variable(special, arguments);
            }
            _ => {}
        }
        match self.vars[var].fact.clone() {
            Fact::Int(number) => Term::Int(number),
            Fact::Lambda(function) if self.is_worth_inlining(&function, &arguments) => {
                self.inline(&function, arguments)
            }
            _ => Term::Var(var).apply(self.simplify_all(arguments)),
        }
    }

    fn call(&mut self, mut global: GlobalId, mut arguments: Vec<Term>) -> Term {
        global = self.unalias(global);
        let dictionaries: Vec<_> =
            arguments.iter().map_while(|argument| self.as_dictionary(argument)).collect();
        if let Some(special) = self.specialise(global, &dictionaries) {
            arguments.drain(..dictionaries.len());
            global = self.unalias(special);
        }
        if let Some(dictionary) = self.as_dictionary(&Term::Global(global)) {
            return Term::Global(dictionary);
        }
        let definition = self.optimise(global).filter(|_| !self.global(global).opaque);
        if let Some(definition) = definition
            && (definition.is_atom()
                || !self.diverges(global) && self.is_worth_inlining(&definition, &arguments))
        {
            return self.inline(&definition, arguments);
        }
        let arguments = self.simplify_all(arguments);
        if let [rational] = &arguments[..]
            && global == self.named(names::RATIONAL_TO_DOUBLE)
            && let Some(number) = self.fold_rational(rational)
        {
            return Term::Double(number);
        }
        Term::Global(global).apply(arguments)
    }

    fn is_worth_inlining(&mut self, function: &Term, arguments: &[Term]) -> bool {
        let Term::Lambda(parameters, body) = function else { return false };
        let needed = parameters.iter().filter(|&&parameter| !self.vars[parameter].world).count();
        if arguments.len() < needed.max(1) || self.inlining > MAX_INLINING || is_instance(body) {
            return false;
        }
        let call = 2 + parameters.len();
        let size = body.size(call + SLACK_WITH_KNOWLEDGE);
        let informs =
            |(&parameter, argument)| self.is_known(argument) && is_examined(parameter, body);
        size <= call + SLACK
            || size <= call + SLACK_WITH_KNOWLEDGE && parameters.iter().zip(arguments).any(informs)
    }

    /// Whether an argument is plainly a function or a constructor.
    fn is_known(&mut self, argument: &Term) -> bool {
        match argument {
            Term::Lambda(..) | Term::Con(..) => true,
            Term::Global(global) => self.is_small_function(*global),
            Term::Var(var) => match &self.vars[*var].binding {
                Binding::Once(Term::Lambda(..) | Term::Con(..)) => true,
                Binding::Once(value) | Binding::Atom(value) if value.is_atom() => {
                    self.is_known(&value.clone())
                }
                _ => matches!(self.vars[*var].fact, Fact::Lambda(_) | Fact::Con(..)),
            },
            _ => false,
        }
    }

    fn is_small_function(&mut self, global: GlobalId) -> bool {
        let global = self.unalias(global);
        self.as_dictionary(&Term::Global(global)).is_none()
            && self.optimise(global).is_some_and(|definition| match &*definition {
                Term::Lambda(parameters, body) => {
                    body.size(SLACK + 8) <= 2 + parameters.len() + SLACK
                }
                _ => false,
            })
    }

    fn inline(&mut self, definition: &Term, arguments: Vec<Term>) -> Term {
        let mut copy = self.vars.copy(definition);
        self.count_occurrences(&mut copy);
        self.inlining += 1;
        let result = self.simplify(copy, arguments);
        self.inlining -= 1;
        result
    }

    fn beta(&mut self, mut parameters: Vec<Var>, body: Term, mut arguments: Vec<Term>) -> Term {
        let unapplied = parameters.split_off(arguments.len().min(parameters.len()));
        let extra = arguments.split_off(parameters.len());
        // As in GHC, work may move into an action: nearly all are run once.
        let shared = unapplied.iter().any(|&parameter| !self.vars[parameter].world);
        let mut lets = Lets::new();
        for (parameter, argument) in parameters.into_iter().zip(arguments) {
            self.bind(parameter, argument, shared, &mut lets);
        }
        Term::lambda(unapplied, self.simplify(body, extra)).with_lets(lets)
    }

    /// Binds a value that is not yet simplified. `shared` says that every use is in a function.
    fn bind(&mut self, var: Var, mut value: Term, shared: bool, lets: &mut Lets) {
        let info = &self.vars[var];
        let in_function = shared || info.under_lambda;
        if info.uses == 0 || info.world {
            return;
        }
        // A selection that moved to its use would keep the whole record alive until then.
        if info.uses == 1
            && value.selection().is_none()
            && (!in_function || matches!(value, Term::Lambda(..)))
            && self.as_dictionary(&value).is_none()
        {
            self.vars[var].binding = Binding::Once(value);
            return;
        }
        let var = self.drop_dictionaries(var, &mut value);
        let value = self.simplify_value(value);
        self.bind_simplified(var, value, lets);
    }

    pub(super) fn bind_simplified(&mut self, var: Var, value: Term, lets: &mut Lets) {
        if value.is_atom() {
            self.vars[var].binding = Binding::Atom(value);
            return;
        }
        self.vars[var].shape = self.shape(&value);
        self.vars[var].fact = match &value {
            Term::Con(con, fields) if fields.iter().all(Term::is_atom) => {
                Fact::Con(*con, fields.as_slice().into())
            }
            Term::Lambda(..) if value.size(64) <= 64 => Fact::Lambda(Rc::new(value.clone())),
            Term::Con(..) | Term::Lambda(..) => Fact::Evaluated,
            _ => Fact::Unknown,
        };
        self.unfinished = true;
        lets.push((var, value));
    }

    /// Specialises a local function to the dictionaries that all its callers pass, and gives its name.
    fn drop_dictionaries(&mut self, var: Var, value: &mut Term) -> Var {
        let dictionaries = self.vars[var].dictionaries();
        if let Term::Lambda(parameters, body) = value
            && let count @ 1.. = dictionaries.len().min(parameters.len())
        {
            for (parameter, dictionary) in parameters.drain(..count).zip(dictionaries) {
                self.vars[parameter].binding = Binding::Atom(Term::Global(dictionary));
            }
            *value = Term::lambda(mem::take(parameters), body.take());
            let special = self.vars.fresh();
            self.vars[var].binding = Binding::Specialised(special, count);
            self.unfinished = true;
            return special;
        }
        var
    }

    fn recursive(&mut self, mut bindings: Lets, body: Term, arguments: Vec<Term>) -> Term {
        bindings.iter_mut().for_each(|(var, value)| *var = self.drop_dictionaries(*var, value));
        for (var, value) in &mut bindings {
            *value = self.simplify_value(value.take());
            if let Some(hoped) = self.hoped_shape(value) {
                self.vars[*var].shape = Some(hoped);
                *value = self.expand(value.take());
            }
            self.vars[*var].shape = self.shape(value);
        }
        Term::LetRec(bindings, Box::new(self.simplify(body, arguments)))
    }

    /// Names the arguments, so that several branches can take them.
    fn atomise(&mut self, arguments: &mut [Term]) -> Lets {
        let mut lets = Lets::new();
        for argument in arguments {
            let var = self.vars.fresh();
            let value = self.simplify_argument(mem::replace(argument, Term::Var(var)));
            self.bind_simplified(var, value, &mut lets);
        }
        lets
    }

    fn select(
        &mut self,
        class: ConId,
        index: usize,
        dictionary: Term,
        mut arguments: Vec<Term>,
    ) -> Term {
        let dictionary = self.simplify(dictionary, Vec::new());
        if let Some(constant) = self.as_dictionary(&dictionary) {
            let field = self.field(constant, index);
            return self.simplify(field, arguments);
        }
        if let Term::App(instance, context) = &dictionary
            && let Term::Global(instance) = **instance
            && let Some(method) = self.method(instance, index)
        {
            self.unfinished = true;
            arguments = self.simplify_all(arguments);
            return Term::Global(method).apply(context.clone()).apply(arguments);
        }
        Term::Select(class, index, Box::new(dictionary)).apply(self.simplify_all(arguments))
    }

    fn join(&mut self, mut join: Box<Join>, body: Term, mut arguments: Vec<Term>) -> Term {
        let (label, lets) = (join.label, self.atomise(&mut arguments));
        if self.vars[label].uses == 1 {
            self.vars[label].binding = Binding::OneJump(join);
            return self.simplify(body, arguments).with_lets(lets);
        }
        join.body = self.simplify(join.body.take(), arguments.clone());
        if is_trivial(&join.body) {
            let small = Term::lambda(join.parameters, join.body);
            self.vars[label].binding = Binding::SmallJoin(Rc::new(small));
            return self.simplify(body, arguments).with_lets(lets);
        }
        Term::Join(join, Box::new(self.simplify(body, arguments))).with_lets(lets)
    }

    /// A join point that stays has been applied to the `arguments` already.
    fn jump(&mut self, label: Var, given: Vec<Term>, arguments: Vec<Term>) -> Term {
        match mem::take(&mut self.vars[label].binding) {
            Binding::OneJump(join) => {
                let mut lets = Lets::new();
                for (parameter, value) in join.parameters.into_iter().zip(given) {
                    self.bind(parameter, value, false, &mut lets);
                }
                self.simplify(join.body, arguments).with_lets(lets)
            }
            Binding::SmallJoin(small) => {
                self.vars[label].binding = Binding::SmallJoin(Rc::clone(&small));
                self.inline(&small, given)
            }
            _ => Term::Jump(label, self.simplify_all(given)),
        }
    }
}

/// Whether a term is no larger than a jump to it.
pub(super) fn is_trivial(term: &Term) -> bool {
    match term {
        Term::Jump(_, parts) | Term::Con(Con::Result, parts) => parts.iter().all(Term::is_atom),
        _ => term.is_atom(),
    }
}

/// Whether a body calls the variable, or takes it apart.
fn is_examined(var: Var, body: &Term) -> bool {
    let mut examined = false;
    body.walk(&mut |part| {
        if let Term::App(head, _) | Term::Case(head, _) = part {
            examined |= matches!(**head, Term::Var(other) if other == var);
        }
    });
    examined
}
