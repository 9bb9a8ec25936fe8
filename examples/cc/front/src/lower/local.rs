//! Local variables. A scalar starts in a register, because lowering sees each statement before it
//! knows whether a later one takes the variable's address; if one does, the code so far is patched.

use std::collections::BTreeMap;

use freecc_ir::{Function, Inst, Mem, Operand, Reg, Val};

use super::Context;
use super::place::{Location, Place};
use crate::check::tree::{Header, Store};
use crate::check::types::Type;
use crate::error::Result;
use crate::names::{push_tightly, reserve_tightly};
use crate::parse::ast::VOLATILE;

#[derive(Default)]
pub(super) struct Locals {
    /// Each local's register, or else its slot's address.
    homes: Vec<Val>,
    /// The registers whose variables have since moved to slots.
    moved: BTreeMap<Reg, (Val, Mem)>,
    /// Where in the code the latest local is to be cleared, if its initialiser proves partial.
    clearing: Option<usize>,
}

impl Locals {
    /// Makes what was emitted for a variable's register use its slot.
    pub(super) fn move_addressed_to_memory(self, function: &mut Function) {
        if self.moved.is_empty() {
            return;
        }
        let mut code = Vec::with_capacity(function.code.len() + function.code.len() / 8);
        // Nothing may come between a call and its arguments.
        let mut arguments = Vec::new();
        for mut inst in std::mem::take(&mut function.code) {
            reserve_tightly(&mut code, 4);
            inst.uses_mut(|used| {
                if let Some(&(base, mem)) = used.reg().and_then(|reg| self.moved.get(&reg)) {
                    let dst = function.new_reg(mem.ty());
                    code.push(Inst::Load { access: mem.into(), dst, base, index: Val::ZERO });
                    *used = dst.into();
                }
            });
            if let Inst::Copy { dst, src } = inst
                && let Some(&(base, mem)) = self.moved.get(&dst)
            {
                inst = Inst::Store { access: mem.into(), src, base, index: Val::ZERO };
            }
            arguments.push(inst);
            if !matches!(inst, Inst::Arg { .. } | Inst::ArgMemory { .. }) {
                reserve_tightly(&mut code, arguments.len());
                code.append(&mut arguments);
            }
        }
        function.code = code;
    }
}

impl Context<'_> {
    pub(super) fn receive_parameters(&mut self, header: &Header) {
        let received: Vec<_> = header
            .parameters
            .iter()
            .map(|&(_, arrives)| self.body.builder.param(self.unit.types.passed(arrives)))
            .collect();
        if header.variadic {
            self.body.builder.variadic();
        }
        for (&(ty, arrives), value) in header.parameters.iter().zip(received) {
            if self.types().is_scalar(ty) {
                let value = self.extend(value, arrives);
                let value = self.convert(value, arrives, ty);
                self.declare_local(ty, self.types().align(ty), false);
                let place = self.local(self.latest_local(), ty);
                self.write(place, value);
            } else {
                push_tightly(&mut self.body.locals.homes, value);
            }
        }
    }

    fn latest_local(&self) -> u32 {
        self.body.locals.homes.len() as u32 - 1
    }

    pub(super) fn declare_local(&mut self, ty: Type, align: u32, initialised: bool) {
        let (types, builder) = (&self.unit.types, &mut self.body.builder);
        let in_register =
            types.is_scalar(ty) && ty.qualifiers() & VOLATILE == 0 && align <= types.align(ty);
        let home = if in_register {
            builder.variable(types.held(ty)).into()
        } else {
            builder.slot(types.size(ty), align)
        };
        push_tightly(&mut self.body.locals.homes, home);
        self.body.locals.clearing = (initialised && !types.is_scalar(ty))
            .then(|| push_tightly(&mut builder.function.code, Inst::Nop) as usize);
    }

    pub(super) fn local(&self, number: u32, ty: Type) -> Place {
        let home = self.body.locals.homes[number as usize];
        match home.reg().filter(|_| self.types().is_scalar(ty)) {
            Some(reg) => Place { location: Location::Register(reg), ty, align: 1, bits: None },
            None => self.memory(home, ty),
        }
    }

    /// Moves a local to memory if it is not there yet.
    pub(super) fn address_of_local(&mut self, number: u32, ty: Type) -> Val {
        if let Location::Register(reg) = self.local(number, ty).location {
            let mem = self.types().mem(ty);
            let slot = self.body.builder.slot(mem.size(), mem.size());
            self.body.locals.moved.insert(reg, (slot, mem));
            self.body.locals.homes[number as usize] = slot;
        }
        self.body.locals.homes[number as usize]
    }

    pub(super) fn initialise_local(&mut self, store: &Store) -> Result {
        let number = self.latest_local();
        if let (None, Some(value)) = (self.body.locals.clearing, &store.value) {
            let value = self.value(value)?;
            self.write(self.local(number, store.to.ty), value);
            return Ok(());
        }
        self.initialise(self.body.locals.homes[number as usize], store)
    }

    /// One step of the initialiser of the object at `base`.
    pub(super) fn initialise(&mut self, base: Val, Store { to, value }: &Store) -> Result {
        let value = value.as_ref().map(|value| self.value(value)).transpose()?;
        let address = self.body.builder.offset(base, to.offset.into());
        match value {
            Some(value) => {
                _ = self.write(
                    Place { align: to.align, bits: to.bits, ..self.memory(address, to.ty) },
                    value,
                )
            }
            None => self.body.builder.zero_memory(address, self.unit.types.size(to.ty), to.align),
        }
        Ok(())
    }

    pub(super) fn complete_local(&mut self, ty: Type, partial: bool) {
        let (to, size) =
            (self.body.locals.homes[self.latest_local() as usize], self.types().size(ty));
        let function = &mut self.body.builder.function;
        match (self.body.locals.clearing, function.operand(to)) {
            (Some(at), Operand::Slot(slot, _)) => {
                let slot = &mut function.slots[slot.0 as usize];
                slot.size = size;
                if partial {
                    function.code[at] = Inst::ZeroMemory { to, size, align: slot.align as u8 };
                } else {
                    function.code.remove(at);
                }
            }
            // A scalar with `{}`.
            _ if partial => {
                let zero = self.zero(ty);
                self.write(self.local(self.latest_local(), ty), zero);
            }
            _ => {}
        }
    }
}
