//! Statements become labels and branches.

use freecc_ir::{Label, Ty, Val};

use super::Context;
use crate::check::tree::Expr;
use crate::error::Result;
use crate::names::Name;
use crate::parse::ast::Statement;

/// A loop's test is repeated at its foot, saving a jump a turn, if it has at most this many instructions.
const MAX_REPEATED_TEST: usize = 16;

/// A statement that `break` can leave.
pub(super) enum Construct {
    Loop(Box<Loop>),
    Switch(Box<Switch>),
}

pub(super) struct Loop {
    /// Where the foot goes back to, if `condition` holds.
    top: Label,
    next: Label,
    exit: Label,
    condition: Option<Expr>,
    step: Option<Expr>,
}

pub(super) struct Switch {
    value: Val,
    ty: Ty,
    /// Where in the code its body starts.
    start: usize,
    cases: Vec<(i64, Label)>,
    default: Option<Label>,
    exit: Label,
}

impl Context<'_> {
    pub(super) fn statement(&mut self, statement: Statement<Expr>) -> Result {
        match statement {
            Statement::Open | Statement::Close => {}
            Statement::Expr(expr) => self.effect(&expr)?,
            Statement::If(condition) => {
                let otherwise = self.body.builder.label();
                self.branch(&condition, false, otherwise)?;
                self.body.arms.push(otherwise);
            }
            Statement::Else => {
                let done = self.body.builder.label();
                self.body.builder.jump(done);
                self.close_arm();
                self.body.arms.push(done);
            }
            Statement::Loop { condition, step } => self.open_loop(condition, step)?,
            Statement::Do => self.open_loop(None, None)?,
            Statement::Switch(value) => self.open_switch(&value)?,
            Statement::EndIf => self.close_arm(),
            Statement::EndLoop | Statement::EndSwitch => self.close(None)?,
            Statement::EndDo(condition) => self.close(Some(condition))?,
            Statement::Case(value) => self.case(value.as_int()),
            Statement::Default => self.case(None),
            Statement::Label(name) => {
                let label = self.named_label(name);
                self.body.builder.place(label);
            }
            Statement::Goto(name) => {
                let label = self.named_label(name);
                self.body.builder.jump(label);
            }
            Statement::Break => self.leave(true),
            Statement::Continue => self.leave(false),
            Statement::Return(value) => {
                let value = value.map(|value| self.value(&value)).transpose()?;
                self.body.builder.ret(value);
            }
        }
        Ok(())
    }

    fn named_label(&mut self, name: Name) -> Label {
        *self.body.labels.entry(name).or_insert_with(|| self.body.builder.label())
    }

    /// `break` or `continue`.
    fn leave(&mut self, breaks: bool) {
        let target = self.body.constructs.iter().rev().find_map(|construct| match construct {
            Construct::Loop(open) => Some(if breaks { open.exit } else { open.next }),
            Construct::Switch(open) if breaks => Some(open.exit),
            _ => None,
        });
        target.into_iter().for_each(|target| self.body.builder.jump(target));
    }

    fn code_length(&self) -> usize {
        self.body.builder.function.code.len()
    }

    fn open_loop(&mut self, mut condition: Option<Expr>, step: Option<Expr>) -> Result {
        let [top, next, exit] = [(); 3].map(|()| self.body.builder.label());
        let start = self.code_length();
        if let Some(condition) = &condition {
            self.branch(condition, false, exit)?;
        }
        self.body.builder.place(top);
        if self.code_length() - start > MAX_REPEATED_TEST {
            self.body.builder.function.code[start..].rotate_right(1);
            condition = None;
        }
        self.body.constructs.push(Construct::Loop(Box::new(Loop {
            top,
            next,
            exit,
            condition,
            step,
        })));
        Ok(())
    }

    fn open_switch(&mut self, value: &Expr) -> Result {
        let (ty, value, exit) =
            (self.types().held(value.ty), self.value(value)?, self.body.builder.label());
        let switch =
            Switch { value, ty, start: self.code_length(), cases: Vec::new(), default: None, exit };
        self.body.constructs.push(Construct::Switch(Box::new(switch)));
        Ok(())
    }

    /// A `case`, or with no value, `default`.
    fn case(&mut self, value: Option<i64>) {
        let label = self.body.builder.label();
        self.body.builder.place(label);
        if let Some(Construct::Switch(open)) =
            self.body.constructs.iter_mut().rfind(|open| matches!(open, Construct::Switch(_)))
        {
            match value {
                Some(value) => open.cases.push((value, label)),
                None => open.default = Some(label),
            }
        }
    }

    fn close_arm(&mut self) {
        self.body.arms.pop().into_iter().for_each(|after| self.body.builder.place(after));
    }

    /// Ends the innermost loop or switch. A `do` gives its condition only now.
    fn close(&mut self, do_condition: Option<Expr>) -> Result {
        let after = match self.body.constructs.pop() {
            None => return Ok(()),

            Some(Construct::Loop(open)) => {
                self.body.builder.place(open.next);
                if let Some(step) = &open.step {
                    self.effect(step)?;
                }
                match open.condition.or(do_condition) {
                    Some(condition) => self.branch(&condition, true, open.top)?,
                    None => self.body.builder.jump(open.top),
                }
                open.exit
            }
            Some(Construct::Switch(mut open)) => {
                // The cases are known only now, so the dispatch is made here and moved up.
                let body_length = self.code_length() - open.start;
                self.body.builder.switch(
                    open.ty,
                    open.value,
                    &mut open.cases,
                    open.default.unwrap_or(open.exit),
                );
                self.body.builder.function.code[open.start..].rotate_left(body_length);
                open.exit
            }
        };
        self.body.builder.place(after);
        Ok(())
    }
}
