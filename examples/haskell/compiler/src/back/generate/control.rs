//! Code for bindings, branches and calls.

use super::{Frame, Known};
use crate::back::{
    assemble::{Item, short},
    flow::Kind,
    term::{Arms, Con, Pattern, Prim, Term, Var},
};
use Item::{Address, Byte, Number, Offset};
use freehs_runtime::bytecode::{MAX_APPLY, SMALL, family, op};

/// The fewest arms that get a jump table.
const TABLE_ARMS: usize = 6;

/// Where a term's value goes.
#[derive(Clone, Copy)]
pub(super) enum Destination {
    Return,
    /// To the slot above `base`, and then on at `label`.
    Stack {
        label: usize,
        base: usize,
    },
}

impl Frame<'_, '_> {
    pub(super) fn compile(&mut self, term: &Term, to: Destination) {
        match term {
            Term::Let(var, value, body) => {
                if let Term::Lambda(..) = **value {
                    self.lift(&[(*var, value)]);
                } else {
                    self.push_lazy(value);
                    self.name_top(*var);
                }
                self.compile(body, to);
            }
            Term::LetRec(bindings, body) => {
                self.recursive(bindings);
                self.compile(body, to);
            }
            Term::Case(scrutinee, arms) => self.case(scrutinee, arms, to),
            Term::Prim(Prim::Compare(opcode), operands) => {
                self.comparison(*opcode, operands, [&Term::Int(0), &Term::Int(1)], to);
            }
            Term::Join(join, body) => {
                let (label, base, forced) = (self.new_label(), self.depth, self.forced.len());
                self.joins.insert(join.label, (label, base));
                self.compile(body, to);
                self.forget(forced);
                self.place_label(label, base + join.parameters.len());
                self.name_fields(&join.parameters);
                self.compile(&join.body, to);
            }
            Term::Jump(join, arguments) => {
                let (label, base) = self.joins[join];
                self.push_all(arguments);
                self.jump(label, base, arguments.len());
            }
            _ => self.leaf(term, to),
        }
    }

    fn leaf(&mut self, term: &Term, to: Destination) {
        match (to, term) {
            (Destination::Stack { label, base }, _) => {
                self.push_value(term);
                self.jump(label, base, 1);
            }
            (_, Term::App(function, arguments)) => self.apply(function, arguments, true),
            (_, Term::Var(_) | Term::Global(_) | Term::Text(_)) => {
                self.push_lazy(term);
                self.emit(Kind::End, 1, 0, [Byte(op::ENTER), Number(self.depth - 1)]);
            }
            _ => {
                self.push_value(term);
                self.finish();
            }
        }
    }

    fn finish(&mut self) {
        self.emit(Kind::End, 1, 0, short(family::RETURN, self.depth - 1));
    }

    fn name_top(&mut self, var: Var) {
        self.slots.insert(var, self.depth - 1);
    }

    fn name_fields(&mut self, fields: &[Var]) {
        for (index, &field) in fields.iter().enumerate() {
            self.slots.insert(field, self.depth - 1 - index);
            if self.generator.vars[field].strict_field {
                self.note_evaluated(field);
            }
        }
    }

    /// Drops all above `base` but the top `kept` slots.
    fn slide(&mut self, base: usize, kept: usize) {
        let dropped = self.depth - base - kept;
        let items = match (kept, dropped) {
            (_, 0) => return,
            (0, _) => short(family::POP, dropped),
            _ => vec![Byte(op::SLIDE), Number(kept), Number(dropped)],
        };
        self.emit(Kind::Slide, kept + dropped, kept, items);
    }

    fn jump(&mut self, label: usize, base: usize, kept: usize) {
        self.slide(base, kept);
        self.emit(Kind::Jump(label), 0, 0, []);
    }

    fn recursive(&mut self, bindings: &[(Var, Term)]) {
        let all = bindings.iter().map(|(var, value)| (*var, value));
        let (functions, values): (Vec<_>, Vec<_>) =
            all.partition(|(_, value)| matches!(value, Term::Lambda(..)));
        for (var, _) in &values {
            self.emit(Kind::Plain, 0, 1, [Byte(op::HOLE)]);
            self.name_top(*var);
        }
        self.lift(&functions);
        for (var, value) in values {
            self.push_lazy(value);
            let slot = self.slots[&var];
            self.emit(
                Kind::Touch { slot, waits: false },
                1,
                0,
                [Byte(op::FILL), Number(self.depth - 2 - slot)],
            );
        }
    }

