//! The table of macros. Bodies are packed into bytes, a sixth of the size of their tokens.

use super::scan::{PpKind, PpToken};
use crate::error::Loc;
use crate::names::{ByName, Name, push_tightly};
use crate::token::Punct;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Object,
    /// With `variadic`, the last parameter takes all remaining arguments.
    Function {
        parameters: u16,
        variadic: bool,
    },
    Builtin(Builtin),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Builtin {
    Line,
    File,
    Date,
    Time,
    Counter,
    Pragma,
    HasInclude,
}

pub(super) struct Macro {
    pub shape: Shape,
    /// Its expansion is being rescanned.
    pub active: bool,
    /// How many tokens the body has, up to 255.
    length: u8,
    body: Box<[u8]>,
}

// A packed token starts with a punctuator's number or one of these tags, plus `SPACE`.
const NAME: u8 = 0x7d;
const PARAMETER: u8 = 0x7e;
const TEXT: u8 = 0x7f;
const SPACE: u8 = 0x80;

fn pack_number(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn unpack_number(bytes: &mut &[u8]) -> usize {
    let length = 1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count();
    let (digits, rest) = bytes.split_at(length);
    *bytes = rest;
    digits.iter().rev().fold(0, |number, digit| number << 7 | usize::from(digit & 0x7f))
}

impl Macro {
    pub(super) fn new(shape: Shape, tokens: &[PpToken]) -> Self {
        let mut body = Vec::with_capacity(4 * tokens.len());
        for token in tokens {
            let (tag, number, text) = match &token.kind {
                PpKind::Punct(punct) => (*punct as u8, None, &[][..]),
                PpKind::Name(name) => (NAME, Some(name.0 as usize), &[][..]),
                PpKind::Parameter(index) => (PARAMETER, Some(usize::from(*index)), &[][..]),
                PpKind::Text(text) => (TEXT, Some(text.len()), &text[..]),
                PpKind::Pragma(_) | PpKind::End => continue,
            };
            body.push(if token.space_before && !body.is_empty() { tag | SPACE } else { tag });
            number.into_iter().for_each(|number| pack_number(number, &mut body));
            body.extend_from_slice(text);
        }
        Self { shape, active: false, length: tokens.len().min(255) as u8, body: body[..].into() }
    }

    pub(super) fn same_as(&self, other: &Self) -> bool {
        self.shape == other.shape && self.body == other.body
    }

    /// The body's tokens, all placed at `loc`.
    pub(super) fn tokens(&self, loc: Loc) -> Vec<PpToken> {
        let (mut bytes, mut tokens) = (&self.body[..], Vec::with_capacity(self.length.into()));
        while let Some(&tag) = bytes.split_off_first() {
            let kind = match tag & !SPACE {
                NAME => PpKind::Name(Name(unpack_number(&mut bytes) as u32)),
                PARAMETER => PpKind::Parameter(unpack_number(&mut bytes) as u16),
                TEXT => {
                    let length = unpack_number(&mut bytes);
                    PpKind::Text(bytes.split_off(..length).unwrap_or_default().into())
                }
                punct => PpKind::Punct(Punct::ALL[usize::from(punct)].1),
            };
            tokens.push(PpToken { kind, loc, space_before: tag & SPACE != 0, painted: false });
        }
        tokens
    }
}

#[derive(Default)]
pub(super) struct Macros {
    /// A place in `list` plus one, or zero. A name keeps its place when it is undefined.
    places: ByName<u32>,
    list: Vec<Option<Macro>>,
}

impl Macros {
    pub(super) fn get(&mut self, name: Name) -> Option<&mut Macro> {
        self.list[self.places.get(name).checked_sub(1)? as usize].as_mut()
    }

    pub(super) fn set(&mut self, name: Name, definition: Option<Macro>) {
        match self.places.get(name).checked_sub(1) {
            Some(place) => self.list[place as usize] = definition,
            None if definition.is_some() => {
                _ = self.places.replace(name, push_tightly(&mut self.list, definition) + 1)
            }
            None => {}
        }
    }
}
