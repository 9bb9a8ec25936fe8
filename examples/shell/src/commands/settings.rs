//! Commands that change the shell: its variables, options, arguments and directory.

use std::sync::Arc;

use super::control::sole_number;
use crate::{
    Bytes, Call, Context, Result, Shell,
    limits::{Grow, copy},
    paths::{bytes_of, normalise},
    shell::Flags,
    show,
    stop::fail,
    variables::Variable,
};

type Flag = fn(&mut Flags) -> &mut bool;

const FLAGS: [(Option<u8>, &str, Flag); 6] = [
    (Some(b'u'), "nounset", |flags| &mut flags.no_unset),
    (Some(b'x'), "xtrace", |flags| &mut flags.trace),
    (Some(b'n'), "noexec", |flags| &mut flags.only_parse),
    (Some(b'f'), "noglob", |flags| &mut flags.no_glob),
    (Some(b'e'), "errexit", |flags| &mut flags.exit_on_error),
    (None, "pipefail", |flags| &mut flags.pipe_fail),
];

impl Shell {
    /// `$-`.
    pub(crate) fn flag_letters(&self) -> Bytes {
        FLAGS.iter().filter(|row| *row.2(&mut { self.flags })).filter_map(|row| row.0).collect()
    }

    /// Obeys the flags of `set`, passing over `others`. Returns the operands, and whether `--` came.
    pub(crate) fn take_flags<'a>(
        &mut self,
        mut args: &'a [Bytes],
        others: &[u8],
    ) -> Result<(&'a [Bytes], bool)> {
        while let [first, rest @ ..] = args
            && let [sign @ (b'-' | b'+'), letters @ ..] = &first[..]
        {
            args = rest;
            if matches!(letters, b"" | b"-") {
                return Ok((args, !letters.is_empty()));
            }
            for &letter in letters.iter().filter(|letter| !others.contains(letter)) {
                let name = if letter == b'o' { args.split_off_first() } else { None };
                let is_named = |it: &str| name.is_some_and(|name| name == it.as_bytes());
                let Some(row) = FLAGS.iter().find(|row| row.0 == Some(letter) || is_named(row.1))
                else {
                    fail!("unknown option {}", show(name.unwrap_or(first)));
                };
                *row.2(&mut self.flags) = *sign == b'-';
            }
        }
        Ok((args, false))
    }
}

/// Lists variables as commands that would set them again.
fn list(call: &mut Call, prefix: &[u8], wanted: impl Fn(&Variable) -> bool) -> Result {
    let variables = call.shell.variables.clone();
    for (name, variable) in variables.sorted()?.into_iter().filter(|it| wanted(it.1)) {
        call.write([prefix, name].concat())?;
        if let Some(value) = &variable.value {
            for (index, piece) in value.split(|&byte| byte == b'\'').enumerate() {
                call.write(if index == 0 { "='" } else { "'\"'\"'" })?;
                call.write(piece)?;
            }
            call.write("'")?;
        }
        call.write("\n")?;
    }
    Ok(())
}

pub(super) fn set(call: &mut Call) -> Result {
    if call.args.is_empty() {
        return list(call, b"", |variable| variable.value.is_some());
    }
    let (operands, had_dashes) = call.shell.take_flags(call.args, b"")?;
    if had_dashes || !operands.is_empty() {
        let mut arguments = Vec::new();
        operands.iter().try_for_each(|operand| arguments.try_push(copy(operand)?))?;
        call.shell.set_positional(arguments);
    }
    Ok(())
}

pub(super) fn shift(call: &mut Call) -> Result {
    let count = sole_number(call)?.unwrap_or(1) as usize;
    if count > call.shell.positional().len() {
        fail!("can't shift that many");
    }
    call.shell.shifted += count;
    Ok(())
}

fn name_and_value(operand: &[u8]) -> (&[u8], Option<&[u8]>) {
    memchr::memchr(b'=', operand)
        .map_or((operand, None), |at| (&operand[..at], Some(&operand[at + 1..])))
}

/// `export` and `readonly`.
pub(super) fn declare(call: &mut Call) -> Result {
    let (options, exports) = (call.options("+p")?, call.name == b"export");
    if options.operands.is_empty() {
        let prefix = [call.name, b" "].concat();
        return list(call, &prefix, |it| if exports { it.exported } else { it.read_only });
    }
    options.operands.iter().try_for_each(|operand| {
        let ((name, value), variables) = (name_and_value(operand), &mut call.shell.variables);
        value.map_or(Ok(()), |value| variables.set(name, copy(value)?))?;
        variables.change(name, |it| if exports { it.exported = true } else { it.read_only = true })
    })
}

pub(super) fn local(call: &mut Call) -> Result {
    let options = call.options("+")?;
    let Shell { locals: Some(locals), variables, .. } = call.shell else {
        fail!("not in a function")
    };
    options.operands.iter().try_for_each(|operand| {
        let (name, value) = name_and_value(operand);
        variables.save(name, locals);
        match value {
            Some(value) => variables.set(name, copy(value)?),
            None => variables.change(name, |_| ()),
        }
    })
}

pub(super) fn unset(call: &mut Call) -> Result {
    let options = call.options("+fv")?;
    options.operands.iter().try_for_each(|&name| {
        if options.last_of(b"fv") != Some(b'f') {
            return call.shell.variables.unset(name);
        }
        Arc::make_mut(&mut call.shell.functions).remove(name);
        Ok(())
    })
}

pub(super) fn cd(call: &mut Call) -> Result {
    call.error_status = 2;
    let options = call.options("LP")?;
    let operand = options.between(0, 1)?.first().copied();
    let name = match operand {
        None => call.shell.variable("HOME").unwrap_or(b"/"),
        Some(b"-") => call.shell.variable("OLDPWD").unwrap_or(b"."),
        Some(b"") => b".",
        Some(name) => name,
    };
    let path = match options.last_of(b"LP") {
        Some(b'P') => call.path(name)?.canonicalize().about(name)?,
        _ => normalise(&call.path(name)?),
    };
    if !path.metadata().about(name)?.is_dir() {
        fail!("{}: Not a directory", show(name));
    }
    if operand == Some(b"-") {
        call.write_line(bytes_of(&path))?;
    }
    let old = call.shell.directory.clone();
    call.shell.export(b"OLDPWD", bytes_of(&old))?;
    call.shell.set_directory(path)
}

pub(super) fn pwd(call: &mut Call) -> Result {
    let is_physical = call.options("LP")?.last_of(b"LP") == Some(b'P');
    let path = call.shell.directory();
    let path = if is_physical { path.canonicalize()? } else { path.to_owned() };
    call.write_line(bytes_of(&path))
}
