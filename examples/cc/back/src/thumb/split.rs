//! Leaves only 32-bit integer operations: 64-bit values become pairs, and the rest calls.

use crate::{
    edit::{Cursor, Edits, binary},
    opt::blocks::import,
};
use freecc_ir::{
    Access, BinOp, Cond, Function, Inst, Label, Mem, Reg, Symbols, Ty, UnOp, Val, system::Import,
};

/// The low word and the high word.
type Pair = [Val; 2];

struct Splitter<'a> {
    out: Cursor<'a>,
    symbols: &'a mut Symbols,
    /// The upper half of each 64-bit register.
    highs: &'a [Option<Reg>],
}

fn is_wide(ty: Ty) -> bool {
    ty.size() == 8
}

/// Returns whether there was anything to do.
pub(super) fn run(f: &mut Function, symbols: &mut Symbols) -> bool {
    let highs = Vec::from_iter(
        (0..f.reg_types.len()).map(|reg| is_wide(f.reg_types[reg]).then(|| f.new_reg(Ty::I32))),
    );
    let mut edits = Edits::default();
    for at in 0..f.code.len() {
        let inst = f.code[at];
        if (Splitter { out: edits.at(f, at), symbols, highs: &highs }).replace(inst).is_some() {
            f.code[at] = Inst::Nop;
        }
    }
    f.reg_types.fill(Ty::I32);
    edits.apply(f)
}

