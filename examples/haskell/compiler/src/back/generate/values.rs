//! Code that leaves one value on the stack.

use super::{Frame, Known, control::Destination};
use crate::back::{
    assemble::{Item, Routine, short},
    flow::Kind,
    term::{Con, Prim, Term, Var},
};
use Item::{Address, Byte, Number};
use freehs_runtime::bytecode::{SMALL, Service, family, op, stub};

impl Frame<'_, '_> {
    pub(super) fn push_variable(&mut self, var: Var, evaluate: bool) {
        let waits = evaluate && !self.generator.evaluated.contains(&var);
        self.emit(Kind::Use { slot: self.slots[&var], evaluate, waits }, 0, 1, []);
        if evaluate {
            self.note_evaluated(var);
        }
    }

    pub(super) fn push_int(&mut self, number: i64) {
        match number {
            _ if !SMALL.contains(&number) => self.push_bits(op::WIDE, number as u64),
            ..0 => self.emit(Kind::Small, 0, 1, [Byte(op::NEGATIVE), Number(!number as usize)]),
            _ => self.emit(Kind::Small, 0, 1, short(family::INT, number as usize)),
        }
    }

    fn push_bits(&mut self, opcode: u8, bits: u64) {
        let bytes = [opcode].into_iter().chain(bits.to_le_bytes());
        self.emit(Kind::Small, 0, 1, bytes.map(Byte).collect::<Vec<_>>());
    }

    /// Pushes arguments or fields, the last first.
    pub(super) fn push_all(&mut self, terms: &[Term]) {
        terms.iter().rev().for_each(|term| self.push_lazy(term));
    }

    pub(super) fn push_captured(&mut self, known: &Known) {
        known.captured.iter().rev().for_each(|&var| self.push_variable(var, false));
    }

    /// Pushes a term's value, or a thunk for it.
    pub(super) fn push_lazy(&mut self, term: &Term) {
        let (function, arguments) = match term {
            Term::App(function, arguments) => (&**function, &arguments[..]),
            _ => (term, &[][..]),
        };
        if let Some(known) = self.known(function) {
            let given = known.captured.len() + arguments.len();
            let ready = || arguments.iter().all(|argument| self.needs_no_thunk(argument));
            if given < known.arity && !arguments.iter().any(is_eager)
                || given == known.arity && ready()
            {
                return self.push_application(&known, arguments);
            }
        }
        match term {
            Term::Var(var) => self.push_variable(*var, false),
            Term::Global(global) => {
                self.emit(
                    Kind::Small,
                    0,
                    1,
                    [Byte(op::CONSTANT), Number(self.generator.constants[global])],
                );
            }
            Term::Int(number) => self.push_int(*number),
            Term::Double(number) => self.push_bits(op::DOUBLE, number.to_bits()),
            Term::Text(text) => {
                let items = text.iter().map(|&c| Number(c as usize + 1)).chain([Byte(0)]).collect();
                let routine = self.generator.reserve();
                self.generator.unit.routines[routine] = Routine { arity: None, items };
                self.emit(Kind::Small, 0, 1, [Byte(op::STRING), Address(routine)]);
            }
            Term::Con(con, fields) if !fields.iter().any(is_eager) => self.construct(*con, fields),
            Term::Eager(inner) => self.push_value(inner),
            Term::Prim(..) if self.needs_no_thunk(term) => self.push_value(term),
            _ => self.suspend(term),
        }
    }

    fn suspend(&mut self, term: &Term) {
        if let Some((record, position)) = term.selection().filter(|(record, position)| {
            self.slots.contains_key(record) && *position < stub::SELECTORS
        }) {
            let evaluated = self.generator.evaluated.contains(&record);
            self.push_variable(record, evaluated);
            if evaluated {
                return self.emit(Kind::Plain, 1, 1, [Byte(op::FIELD), Number(position)]);
            }
            return self.emit(
                Kind::Plain,
                1,
                1,
                [Byte(op::THUNK), Item::Stub(stub::select(position))],
            );
        }
        let known = self.declare(&self.captured([term]), term);
        self.generator.define(known.routine, &known.captured, term);
        self.push_application(&known, &[]);
    }

    /// Builds a closure, or a thunk if the function has all its arguments.
    pub(super) fn push_application(&mut self, known: &Known, arguments: &[Term]) {
        self.push_all(arguments);
        self.push_captured(known);
        let (given, address) = (known.captured.len() + arguments.len(), Address(known.routine));
        match given {
            _ if given == known.arity => {
                self.emit(Kind::Plain, given, 1, [Byte(op::THUNK), address])
            }
            0 => self.emit(Kind::Small, 0, 1, [Byte(op::FUNCTION), address]),
            _ => self.emit(Kind::Plain, given, 1, [Byte(op::CLOSURE), address, Number(given)]),
        }
    }

    /// Whether building the term is quick, certain and no larger than a thunk.
    fn needs_no_thunk(&self, term: &Term) -> bool {
        match term {
            Term::Eager(inner) => matches!(**inner, Term::Prim(..)) && self.is_ready(inner),
            Term::Prim(..) => self.is_ready(term),
            _ => term.is_atom() || matches!(term, Term::Text(_)),
        }
    }

