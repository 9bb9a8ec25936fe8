//! POSIX regular expressions, on regex-automata's lazy DFA: linear time in bounded memory.

use std::ops::Range;

use memchr::memmem::Finder;
use regex_automata::{
    Anchored, Input, MatchKind,
    hybrid::dfa::{Cache, DFA},
    nfa::thompson::{self, NFA, WhichCaptures},
    util::syntax,
};

use super::posix::{Dialect, translate};
use crate::{Result, Shell, Stop, limits::ensure_room, stop::fail};

#[derive(Clone, Copy)]
pub(super) struct Rules {
    pub(super) dialect: Dialect,
    pub(super) any_case: bool,
    pub(super) whole_words: bool,
    pub(super) whole_lines: bool,
}

/// No match spans two lines.
pub(super) enum Matcher {
    Literal(Box<Finder<'static>>),
    Automaton(Box<DFA>, Box<Cache>),
}

fn refused(error: impl ToString) -> Stop {
    Stop::failed(format!("the pattern is too complex: {}", error.to_string()))
}

impl Matcher {
    pub(super) fn new(patterns: &[&[u8]], rules: Rules, shell: &Shell) -> Result<Self> {
        let Rules { dialect, any_case, whole_words, whole_lines } = rules;
        if let ([only], false) = (patterns, any_case || whole_words || whole_lines)
            && (dialect == Dialect::Fixed || !only.iter().any(|it| b"\\.[*^$+?{|(".contains(it)))
        {
            ensure_room(only.len())?;
            return Ok(Self::Literal(Box::new(Finder::new(only).into_owned())));
        }
        // The compiler cannot fail gracefully, so what it may need is checked first.
        let budget = shell.limits.regex;
        ensure_room(
            patterns.iter().map(|it| 128 * it.len() + 128).sum::<usize>() + budget.min(1 << 20),
        )?;
        let (open, close) = match (whole_lines, whole_words) {
            (true, _) => ("^(?:", ")$"),
            (_, true) => (r"\b{start-half}(?:", r")\b{end-half}"),
            _ => ("(?:", ")"),
        };
        // The first choice matches nothing, and is all that there is with no pattern.
        let mut regex = format!("{open}[a&&b]");
        for pattern in patterns {
            regex.push('|');
            translate(pattern, dialect, &mut regex)?;
        }
        let nfa = compile(&(regex + close), any_case, shell)?;
        Self::determinise(nfa, budget / 2)
    }

    #[inline(never)]
    fn determinise(nfa: NFA, memory: usize) -> Result<Self> {
        let config = DFA::config().match_kind(MatchKind::All).cache_capacity(memory);
        let dfa = Box::new(DFA::builder().configure(config).build_from_nfa(nfa).map_err(refused)?);
        let cache = Box::new(dfa.create_cache());
        Ok(Self::Automaton(dfa, cache))
    }

    /// A place in the first line of `text` that has a match.
    pub(super) fn find(&mut self, text: &[u8]) -> Result<Option<usize>> {
        match self {
            Self::Literal(finder) => Ok(finder.find(text)),
            Self::Automaton(dfa, cache) => {
                let end = dfa.try_search_fwd(cache, &Input::new(text).earliest(true));
                Ok(end.map_err(refused)?.map(|end| end.offset()))
            }
        }
    }

    /// The leftmost longest match that is not empty and starts at `from` or later.
    pub(super) fn next_match(
        &mut self,
        line: &[u8],
        from: usize,
        shell: &Shell,
    ) -> Result<Option<Range<usize>>> {
        let (dfa, cache) = match self {
            Self::Automaton(dfa, cache) => (dfa, cache),
            Self::Literal(finder) => {
                let len = finder.needle().len();
                let start = finder.find(&line[from..]).filter(|_| len != 0);
                return Ok(start.map(|at| from + at..from + at + len));
            }
        };
        for start in from..line.len() {
            if start % 64 == 63 {
                shell.watch.tick()?;
            }
            let input = Input::new(line).range(start..).anchored(Anchored::Yes);
            let end = dfa.try_search_fwd(cache, &input).map_err(refused)?.map(|end| end.offset());
            if let Some(end) = end.filter(|&end| end > start) {
                return Ok(Some(start..end));
            }
        }
        Ok(None)
    }
}

#[inline(never)]
fn compile(regex: &str, any_case: bool, shell: &Shell) -> Result<NFA> {
    /// The most that the compiler's recursion takes for one level of a pattern.
    const STACK_PER_LEVEL: usize = 512;
    let levels = (8 + shell.stack.room() / STACK_PER_LEVEL).min(250) as u32;
    let syntax = syntax::Config::new().unicode(false).utf8(false).multi_line(true);
    let tree = syntax::parse_with(regex, &syntax.case_insensitive(any_case).nest_limit(levels));
    let Ok(tree) = tree else { fail!("the pattern is nested too deeply") };
    let config = thompson::Config::new().utf8(false).which_captures(WhichCaptures::None);
    let config = config.nfa_size_limit(Some(shell.limits.regex / 4));
    NFA::compiler().configure(config).build_from_hir(&tree).map_err(refused)
}
