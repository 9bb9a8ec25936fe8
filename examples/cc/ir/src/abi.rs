//! Calling conventions. Structs and `...` become scalars here, so that back ends need not know C.
//!
//! x86-64 follows section 3.2.3 of the System V psABI. On the small targets a struct is passed as
//! the address of a copy and returned through a hidden first parameter, and the arguments that
//! match `...` go in a block whose address is the last parameter.

use crate::{
    BinOp, Builder, Cond, Function, Inst, Mem, Operand, Reg, Slot, Symbol, Target, Ty, Val,
};

/// What one eightbyte of a struct holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Class {
    Empty,
    Integer,
    Sse,
    X87,
    Memory,
}

/// What a calling convention needs to know of a struct or union.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aggregate {
    size: u32,
    align: u32,
    classes: [Class; 2],
}

impl Aggregate {
    /// The size above which the fields make no difference.
    pub const MAX_CLASSIFIED: u32 = 16;

    /// An aggregate whose fields are yet to be told.
    pub fn new(size: u32, align: u32) -> Self {
        let class = if size > Self::MAX_CLASSIFIED { Class::Memory } else { Class::Empty };
        Self { size, align, classes: [class; 2] }
    }

    /// Tells of a scalar at `offset`: each member, element and bit-field, at any depth.
    pub fn field(&mut self, offset: u32, mem: Mem) {
        let new = match mem {
            _ if !offset.is_multiple_of(mem.size()) => Class::Memory,
            Mem::F32 | Mem::F64 => Class::Sse,
            Mem::F80 => Class::X87,
            _ => Class::Integer,
        };
        let eightbytes = if new == Class::X87 { 2 } else { 1 };
        for class in self.classes.iter_mut().skip(offset as usize / 8).take(eightbytes) {
            *class = match (*class, new) {
                (old, _) if old == new || old == Class::Empty => new,
                (Class::Memory, _) | (_, Class::Memory) => Class::Memory,
                (Class::Integer, _) | (_, Class::Integer) => Class::Integer,
                _ => Class::Memory,
            };
        }
    }

    /// The scalars that it is returned as, or `None` if it goes through memory.
    fn parts(self, target: Target) -> Option<Parts> {
        let part = |index: usize| {
            let left = self.size.checked_sub(8 * index as u32).filter(|&left| left > 0)?;
            let choices = if self.classes[index] == Class::Sse {
                [Ty::F32, Ty::F64]
            } else {
                [Ty::I32, Ty::I64]
            };
            Some(choices[usize::from(left > 4)])
        };
        match self.classes {
            _ if target != Target::X86_64 => None,
            [Class::X87, Class::X87] => Some([Some(Ty::F80), None]),
            [Class::Memory | Class::X87, _] | [_, Class::Memory | Class::X87] => None,
            _ => Some([part(0), part(1)]),
        }
    }
}

/// The types of up to two scalars, eight bytes apart.
type Parts = [Option<Ty>; 2];

/// The type of an argument or result. An aggregate's [`Val`] is its address.
///
/// The front end extends a narrow integer both when it passes one and when it receives one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passed {
    /// A number or pointer.
    Scalar(Ty),
    /// A struct or union.
    Aggregate(Aggregate),
}

/// How many of System V's argument registers are taken: integer, then SSE.
#[derive(Clone, Copy, Default)]
struct Taken([usize; 2]);

impl Taken {
    /// Takes registers for all of `parts`, or for none.
    fn take(&mut self, parts: Parts) -> bool {
        let mut after = self.0;
        parts.iter().flatten().for_each(|ty| after[usize::from(ty.is_float())] += 1);
        let fits = after[0] <= 6 && after[1] <= 8 && parts[0] != Some(Ty::F80);
        if fits {
            self.0 = after;
        }
        fits
    }
}

/// What a [`Builder`] remembers of its function's signature.
#[derive(Default)]
pub(crate) struct Convention {
    returns: Option<Passed>,
    result_address: Option<Val>,
    taken: Taken,
    param_count: usize,
    /// On the small targets, the address of the arguments that match `...`.
    rest: Option<Val>,
    /// On the small targets, the block in which every call passes such arguments.
    outgoing: Option<Slot>,
}