    /// Whether the term is arithmetic on evaluated operands that cannot fail or take long.
    fn is_ready(&self, term: &Term) -> bool {
        let Term::Prim(Prim::Arithmetic(opcode) | Prim::Compare(opcode), operands) = term else {
            return match term {
                Term::Var(var) => self.generator.evaluated.contains(var),
                Term::Eager(inner) => self.is_ready(inner),
                _ => matches!(term, Term::Int(_) | Term::Double(_)),
            };
        };
        let by_constant = matches!(operands[..], [_, Term::Int(1..)]);
        let total = match *opcode {
            op::QUOT..=op::MOD | op::SHIFT_LEFT | op::SHIFT_RIGHT => by_constant,
            // Of the operations on `Integer`, only counting is always cheap.
            opcode @ ..op::WRAP if opcode > op::SHIFT_RIGHT => {
                by_constant && opcode <= op::SUBTRACT + op::INTEGER
            }
            _ => true,
        };
        total && operands.iter().all(|operand| self.is_ready(operand))
    }

    pub(super) fn construct(&mut self, con: Con, fields: &[Term]) {
        self.push_all(fields);
        self.generator.widest = self.generator.widest.max(fields.len());
        let items = match (con, fields.len()) {
            (Con::Result, _) => return,
            (_, 0) => return self.push_int(0),
            (Con::Data(1), 2) => vec![Byte(op::CONS)],
            (Con::Data(tag), count) => {
                [short(family::CONSTRUCT, count), vec![Number(tag as usize)]].concat()
            }
            (Con::Dictionary(_), count) => {
                [short(family::CONSTRUCT, count), vec![Number(0)]].concat()
            }
        };
        self.emit(Kind::Plain, fields.len(), 1, items);
    }

    /// Pushes a term's value, evaluated; or an action's result, as it is.
    pub(super) fn push_value(&mut self, term: &Term) {
        match term {
            Term::Var(var) if self.slots.contains_key(var) => self.push_variable(*var, true),
            Term::Global(_) | Term::Text(_) if self.known(term).is_none() => {
                self.push_lazy(term);
                self.emit(Kind::Call, 1, 1, [Byte(op::EVAL)]);
            }
            Term::Var(_)
            | Term::Global(_)
            | Term::Text(_)
            | Term::Int(_)
            | Term::Double(_)
            | Term::Lambda(..) => {
                self.push_lazy(term);
            }
            Term::Con(con, fields) => self.construct(*con, fields),
            Term::Eager(inner) => self.push_value(inner),
            Term::App(function, arguments) => self.apply(function, arguments, false),
            Term::Prim(
                prim @ (Prim::Arithmetic(_) | Prim::Cell(_) | Prim::Service(..) | Prim::Foreign(_)),
                operands,
            ) => {
                self.primitive(*prim, operands);
            }
            Term::Raise(exception) => {
                self.push_lazy(exception);
                self.emit(Kind::Plain, 1, 1, [Byte(op::SERVICE), Byte(Service::Raise as u8)]);
            }
            Term::Select(class, index, dictionary) => {
                self.push_value(dictionary);
                let position =
                    self.generator.constructors[class.0 as usize].strict.len() - 1 - index;
                self.emit(Kind::Call, 1, 1, [Byte(op::FIELD), Number(position), Byte(op::EVAL)]);
            }
            _ => {
                let (label, base, forced) = (self.new_label(), self.depth, self.forced.len());
                self.compile(term, Destination::Stack { label, base });
                self.forget(forced);
                self.place_label(label, base + 1);
            }
        }
    }

    fn primitive(&mut self, prim: Prim, operands: &[Term]) {
        let count = operands.len();
        let (kind, items) = match prim {
            Prim::Arithmetic(opcode) | Prim::Compare(opcode) => {
                return self.arithmetic(opcode, operands);
            }
            Prim::Cell(opcode) => (Kind::Plain, vec![Byte(opcode)]),
            Prim::Service(service, _) => (Kind::Call, vec![Byte(op::SERVICE), Byte(service as u8)]),
            Prim::Foreign(import) => {
                let (name, used) =
                    (&self.generator.import_names[import], &mut self.generator.unit.imports);
                let index = used.iter().position(|other| other == name).unwrap_or_else(|| {
                    used.push(name.clone());
                    used.len() - 1
                });
                (Kind::Call, vec![Byte(op::FOREIGN), Number(index), Number(count)])
            }
        };
        for (index, operand) in operands.iter().enumerate().rev() {
            if prim.is_strict_in(index) {
                self.push_value(operand)
            } else {
                self.push_lazy(operand)
            }
        }
        self.emit(kind, count, 1, items);
    }

    fn arithmetic(&mut self, opcode: u8, operands: &[Term]) {
        match (opcode, operands) {
            (op::ADD | op::SUBTRACT, [other, Term::Int(step @ -127..=127)])
            | (op::ADD, [Term::Int(step @ -127..=127), other]) => {
                self.push_value(other);
                let step = if opcode == op::ADD { *step } else { -step };
                self.emit(Kind::Small, 1, 1, [Byte(op::ADD_BYTE), Byte(step as u8)]);
            }
            _ => {
                operands.iter().for_each(|operand| self.push_value(operand));
                self.emit(Kind::Small, operands.len(), 1, [Byte(opcode)]);
            }
        }
    }
}

fn is_eager(term: &Term) -> bool {
    matches!(term, Term::Eager(_))
}
