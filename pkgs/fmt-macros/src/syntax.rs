//! The grammar of format strings, as documented in `std::fmt`.
//!
//! A parse gives `None` for anything invalid, and for a few valid oddities (spaces inside braces,
//! names that are not ASCII). The caller then leaves the string to rustc.

/// A format string: each placeholder with the text before it, then the remaining text.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Format {
    pub(crate) placeholders: Vec<(String, Placeholder)>,
    pub(crate) tail: String,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Placeholder {
    pub(crate) value: Argument,
    pub(crate) options: Options,
    /// The text that selects the trait: `""`, `"?"`, `"x"`, `"x?"` and so on.
    pub(crate) kind: &'static str,
}

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Options {
    pub(crate) fill: Option<char>,
    pub(crate) align: Option<char>,
    pub(crate) sign: Option<char>,
    pub(crate) alternate: bool,
    pub(crate) zero: bool,
    pub(crate) width: Option<Count>,
    pub(crate) precision: Option<Count>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Count {
    Fixed(u16),
    Given(Argument),
}

#[derive(Debug, PartialEq)]
pub(crate) enum Argument {
    Index(usize),
    Name(String),
}

/// Longer kinds come before their prefixes.
const KINDS: [&str; 11] = ["x?", "X?", "?", "x", "X", "o", "b", "e", "E", "p", ""];

/// Parses the value of a format string.
pub(crate) fn parse(text: &str) -> Option<Format> {
    let mut parser = Parser { rest: text, next_index: 0 };
    let mut format = Format::default();
    while let Some(character) = parser.next() {
        match character {
            '{' if !parser.eat("{") => {
                let text = std::mem::take(&mut format.tail);
                format.placeholders.push((text, parser.placeholder()?));
            }
            '}' if !parser.eat("}") => return None,
            _ => format.tail.push(character),
        }
    }
    Some(format)
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    /// The argument that the next `{}` or `.*` takes.
    next_index: usize,
}

impl Parser<'_> {
    fn placeholder(&mut self) -> Option<Placeholder> {
        let value = self.argument();
        let (options, kind) = if self.eat(":") {
            (self.options()?, KINDS.into_iter().find(|kind| self.eat(kind))?)
        } else {
            (Options::default(), "")
        };
        // After the options, since `.*` takes its argument first.
        let value = value.unwrap_or_else(|| self.implicit_argument());
        self.eat("}").then_some(Placeholder { value, options, kind })
    }

    fn options(&mut self) -> Option<Options> {
        const ALIGNMENTS: [char; 3] = ['<', '^', '>'];
        let has_fill = self.rest.chars().nth(1).is_some_and(|next| ALIGNMENTS.contains(&next));
        Some(Options {
            fill: if has_fill { self.next() } else { None },
            align: self.one_of(&ALIGNMENTS),
            sign: self.one_of(&['+', '-']),
            alternate: self.eat("#"),
            zero: !self.rest.starts_with("0$") && self.eat("0"),
            width: self.count(),
            precision: if self.eat(".*") {
                Some(Count::Given(self.implicit_argument()))
            } else if self.eat(".") {
                Some(self.count()?)
            } else {
                None
            },
        })
    }

    fn count(&mut self) -> Option<Count> {
        let start = *self;
        if let Some(argument) = self.argument()
            && self.eat("$")
        {
            return Some(Count::Given(argument));
        }
        *self = start;
        self.number().map(Count::Fixed)
    }

    fn argument(&mut self) -> Option<Argument> {
        if let Some(index) = self.number() {
            return Some(Argument::Index(index.into()));
        }
        let (name, rest) = self.split_while(|c| c.is_ascii_alphanumeric() || c == '_');
        if name.is_empty() || name == "_" || name.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        self.rest = rest;
        Some(Argument::Name(name.to_owned()))
    }

    fn implicit_argument(&mut self) -> Argument {
        self.next_index += 1;
        Argument::Index(self.next_index - 1)
    }

    /// Leaves a number above `u16::MAX` unread, which fails the placeholder.
    fn number(&mut self) -> Option<u16> {
        let (digits, rest) = self.split_while(|c| c.is_ascii_digit());
        let number = digits.parse().ok()?;
        self.rest = rest;
        Some(number)
    }

    fn one_of(&mut self, choices: &[char]) -> Option<char> {
        if self.rest.starts_with(choices) { self.next() } else { None }
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }
}

impl<'a> Parser<'a> {
    fn split_while(&self, accept: fn(char) -> bool) -> (&'a str, &'a str) {
        self.rest.split_at(self.rest.find(|c| !accept(c)).unwrap_or(self.rest.len()))
    }
}

/// The value of a string literal, given its source text. `None` for any other literal.
pub(crate) fn string_value(source: &str) -> Option<String> {
    if let Some(raw) = source.strip_prefix('r') {
        return Some(raw.trim_matches('#').strip_prefix('"')?.strip_suffix('"')?.to_owned());
    }
    let mut rest = source.strip_prefix('"')?.strip_suffix('"')?;
    let mut value = String::new();
    while let Some((text, escape)) = rest.split_once('\\') {
        value += text;
        let (kind, after) = escape.split_at_checked(1)?;
        rest = after;
        value.push(match kind {
            "n" => '\n',
            "r" => '\r',
            "t" => '\t',
            "0" => '\0',
            "\\" | "'" | "\"" => kind.parse().ok()?,
            "x" | "u" => {
                let digits;
                (digits, rest) = match kind {
                    "x" => after.split_at_checked(2)?,
                    _ => after.strip_prefix('{')?.split_once('}')?,
                };
                char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?)?
            }
            "\n" => {
                rest = after.trim_start_matches([' ', '\t', '\n', '\r']);
                continue;
            }
            _ => return None,
        });
    }
    Some(value + rest)
}