impl Builder {
    /// Starts a function. Declare its parameters next.
    pub fn new(target: Target, symbol: Symbol, returns: Option<Passed>) -> Self {
        let convention = Convention { returns, ..Convention::default() };
        let mut builder = Self { function: Function::new(target, symbol), convention };
        if matches!(returns, Some(Passed::Aggregate(shape)) if shape.parts(target).is_none()) {
            builder.convention.result_address =
                Some(builder.param(Passed::Scalar(target.pointer())));
        }
        builder
    }

    /// Declares the next parameter. An aggregate's memory is the function's own, to change.
    pub fn param(&mut self, passed: Passed) -> Val {
        let target = self.target();
        let shape = match passed {
            Passed::Scalar(ty) => {
                self.convention.taken.take([Some(ty), None]);
                return self.receive(ty, |dst| Inst::Param { dst });
            }
            Passed::Aggregate(shape) => shape,
        };
        match shape.parts(target).filter(|&parts| self.convention.taken.take(parts)) {
            Some(parts) => {
                let values =
                    parts.map(|ty| ty.map(|ty| self.receive(ty, |dst| Inst::Param { dst })));
                self.join(shape, parts, values)
            }
            None if target == Target::X86_64 => self.receive(Ty::I64, |dst| Inst::ParamMemory {
                dst,
                size: shape.size,
                align: shape.align as u8,
            }),
            None => self.receive(Ty::I32, |dst| Inst::Param { dst }),
        }
    }

    fn receive(&mut self, ty: Ty, inst: impl FnOnce(Reg) -> Inst) -> Val {
        let dst = self.function.new_reg(ty);
        self.function.code.insert(self.convention.param_count, inst(dst));
        self.convention.param_count += 1;
        dst.into()
    }

    /// Declares `...`, after the last parameter.
    pub fn variadic(&mut self) {
        match self.target() {
            Target::X86_64 => self.function.variadic = true,
            _ => self.convention.rest = Some(self.param(Passed::Scalar(Ty::I32))),
        }
    }

    /// Stores an aggregate's scalars in a new slot.
    fn join(&mut self, shape: Aggregate, parts: Parts, values: [Option<Val>; 2]) -> Val {
        let slot = self.slot(shape.size.next_multiple_of(8), shape.align.max(8));
        for (index, (ty, value)) in
            parts.into_iter().flatten().zip(values.into_iter().flatten()).enumerate()
        {
            let address = self.offset(slot, 8 * index as i64);
            self.store(ty.mem(), address, value, false);
        }
        slot
    }

    /// Loads an aggregate's scalars, reading nothing past its end.
    fn split(&mut self, shape: Aggregate, parts: Parts, mut address: Val) -> [Option<Val>; 2] {
        if !shape.size.is_multiple_of(4) {
            address = self.duplicate(shape, address);
        }
        [0, 1].map(|index| {
            let mem = parts[index]?.mem();
            let address = self.offset(address, 8 * index as i64);
            Some(self.load(mem, address, false))
        })
    }

    fn duplicate(&mut self, shape: Aggregate, address: Val) -> Val {
        let copy = self.slot(shape.size.next_multiple_of(8), shape.align.max(4));
        self.copy_memory(copy, address, shape.size, shape.align);
        copy
    }

    /// Returns from the function.
    pub fn ret(&mut self, value: Option<Val>) {
        let target = self.target();
        let (values, parts) = match (value, self.convention.returns) {
            (Some(value), Some(Passed::Scalar(ty))) => ([Some(value), None], [Some(ty), None]),
            (Some(value), Some(Passed::Aggregate(shape))) => match shape.parts(target) {
                Some(parts) => (self.split(shape, parts, value), parts),
                None => {
                    let to =
                        self.convention.result_address.expect("`new` made the hidden parameter");
                    self.copy_memory(to, value, shape.size, shape.align);
                    ([(target == Target::X86_64).then_some(to), None], [Some(Ty::I64), None])
                }
            },
            _ => ([None; 2], [None; 2]),
        };
        self.push(Inst::Return { values, tys: parts.map(|ty| ty.unwrap_or(Ty::I32)) });
    }

