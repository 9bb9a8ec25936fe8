//! The directives (C99 6.10), but for `#include`.

use super::macros::{Macro, Shape};
use super::scan::{PpKind, PpToken, spell_all};
use super::{Group, Guard, Preprocessor};
use crate::error::{Loc, Result, printable};
use crate::lex::literal;
use crate::names::Name;
use crate::token::{Keyword, Punct};

const MAX_PARAMETERS: usize = 1024;

impl Preprocessor<'_> {
    /// Obeys the directive whose `#` has been read. A pragma for later stages comes back as a token.
    pub(super) fn directive(&mut self) -> Result<Option<PpToken>> {
        let (word, loc) = self.source.scanner.take_word()?;
        let guard = self.source.note_content();
        match word.bytes() {
            b"" => match self.source.scanner.token()? {
                end if end.is_end() => {}
                number => self.line(vec![number], loc)?,
            },
            b"define" => self.define()?,
            b"undef" => {
                let name = self.macro_name()?;
                self.macros.set(name, None);
                self.end_of_directive()?;
            }
            b"include" => self.include(false, loc)?,
            b"include_next" => self.include(true, loc)?,
            b"if" => {
                let taken = self.condition(loc)?;
                self.open_group(taken, loc)?;
            }
            word @ (b"ifdef" | b"ifndef") => {
                let name = self.macro_name()?;
                self.end_of_directive()?;
                let taken = self.macros.get(name).is_some() == (word == b"ifdef");
                if guard == Guard::Undecided && word == b"ifndef" {
                    self.source.guard = Guard::Open(name);
                }
                self.open_group(taken, loc)?;
            }
            word @ (b"elif" | b"else" | b"endif") => {
                if !self.next_branch(word, loc)? {
                    self.skip_branches()?;
                }
            }
            b"line" => self.line(Vec::new(), loc)?,

            b"error" => bail!(loc, "#error {}", printable(&self.rest_as_text()?)),
            b"warning" | b"ident" => self.source.scanner.skip_line()?,
            b"pragma" => {
                let text = self.rest_as_text()?;
                return Ok(self.pragma(&text, loc));
            }
            word => bail!(loc, "unknown directive #{}", printable(word)),
        }
        Ok(None)
    }

    fn rest_as_text(&mut self) -> Result<Vec<u8>> {
        Ok(spell_all(&self.source.scanner.rest_of_line()?, self.session))
    }

    pub(super) fn pragma(&mut self, text: &[u8], loc: Loc) -> Option<PpToken> {
        if text == b"once" {
            self.once.push(self.source.file);
            return None;
        }
        Some(PpToken::new(PpKind::Pragma(text.into()), loc))
    }

    pub(super) fn end_of_directive(&mut self) -> Result {
        let token = self.source.scanner.token()?;
        ensure!(
            token.is_end() || self.session.is_lenient(token.loc),
            token.loc,
            "extra tokens after the directive"
        );
        self.source.scanner.skip_line()
    }

    fn macro_name(&mut self) -> Result<Name> {
        let token = self.source.scanner.token()?;
        match token.kind {
            PpKind::Name(name) if name != self.defined => Ok(name),
            _ => bail!(token.loc, "expected a macro name"),
        }
    }

    fn define(&mut self) -> Result {
        let name = self.macro_name()?;
        let loc = self.source.scanner.loc();
        let mut line = self.source.scanner.rest_of_line()?;
        let (shape, body) =
            if line.first().is_some_and(|first| first.is(Punct::LParen) && !first.space_before) {
                self.bind_parameters(&mut line)?
            } else {
                (Shape::Object, &line[..])
            };
        if let Some(edge) =
            [body.first(), body.last()].into_iter().flatten().find(|edge| edge.is(Punct::HashHash))
        {
            bail!(edge.loc, "'##' cannot start or end a macro");
        }
        // glibc defines attributes away for compilers that are not gcc, which would unpack structs.
        if Keyword::from_name(name) == Some(Keyword::Attribute)
            && self.session.in_system_header(loc)
        {
            return Ok(());
        }
        let definition = Macro::new(shape, body);
        let differs = self.macros.get(name).is_some_and(|old| !old.same_as(&definition));
        ensure!(
            !differs || self.session.is_lenient(loc),
            loc,
            "macro '{}' is redefined",
            self.session.text(name)
        );
        self.macros.set(name, Some(definition));
        Ok(())
    }

    /// Reads the parameter list that starts `line`, and marks the parameters in the body after it.
    fn bind_parameters<'t>(&self, line: &'t mut [PpToken]) -> Result<(Shape, &'t [PpToken])> {
        let loc = line[0].loc;
        let Some(close) = line.iter().position(|token| token.is(Punct::RParen)) else {
            bail!(loc, "expected ')' after the macro's parameters");
        };
        let (list, body) = line.split_at_mut(close + 1);
        let (mut names, mut variadic) = (Vec::new(), false);
        for parameter in list[1..close].split(|token| token.is(Punct::Comma)).filter(|_| close > 1)
        {
            ensure!(!variadic, loc, "'...' must be the last parameter");
            variadic = parameter.last().is_some_and(|last| last.is(Punct::Ellipsis));
            let name = match parameter[..parameter.len() - usize::from(variadic)] {
                [PpToken { kind: PpKind::Name(name), .. }] => name,
                [] if variadic => self.session.intern(b"__VA_ARGS__"),
                _ => bail!(loc, "expected a parameter name"),
            };
            ensure!(
                !names.contains(&name),
                loc,
                "duplicate macro parameter '{}'",
                self.session.text(name)
            );
            ensure!(
                names.len() < MAX_PARAMETERS,
                loc,
                "a macro takes at most {MAX_PARAMETERS} parameters"
            );
            names.push(name);
        }
        let mut before_parameter = false;
        for token in body.iter_mut().rev() {
            ensure!(
                before_parameter || !token.is(Punct::Hash),
                token.loc,
                "'#' must be followed by a parameter"
            );
            let index = names.iter().position(|&name| token.kind == PpKind::Name(name));
            before_parameter = index.is_some();
            if let Some(index) = index {
                token.kind = PpKind::Parameter(index as u16);
            }
        }
        Ok((Shape::Function { parameters: names.len() as u16, variadic }, body))
    }

    fn open_group(&mut self, taken: bool, loc: Loc) -> Result {
        self.source.groups.push(Group { loc, taken, seen_else: false });
        if taken { Ok(()) } else { self.skip_branches() }
    }

    /// Obeys `#elif`, `#else` or `#endif`, and returns whether the text after it is read.
    fn next_branch(&mut self, word: &[u8], loc: Loc) -> Result<bool> {
        let Some(mut group) = self.source.groups.pop() else {
            bail!(loc, "#{} without #if", printable(word))
        };
        if word != b"elif" {
            self.end_of_directive()?;
        }
        if let (Guard::Open(name), true) = (self.source.guard, self.source.groups.is_empty()) {
            self.source.guard = if word == b"endif" { Guard::Closed(name) } else { Guard::Absent };
        }
        if word == b"endif" {
            return Ok(true);
        }
        ensure!(!group.seen_else, loc, "#{} after #else", printable(word));
        group.seen_else = word == b"else";
        let read = !group.taken && (group.seen_else || self.condition(loc)?);
        group.taken |= read;
        self.source.groups.push(group);
        Ok(read)
    }

    /// Skips to the branch that is taken or past the `#endif`, or to the end of the file.
    fn skip_branches(&mut self) -> Result {
        let mut depth = 0_usize;
        loop {
            self.source.scanner.skip_line()?;
            if !self.source.scanner.next_line()? {
                return Ok(());
            }
            if !self.source.scanner.take_hash()? {
                continue;
            }
            let (word, loc) = self.source.scanner.take_word()?;
            match word.bytes() {
                b"if" | b"ifdef" | b"ifndef" => depth += 1,
                b"endif" if depth > 0 => depth -= 1,
                word @ (b"elif" | b"else" | b"endif")
                    if depth == 0 && self.next_branch(word, loc)? =>
                {
                    return Ok(());
                }
                _ => {}
            }
        }
    }

    /// `#line 5 "name"`, or `# 5 "name" 1` as `-E` prints it.
    fn line(&mut self, mut tokens: Vec<PpToken>, loc: Loc) -> Result {
        tokens.extend(self.source.scanner.rest_of_line()?);
        let words: Vec<_> = self
            .expand_all(tokens, loc)?
            .chunks(1)
            .map(|one| spell_all(one, self.session))
            .collect();
        let Some(number) = words.first().and_then(|word| str::from_utf8(word).ok()?.parse().ok())
        else {
            bail!(loc, "expected a line number");
        };
        self.source.scanner.next_line_number = number;
        if let Some(word) = words.get(1) {
            ensure!(word.starts_with(b"\""), loc, "expected a file name in quotes");
            let mut path = Vec::new();
            literal::decode_quoted(word, 1, &mut path, loc)?;
            let system =
                self.session.in_system_header(loc) || words[2..].iter().any(|flag| flag == b"3");
            self.source.scanner.file =
                self.session.file_number(&String::from_utf8_lossy(&path), system, loc)?;
        }
        Ok(())
    }
}
