//! Types as messages show them.

use super::{
    env::{DataId, Env},
    types::{Node, Predicate, Type, Variable},
};

/// A longer type is cut short.
const LONGEST: usize = 400;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Anywhere,
    LeftOfArrow,
    Argument,
}

/// Prints the types of one message, so that an unknown has the same name in each.
pub(super) struct Printer<'a> {
    env: &'a Env,
    bound: &'a [Variable],
    unknowns: Vec<Type>,
    text: String,
}

impl<'a> Printer<'a> {
    pub(super) fn new(env: &'a Env, bound: &'a [Variable]) -> Self {
        Printer { env, bound, unknowns: Vec::new(), text: String::new() }
    }

    pub(super) fn ty(&mut self, ty: Type) -> String {
        self.write(ty, Place::Anywhere);
        self.finish()
    }

    pub(super) fn predicate(&mut self, predicate: Predicate) -> String {
        self.text = format!("{} ", self.env.class_name(predicate.class));
        self.write(predicate.ty, Place::Argument);
        self.finish()
    }

    fn finish(&mut self) -> String {
        let text = std::mem::take(&mut self.text);
        if text.len() <= LONGEST {
            return text;
        }
        format!("{}...", &text[..text.floor_char_boundary(LONGEST)])
    }

    fn write(&mut self, ty: Type, place: Place) {
        if self.text.len() > LONGEST {
            return;
        }
        let types = &self.env.types;
        let (head, arguments) = types.spine(ty);
        match (types.head_constructor(head), &arguments[..]) {
            (_, []) => self.atom(head),
            (Some(DataId::LIST), &[element]) if self.is_char(element) => self.text += "String",
            (Some(DataId::LIST), &[element]) => {
                self.text.push('[');
                self.write(element, Place::Anywhere);
                self.text.push(']');
            }
            (Some(DataId::ARROW), &[from, to]) => self.bracketed(place > Place::Anywhere, |this| {
                this.write(from, Place::LeftOfArrow);
                this.text += " -> ";
                this.write(to, Place::Anywhere);
            }),
            (Some(data), [first, rest @ ..])
                if self.env.tuple_size(data) == Some(arguments.len()) =>
            {
                self.bracketed(true, |this| this.sequence(*first, ", ", rest, Place::Anywhere));
            }
            _ => self.bracketed(place == Place::Argument, |this| {
                this.sequence(head, " ", &arguments, Place::Argument);
            }),
        }
    }

    fn is_char(&self, ty: Type) -> bool {
        self.env
            .types
            .head_constructor(ty)
            .is_some_and(|data| self.env.standard_name(data) == "Char")
    }

    fn sequence(&mut self, first: Type, separator: &str, rest: &[Type], place: Place) {
        self.write(first, place);
        for &ty in rest {
            self.text += separator;
            self.write(ty, place);
        }
    }

    fn bracketed(&mut self, needed: bool, inside: impl FnOnce(&mut Self)) {
        self.text += if needed { "(" } else { "" };
        inside(self);
        self.text += if needed { ")" } else { "" };
    }

    fn atom(&mut self, ty: Type) {
        let symbols = &self.env.symbols;
        match self.env.types.node(ty) {
            Node::Constructor(DataId::ARROW) => self.text += "(->)",
            Node::Constructor(data) => self.text += &symbols[self.env.data[data].name],
            Node::Rigid(name, _) => self.text += &symbols[name],
            Node::Bound(index) => self.text += &symbols[self.bound[index as usize].name],
            _ => {
                if !self.unknowns.contains(&ty) {
                    self.unknowns.push(ty);
                }
                let index = self.unknowns.iter().take_while(|&&seen| seen != ty).count();
                self.text += &format!("t{index}");
            }
        }
    }
}
