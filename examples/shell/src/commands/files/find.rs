//! `find`.

use std::{cell::RefCell, cmp::Ordering};

use super::{Entry, Visit, walk};
use crate::{
    Bytes, Call, Context, Result, Shell, Stop, expand::pattern, limits::Grow, options::number,
    paths, show, stop::fail,
};

enum Test<'a> {
    All(Vec<Test<'a>>),
    Any(Vec<Test<'a>>),
    Not(Box<Test<'a>>),
    Name {
        pattern: Bytes,
        whole: bool,
        any_case: bool,
    },
    Kind(fn(&std::fs::Metadata) -> bool),
    Size {
        order: Ordering,
        count: u64,
        unit: u64,
    },
    Newer(std::time::SystemTime),
    Empty,
    Prune,
    Print(u8),
    Delete,
    Execute(&'a [Bytes]),
    /// `-exec .. {} +`: the command, with the names so far.
    Gather(RefCell<Vec<Bytes>>, usize),
}

struct Parser<'a> {
    shell: &'a Shell,
    min_depth: usize,
    max_depth: usize,
    contents_first: bool,
    acts: bool,
    prunes: bool,
}

pub(crate) fn find(call: &mut Call) -> Result {
    let is_path = |arg: &&Bytes| !matches!(arg[..], [b'-', _, ..] | [b'!' | b'(']);
    let (roots, mut rest) = call.args.split_at(call.args.iter().take_while(is_path).count());
    let (contents_first, acts, prunes) = <_>::default();
    let mut parser = Parser {
        shell: call.shell,
        min_depth: 0,
        max_depth: usize::MAX,
        contents_first,
        acts,
        prunes,
    };
    let mut test = if rest.is_empty() { Test::All(Vec::new()) } else { parser.any(&mut rest)? };
    let Parser { min_depth, max_depth, contents_first, acts, prunes, .. } = parser;
    if let Some(extra) = rest.first() {
        fail!("unexpected '{}'", show(extra));
    } else if prunes && contents_first {
        fail!("-prune has no effect with -delete or -depth");
    } else if !acts {
        test = Test::All(vec![test, Test::Print(b'\n')]);
    }
    let mut visitor = |call: &mut Call, entry: &Entry, visit| {
        let mut descends = entry.depth < max_depth;
        if (visit == Visit::After) == contents_first && entry.depth >= min_depth {
            test.holds(call, entry, &mut descends).about(entry.name)?;
        }
        Ok(descends)
    };
    let here = [b".".to_vec()];
    let roots = if roots.is_empty() { &here } else { roots };
    roots.iter().try_for_each(|root| walk(call, root, &mut visitor))?;
    test.run_gathered(call)
}

fn eat(args: &mut &[Bytes], spellings: &[&str]) -> bool {
    args.first().is_some_and(|first| spellings.iter().any(|it| it.as_bytes() == first))
        && args.split_off_first().is_some()
}

impl Parser<'_> {
    fn any<'a>(&mut self, args: &mut &'a [Bytes]) -> Result<Test<'a>> {
        let mut choices = Vec::new();
        while choices.is_empty() || eat(args, &["-o", "-or"]) {
            let mut all = vec![self.primary(args)?];
            while args.first().is_some_and(|it| !matches!(&it[..], b"-o" | b"-or" | b")")) {
                eat(args, &["-a", "-and"]);
                all.try_push(self.primary(args)?)?;
            }
            choices.try_push(Test::All(all))?;
        }
        Ok(Test::Any(choices))
    }

    fn primary<'a>(&mut self, args: &mut &'a [Bytes]) -> Result<Test<'a>> {
        self.shell.stack.check()?;
        let Some(word) = args.split_off_first() else { fail!("an expression is missing") };
        self.acts |= matches!(&word[..], b"-print" | b"-print0" | b"-delete" | b"-exec");
        self.contents_first |= matches!(&word[..], b"-depth" | b"-delete");
        self.prunes |= word == b"-prune";
        Ok(match &word[..] {
            b"!" | b"-not" => Test::Not(Box::new(self.primary(args)?)),
            b"(" => match (self.any(args)?, eat(args, &[")"])) {
                (inner, true) => inner,
                _ => fail!("missing )"),
            },
            b"-depth" | b"-true" => Test::All(Vec::new()),
            b"-false" => Test::Any(Vec::new()),
            b"-empty" => Test::Empty,
            b"-prune" => Test::Prune,
            b"-print" => Test::Print(b'\n'),
            b"-print0" => Test::Print(0),
            b"-delete" => Test::Delete,
            b"-exec" => {
                let ends = |it: &[Bytes]| it[1] == b";" || (it[0] == b"{}" && it[1] == b"+");
                let Some(last) = args.windows(2).position(ends) else { fail!("-exec needs a ;") };
                match args.split_off(..last + 2).unwrap_or_default() {
                    [command @ .., end] if end == b";" => Test::Execute(command),
                    command => Test::Gather(command[..last].to_vec().into(), last),
                }
            }
            _ => self.with_value(word, args.split_off_first()).about(word)?,
        })
    }

    #[inline(never)]
    fn with_value(&mut self, word: &[u8], value: Option<&Bytes>) -> Result<Test<'static>> {
        let value = || value.map(Vec::as_slice).ok_or(Stop::failed("needs a value"));
        Ok(match word {
            b"-name" | b"-iname" | b"-path" | b"-ipath" => {
                let any_case = word[1] == b'i';
                let pattern =
                    if any_case { value()?.to_ascii_lowercase() } else { value()?.into() };
                Test::Name { pattern, whole: word.ends_with(b"path"), any_case }
            }
            b"-type" => Test::Kind(match value()? {
                b"f" => |it| it.is_file(),
                b"d" => |it| it.is_dir(),
                b"l" => |it| it.is_symlink(),
                _ => fail!("the type is f, d or l"),
            }),
            b"-size" => size(value()?)?,
            b"-newer" => Test::Newer(self.shell.metadata(value()?)?.modified()?),
            b"-mindepth" | b"-maxdepth" => {
                let depth =
                    if word == b"-mindepth" { &mut self.min_depth } else { &mut self.max_depth };
                *depth = number(value()?)?;
                Test::All(Vec::new())
            }
            _ => fail!("unknown test"),
        })
    }
}

