//! The IR as text.

use crate::{Access, Data, Function, Inst, Operand, Symbols, Val};
use std::fmt::{self, Debug, Display, Formatter};

fn lower(name: impl Debug) -> String {
    format!("{name:?}").to_lowercase()
}

impl Function {
    /// The function as text, one instruction a line.
    pub fn display<'a>(&'a self, symbols: &'a Symbols) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            writeln!(f, "function {}", symbols.display(self.symbol))?;
            for (index, slot) in self.slots.iter().enumerate().filter(|(_, slot)| slot.size > 0) {
                writeln!(f, "    slot{index}: size {}, align {}", slot.size, slot.align)?;
            }
            for &inst in &self.code {
                let mut defs = Vec::new();
                inst.writes(|reg| defs.push(format!("%{}", reg.index())));
                match inst {
                    Inst::Label(_) => {}
                    _ if defs.is_empty() => f.write_str("    ")?,
                    _ => write!(f, "    {} = ", defs.join(", "))?,
                }
                self.write_inst(f, inst, symbols)?;
                writeln!(f)?;
            }
            Ok(())
        })
    }

    fn display_val<'a>(&'a self, val: Val, symbols: &'a Symbols) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let offset = match self.operand(val) {
                Operand::Reg(reg) => return write!(f, "%{}", reg.index()),
                Operand::Int(value) => return write!(f, "{value}"),
                Operand::Symbol(symbol, offset) => {
                    write!(f, "&{}", symbols.display(symbol)).map(|()| offset)?
                }
                Operand::Slot(slot, offset) => write!(f, "&slot{}", slot.0).map(|()| offset)?,
            };
            if offset == 0 { Ok(()) } else { write!(f, "{offset:+}") }
        })
    }

    fn write_inst(&self, f: &mut Formatter, inst: Inst, symbols: &Symbols) -> fmt::Result {
        let v = |val| self.display_val(val, symbols);
        let place = |access: Access, base, index| {
            let (mem, volatile) =
                (lower(access.mem), if access.volatile { " volatile" } else { "" });
            match access.shift {
                0 if index == Val::ZERO => format!("{mem}{volatile} [{}]", v(base)),
                0 => format!("{mem}{volatile} [{} + {}]", v(base), v(index)),
                shift => format!("{mem}{volatile} [{} + {} << {shift}]", v(base), v(index)),
            }
        };
        match inst {
            Inst::Nop => f.write_str("nop"),
            Inst::Param { dst } => write!(f, "param.{}", lower(self.ty(dst))),
            Inst::ParamMemory { size, .. } => write!(f, "param of {size} bytes"),
            Inst::Copy { src, .. } => v(src).fmt(f),
            Inst::Unary { op, ty, dst, src } if ty != self.ty(dst) => {
                write!(f, "{}.{}.{} {}", lower(op), lower(ty), lower(self.ty(dst)), v(src))
            }
            Inst::Unary { op, ty, src, .. } => write!(f, "{}.{} {}", lower(op), lower(ty), v(src)),
            Inst::Binary { op, ty, a, b, .. } => {
                write!(f, "{}.{} {}, {}", lower(op), lower(ty), v(a), v(b))
            }
            Inst::Compare { cond, ty, a, b, .. } => {
                write!(f, "{}.{} {}, {}", lower(cond), lower(ty), v(a), v(b))
            }
            Inst::Load { access, base, index, .. } => {
                write!(f, "load.{}", place(access, base, index))
            }
            Inst::Store { access, src, base, index } => {
                write!(f, "store.{}, {}", place(access, base, index), v(src))
            }
            Inst::CopyMemory { to, from, size, .. } => {
                write!(f, "copy [{}], [{}], {size}", v(to), v(from))
            }
            Inst::ZeroMemory { to, size, .. } => write!(f, "zero [{}], {size}", v(to)),
            Inst::VaStart { list } => write!(f, "va_start {}", v(list)),
            Inst::Arg { ty, src } => write!(f, "arg.{} {}", lower(ty), v(src)),
            Inst::ArgMemory { from, size, .. } => write!(f, "arg [{}], {size}", v(from)),
            Inst::Call { callee, tail, .. } => {
                write!(f, "{}call {}", if tail { "tail " } else { "" }, v(callee))
            }
            Inst::Label(label) => write!(f, "L{}:", label.0),
            Inst::Jump(label) => write!(f, "jump L{}", label.0),
            Inst::Branch { cond, ty, a, b, target } => {
                write!(f, "if {}.{} {}, {} jump L{}", lower(cond), lower(ty), v(a), v(b), target.0)
            }
            Inst::JumpTable { index, table } => {
                write!(f, "jump by {} to", v(index))?;
                self.tables[table as usize].iter().try_for_each(|label| write!(f, " L{}", label.0))
            }
            Inst::Return { values, .. } => {
                f.write_str("return")?;
                values.into_iter().flatten().try_for_each(|value| write!(f, " {}", v(value)))
            }
        }
    }
}

impl Data {
    /// The object as text.
    pub fn display<'a>(&'a self, symbols: &'a Symbols) -> impl Display + 'a {
        fmt::from_fn(move |f| {
            let kind = if self.read_only { "constant" } else { "object" };
            writeln!(
                f,
                "{kind} {}: size {}, align {}",
                symbols.display(self.symbol),
                self.size,
                self.align
            )?;
            if !self.bytes.is_empty() {
                writeln!(f, "    \"{}\"", self.bytes.escape_ascii())?;
            }
            self.relocations.iter().try_for_each(|pointer| {
                writeln!(
                    f,
                    "    at {}: &{}{:+}",
                    pointer.offset,
                    symbols.display(pointer.symbol),
                    pointer.addend
                )
            })
        })
    }
}
