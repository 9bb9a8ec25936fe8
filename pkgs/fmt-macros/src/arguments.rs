//! The arguments after a format string.

use proc_macro::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};

use crate::syntax::Argument;
use crate::tokens::{code, collect, is_punct, plain_name, stream, unwrapped};

/// The written arguments, followed by the variables that the format string captures.
pub(crate) struct Arguments {
    list: Vec<Entry>,
    written: usize,
    /// Captured names resolve where the format string was written.
    format_span: Span,
}

struct Entry {
    name: Option<String>,
    expression: Vec<TokenTree>,
    used: bool,
}

impl Arguments {
    /// Splits `tokens`, which follow the format string, at their commas.
    ///
    /// The commas in `f::<A, B>()` and `|a, b|` split too. That leaves an argument unused, so the
    /// call goes to `core`. An index meant for a named argument could hide the mistake, so a named
    /// argument after a `<` or `|` sends the call there as well.
    pub(crate) fn parse(tokens: &[TokenTree], format_span: Span) -> Option<Self> {
        let mut pieces: Vec<_> = tokens.split(|token| is_punct(token, ',')).collect();
        if !pieces.remove(0).is_empty() {
            return None;
        }
        pieces.pop_if(|last| last.is_empty());

        let mut list = Vec::<Entry>::new();
        let mut doubtful = false;
        for piece in pieces {
            let (name, expression) = split_name(piece);
            let misplaced = name.is_none() && list.last().is_some_and(|last| last.name.is_some());
            if expression.is_empty() || misplaced || (doubtful && name.is_some()) {
                return None;
            }
            doubtful |=
                name.is_none() && piece.iter().any(|t| is_punct(t, '<') || is_punct(t, '|'));
            list.push(Entry { name, expression: expression.to_vec(), used: false });
        }
        Some(Self { written: list.len(), list, format_span })
    }

    /// The variable that will hold a reference to `argument`.
    pub(crate) fn resolve(&mut self, argument: &Argument) -> Option<TokenStream> {
        let index = match argument {
            Argument::Index(index) => (*index < self.written).then_some(*index)?,
            Argument::Name(name) => {
                let known = self.list.iter().position(|entry| entry.name.as_ref() == Some(name));
                known.unwrap_or_else(|| self.capture(name))
            }
        };
        self.list[index].used = true;
        Some(self.variable(index))
    }

    /// It has the argument's span, so that a missing trait is reported there. It needs no hygiene,
    /// since none of the caller's code is in its scope.
    fn variable(&self, index: usize) -> TokenStream {
        stream(Ident::new(&format!("__argument{index}"), self.list[index].expression[0].span()))
    }

    /// A pattern that binds every variable.
    pub(crate) fn pattern(&self) -> TokenStream {
        let variables = (0..self.list.len()).map(|index| code("#0,", &[&self.variable(index)]));
        code("(#0)", &[&variables.collect()])
    }

    fn capture(&mut self, name: &str) -> usize {
        let span = self.format_span;
        let variable = match name {
            "self" | "Self" | "super" | "crate" => Ident::new(name, span),
            _ => Ident::new_raw(name, span),
        };
        let name = Some(name.to_owned());
        self.list.push(Entry { name, expression: vec![variable.into()], used: false });
        self.list.len() - 1
    }

    /// The input of `freestd-fmt`'s `borrow!`, or `None` if an argument is unused.
    ///
    /// When a proc macro takes `$x * 2` apart, it loses the grouping of `$x`. So the arguments come
    /// from `format_args`, the untouched input, unless there are names to take out.
    pub(crate) fn expressions(&self, format_args: &TokenStream) -> Option<TokenStream> {
        let (written, captured) = self.list.split_at(self.written);
        let named = written.iter().any(|entry| entry.name.is_some());
        if written.iter().any(|entry| !entry.used || (named && entry.needs_grouping())) {
            return None;
        }
        let list = |entries: &[Entry]| -> TokenStream {
            entries.iter().map(|entry| code(", #0", &[&collect(&entry.expression)])).collect()
        };
        let written = if named { code("_ #0", &[&list(written)]) } else { format_args.clone() };
        Some(code("(#0) #1", &[&written, &list(captured)]))
    }
}

impl Entry {
    fn needs_grouping(&self) -> bool {
        let is_invisible_group = |token| matches!(unwrapped(token), TokenTree::Group(group) if group.delimiter() == Delimiter::None);
        self.expression.len() > 1 && self.expression.iter().any(is_invisible_group)
    }
}

/// Splits `name = expression`, and leaves `a == b` whole.
fn split_name(piece: &[TokenTree]) -> (Option<String>, &[TokenTree]) {
    if let [name, TokenTree::Punct(equals), expression @ ..] = piece
        && let TokenTree::Ident(name) = unwrapped(name)
        && *equals == '='
        && !(equals.spacing() == Spacing::Joint
            && expression.first().is_some_and(|next| is_punct(next, '=')))
    {
        return (Some(plain_name(&name)), expression);
    }
    (None, piece)
}
