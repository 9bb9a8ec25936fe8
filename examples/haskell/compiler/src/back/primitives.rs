//! What `foreign import` means, and the folding of primitives on constants.

use super::{
    globals::Optimiser,
    term::{Con, Pattern, Prim, Term, Var, WORLD},
};
use crate::core::{Foreign, ForeignType, names};
use freehs_runtime::{
    bytecode::{Service, op},
    int_operation,
};

const ARITHMETIC: &[(&str, u8)] = &[
    ("add", op::ADD),
    ("subtract", op::SUBTRACT),
    ("multiply", op::MULTIPLY),
    ("quot", op::QUOT),
    ("rem", op::REM),
    ("div", op::DIV),
    ("mod", op::MOD),
    ("and", op::AND),
    ("or", op::OR),
    ("xor", op::XOR),
    ("shiftLeft", op::SHIFT_LEFT),
    ("shiftRight", op::SHIFT_RIGHT),
    ("addDouble", op::ADD_DOUBLE),
    ("subtractDouble", op::SUBTRACT_DOUBLE),
    ("multiplyDouble", op::MULTIPLY_DOUBLE),
    ("divideDouble", op::DIVIDE_DOUBLE),
    ("equalDouble", op::EQUAL_DOUBLE),
    ("lessDouble", op::LESS_DOUBLE),
    ("atMostDouble", op::AT_MOST_DOUBLE),
];

/// Each name, its opposite's, and its opcode.
const COMPARISONS: &[(&str, &str, u8)] = &[
    ("equal", "unequal", op::IF_EQUAL),
    ("less", "atLeast", op::IF_LESS),
    ("greater", "atMost", op::IF_GREATER),
];

/// Each name, its instruction, its arity, and whether it is in `IO`.
const OTHERS: &[(&str, Prim, usize, bool)] = &[
    ("tag", Prim::Arithmetic(op::TAG), 1, false),
    ("wrap", Prim::Arithmetic(op::WRAP), 1, false),
    ("toDouble", Prim::Arithmetic(op::TO_DOUBLE), 1, false),
    ("same", Prim::Service(Service::Same, 2), 2, false),
    ("threadNumber", Prim::Service(Service::ThreadNumber, 1), 1, false),
    ("readCell", Prim::Cell(op::READ_CELL), 2, true),
    ("writeCell", Prim::Cell(op::WRITE_CELL), 3, true),
    ("newCells", Prim::Service(Service::NewCells, 1), 2, true),
    ("replaceCell", Prim::Service(Service::ReplaceCell, 1), 3, true),
    ("raiseIO", Prim::Service(Service::Raise, 0), 1, true),
    ("catch", Prim::Service(Service::Catch, 0), 2, true),
    ("exit", Prim::Service(Service::Exit, 1), 1, true),
    ("getMask", Prim::Service(Service::GetMask, 0), 0, true),
    ("setMask", Prim::Service(Service::SetMask, 1), 1, true),
    ("fork", Prim::Service(Service::Fork, 0), 1, true),
    ("raiseIn", Prim::Service(Service::RaiseIn, 1), 2, true),
    ("myThread", Prim::Service(Service::MyThread, 0), 0, true),
    ("yield", Prim::Service(Service::Yield, 0), 0, true),
    ("delay", Prim::Service(Service::Delay, 1), 1, true),
    ("now", Prim::Service(Service::Now, 0), 0, true),
    ("collect", Prim::Service(Service::Collect, 0), 0, true),
    ("newMVar", Prim::Service(Service::NewMVar, 0), 0, true),
    ("takeMVar", Prim::Service(Service::TakeMVar, 1), 1, true),
    ("putMVar", Prim::Service(Service::PutMVar, 1), 2, true),
    ("readMVar", Prim::Service(Service::ReadMVar, 1), 1, true),
    ("tryTakeMVar", Prim::Service(Service::TryTakeMVar, 1), 1, true),
    ("tryPutMVar", Prim::Service(Service::TryPutMVar, 1), 2, true),
    ("tryReadMVar", Prim::Service(Service::TryReadMVar, 1), 1, true),
];

