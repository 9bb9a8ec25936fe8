//! Lists, pipelines and compound commands.

use std::sync::Arc;

use super::{Case, For, Node, Parser, Part, Simple, While, Word, plain};
use crate::{Result, limits::copy, show, variables::is_name};

const CLOSERS: [&[u8]; 8] = [b"then", b"else", b"elif", b"fi", b"do", b"done", b"esac", b"}"];

/// A list or a pipeline of one is that one.
fn one_or(mut nodes: Vec<Node>, many: fn(Vec<Node>) -> Node) -> Node {
    if nodes.len() == 1 { nodes.remove(0) } else { many(nodes) }
}

impl Parser<'_> {
    /// The commands up to the end of a line; `None` at the end of the script.
    pub(crate) fn complete_command(&mut self) -> Result<Option<Node>> {
        if self.peek_raw()?.is_none() {
            return Ok(None);
        }
        let mut nodes = Vec::new();
        while !matches!(self.skip_blanks()?, None | Some(b'\n')) {
            if !self.list_item(&mut nodes)? {
                return Err(self.unexpected(""));
            }
        }
        self.newline()?;
        Ok(Some(one_or(nodes, Node::List)))
    }

    /// Commands up to something that closes them. There may be none.
    pub(super) fn list(&mut self) -> Result<Node> {
        let mut nodes = Vec::new();
        while !matches!(self.skip_newlines()?, None | Some(b')' | b';'))
            && !CLOSERS.contains(&self.next_token()?)
            && self.list_item(&mut nodes)?
        {}
        Ok(one_or(nodes, Node::List))
    }

    fn body(&mut self) -> Result<Node> {
        let list = self.list()?;
        if list.is_empty() { Err(self.unexpected("")) } else { Ok(list) }
    }

    fn body_until(&mut self, closer: &str) -> Result<Node> {
        let body = self.body()?;
        self.expect(closer).map(|()| body)
    }

    /// Returns whether a separator ends it.
    fn list_item(&mut self, nodes: &mut Vec<Node>) -> Result<bool> {
        let start = self.at;
        let mut node = self.and_or()?;
        let next = self.skip_blanks()?;
        if next == Some(b'&') {
            node =
                Node::Background(Arc::new((copy(self.text[start..self.at].trim_ascii())?, node)));
        }
        self.add(nodes, node)?;
        let is_separator = matches!(next, Some(b'&' | b';')) && !self.rest().starts_with(b";;");
        self.at += usize::from(is_separator);
        Ok(is_separator || matches!(next, None | Some(b'\n')))
    }

    fn and_or(&mut self) -> Result<Node> {
        let (mut nodes, mut after_success) = (Vec::new(), true);
        loop {
            let node = self.pipeline()?;
            let is_and = self.eat("&&")?;
            let goes_on = is_and || self.eat("||")?;
            if !goes_on && nodes.is_empty() {
                return Ok(node);
            }
            self.add(&mut nodes, (after_success, node))?;
            if !goes_on {
                return Ok(Node::AndOr(nodes));
            }
            after_success = is_and;
            self.skip_newlines()?;
        }
    }

    fn pipeline(&mut self) -> Result<Node> {
        let negated = self.eat_keyword("!")?;
        let mut stages = Vec::new();
        loop {
            let stage = self.nested(Self::command)?;
            self.add(&mut stages, stage)?;
            if self.skip_blanks()? != Some(b'|') || self.rest().starts_with(b"||") {
                break;
            }
            self.at += 1;
            self.skip_newlines()?;
        }
        let node = one_or(stages, Node::Pipeline);
        Ok(if negated { Node::Not(Box::new(node)) } else { node })
    }

    fn command(&mut self) -> Result<Node> {
        let token = self.next_token()?;
        let len = token.len();
        let compound: fn(&mut Self) -> Result<Node> = match token {
            b"if" => Self::if_clause,
            b"while" => |parser| parser.while_loop(false),
            b"until" => |parser| parser.while_loop(true),
            b"for" => Self::for_loop,
            b"case" => Self::case_clause,
            b"{" => |parser| parser.body_until("}"),
            b"[[" | b"function" | b"select" => {
                let message = format!("\"{}\" is not POSIX sh", show(token));
                return Err(self.error(&message));
            }
            _ if token == b"!" || CLOSERS.contains(&token) => return Err(self.unexpected("")),
            _ => match self.rest() {
                [b'(', b'(', ..] => return Err(self.error("\"((\" is not POSIX sh; use $(( ))")),
                [b'(', ..] => Self::subshell,
                _ => return self.simple(),
            },
        };
        self.at += len;
        let node = compound(self)?;
        let mut redirects = Vec::new();
        while self.redirect(&mut redirects)? {}
        Ok(if redirects.is_empty() { node } else { Node::Redirected(Box::new((node, redirects))) })
    }

    fn subshell(&mut self) -> Result<Node> {
        self.at += 1;
        Ok(Node::Subshell(Box::new(self.body_until(")")?)))
    }

    fn if_clause(&mut self) -> Result<Node> {
        let mut branches = Vec::new();
        while branches.is_empty() || self.eat_keyword("elif")? {
            let branch = (Some(self.body_until("then")?), self.body()?);
            self.add(&mut branches, branch)?;
        }
        if self.eat_keyword("else")? {
            let branch = (None, self.body()?);
            self.add(&mut branches, branch)?;
        }
        self.expect("fi").map(|()| Node::If(branches))
    }

    fn while_loop(&mut self, until: bool) -> Result<Node> {
        let (condition, body) = (self.body_until("do")?, self.body_until("done")?);
        Ok(Node::While(Box::new(While { until, condition, body })))
    }

    fn for_loop(&mut self) -> Result<Node> {
        let word = self.word()?.unwrap_or_default();
        let Some(name) = plain(&word).filter(|name| is_name(name)) else {
            return Err(self.error("\"for\" needs a variable's name"));
        };
        let mut words = Vec::new();
        self.skip_newlines()?;
        if self.eat_keyword("in")? {
            while let Some(word) = self.word()? {
                self.add(&mut words, word)?;
            }
        } else {
            words.push(vec![Part::Parameter { name: b"@".into(), operation: None, quoted: true }]);
        }
        self.eat(";")?;
        self.skip_newlines()?;
        self.expect("do")?;
        Ok(Node::For(Box::new(For { name: copy(name)?, words, body: self.body_until("done")? })))
    }

    fn case_clause(&mut self) -> Result<Node> {
        let (subject, mut arms) = (self.required_word()?, Vec::new());
        self.skip_newlines()?;
        self.expect("in")?;
        while self.skip_newlines()?.is_some() && self.next_token()? != b"esac" {
            self.eat("(")?;
            let mut patterns = Vec::new();
            while patterns.is_empty() || self.skip_blanks().and_then(|_| self.eat("|"))? {
                let pattern = self.required_word()?;
                self.add(&mut patterns, pattern)?;
            }
            self.expect(")")?;
            let arm = (patterns, self.list()?);
            self.add(&mut arms, arm)?;
            if !self.eat(";;")? {
                break;
            }
        }
        self.expect("esac").map(|()| Node::Case(Box::new(Case { subject, arms })))
    }

    #[inline(never)]
    fn simple(&mut self) -> Result<Node> {
        let (mut simple, start) = (Box::<Simple>::default(), self.at);
        loop {
            if self.redirect(&mut simple.redirects)? {
                continue;
            }
            // The values that these commands assign are not split either.
            let first = simple.words.first().map(|word| plain(word));
            let declares = matches!(first, Some(Some(b"export" | b"local" | b"readonly")));
            if (first.is_none() || declares)
                && let Some((name, value)) = self.assignment()?
            {
                if declares {
                    self.add(&mut simple.words, declaration(name, value))?;
                } else {
                    self.add(&mut simple.assignments, (name, value))?;
                }
                continue;
            }
            let Some(word) = self.word()? else { break };
            self.add(&mut simple.words, word)?;
        }
        match (self.rest(), &simple.words[..]) {
            ([b'>', ..], _) | ([b'&', b'>', ..], _) => {
                Err(self.error("for \"&>\", use >FILE 2>&1"))
            }
            _ if self.at == start => Err(self.unexpected("")),
            ([b'(', ..], [name])
                if simple.assignments.is_empty() && simple.redirects.is_empty() =>
            {
                self.function(name)
            }
            _ => Ok(Node::Simple(simple)),
        }
    }

    fn function(&mut self, name: &Word) -> Result<Node> {
        let Some(name) = plain(name).filter(|name| is_name(name)) else {
            return Err(self.error("bad function name"));
        };
        self.at += 1;
        self.expect(")")?;
        self.skip_newlines()?;
        Ok(Node::Function(Box::new((copy(name)?, Arc::new(self.nested(Self::command)?)))))
    }
}

/// `NAME=VALUE` as one argument.
fn declaration(mut name: Vec<u8>, value: Word) -> Word {
    name.push(b'=');
    let quote = |mut part| {
        if let Part::Text { quoted, .. }
        | Part::Parameter { quoted, .. }
        | Part::Command { quoted, .. }
        | Part::Arithmetic { quoted, .. } = &mut part
        {
            *quoted = true;
        }
        part
    };
    [Part::Text { text: name, quoted: true }].into_iter().chain(value).map(quote).collect()
}
