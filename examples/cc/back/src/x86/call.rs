//! Entering, calling and leaving functions.

use super::{
    emit::{Emitter, is_jump},
    machine::{
        INTEGER_ARGS, Place, Places, RAX, RSP, SCRATCH, SPARE, XMM_SCRATCH, XMM0, result_registers,
    },
    name,
    operand::{Address, Base, Opd},
};
use crate::{
    codegen::{Location, select::arguments, sequence_moves},
    edit::param_count,
};
use freecc_ir::{Inst, Linkage, Operand, Ty, Val};

/// A move of a type from one place to another.
type Move = (Ty, Opd, Opd);

impl Emitter<'_> {
    /// Makes the moves as if at once. No address in them depends on a register but `rsp`.
    fn shuffle(&mut self, moves: &[Move]) {
        let mut between_registers = Vec::new();
        for &(ty, from, to) in moves {
            match (from, to) {
                (Opd::Reg(from), Opd::Reg(to)) => between_registers.push((to, from)),
                (_, Opd::Mem(_)) => self.copy(ty, from, to),
                _ => {}
            }
        }
        for (to, from) in
            sequence_moves(
                between_registers,
                |register| if register < XMM0 { SCRATCH } else { XMM_SCRATCH },
            )
        {
            self.copy(Ty::I64, Opd::Reg(from), Opd::Reg(to));
        }
        for &(ty, from, to) in moves
            .iter()
            .filter(|(_, from, to)| !matches!(from, Opd::Reg(_)) && matches!(to, Opd::Reg(_)))
        {
            self.copy(ty, from, to);
        }
    }

    /// The address of the argument that the caller put at `offset` on the stack.
    fn incoming(&self, offset: i32) -> Address {
        Address::stack(self.frame_size as i32 + 8 * (self.saved.len() as i32 + 1) + offset)
    }

    /// Returns how many instructions it has covered.
    pub(super) fn prologue(&mut self) -> usize {
        for register in self.saved.clone() {
            self.sized(&["pushq"], &[(Opd::Reg(register), 8)]);
        }
        if self.frame_size > 0 {
            self.op("sub", 8, Opd::Imm(self.frame_size.into()), Opd::Reg(RSP));
        }
        if self.f.variadic {
            let integers = INTEGER_ARGS
                .into_iter()
                .zip((0..).step_by(8))
                .map(|(register, offset)| (Ty::I64, register, offset));
            let floats = (XMM0..XMM0 + 8)
                .zip((48..).step_by(16))
                .map(|(register, offset)| (Ty::F64, register, offset));
            for (ty, register, offset) in integers.chain(floats) {
                self.copy(
                    ty,
                    Opd::Reg(register),
                    Opd::Mem(Address::stack(self.save_area + offset)),
                );
            }
        }
        let (params, mut places, mut moves) = (param_count(self.f), Places::default(), Vec::new());
        for &inst in &self.f.code[..params] {
            let (Inst::Param { dst } | Inst::ParamMemory { dst, .. }) = inst else { continue };
            let from = match (places.next(self.f, inst), inst) {
                (Place::Reg(register), _) => Opd::Reg(register),
                (Place::Stack(offset), Inst::Param { .. }) => Opd::Mem(self.incoming(offset)),
                (Place::Stack(offset), _) => Opd::Lea(self.incoming(offset)),
            };
            if self.allocation.location(dst) != Location::Unused {
                moves.push((self.f.ty(dst), from, self.place(dst)));
            }
        }
        self.shuffle(&moves);
        params
    }

    fn epilogue(&mut self) {
        if self.frame_size > 0 {
            self.op("add", 8, Opd::Imm(self.frame_size.into()), Opd::Reg(RSP));
        }
        for register in self.saved.clone().into_iter().rev() {
            self.sized(&["popq"], &[(Opd::Reg(register), 8)]);
        }
    }

    pub(super) fn ret(&mut self, values: [Option<Val>; 2], tys: [Ty; 2]) {
        let mut moves = Vec::new();
        for ((value, ty), register) in
            values.into_iter().flatten().zip(tys).zip(result_registers(tys))
        {
            match self.opd(value, ty) {
                from if ty == Ty::F80 => self.x87("fldt", from),
                from => moves.push((ty, from, Opd::Reg(register))),
            }
        }
        self.shuffle(&moves);
        self.epilogue();
        self.plain("ret");
    }

    /// Returns how many instructions it has covered.
    pub(super) fn call(&mut self, at: usize) -> usize {
        let Inst::Call { callee, results, variadic, .. } = self.f.code[at] else { return 0 };
        let (mut places, mut moves) = (Places::default(), Vec::new());
        for &inst in arguments(self.f, at) {
            match (inst, places.next(self.f, inst)) {
                (Inst::Arg { ty, src }, Place::Reg(register)) => {
                    moves.push((ty, self.opd(src, ty), Opd::Reg(register)))
                }
                (Inst::Arg { ty, src }, Place::Stack(offset)) => {
                    moves.push((ty, self.opd(src, ty), Opd::Mem(Address::stack(offset))))
                }
                (Inst::ArgMemory { from, size, .. }, Place::Stack(offset)) => {
                    self.pass_in_memory(from, size as i32, offset)
                }
                _ => {}
            }
        }
        let direct = if let Operand::Symbol(symbol, 0) = self.f.operand(callee) {
            Some(symbol)
        } else {
            None
        };
        if direct.is_none() {
            moves.push((Ty::I64, self.opd(callee, Ty::I64), Opd::Reg(SPARE)));
        }
        self.shuffle(&moves);
        // A function that was declared with no prototype may turn out to take `...`.
        let is_ours =
            direct.is_some_and(|symbol| self.symbols.linkage(symbol) == Linkage::Internal);
        if variadic || places.floats > 0 && !is_ours {
            self.copy(Ty::I32, Opd::Imm(places.floats.into()), Opd::Reg(RAX));
        }
        let jumps = is_jump(self.f, at);
        if jumps {
            self.epilogue();
        }
        let verb = if jumps { "jmp" } else { "call" };
        match direct {
            Some(symbol) => {
                self.unit.line(format_args!("\t{verb} {}@PLT", name(self.symbols, symbol)))
            }
            None => self.sized(&[verb, " *%r11"], &[]),
        }
        self.flags = None;
        if jumps {
            return 1 + usize::from(matches!(self.f.code[at + 1], Inst::Return { .. }));
        }
        let tys = results.map(|reg| reg.map_or(Ty::I32, |reg| self.f.ty(reg)));
        moves.clear();
        for ((reg, ty), register) in
            results.into_iter().flatten().zip(tys).zip(result_registers(tys))
        {
            match self.place(reg) {
                to if ty == Ty::F80 => self.x87("fstpt", to),
                to => moves.push((ty, Opd::Reg(register), to)),
            }
        }
        self.shuffle(&moves);
        1
    }

    /// Copies a struct to the stack, touching no register that might hold an argument.
    fn pass_in_memory(&mut self, from: Val, size: i32, offset: i32) {
        let (from, to) = (self.opd(from, Ty::I64), Address::stack(offset));
        let from = Address::new(Base::Reg(self.in_register(Ty::I64, from, SPARE)), 0);
        let mut done = 0;
        if size > 128 {
            done = size & !15;
            self.copy(Ty::I32, Opd::Imm(done.into()), Opd::Reg(SCRATCH));
            self.plain("1:");
            let [from, to] = [from, to].map(|address| {
                Opd::Mem(Address { index: Some((SCRATCH, 0)), ..address.plus(-16) })
            });
            self.copy(Ty::F80, from, to);
            self.plain("subq $16, %r10\n\tjnz 1b");
        }
        while done < size {
            let piece = 1 << (size - done).min(16).ilog2();
            let (from, to) = (Opd::Mem(from.plus(done)), Opd::Mem(to.plus(done)));
            if piece == 16 {
                self.copy(Ty::F80, from, to);
            } else {
                self.op("mov", piece, from, Opd::Reg(SCRATCH));
                self.op("mov", piece, Opd::Reg(SCRATCH), to);
            }
            done += piece as i32;
        }
    }

    /// Fills a `va_list` (psABI 3.5.7).
    pub(super) fn va_start(&mut self, list: Val) {
        let named = Places::after(self.f, &self.f.code[..param_count(self.f)]);
        let list = self.address(list, Val::ZERO, 0);
        for (ty, value, offset) in [
            (Ty::I32, Opd::Imm(8 * named.integers as i64), 0),
            (Ty::I32, Opd::Imm(48 + 16 * i64::from(named.floats)), 4),
            (Ty::I64, Opd::Lea(self.incoming(named.stack as i32)), 8),
            (Ty::I64, Opd::Lea(Address::stack(self.save_area)), 16),
        ] {
            self.copy(ty, value, Opd::Mem(list.plus(offset)));
        }
    }
}
