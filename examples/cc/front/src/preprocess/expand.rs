//! Macro expansion (C99 6.10.3).

use super::macros::{Builtin, Shape};
use super::scan::{PpKind, PpToken, scan_token, spell_all};
use super::{Context, Preprocessor, predefined};
use crate::MAX_EXPANSION;
use crate::error::{Loc, Result};
use crate::names::Name;
use crate::token::Punct;

/// A string literal that holds `text`.
pub(super) fn quote(text: &[u8]) -> Vec<u8> {
    let mut quoted = vec![b'"'];
    escape(text, &mut quoted);
    quoted.push(b'"');
    quoted
}

fn escape(text: &[u8], out: &mut Vec<u8>) {
    for &byte in text {
        match byte {
            b'"' | b'\\' => out.extend([b'\\', byte]),
            b'\n' => out.extend(b"\\n"),
            _ => out.push(byte),
        }
    }
}

struct Argument {
    written: Vec<PpToken>,
    expanded: Option<Vec<PpToken>>,
}

impl Preprocessor<'_> {
    /// The next token after all expansion.
    pub(crate) fn next(&mut self) -> Result<PpToken> {
        let mut space_before = false;
        loop {
            let mut token = self.next_unexpanded()?;
            token.space_before |= space_before;
            match token.kind {
                PpKind::Name(name) if !token.painted && self.expand(name, &token)? => {
                    space_before = token.space_before
                }
                _ => return Ok(token),
            }
        }
    }

    /// If `token` invokes a macro, pushes its replacement to be read next.
    fn expand(&mut self, name: Name, token: &PpToken) -> Result<bool> {
        let Some(definition) = self.macros.get(name) else { return Ok(false) };
        let (shape, body) = (definition.shape, definition.tokens(token.loc));
        let tokens = match shape {
            Shape::Builtin(Builtin::HasInclude) => return Ok(false),
            Shape::Builtin(builtin) => self.builtin(builtin, token.loc)?,
            Shape::Object if !body.iter().any(|token| token.is(Punct::HashHash)) => body,
            Shape::Object => self.substitute(body, &mut [], shape)?,
            Shape::Function { parameters, variadic } => {
                let next = self.next_unexpanded()?;
                if !next.is(Punct::LParen) {
                    self.push_back(next);
                    return Ok(false);
                }
                let mut arguments = self.arguments(name, parameters.into(), variadic, token.loc)?;
                self.substitute(body, &mut arguments, shape)?
            }
        };
        self.count_expansion(tokens.len() + 1, token.loc)?;
        if let Some(definition) = self.macros.get(name) {
            definition.active = true;
        }
        self.contexts.push(Context { tokens: tokens.into_iter(), from: Some(name), sealed: false });
        Ok(true)
    }

    fn count_expansion(&mut self, tokens: usize, loc: Loc) -> Result {
        self.expanded += tokens;
        ensure!(
            self.expanded <= MAX_EXPANSION,
            loc,
            "this macro expands through more than {MAX_EXPANSION} tokens"
        );
        Ok(())
    }

    fn builtin(&mut self, builtin: Builtin, loc: Loc) -> Result<Vec<PpToken>> {
        let text = match builtin {
            Builtin::Line => loc.line.to_string().into_bytes(),
            Builtin::File => quote(self.session.path(loc.file).as_bytes()),
            Builtin::Date => predefined::date(self.session.options.now).into_bytes(),
            Builtin::Time => predefined::time(self.session.options.now).into_bytes(),
            Builtin::Counter => {
                self.counter += 1;
                (self.counter - 1).to_string().into_bytes()
            }
            Builtin::Pragma | Builtin::HasInclude => return self.pragma_operator(loc),
        };
        Ok(vec![PpToken::new(PpKind::Text(text.into()), loc)])
    }

    fn pragma_operator(&mut self, loc: Loc) -> Result<Vec<PpToken>> {
        self.session.check_stack(loc)?;
        let (open, operand, close) = (self.next()?, self.next()?, self.next()?);
        let operand = spell_all(&[operand], self.session);
        let ([b'"', text @ .., b'"'], true) =
            (&operand[..], open.is(Punct::LParen) && close.is(Punct::RParen))
        else {
            bail!(loc, "_Pragma takes a string literal in parentheses");
        };
        let text = String::from_utf8_lossy(text).replace("\\\"", "\"").replace("\\\\", "\\");
        Ok(self.pragma(text.as_bytes(), loc).into_iter().collect())
    }

    /// Reads up to the invocation's closing parenthesis.
    fn arguments(
        &mut self,
        name: Name,
        wanted: usize,
        variadic: bool,
        loc: Loc,
    ) -> Result<Vec<Argument>> {
        let (mut arguments, mut written, mut depth) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.next_unexpanded()?;
            ensure!(
                !token.is_end(),
                loc,
                "the arguments of macro '{}' never end",
                self.session.text(name)
            );
            let closes = token.is(Punct::RParen);
            let separates = token.is(Punct::Comma) && !(variadic && arguments.len() + 1 == wanted);
            if depth == 0 && (closes || separates) {
                self.count_expansion(written.len(), loc)?;
                arguments.push(Argument { written: std::mem::take(&mut written), expanded: None });
                if closes {
                    break;
                }
            } else {
                depth = depth + usize::from(token.is(Punct::LParen)) - usize::from(closes);
                written.push(token);
            }
        }
        if wanted == 0 && arguments.len() == 1 && arguments[0].written.is_empty() {
            arguments.clear();
        } else if variadic && arguments.len() + 1 == wanted {
            arguments.push(Argument { written, expanded: None });
        }
        let given = arguments.len();
        ensure!(
            given == wanted,
            loc,
            "macro '{}' takes {wanted} arguments, not {given}",
            self.session.text(name)
        );
        Ok(arguments)
    }

    fn substitute(
        &mut self,
        body: Vec<PpToken>,
        arguments: &mut [Argument],
        shape: Shape,
    ) -> Result<Vec<PpToken>> {
        let rest =
            matches!(shape, Shape::Function { variadic: true, .. }).then(|| arguments.len() - 1);
        let mut out: Vec<PpToken> = Vec::with_capacity(
            body.len() + arguments.iter().map(|argument| argument.written.len()).sum::<usize>(),
        );
        let mut body = body.into_iter().peekable();
        // Where in `out` the operand on the left of `##` starts; it may be empty.
        let mut operand_start = 0;
        let (mut pasting, mut space_owed) = (false, false);
        while let Some(token) = body.next() {
            if token.is(Punct::HashHash) {
                pasting = true;
                continue;
            }
            let (start, loc) = (out.len(), token.loc);
            let space_before = space_owed || token.space_before && !pasting;
            match token.kind {
                PpKind::Punct(Punct::Hash) if shape != Shape::Object => {
                    if let Some(PpKind::Parameter(index)) = body.next().map(|operand| operand.kind)
                    {
                        out.push(self.stringify(&arguments[usize::from(index)].written, loc));
                    }
                }
                PpKind::Parameter(index) => {
                    let argument = &mut arguments[usize::from(index)];
                    let as_written =
                        pasting || body.peek().is_some_and(|next| next.is(Punct::HashHash));
                    // gcc's `, ## __VA_ARGS__` pastes nothing, and drops the comma before no arguments.
                    if pasting
                        && rest == Some(index.into())
                        && start > operand_start
                        && out[start - 1].is(Punct::Comma)
                    {
                        out.truncate(start - usize::from(argument.written.is_empty()));
                        out.extend_from_slice(&argument.written);
                        pasting = false;
                        continue;
                    }
                    if !as_written
                        && argument.expanded.is_none()
                        && self.mentions_macro(&argument.written)
                    {
                        argument.expanded = Some(self.expand_all(argument.written.clone(), loc)?);
                    }
                    let tokens = argument
                        .expanded
                        .as_ref()
                        .filter(|_| !as_written)
                        .unwrap_or(&argument.written);
                    self.count_expansion(tokens.len(), loc)?;
                    out.extend_from_slice(tokens);
                }
                _ => out.push(token),
            }
            space_owed = space_before && out.len() == start;
            if let Some(first) = out.get_mut(start) {
                first.space_before = space_before;
            }
            if !std::mem::take(&mut pasting) {
                operand_start = start;
            } else if operand_start < start && start < out.len() {
                let right = out.remove(start);
                self.paste(&mut out[start - 1], &right)?;
            }
        }
        Ok(out)
    }

    fn mentions_macro(&mut self, tokens: &[PpToken]) -> bool {
        tokens.iter().any(
            |token| matches!(token.kind, PpKind::Name(name) if self.macros.get(name).is_some()),
        )
    }

    fn stringify(&self, tokens: &[PpToken], loc: Loc) -> PpToken {
        let mut text = vec![b'"'];
        for token in tokens {
            if token.space_before && text.len() > 1 {
                text.push(b' ');
            }
            match &token.kind {
                PpKind::Text(literal) if literal.len() > 1 => escape(literal, &mut text),
                _ => token.spell(self.session, &mut text),
            }
        }
        text.push(b'"');
        PpToken::new(PpKind::Text(text.into()), loc)
    }

    fn paste(&mut self, left: &mut PpToken, right: &PpToken) -> Result {
        let mut text = Vec::with_capacity(32);
        left.spell(self.session, &mut text);
        right.spell(self.session, &mut text);
        self.count_expansion(text.len() / 8, left.loc)?;
        match (!text.is_empty()).then(|| scan_token(&text, self.session)) {
            Some((kind, length)) if length == text.len() => {
                (left.kind, left.painted) = (kind, false)
            }
            _ => bail!(
                left.loc,
                "pasting gives '{}', which is not one token",
                crate::error::printable(&text)
            ),
        }
        Ok(())
    }

    /// Expands `tokens` as if nothing followed them.
    pub(super) fn expand_all(&mut self, tokens: Vec<PpToken>, loc: Loc) -> Result<Vec<PpToken>> {
        self.session.check_stack(loc)?;
        let mut out = Vec::with_capacity(tokens.len());
        self.contexts.push(Context { tokens: tokens.into_iter(), from: None, sealed: true });
        loop {
            match self.next()? {
                end if end.is_end() => break,
                token => out.push(token),
            }
        }
        self.contexts.pop();
        Ok(out)
    }
}