    /// Calls the function at `callee`. If it takes `...`, `fixed` counts its named parameters.
    /// For a function with no prototype, pass `None`.
    ///
    /// After a call of `setjmp` or the like, set [`Function::calls_setjmp`].
    pub fn call(
        &mut self,
        callee: Val,
        args: &[(Passed, Val)],
        fixed: Option<usize>,
        returns: Option<Passed>,
    ) -> Option<Val> {
        let target = self.target();
        let (parts, result_address) = match returns {
            None => ([None; 2], None),
            Some(Passed::Scalar(ty)) => ([Some(ty), None], None),
            Some(Passed::Aggregate(shape)) => match shape.parts(target) {
                Some(parts) => (parts, None),
                None => ([None; 2], Some(self.slot(shape.size, shape.align))),
            },
        };
        let mut passing =
            Vec::from_iter(result_address.map(|src| Inst::Arg { ty: target.pointer(), src }));
        match target {
            Target::X86_64 => self.pass_system_v(args, &mut passing),
            _ => self.pass_small(args, fixed, &mut passing),
        }
        passing.into_iter().for_each(|arg| self.push(arg));
        let results = parts.map(|ty| ty.map(|ty| self.variable(ty)));
        self.push(Inst::Call { callee, results, variadic: fixed.is_some(), tail: false });
        let values = results.map(|reg| reg.map(Val::from));
        match returns? {
            Passed::Scalar(_) => values[0],
            Passed::Aggregate(shape) => {
                result_address.or_else(|| Some(self.join(shape, parts, values)))
            }
        }
    }

    fn pass_system_v(&mut self, args: &[(Passed, Val)], passing: &mut Vec<Inst>) {
        let mut taken = Taken([passing.len(), 0]);
        for &(passed, src) in args {
            match passed {
                Passed::Scalar(ty) => {
                    taken.take([Some(ty), None]);
                    passing.push(Inst::Arg { ty, src });
                }
                Passed::Aggregate(shape) => {
                    match shape.parts(Target::X86_64).filter(|&parts| taken.take(parts)) {
                        Some(parts) => {
                            let values = self.split(shape, parts, src).into_iter().flatten();
                            passing.extend(
                                parts
                                    .into_iter()
                                    .flatten()
                                    .zip(values)
                                    .map(|(ty, src)| Inst::Arg { ty, src }),
                            );
                        }
                        None => passing.push(Inst::ArgMemory {
                            from: src,
                            size: shape.size,
                            align: shape.align as u8,
                        }),
                    }
                }
            }
        }
    }

    fn pass_small(
        &mut self,
        args: &[(Passed, Val)],
        fixed: Option<usize>,
        passing: &mut Vec<Inst>,
    ) {
        let mut size = 0_u32;
        for (position, &(passed, value)) in args.iter().enumerate() {
            let (ty, src) = match passed {
                Passed::Scalar(ty) => (ty, value),
                Passed::Aggregate(shape) => (Ty::I32, self.duplicate(shape, value)),
            };
            if fixed.is_none_or(|fixed| position < fixed) {
                passing.push(Inst::Arg { ty, src });
            } else {
                let address = self.outgoing(size, ty.size());
                self.store(ty.mem(), address, src, false);
                size += ty.size();
            }
        }
        if fixed.is_some() {
            let src = if size == 0 { Val::ZERO } else { self.outgoing(0, 0) };
            passing.push(Inst::Arg { ty: Ty::I32, src });
        }
    }

    /// The address of `size` bytes in the block for `...`. The small targets need only align to 4.
    fn outgoing(&mut self, offset: u32, size: u32) -> Val {
        let slot = *self.convention.outgoing.get_or_insert_with(|| self.function.new_slot(0, 4));
        let info = &mut self.function.slots[slot.0 as usize];
        info.size = info.size.max(offset + size);
        self.function.val(Operand::Slot(slot, offset as i32))
    }

