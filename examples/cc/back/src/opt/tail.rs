//! Calls that end a function.

use super::inline::signatures_match;
use crate::edit::{Edits, binary, first_arg, operands, param_count};
use freecc_ir::{BinOp, Function, Inst, Operand, Reg, Ty, Val};

/// Whether nothing can point into the function's frame.
fn frame_is_private(f: &Function) -> bool {
    let mut private = !f.variadic && !f.calls_setjmp;
    operands(f, |operand| private &= !matches!(operand, Operand::Slot(..)));
    private && !f.code[..param_count(f)].iter().any(|inst| matches!(inst, Inst::ParamMemory { .. }))
}

/// Whether the code from `at` does nothing but return `results`.
fn returns(f: &Function, at: usize, results: [Option<Reg>; 2]) -> bool {
    match f.code[at..].iter().find(|inst| !matches!(inst, Inst::Label(_))) {
        // The x87 stack must be emptied of a result that is not wanted.
        Some(Inst::Return { values: [None, None], .. }) => {
            results[0].is_none_or(|reg| f.ty(reg) != Ty::F80)
        }
        Some(Inst::Return { values, .. }) => *values == results.map(|reg| reg.map(Val::from)),
        _ => false,
    }
}

/// Marks the calls that a back end may make by jumping.
pub(super) fn mark_calls(f: &mut Function) {
    if !frame_is_private(f) {
        return;
    }
    for at in 0..f.code.len() {
        if let Inst::Call { callee, results, variadic, .. } = f.code[at] {
            f.code[at] =
                Inst::Call { callee, results, variadic, tail: returns(f, at + 1, results) };
        }
    }
}

/// An integer sum or product that waits on a call's result, and its other operand.
type Pending = Option<(BinOp, Ty, Val)>;

fn self_tail_call(f: &Function, at: usize) -> Option<Pending> {
    let Inst::Call { callee, results, .. } = f.code[at] else { return None };
    if f.operand(callee) != Operand::Symbol(f.symbol, 0) {
        return None;
    }
    let pending = match (f.code[at + 1], results) {
        _ if returns(f, at + 1, results) => None,
        (
            Inst::Binary { op: op @ (BinOp::Add | BinOp::Mul), ty, dst, a, b, .. },
            [Some(result), None],
        ) if !ty.is_float()
            && (a == result.into()) != (b == result.into())
            && returns(f, at + 2, [Some(dst), None]) =>
        {
            Some((op, ty, if a == result.into() { b } else { a }))
        }
        _ => return None,
    };
    Some(pending)
}

/// Turns a function's last call of itself into a jump, keeping any pending sum in a register.
pub(super) fn loop_self_calls(f: &mut Function) -> bool {
    let Some((call, pending)) =
        (0..f.code.len()).rev().find_map(|at| Some((at, self_tail_call(f, at)?)))
    else {
        return false;
    };
    // A return with no value has nothing to add the total to.
    let drops_result = |inst: &Inst| matches!(inst, Inst::Return { values: [None, _], .. });
    if !frame_is_private(f)
        || !signatures_match(f, call, [None; 2], f)
        || pending.is_some() && f.code.iter().any(drops_result)
    {
        return false;
    }
    let (mut edits, params, top, first) =
        (Edits::default(), param_count(f), f.new_label(), first_arg(f, call));
    if let Some((op, ty, operand)) = pending {
        let total = f.new_reg(ty);
        edits.insert(params, Inst::Copy { dst: total, src: Val::small((op == BinOp::Mul).into()) });
        edits.insert(call, binary(op, ty, total, total.into(), operand));
        edits.insert(params, Inst::Label(top));
        for at in 0..f.code.len() {
            if let Inst::Return { values: [Some(value), None], tys } = f.code[at] {
                let sum = edits.at(f, at).binary(op, ty, total.into(), value);
                f.code[at] = Inst::Return { values: [Some(sum), None], tys };
            }
        }
    } else {
        edits.insert(params, Inst::Label(top));
    }
    // Through temporaries, since an argument may read a parameter that an earlier one replaces.
    for index in 0..params {
        if let (Inst::Param { dst }, Inst::Arg { ty, src }) = (f.code[index], f.code[first + index])
        {
            let held = f.new_reg(ty);
            f.code[first + index] = Inst::Copy { dst: held, src };
            edits.insert(call, Inst::Copy { dst, src: held.into() });
        }
    }
    f.code[call] = Inst::Jump(top);
    edits.apply(f)
}