fn size(text: &[u8]) -> Result<Test<'static>> {
    let (order, text) = match text {
        [b'+', rest @ ..] => (Ordering::Greater, rest),
        [b'-', rest @ ..] => (Ordering::Less, rest),
        _ => (Ordering::Equal, text),
    };
    let (count, unit) = match text {
        [count @ .., b'c'] => (count, 1),
        [count @ .., b'k'] => (count, 1 << 10),
        [count @ .., b'M'] => (count, 1 << 20),
        [count @ .., b'G'] => (count, 1 << 30),
        count => (count, 512),
    };
    Ok(Test::Size { order, count: number(count)?, unit })
}

impl Test<'_> {
    fn holds(&self, call: &mut Call, entry: &Entry, descends: &mut bool) -> Result<bool> {
        call.shell.stack.check()?;
        let (Self::All(tests) | Self::Any(tests)) = self else {
            return match self {
                Self::Not(test) => Ok(!test.holds(call, entry, descends)?),
                _ => self.primary_holds(call, entry, descends),
            };
        };
        let decisive = matches!(self, Self::Any(_));
        for test in tests {
            if test.holds(call, entry, descends)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    fn run_gathered(&self, call: &mut Call) -> Result {
        match self {
            Self::All(tests) | Self::Any(tests) => {
                tests.iter().try_for_each(|it| it.run_gathered(call))
            }
            Self::Not(test) => test.run_gathered(call),
            Self::Gather(args, fixed) if args.borrow().len() > *fixed => {
                call.status |= i32::from(!execute(call, &args.borrow())?);
                args.borrow_mut().truncate(*fixed);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn primary_holds(&self, call: &mut Call, entry: &Entry, descends: &mut bool) -> Result<bool> {
        let Entry { name, metadata, .. } = *entry;
        match *self {
            Self::Name { ref pattern, whole, any_case } => {
                let name = if whole { name } else { paths::split(name).1 };
                let folded = any_case.then(|| name.to_ascii_lowercase());
                return Ok(pattern::matches(pattern, folded.as_deref().unwrap_or(name)));
            }
            Self::Kind(is) => return Ok(is(metadata)),
            Self::Size { order, count, unit } => {
                return Ok(metadata.len().div_ceil(unit).cmp(&count) == order);
            }
            Self::Newer(time) => return Ok(metadata.modified()? > time),
            Self::Empty if metadata.is_dir() => {
                return Ok(call.path(name)?.read_dir()?.next().is_none());
            }
            Self::Empty => return Ok(metadata.is_file() && metadata.len() == 0),
            Self::Execute(command) => {
                let args: Vec<_> = command.iter().map(|arg| with_name(arg, name)).collect();
                return execute(call, &args);
            }
            Self::Gather(ref args, _) => {
                args.borrow_mut().try_push(name.into())?;
                if args.borrow().len() >= call.shell.limits.block / 8 {
                    self.run_gathered(call)?;
                }
            }
            Self::Prune => *descends = false,
            Self::Print(end) => call.write(name).and_then(|()| call.write([end]))?,
            Self::Delete if name != b"." => entry.remove(call)?,
            Self::Delete | Self::All(_) | Self::Any(_) | Self::Not(_) => {}
        }
        Ok(true)
    }
}

fn with_name(arg: &[u8], name: &[u8]) -> Bytes {
    let (mut filled, mut at) = (Vec::new(), 0);
    for hole in memchr::memmem::find_iter(arg, b"{}") {
        filled.extend([&arg[at..hole], name].concat());
        at = hole + 2;
    }
    [&filled, &arg[at..]].concat()
}

fn execute(call: &mut Call, args: &[Bytes]) -> Result<bool> {
    call.flush()?;
    let mut child = call.shell.child()?;
    match child.run_command(args) {
        Err(Stop::BrokenPipe) => Err(Stop::BrokenPipe),
        result => Ok(child.conclude(result)? == 0),
    }
}
