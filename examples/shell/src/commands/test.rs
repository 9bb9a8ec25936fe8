//! `test` and `[`.

use std::fs::Metadata;

use crate::{Bytes, Call, Result, Shell, options::number, paths::same_file, show, stop::fail};

pub(super) fn test(call: &mut Call) -> Result {
    call.error_status = 2;
    let args = match call.args {
        args if call.name != b"[" => args,
        [args @ .., last] if last == b"]" => args,
        _ => fail!("missing ]"),
    };
    call.status = (!evaluate(call.shell, args)?).into();
    Ok(())
}

/// POSIX decides by the count of arguments first, so that any string can be an operand.
fn evaluate(shell: &Shell, args: &[Bytes]) -> Result<bool> {
    match args {
        [] => Ok(false),
        [text] => Ok(!text.is_empty()),
        [left, sign, right] if let Some(holds) = binary(shell, left, sign, right)? => Ok(holds),
        [not, rest @ ..] if not == b"!" && rest.len() <= 3 => Ok(!evaluate(shell, rest)?),
        _ => {
            let mut expression = Expression { shell, rest: args };
            let holds = expression.any()?;
            match expression.rest.first() {
                Some(extra) => fail!("{}: unexpected operator", show(extra)),
                None => Ok(holds),
            }
        }
    }
}

struct Expression<'a> {
    shell: &'a Shell,
    rest: &'a [Bytes],
}

impl Expression<'_> {
    fn eat(&mut self, token: &[u8]) -> bool {
        self.rest.first().is_some_and(|it| it == token) && self.rest.split_off_first().is_some()
    }

    fn any(&mut self) -> Result<bool> {
        let mut holds = self.all()?;
        while self.eat(b"-o") {
            holds |= self.all()?;
        }
        Ok(holds)
    }

    fn all(&mut self) -> Result<bool> {
        let mut holds = self.primary()?;
        while self.eat(b"-a") {
            holds &= self.primary()?;
        }
        Ok(holds)
    }

    fn primary(&mut self) -> Result<bool> {
        let shell = self.shell;
        shell.stack.check()?;
        let (holds, used) = match self.rest {
            [] => fail!("argument expected"),
            [left, sign, right, ..] if let Some(it) = binary(shell, left, sign, right)? => (it, 3),
            [not, _, ..] if not == b"!" => {
                self.eat(not);
                return Ok(!self.primary()?);
            }
            [open, _, ..] if open == b"(" => match (self.eat(open), self.any()?, self.eat(b")")) {
                (_, holds, true) => (holds, 0),
                _ => fail!("missing )"),
            },
            [sign, operand, ..] if let Some(holds) = unary(shell, sign, operand)? => (holds, 2),
            [text, ..] => (!text.is_empty(), 1),
        };
        self.rest = &self.rest[used..];
        Ok(holds)
    }
}

fn unary(shell: &Shell, sign: &[u8], operand: &[u8]) -> Result<Option<bool>> {
    let file = |test: fn(Metadata) -> bool| shell.metadata(operand).is_ok_and(test);
    Ok(Some(match sign {
        b"-n" => !operand.is_empty(),
        b"-z" => operand.is_empty(),
        b"-e" | b"-r" => file(|_| true) || shell.device(operand).is_some(),
        b"-f" => file(|it| it.is_file()),
        b"-d" => file(|it| it.is_dir()),
        b"-s" => file(|it| it.len() != 0 || it.is_dir()),
        b"-w" => file(|it| !it.permissions().readonly()),
        b"-x" => file(is_executable),
        b"-h" | b"-L" => shell.path(operand).is_ok_and(|path| path.is_symlink()),
        b"-t" => shell.watch.console().is_terminal() && shell.stream(number(operand)?).is_console(),
        _ => return Ok(None),
    }))
}

/// FAT has no such bit, and any file can be run as a script.
fn is_executable(_file: Metadata) -> bool {
    cfg_select! {
        unix => { std::os::unix::fs::MetadataExt::mode(&_file) & 0o111 != 0 }
        _ => { true }
    }
}

fn binary(shell: &Shell, left: &[u8], sign: &[u8], right: &[u8]) -> Result<Option<bool>> {
    let order = || Ok::<_, crate::Stop>(number::<i64>(left)?.cmp(&number(right)?));
    let modified = |name| shell.metadata(name).ok()?.modified().ok();
    Ok(Some(match sign {
        b"=" => left == right,
        b"!=" => left != right,
        b"<" => left < right,
        b">" => left > right,
        b"-eq" => order()?.is_eq(),
        b"-ne" => order()?.is_ne(),
        b"-lt" => order()?.is_lt(),
        b"-le" => order()?.is_le(),
        b"-gt" => order()?.is_gt(),
        b"-ge" => order()?.is_ge(),
        b"-nt" => modified(left) > modified(right),
        b"-ot" => modified(left) < modified(right),
        b"-ef" => same_file(&shell.path(left)?, &shell.path(right)?),
        _ => return Ok(None),
    }))
}