    pub(super) fn apply(&mut self, function: &Term, arguments: &[Term], tail: bool) {
        let known = self.known(function);
        let direct = known.as_ref().map_or(0, |known| known.arity - known.captured.len());
        if let Some(known) = known.as_ref().filter(|_| arguments.len() < direct) {
            self.push_application(known, arguments);
            return if tail {
                self.finish()
            };
        }
        let (first, rest) = arguments.split_at(direct);
        self.push_all(rest);
        match known {
            Some(known) => self.call(&known, first, tail && rest.is_empty()),
            None if function.is_atom() => self.push_lazy(function),
            None => self.push_value(function),
        }
        let mut left = rest.len();
        while left > 0 {
            let count = left.min(MAX_APPLY);
            left -= count;
            if tail && left == 0 {
                let dropped = Number(self.depth - count - 1);
                self.emit(
                    Kind::End,
                    count + 1,
                    0,
                    [Byte(op::TAIL_APPLY + count as u8 - 1), dropped],
                );
            } else {
                self.emit(Kind::Call, count + 1, 1, [Byte(op::APPLY + count as u8 - 1)]);
            }
        }
    }

    fn call(&mut self, known: &Known, arguments: &[Term], tail: bool) {
        if tail && known.routine == self.routine && self.repeat(arguments) {
            return;
        }
        self.push_all(arguments);
        self.push_captured(known);
        if tail {
            let items =
                [Byte(op::TAIL_CALL), Address(known.routine), Number(self.depth - known.arity)];
            self.emit(Kind::End, known.arity, 0, items);
        } else {
            self.emit(Kind::Call, known.arity, 1, [Byte(op::CALL), Address(known.routine)]);
        }
    }

    /// Makes a function's tail call of itself a loop, if enough arguments stay as they are.
    fn repeat(&mut self, arguments: &[Term]) -> bool {
        let arity = self.parameters.len();
        let stays = |&(&parameter, argument): &(&Var, &Term)| match argument {
            Term::Var(var) => *var == parameter,
            _ => self.generator.vars[parameter].world,
        };
        let pairs = self.parameters[arity - arguments.len()..].iter().zip(arguments);
        let changed: Vec<_> =
            pairs.filter(|pair| !stays(pair)).map(|(var, new)| (self.slots[var], new)).collect();
        if changed.len() * 2 > arity {
            return false;
        }
        changed.iter().for_each(|(_, new)| self.push_lazy(new));
        for &(slot, _) in changed.iter().rev() {
            self.emit(Kind::Store(slot), 1, 0, [Byte(op::STORE), Number(self.depth - 2 - slot)]);
        }
        let items = [
            Item::Label(self.new_label()),
            Byte(op::LOOP),
            Number(self.depth - arity),
            Item::Back(self.labels - 1),
        ];
        self.emit(Kind::Loop, 0, 0, items);
        true
    }

    fn case(&mut self, scrutinee: &Term, arms: &Arms, to: Destination) {
        let named = self.generator.vars[arms.value].uses > 0;
        if let (Term::Prim(Prim::Compare(opcode), operands), false) = (scrutinee, named)
            && arms.list.len() > 1
        {
            return self.comparison(
                *opcode,
                operands,
                [0, 1].map(|truth| arm_for(arms, truth)),
                to,
            );
        }
        let only_forces = matches!(arms.list[..], [(Pattern::Any | Pattern::Int(_), _)]);
        match scrutinee {
            Term::Var(var) if only_forces && !named && self.slots.contains_key(var) => {
                let slot = self.slots[var];
                self.emit(
                    Kind::Touch { slot, waits: true },
                    0,
                    0,
                    [Byte(op::FORCE), Number(self.depth - 1 - slot)],
                );
                self.note_evaluated(*var);
                return self.compile(&arms.list[0].1, to);
            }
            _ => self.push_value(scrutinee),
        }
        if named {
            self.name_top(arms.value);
            self.note_evaluated(arms.value);
            if only_forces {
                return self.compile(&arms.list[0].1, to);
            }
            self.push_variable(arms.value, false);
        }
        match &arms.list[..] {
            [(Pattern::Int(0), no), (Pattern::Int(_) | Pattern::Any, yes)]
            | [(Pattern::Int(_), yes), (Pattern::Int(0), no)] => {
                self.branch(op::UNLESS, 1, [no, yes], to);
            }
            list => self.dispatch(list, to),
        }
    }

    /// `arms` are for false and for true.
    fn comparison(&mut self, opcode: u8, operands: &[Term], arms: [&Term; 2], to: Destination) {
        if let (op::IF_EQUAL, [other, Term::Int(0)]) = (opcode, operands) {
            self.push_value(other);
            return self.branch(op::UNLESS, 1, [arms[1], arms[0]], to);
        }
        operands.iter().for_each(|operand| self.push_value(operand));
        self.branch(opcode, 2, arms, to);
    }

    fn branch(&mut self, opcode: u8, pops: usize, [no, yes]: [&Term; 2], to: Destination) {
        let label = self.new_label();
        self.emit(Kind::Branch, pops, 0, [Byte(opcode), Offset(label)]);
        let depth = self.depth;
        self.arm(yes, to);
        self.place_label(label, depth);
        self.arm(no, to);
    }

