//! Changes to a function's code, made in place so that no pass needs a second copy of it.

use freecc_ir::{BinOp, Function, Inst, Label, Reg, Ty, UnOp, Val};

/// Instructions waiting to be inserted. Positions stay valid until they are applied.
#[derive(Default)]
pub(crate) struct Edits(Vec<(u32, Inst)>);

impl Edits {
    /// Puts `inst` before position `at`, and after what has already been put there.
    pub(crate) fn insert(&mut self, at: usize, inst: Inst) {
        self.0.push((at as u32, inst));
    }

    /// A cursor that inserts before position `at`.
    pub(crate) fn at<'a>(&'a mut self, f: &'a mut Function, at: usize) -> Cursor<'a> {
        Cursor { f, edits: self, at }
    }

    /// Makes the insertions and removes every `Nop`. Returns whether there were any insertions.
    pub(crate) fn apply(mut self, f: &mut Function) -> bool {
        self.0.sort_by_key(|&(at, _)| at);
        let mut end = f.code.len();
        f.code.reserve_exact(self.0.len());
        f.code.resize(end + self.0.len(), Inst::Nop);
        for (earlier, &(at, inst)) in self.0.iter().enumerate().rev() {
            let at = at as usize;
            f.code.copy_within(at..end, at + earlier + 1);
            f.code[at + earlier] = inst;
            end = at;
        }
        remove_nops(f);
        !self.0.is_empty()
    }
}

pub(crate) fn remove_nops(f: &mut Function) {
    f.code.retain(|inst| !matches!(inst, Inst::Nop));
}

/// Writes new instructions at one position.
pub(crate) struct Cursor<'a> {
    pub(crate) f: &'a mut Function,
    edits: &'a mut Edits,
    at: usize,
}

impl Cursor<'_> {
    pub(crate) fn push(&mut self, inst: Inst) {
        self.edits.insert(self.at, inst);
    }

    pub(crate) fn define(&mut self, ty: Ty, inst: impl FnOnce(Reg) -> Inst) -> Val {
        let dst = self.f.new_reg(ty);
        self.push(inst(dst));
        dst.into()
    }

    pub(crate) fn binary(&mut self, op: BinOp, ty: Ty, a: Val, b: Val) -> Val {
        self.define(ty, |dst| binary(op, ty, dst, a, b))
    }

    pub(crate) fn with_int(&mut self, op: BinOp, ty: Ty, a: Val, b: i64) -> Val {
        let b = self.f.int(ty, b);
        self.binary(op, ty, a, b)
    }

    pub(crate) fn convert(&mut self, op: UnOp, from: Ty, to: Ty, src: Val) -> Val {
        self.define(to, |dst| Inst::Unary { op, ty: from, dst, src })
    }

    pub(crate) fn call(&mut self, callee: Val, args: &[(Ty, Val)], results: [Option<Reg>; 2]) {
        args.iter().for_each(|&(ty, src)| self.push(Inst::Arg { ty, src }));
        self.push(Inst::Call { callee, results, variadic: false, tail: false });
    }
}

/// An operation that wraps.
pub(crate) fn binary(op: BinOp, ty: Ty, dst: Reg, a: Val, b: Val) -> Inst {
    Inst::Binary { op, ty, exact: false, dst, a, b }
}

/// Whether the instruction reads or writes the register.
pub(crate) fn mentions(inst: Inst, reg: Reg) -> bool {
    let mut found = false;
    inst.reads(|read| found |= read == reg);
    inst.writes(|written| found |= written == reg);
    found
}

/// Calls `visit` with each label that the instruction at `at` can go to.
pub(crate) fn targets(f: &Function, at: usize, mut visit: impl FnMut(Label)) {
    match f.code[at] {
        Inst::Jump(target) | Inst::Branch { target, .. } => visit(target),
        Inst::JumpTable { table, .. } => f.tables[table as usize].iter().copied().for_each(visit),
        _ => {}
    }
}

/// Lets `visit` change each label that the instruction at `at` can go to.
pub(crate) fn targets_mut(f: &mut Function, at: usize, mut visit: impl FnMut(&mut Label)) {
    match &mut f.code[at] {
        Inst::Jump(target) | Inst::Branch { target, .. } => visit(target),
        Inst::JumpTable { table, .. } => f.tables[*table as usize].iter_mut().for_each(visit),
        _ => {}
    }
}

/// Calls `visit` with every operand that the function reads.
pub(crate) fn operands(f: &Function, mut visit: impl FnMut(freecc_ir::Operand)) {
    f.code.iter().copied().for_each(|mut inst| inst.uses_mut(|val| visit(f.operand(*val))));
}

/// How many instructions at the start are parameters.
pub(crate) fn param_count(f: &Function) -> usize {
    f.code
        .iter()
        .take_while(|inst| matches!(inst, Inst::Param { .. } | Inst::ParamMemory { .. }))
        .count()
}

/// Where the arguments of the call at `call` start.
pub(crate) fn first_arg(f: &Function, call: usize) -> usize {
    let is_arg = |inst: &&Inst| matches!(inst, Inst::Arg { .. } | Inst::ArgMemory { .. });
    call - f.code[..call].iter().rev().take_while(is_arg).count()
}