impl Splitter<'_> {
    fn regs(&self, reg: Reg) -> [Option<Reg>; 2] {
        [Some(reg), self.highs[reg.index()]]
    }

    fn pair(&mut self, val: Val) -> Pair {
        match self.out.f.as_int(val) {
            Some(value) => [value, value >> 32].map(|word| self.out.f.int(Ty::I32, word)),
            None => [
                val,
                val.reg().and_then(|reg| self.highs[reg.index()]).map_or(Val::ZERO, Val::from),
            ],
        }
    }

    fn words(&mut self, ty: Ty, val: Val) -> impl Iterator<Item = Val> + use<> {
        self.pair(val).into_iter().take(ty.size() as usize / 4)
    }

    /// Takes values that do not depend on `dst`'s low half being unchanged.
    fn assign(&mut self, dst: Reg, value: Pair) {
        for (dst, src) in self.regs(dst).into_iter().flatten().zip(value) {
            self.out.push(Inst::Copy { dst, src });
        }
    }

    fn op(&mut self, op: BinOp, a: Val, b: Val) -> Val {
        self.out.binary(op, Ty::I32, a, b)
    }

    fn test(&mut self, cond: Cond, a: Val, b: Val) -> Val {
        self.out.define(Ty::I32, |dst| Inst::Compare { cond, ty: Ty::I32, dst, a, b })
    }

    fn helper(&mut self, helper: Import, words: &[Val]) -> Pair {
        let (callee, results) = (
            import(self.out.f, self.symbols, helper),
            [(); 2].map(|()| self.out.f.new_reg(Ty::I32)),
        );
        self.out.call(
            callee,
            &Vec::from_iter(words.iter().map(|&word| (Ty::I32, word))),
            results.map(Some),
        );
        results.map(Val::from)
    }

    fn helper_on(&mut self, helper: Import, a: (Ty, Val), b: (Ty, Val)) -> Pair {
        let words = Vec::from_iter(self.words(a.0, a.1).chain(self.words(b.0, b.1)));
        self.helper(helper, &words)
    }

    /// Writes what replaces `inst`, or returns `None` if it can stay.
    fn replace(&mut self, inst: Inst) -> Option<()> {
        match inst {
            Inst::Param { dst } => [dst, self.highs[dst.index()]?]
                .into_iter()
                .for_each(|dst| self.out.push(Inst::Param { dst })),
            Inst::Copy { dst, src } => {
                let value = self.highs[dst.index()].map(|_| self.pair(src))?;
                self.assign(dst, value);
            }
            Inst::Unary { op, ty, dst, src } if (ty, self.out.f.ty(dst)) != (Ty::I32, Ty::I32) => {
                let value = self.unary(op, ty, self.out.f.ty(dst), src);
                self.assign(dst, value);
            }
            Inst::Binary { op, ty, dst, a, b, .. } if ty != Ty::I32 || op.divides() => {
                let value = self.binary(op, ty, a, b);
                self.assign(dst, value);
            }
            Inst::Compare { cond, ty, dst, a, b } if ty != Ty::I32 => {
                let (cond, a, b) = self.comparison(cond, ty, a, b);
                self.out.push(Inst::Compare { cond, ty: Ty::I32, dst, a, b });
            }
            Inst::Branch { cond, ty, a, b, target } if ty != Ty::I32 => {
                self.branch(cond, ty, a, b, target)
            }
            Inst::Load { access, dst, base, index } if access.mem.ty() != Ty::I32 => {
                for (dst, word) in self.regs(dst).into_iter().flatten().zip(0..) {
                    let (base, index) = self.word_address(base, index, word);
                    self.out.push(Inst::Load {
                        access: Access { mem: Mem::I32, ..access },
                        dst,
                        base,
                        index,
                    });
                }
            }
            Inst::Store { access, src, base, index } if access.mem.ty() != Ty::I32 => {
                for (src, word) in self.words(access.mem.ty(), src).zip(0..) {
                    let (base, index) = self.word_address(base, index, word);
                    self.out.push(Inst::Store {
                        access: Access { mem: Mem::I32, ..access },
                        src,
                        base,
                        index,
                    });
                }
            }
            Inst::Arg { ty, src } if ty != Ty::I32 => {
                self.words(ty, src).for_each(|src| self.out.push(Inst::Arg { ty: Ty::I32, src }))
            }
            Inst::Call { callee, results: [Some(result), _], variadic, tail }
                if self.highs[result.index()].is_some() =>
            {
                self.out.push(Inst::Call { callee, results: self.regs(result), variadic, tail });
            }
            Inst::Return { values: [Some(value), _], tys: [ty, _] } if ty != Ty::I32 => {
                let mut words = self.words(ty, value);
                self.out
                    .push(Inst::Return { values: [words.next(), words.next()], tys: [Ty::I32; 2] });
            }
            _ => return None,
        }
        Some(())
    }

    fn word_address(&mut self, base: Val, index: Val, word: i64) -> (Val, Val) {
        let offset = self
            .out
            .f
            .as_int(index)
            .expect("indexes are constant until addressing modes are chosen");
        (base, self.out.f.int(Ty::I32, offset + 4 * word))
    }

    fn unary(&mut self, op: UnOp, from: Ty, to: Ty, src: Val) -> Pair {
        let ([low, high], sign) = (self.pair(src), self.out.f.int(Ty::I32, 1 << 31));
        match (op, from) {
            (UnOp::Neg, Ty::F32) => [self.op(BinOp::Xor, low, sign), high],
            (UnOp::Neg, Ty::F64) => [low, self.op(BinOp::Xor, high, sign)],
            (UnOp::Neg, _) => self.binary(BinOp::Sub, from, Val::ZERO, src),
            (UnOp::Not, _) => self.binary(BinOp::Xor, from, src, Val::small(-1)),
            _ => self.convert(op == UnOp::Convert, from, to, [low, high]),
        }
    }

    fn convert(&mut self, signed: bool, from: Ty, to: Ty, value: Pair) -> Pair {
        use Ty::*;
        let helper = match (from, to, signed) {
            (I32, I64, true) => return [value[0], self.op(BinOp::Shr, value[0], Val::small(31))],
            (I32 | I64, I32 | I64, _) => return [value[0], Val::ZERO],
            (I32, _, false) => return self.convert(true, I64, to, [value[0], Val::ZERO]),
            (I32, F32, _) => Import::I32ToF32,
            (I32, ..) => Import::I32ToF64,
            (I64, F32, true) => Import::I64ToF32,
            (I64, F32, false) => Import::U64ToF32,
            (I64, _, true) => Import::I64ToF64,
            (I64, _, false) => Import::U64ToF64,
            (F32, F64, _) => Import::F32ToF64,
            (F32, I32, true) => Import::F32ToI32,
            (F32, ..) => {
                let double = self.convert(true, F32, F64, value);
                return self.convert(signed, F64, to, double);
            }
            (_, F32, _) => Import::F64ToF32,
            (_, I32, true) => Import::F64ToI32,
            (_, I64, false) => Import::F64ToU64,
            _ => Import::F64ToI64,
        };
        self.helper(helper, &value[..from.size() as usize / 4])
    }

    fn binary(&mut self, op: BinOp, ty: Ty, a: Val, b: Val) -> Pair {
        use {BinOp::*, Import::*};
        let ([a_low, a_high], [b_low, b_high]) = (self.pair(a), self.pair(b));
        let helper = match (ty, op, self.out.f.as_int(b)) {
            (Ty::F32, ..) => [AddF32, SubF32, MulF32, DivF32][op as usize],
            (Ty::F64, ..) => [AddF64, SubF64, MulF64, DivF64][op as usize],
            (Ty::I32, ..) => [DivI32, DivU32, RemI32, RemU32][op as usize - Div as usize],
            (_, And | Or | Xor, _) => {
                return [self.op(op, a_low, b_low), self.op(op, a_high, b_high)];
            }
            (_, Add | Sub, _) => {
                let (low, high) = (self.op(op, a_low, b_low), self.op(op, a_high, b_high));
                let carry = self.test(Cond::LtU, if op == Add { low } else { a_low }, b_low);
                return [low, self.op(op, high, carry)];
            }
            (_, Shl | Shr | ShrU, Some(count)) => {
                return self.shift(op, [a_low, a_high], count as i16 & 63);
            }
            (_, Shl | Shr | ShrU, None) => [ShlI64, ShrI64, ShrU64][op as usize - Shl as usize],
            _ => [MulI64, DivI64, DivU64, RemI64, RemU64][op as usize - Mul as usize],
        };
        self.helper_on(helper, (ty, a), (if op.shifts() { Ty::I32 } else { ty }, b))
    }

    fn shift(&mut self, op: BinOp, [low, high]: Pair, count: i16) -> Pair {
        // Bits leave `source` for `sink`.
        let (source, sink, inward, back) = if op == BinOp::Shl {
            (low, high, op, BinOp::ShrU)
        } else {
            (high, low, BinOp::ShrU, BinOp::Shl)
        };
        let (source, sink) = match count {
            0 => (source, sink),
            1..32 => {
                let (kept, crossing) = (
                    self.op(inward, sink, Val::small(count)),
                    self.op(back, source, Val::small(32 - count)),
                );
                let sink = self.op(BinOp::Or, kept, crossing);
                (self.op(op, source, Val::small(count)), sink)
            }
            _ => {
                let sink = self.op(op, source, Val::small(count - 32));
                (
                    if op == BinOp::Shr { self.op(op, source, Val::small(31)) } else { Val::ZERO },
                    sink,
                )
            }
        };
        if op == BinOp::Shl { [source, sink] } else { [sink, source] }
    }

    /// A comparison of words that holds when this one does.
    fn comparison(&mut self, cond: Cond, ty: Ty, a: Val, b: Val) -> (Cond, Val, Val) {
        use Cond::*;
        if ty.is_float() {
            // The helper counts unordered operands as "greater".
            let (cond, a, b) = if matches!(cond, Gt | Ge | LtU | LeU) {
                (cond.swapped(), b, a)
            } else {
                (cond, a, b)
            };
            let [order, _] = self.helper_on(
                if ty == Ty::F32 { Import::CmpF32 } else { Import::CmpF64 },
                (ty, a),
                (ty, b),
            );
            return (
                if cond == GtU {
                    Gt
                } else if cond == GeU {
                    Ge
                } else {
                    cond
                },
                order,
                Val::ZERO,
            );
        }
        if matches!(cond, Eq | Ne) {
            let [low, high] = self.binary(BinOp::Xor, ty, a, b);
            return (cond, self.op(BinOp::Or, low, high), Val::ZERO);
        }
        let (holds, done) = (self.out.f.new_reg(Ty::I32), self.out.f.new_label());
        self.out.push(Inst::Copy { dst: holds, src: Val::small(1) });
        self.branch(cond, ty, a, b, done);
        self.out.push(binary(BinOp::Sub, Ty::I32, holds, holds.into(), Val::small(1)));
        self.out.push(Inst::Label(done));
        (Ne, holds.into(), Val::ZERO)
    }

    fn branch(&mut self, cond: Cond, ty: Ty, a: Val, b: Val, target: Label) {
        use Cond::*;
        let branch = |cond, a, b, target| Inst::Branch { cond, ty: Ty::I32, a, b, target };
        if ty.is_float() || matches!(cond, Eq | Ne) {
            let (cond, a, b) = self.comparison(cond, ty, a, b);
            return self.out.push(branch(cond, a, b, target));
        }
        let ([a_low, a_high], [b_low, b_high], onward) =
            (self.pair(a), self.pair(b), self.out.f.new_label());
        let strict = [Eq, Ne, Lt, Lt, Gt, Gt, LtU, LtU, GtU, GtU][cond as usize];
        let unsigned = [Eq, Ne, LtU, LeU, GtU, GeU, LtU, LeU, GtU, GeU][cond as usize];
        self.out.push(branch(strict, a_high, b_high, target));
        self.out.push(branch(Ne, a_high, b_high, onward));
        self.out.push(branch(unsigned, a_low, b_low, target));
        self.out.push(Inst::Label(onward));
    }
}
