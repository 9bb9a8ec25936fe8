//! Commands that run, leave or describe other commands.

use crate::{
    Bytes, Call, Context, Result, Stop, limits::Grow, lock, options::number, show, stop::fail,
    terminal::columns,
};

pub(super) fn set_status(call: &mut Call, status: i32) -> Result {
    call.status = status;
    Ok(())
}

/// The one number that these commands may have.
pub(super) fn sole_number(call: &Call) -> Result<Option<u32>> {
    match call.args {
        [] => Ok(None),
        [text] => number(text).map(Some),
        _ => fail!("too many arguments"),
    }
}

pub(super) fn exit(call: &mut Call) -> Result {
    let status = sole_number(call)?.map_or(call.shell.status, |it| (it % 256) as i32);
    Err(if call.name == b"exit" { Stop::Exit(status) } else { Stop::Return(status) })
}

pub(super) fn leave_loop(call: &mut Call) -> Result {
    match (sole_number(call)?.unwrap_or(1), call.shell.loops) {
        (0, _) => fail!("invalid number '0'"),
        (_, 0) => Ok(()),
        (wanted, loops) if call.name == b"break" => Err(Stop::Break(wanted.min(loops))),
        (wanted, loops) => Err(Stop::Continue(wanted.min(loops))),
    }
}

pub(super) fn eval(call: &mut Call) -> Result {
    let mut text = Vec::new();
    for (index, arg) in call.args.iter().enumerate() {
        text.try_extend(&b" "[..index.min(1)])?;
        text.try_extend(arg)?;
    }
    call.shell.evaluate(&text).and_then(|status| set_status(call, status))
}

pub(super) fn source(call: &mut Call) -> Result {
    let file = call.options("+")?.between(1, 1)?[0];
    match call.shell.run_file(file) {
        Ok(status) | Err(Stop::Return(status)) => set_status(call, status),
        Err(stop) => Err(stop),
    }
}

pub(super) fn exec(call: &mut Call) -> Result {
    if call.args.is_empty() { Ok(()) } else { Err(Stop::Exit(call.shell.run_command(call.args)?)) }
}

pub(super) fn sh(call: &mut Call) -> Result {
    let mut child = call.shell.child()?;
    let result = child.run_arguments(call.args);
    set_status(call, child.conclude(result)?)
}

/// The operands as they stand in the arguments, for a command whose flags all come first.
fn trailing<'a>(call: &Call<'a>, count: usize) -> &'a [Bytes] {
    &call.args[call.args.len() - count..]
}

pub(super) fn env(call: &mut Call) -> Result {
    let count = call.options("+")?.operands.len();
    let (mut child, mut args) = (call.shell.child()?, trailing(call, count));
    while let [first, rest @ ..] = args
        && let Some(at) = memchr::memchr(b'=', first)
    {
        child.export(&first[..at], &first[at + 1..])?;
        args = rest;
    }
    if !args.is_empty() {
        let result = child.run_command(args);
        return set_status(call, child.conclude(result)?);
    }
    child.environment()?.try_for_each(|(name, value)| {
        call.write([name, b"="].concat()).and_then(|()| call.write_line(value))
    })
}

fn kind(call: &Call, name: &[u8]) -> Option<&'static str> {
    match call.shell.commands.get(name) {
        _ if call.shell.functions.contains_key(name) => Some("a shell function"),
        Some(command) if command.special => Some("a special shell builtin"),
        command => command.map(|_| "a shell builtin"),
    }
}

pub(super) fn command(call: &mut Call) -> Result {
    let options = call.options("+v")?;
    if !options.has(b'v') {
        let status = call.shell.run_command(trailing(call, options.operands.len()))?;
        return set_status(call, status);
    }
    options.operands.iter().try_for_each(|name| match kind(call, name) {
        Some(_) => call.write_line(name),
        None => set_status(call, 127),
    })
}

pub(super) fn describe(call: &mut Call) -> Result {
    call.error_status = 127;
    let options = call.options("")?;
    call.for_each(&options.operands, |call, name| match kind(call, name) {
        Some(kind) => call.write_line(format!("{} is {kind}", show(name))),
        None => fail!("not found"),
    })
}

pub(super) fn help(call: &mut Call) -> Result {
    let (options, commands) = (call.options("")?, call.shell.commands.clone());
    if options.operands.is_empty() {
        let mut names: Vec<_> = commands.values().map(|command| command.name).collect();
        names.sort_unstable();
        columns(&names).try_for_each(|row| call.write(row))?;
        return call.write_line("`help COMMAND` shows its flags. Tab completes, and Ctrl-C stops.");
    }
    options.operands.iter().try_for_each(|&name| {
        let command = commands.get(name).ok_or(Stop::failed("not found")).about(name)?;
        call.write_line(format!("{} {}", command.name, command.usage).trim_end())
    })
}

pub(super) fn history(call: &mut Call) -> Result {
    call.options("")?.between(0, 0)?;
    let history = lock(&call.shell.watch.console().history).clone();
    (1..).zip(history).try_for_each(|(index, line)| call.write_line(format!("{index:5}  {line}")))
}