    fn arm(&mut self, body: &Term, to: Destination) {
        let forced = self.forced.len();
        self.compile(body, to);
        self.forget(forced);
    }

    /// Chooses an arm by the value on top.
    fn dispatch(&mut self, list: &[(Pattern, Term)], to: Destination) {
        let depth = self.depth;
        let mut arms: Vec<_> = list.iter().collect();
        // A list is more often a cell than empty, and one instruction tests for that and unpacks it.
        if let [(Pattern::Int(_), _), (Pattern::Con(..), _)] = list {
            arms.reverse();
        }
        let Some(((last, otherwise), tested)) =
            arms.split_last().map(|(last, tested)| (*last, tested))
        else {
            return;
        };
        if let Some(labels) = self.table(tested) {
            self.take_apart(last, otherwise, to);
            for ((pattern, body), label) in tested.iter().zip(labels) {
                self.place_label(label, depth);
                self.take_apart(pattern, body, to);
            }
            return;
        }
        for (pattern, body) in tested {
            let (label, forced) = (self.new_label(), self.forced.len());
            self.test(pattern, label);
            self.compile(body, to);
            self.forget(forced);
            self.place_label(label, depth);
        }
        self.take_apart(last, otherwise, to);
    }

    /// Goes to `label` with the top still there, unless it matches.
    fn test(&mut self, pattern: &Pattern, label: usize) {
        let (family, tag) = match (pattern, tag(pattern)) {
            (Pattern::Int(number), None) => {
                self.emit(
                    Kind::Use { slot: self.depth - 1, evaluate: false, waits: false },
                    0,
                    1,
                    [],
                );
                self.push_int(*number);
                return self.emit(Kind::Branch, 2, 0, [Byte(op::IF_EQUAL), Offset(label)]);
            }
            (Pattern::Con(..), Some(tag)) => (family::MATCH_CON, tag),
            (_, tag) => (family::MATCH_INT, tag.expect("only the last arm matches anything")),
        };
        let items = [short(family, tag), vec![Offset(label)]].concat();
        self.emit(Kind::Match, 1, pattern.fields().len(), items);
        self.name_fields(pattern.fields());
    }

    /// Emits a jump table if the arms are many and dense, and gives their labels.
    fn table(&mut self, arms: &[&(Pattern, Term)]) -> Option<Vec<usize>> {
        let tags: Vec<usize> =
            arms.iter().map(|(pattern, _)| tag(pattern)).collect::<Option<_>>()?;
        let (&low, &high) = (tags.iter().min()?, tags.iter().max()?);
        if tags.len() < TABLE_ARMS || high - low >= tags.len() * 2 {
            return None;
        }
        let (labels, other): (Vec<_>, _) =
            (tags.iter().map(|_| self.new_label()).collect(), self.new_label());
        let mut entries = vec![Item::Entry(other); high - low + 1];
        tags.iter().zip(&labels).for_each(|(tag, &label)| entries[tag - low] = Item::Entry(label));
        self.emit(
            Kind::Match,
            1,
            1,
            [vec![Byte(op::SWITCH), Number(low), Number(entries.len())], entries].concat(),
        );
        self.place_label(other, self.depth);
        Some(labels)
    }

    /// Goes on with an arm that the top is known to match.
    fn take_apart(&mut self, pattern: &Pattern, body: &Term, to: Destination) {
        let (fields, forced) = (pattern.fields(), self.forced.len());
        let used: Vec<_> = (0..fields.len())
            .filter(|&index| self.generator.vars[fields[index]].uses > 0)
            .collect();
        match (pattern, &used[..]) {
            (Pattern::Con(Con::Result, _), []) => self.slide(self.depth - 1, 0),
            (_, []) => {}
            (Pattern::Con(Con::Result, _), _) => self.name_fields(fields),
            (_, &[index]) if fields.len() > 1 => {
                self.emit(Kind::Plain, 1, 1, [Byte(op::FIELD), Number(fields.len() - 1 - index)]);
                self.name_fields(&[fields[index]]);
            }
            _ => {
                self.emit(Kind::Plain, 1, fields.len(), [Byte(op::UNPACK)]);
                self.name_fields(fields);
            }
        }
        self.compile(body, to);
        self.forget(forced);
    }
}

fn tag(pattern: &Pattern) -> Option<usize> {
    match *pattern {
        Pattern::Con(Con::Data(tag), _) => Some(tag as usize),
        Pattern::Int(number) if (0..SMALL.end).contains(&number) => Some(number as usize),
        _ => None,
    }
}

fn arm_for(arms: &Arms, number: i64) -> &Term {
    let found = arms
        .list
        .iter()
        .find(|(pattern, _)| matches!(pattern, Pattern::Int(other) if *other == number));
    &found.unwrap_or(&arms.list[arms.list.len() - 1]).1
}