impl Optimiser<'_> {
    pub(super) fn primitive(&mut self, name: &str) -> Term {
        let (bare, offset) =
            name.strip_suffix("Integer").map_or((name, 0), |bare| (bare, op::INTEGER));
        if let Some((_, opcode)) = ARITHMETIC.iter().find(|(known, _)| *known == bare) {
            return self.wrapper(Prim::Arithmetic(opcode.wrapping_add(offset)), 2, false);
        }
        if let Some(&(_, prim, arity, io)) = OTHERS.iter().find(|(known, ..)| *known == name) {
            return self.wrapper(prim, arity, io);
        }
        let [a, b, result, value] = [(); 4].map(|()| self.vars.fresh());
        let (first, second, world) = (Term::Var(a), Term::Var(b), self.vars.world());
        let then = |action: Term, body| {
            action.case(value, vec![(Pattern::Con(Con::Result, vec![result]), body)])
        };
        let (parameters, body) = match name {
            "coerce" => (vec![a], first),
            "seq" => (vec![a, b], first.case(value, vec![(Pattern::Any, second)])),
            "raise" => (vec![a], Term::Raise(Box::new(first))),
            "returnIO" => (vec![a, world], Term::Con(Con::Result, vec![first])),
            "bindIO" => {
                let rest = second.apply(vec![Term::Var(result), WORLD]);
                (vec![a, b, world], then(first.apply(vec![WORLD]), rest))
            }
            "performIO" => (vec![a], then(first.apply(vec![WORLD]), Term::Var(result))),
            "indexCell" => {
                let read = Term::Prim(Prim::Cell(op::READ_CELL), vec![first, second]);
                (vec![a, b], then(read, Term::Var(result)))
            }
            _ => (vec![a, b], self.comparison(name, vec![first, second], value)),
        };
        Term::lambda(parameters, body)
    }

    fn comparison(&mut self, name: &str, operands: Vec<Term>, value: Var) -> Term {
        let found =
            COMPARISONS.iter().find(|(plain, opposite, _)| [plain, opposite].contains(&&name));
        let Some(&(plain, _, opcode)) = found else {
            self.error = Some(format!("there is no primitive \"{name}\""));
            return Term::Int(0);
        };
        let test = Term::Prim(Prim::Compare(opcode), operands);
        let negation = vec![(Pattern::Int(0), Term::Int(1)), (Pattern::Int(1), Term::Int(0))];
        if name == plain { test } else { test.case(value, negation) }
    }

    fn wrapper(&mut self, prim: Prim, arity: usize, io: bool) -> Term {
        let mut parameters = self.vars.several(arity);
        let body = Term::Prim(prim, parameters.iter().copied().map(Term::Var).collect());
        parameters.extend(io.then(|| self.vars.world()));
        Term::lambda(parameters, body)
    }

    pub(super) fn foreign(&mut self, foreign: &Foreign) -> Term {
        self.imports.push(foreign.name.clone());
        let prim = Prim::Foreign(self.imports.len() - 1);
        let mut wrapper = self.wrapper(prim, foreign.parameters.len(), foreign.io);
        if let Term::Lambda(parameters, body) = &mut wrapper {
            for (&parameter, &kind) in parameters.iter().zip(&foreign.parameters) {
                if kind == ForeignType::List {
                    let force = Term::Global(self.named(names::FORCE_LIST));
                    let forced = force.apply(vec![Term::Var(parameter)]);
                    **body = forced.case(self.vars.fresh(), vec![(Pattern::Any, body.take())]);
                }
            }
        }
        wrapper
    }

    /// The `Double` that a fractional literal stands for.
    pub(super) fn fold_rational(&mut self, rational: &Term) -> Option<f64> {
        let [mantissa, Term::Int(power)] = self.call_of(rational, names::DECIMAL)? else {
            return None;
        };
        let digits: String = match (mantissa, self.call_of(mantissa, names::INTEGER_FROM_DIGITS)) {
            (Term::Int(number), _) => number.to_string(),
            (_, Some([Term::Text(text)])) => {
                text.iter().filter_map(|&c| char::from_u32(c)).collect()
            }
            _ => return None,
        };
        format!("{digits}e{power}").parse().ok()
    }

    fn call_of<'t>(&mut self, term: &'t Term, name: &str) -> Option<&'t [Term]> {
        let Term::App(function, arguments) = term else { return None };
        matches!(**function, Term::Global(global) if global == self.named(name))
            .then_some(arguments)
    }
}

/// The primitive on these operands, computed now if they allow it.
pub(super) fn fold(prim: Prim, mut operands: Vec<Term>) -> Term {
    use Term::{Double, Int};
    let folded = match (prim, &operands[..]) {
        (Prim::Compare(op::IF_EQUAL), [Int(a), Int(b)]) => Some(Int((a == b).into())),
        (Prim::Compare(op::IF_LESS), [Int(a), Int(b)]) => Some(Int((a < b).into())),
        (Prim::Compare(op::IF_GREATER), [Int(a), Int(b)]) => Some(Int((a > b).into())),
        (Prim::Arithmetic(op::TAG), [Term::Con(Con::Data(tag), _)]) => Some(Int((*tag).into())),
        (Prim::Arithmetic(op::TAG | op::WRAP), [Int(_)])
        | (Prim::Arithmetic(op::WRAP), [Term::Prim(Prim::Arithmetic(..=op::SHIFT_RIGHT), _)]) => {
            operands.pop()
        }
        (Prim::Arithmetic(op::TO_DOUBLE), [Int(a)]) => Some(Double(*a as f64)),
        (Prim::Arithmetic(op::MULTIPLY_DOUBLE), [Double(a), Double(b)]) => Some(Double(a * b)),
        (Prim::Arithmetic(op::DIVIDE_DOUBLE), [Double(a), Double(b)]) if *b != 0.0 => {
            Some(Double(a / b))
        }
        (Prim::Arithmetic(opcode @ ..=op::SHIFT_RIGHT), [Int(a), Int(b)]) => {
            int_operation(opcode, *a, *b).ok().map(Int)
        }
        // No `Integer` operation on 32-bit operands can wrap.
        (Prim::Arithmetic(opcode), [Int(a), Int(b)])
            if [a, b].iter().all(|&&n| i32::try_from(n).is_ok()) =>
        {
            int_operation(opcode - op::INTEGER, *a, *b).ok().map(Int)
        }
        _ => None,
    };
    folded.unwrap_or(Term::Prim(prim, operands))
}
