//! Turns words into arguments: parameters, commands, arithmetic, splitting and globs.

pub(crate) mod arithmetic;
mod fields;
mod glob;
pub(crate) mod pattern;

use std::borrow::Cow;

use fields::{Fields, Mode};

use crate::{
    Bytes, Result, Shell,
    limits::{Grow, copy},
    parse, show,
    stop::fail,
    syntax::{Operation, Part, Word},
    variables::is_name,
};

pub(crate) fn decimal(number: impl itoa::Integer) -> Bytes {
    itoa::Buffer::new().format(number).into()
}

impl Shell {
    /// A command's arguments.
    pub(crate) fn expand_words(&mut self, words: &[Word]) -> Result<Vec<Bytes>> {
        let mut fields = Fields::new(Mode::Split);
        fields.done.make_room(words.len())?;
        for word in words {
            self.expand_into(&mut fields, word, false)?;
            fields.end_word(self)?;
        }
        Ok(fields.done)
    }

    /// One string, with no splitting and no globs.
    pub(crate) fn expand_string(&mut self, word: &[Part]) -> Result<Bytes> {
        self.expand_as(Mode::String, word)
    }

    /// A pattern, in which what was quoted has a backslash.
    pub(crate) fn expand_pattern(&mut self, word: &[Part]) -> Result<Bytes> {
        self.expand_as(Mode::Pattern, word)
    }

    fn expand_as(&mut self, mode: Mode, word: &[Part]) -> Result<Bytes> {
        let mut fields = Fields::new(mode);
        self.expand_into(&mut fields, word, false).map(|()| fields.text)
    }

    /// In the word of `${x-word}`, even literal text is split.
    fn expand_into(&mut self, fields: &mut Fields, word: &[Part], is_result: bool) -> Result {
        self.stack.check()?;
        word.iter().try_for_each(|part| match part {
            Part::Text { text, quoted } if is_result => fields.add_result(self, text, *quoted),
            Part::Text { text, quoted } => fields.add(text, *quoted),
            Part::Home => fields.add(self.variable("HOME").unwrap_or(b"~"), true),
            Part::Parameter { name, operation: None, quoted } => {
                self.add_value(fields, name, *quoted)
            }
            Part::Parameter { name, operation: Some(operation), quoted } => {
                self.add_operation(fields, name, operation, *quoted)
            }
            Part::Command { body, quoted } => {
                let output = self.capture(body)?;
                fields.add_result(self, &output, *quoted)
            }
            Part::Arithmetic { expression, quoted } => {
                let value = match &expression[..] {
                    [Part::Text { text, .. }] => self.calculate(text),
                    _ => self.expand_string(expression).and_then(|text| self.calculate(&text)),
                }?;
                fields.add_result(self, itoa::Buffer::new().format(value).as_bytes(), *quoted)
            }
        })
    }

    fn parameter(&self, name: &[u8]) -> Result<Option<Cow<'_, [u8]>>> {
        Ok(match name {
            b"?" => Some(decimal(self.status).into()),
            b"#" => Some(decimal(self.positional().len()).into()),
            b"$" => Some(decimal(std::process::id()).into()),
            b"!" => self.last_job.map(|job| decimal(job).into()),
            b"-" => Some(self.flag_letters().into()),
            b"@" | b"*" => {
                let (mut joined, separator) = (Vec::new(), self.separators().get(..1));
                for (index, argument) in self.positional().iter().enumerate() {
                    joined.try_extend(separator.filter(|_| index != 0).unwrap_or_default())?;
                    joined.try_extend(argument)?;
                }
                Some(joined.into())
            }
            [b'0'..=b'9', ..] => match parse::<usize>(name) {
                Some(0) => Some(self.name[..].into()),
                index => index.and_then(|it| self.positional().get(it - 1)).map(Into::into),
            },
            _ => self.variables.get(name).map(Into::into),
        })
    }

    fn value(&self, name: &[u8]) -> Result<Cow<'_, [u8]>> {
        match self.parameter(name)? {
            None if self.flags.no_unset => fail!("{}: parameter not set", show(name)),
            value => Ok(value.unwrap_or_default()),
        }
    }

    fn add_value(&self, fields: &mut Fields, name: &[u8], quoted: bool) -> Result {
        if fields.mode != Mode::Split || !matches!((name, quoted), (b"@", _) | (b"*", false)) {
            return fields.add_result(self, &self.value(name)?, quoted);
        }
        self.positional().iter().enumerate().try_for_each(|(index, argument)| {
            if index != 0 {
                fields.end_word(self)?;
            }
            fields.add_result(self, argument, quoted)
        })
    }

    #[inline(never)]
    fn add_operation(
        &mut self,
        fields: &mut Fields,
        name: &[u8],
        operation: &Operation,
        quoted: bool,
    ) -> Result {
        let (sign, colon, word) = match *operation {
            Operation::Length => {
                return fields.add_result(self, &decimal(self.value(name)?.len()), quoted);
            }
            Operation::Trim { suffix, longest, ref pattern } => {
                let (pattern, value) = (self.expand_pattern(pattern)?, self.value(name)?);
                let rest = pattern::trim(&pattern, &value, suffix, longest);
                return fields.add_result(self, rest, quoted);
            }
            Operation::Default { sign, colon, ref word } => (sign, colon, word),
        };
        let is_set = self.parameter(name)?.is_some_and(|value| !(colon && value.is_empty()));
        fields.add(b"", quoted)?;
        match (sign, is_set) {
            (b'+', false) => Ok(()),
            (b'+', true) | (b'-', false) => self.expand_into(fields, word, true),
            (_, true) => self.add_value(fields, name, quoted),
            (b'=', false) if is_name(name) => {
                let value = self.expand_string(word)?;
                self.variables.set(name, copy(&value)?)?;
                fields.add_result(self, &value, quoted)
            }
            (b'=', false) => fail!("{}: bad variable name", show(name)),
            _ if word.is_empty() => fail!("{}: parameter not set or null", show(name)),
            _ => fail!("{}: {}", show(name), show(&self.expand_string(word)?)),
        }
    }
}