    /// `va_start`, on the `va_list` at the address `list`.
    pub fn va_start(&mut self, list: Val) {
        match self.convention.rest {
            Some(rest) => self.store(Mem::I32, list, rest, false),
            None => self.push(Inst::VaStart { list }),
        }
    }

    /// `va_arg`, on the `va_list` at the address `list`.
    pub fn va_arg(&mut self, list: Val, passed: Passed) -> Val {
        match (passed, self.target()) {
            (Passed::Scalar(ty), Target::X86_64) => {
                let mut shape = Aggregate::new(ty.size(), ty.size());
                shape.field(0, ty.mem());
                let address = self.va_arg_system_v(list, shape);
                self.load(ty.mem(), address, false)
            }
            (Passed::Aggregate(shape), Target::X86_64) => self.va_arg_system_v(list, shape),
            (Passed::Scalar(ty), _) => {
                let address = self.advance(list, Ty::I32, ty.size());
                self.load(ty.mem(), address, false)
            }
            (Passed::Aggregate(_), _) => self.va_arg(list, Passed::Scalar(Ty::I32)),
        }
    }

    /// `(*cursor += by) - by`.
    fn advance(&mut self, cursor: Val, ty: Ty, by: u32) -> Val {
        let (old, by) = (self.load(ty.mem(), cursor, false), self.int(ty, by.into()));
        let new = self.binary(BinOp::Add, ty, old, by);
        self.store(ty.mem(), cursor, new, false);
        old
    }

    /// The address of the next argument (psABI 3.5.7).
    fn va_arg_system_v(&mut self, list: Val, shape: Aggregate) -> Val {
        let (address, on_stack, done) = (self.variable(Ty::I64), self.label(), self.label());
        if let Some(parts) =
            shape.parts(Target::X86_64).filter(|&parts| Taken::default().take(parts))
        {
            let saved = self.va_arg_registers(list, shape, parts, on_stack);
            self.assign(address, saved);
            self.jump(done);
        }
        self.place(on_stack);
        let cursor = self.offset(list, 8);
        if shape.align > 8 {
            let old = self.load(Mem::I64, cursor, false);
            let above = self.offset(old, 15);
            let aligned = self.binary(BinOp::And, Ty::I64, above, Val::small(-16));
            self.store(Mem::I64, cursor, aligned, false);
        }
        let stacked = self.advance(cursor, Ty::I64, shape.size.next_multiple_of(8));
        self.assign(address, stacked);
        self.place(done);
        address.into()
    }

    fn va_arg_registers(
        &mut self,
        list: Val,
        shape: Aggregate,
        parts: Parts,
        on_stack: crate::Label,
    ) -> Val {
        /// For integer and SSE registers: the counter's offset, its step and its end.
        const AREAS: [(i64, u32, u32); 2] = [(0, 8, 48), (4, 16, 176)];
        let mut needed = Taken::default();
        needed.take(parts);
        for (count, (offset, step, end)) in
            needed.0.into_iter().zip(AREAS).filter(|(count, _)| *count > 0)
        {
            let counter = self.offset(list, offset);
            let used = self.load(Mem::I32, counter, false);
            self.branch(
                Cond::GtU,
                Ty::I32,
                used,
                Val::small((end - count as u32 * step) as i16),
                on_stack,
            );
        }
        let area = self.offset(list, 16);
        let area = self.load(Mem::I64, area, false);
        let values = parts.map(|ty| {
            let (offset, step, _) = AREAS[usize::from(ty?.is_float())];
            let counter = self.offset(list, offset);
            let used = self.advance(counter, Ty::I32, step);
            let used = self.convert(Ty::I32, Ty::I64, false, used);
            let address = self.binary(BinOp::Add, Ty::I64, area, used);
            Some(self.load(ty?.mem(), address, false))
        });
        self.join(shape, parts, values)
    }
}
