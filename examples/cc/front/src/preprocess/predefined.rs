//! The macros that exist before the first line is read.

use std::time::SystemTime;

use freecc_ir::Target;

use super::macros::{Builtin, Macro, Macros, Shape};
use crate::error::{Loc, Result};
use crate::session::Session;
use crate::{Definition, Options};

// C11's number is claimed because with C99's, glibc replaces `_Static_assert` by a lesser macro.
const EVERYWHERE: &str = "__STDC__=1 __STDC_VERSION__=201112L __STDC_HOSTED__=1 __STDC_NO_VLA__=1 \
    __STDC_NO_COMPLEX__=1 __STDC_NO_ATOMICS__=1 __STDC_NO_THREADS__=1 __FREECC__=1 __CHAR_BIT__=8 \
    __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 __BYTE_ORDER__=1234 __SIZEOF_INT__=4 __SIZEOF_LONG_LONG__=8";
const X86_64: &str = "__x86_64__=1 __x86_64=1 __amd64__=1 __linux__=1 __linux=1 __unix__=1 __unix=1 __ELF__=1 \
    __LP64__=1 _LP64=1 __SIZEOF_LONG__=8 __SIZEOF_POINTER__=8 __WCHAR_MAX__=0x7fffffff __WCHAR_MIN__=(-0x7fffffff-1)";
const TYPES: [&str; 3] =
    ["__SIZE_TYPE__=unsigned long", "__PTRDIFF_TYPE__=long", "__WCHAR_TYPE__=int"];
const SMALL: &str = "__ILP32__=1 __SIZEOF_LONG__=4 __SIZEOF_POINTER__=4";

pub(super) fn add_builtins(macros: &mut Macros, session: &Session) {
    for (name, builtin) in [
        ("__LINE__", Builtin::Line),
        ("__FILE__", Builtin::File),
        ("__DATE__", Builtin::Date),
        ("__TIME__", Builtin::Time),
        ("__COUNTER__", Builtin::Counter),
        ("_Pragma", Builtin::Pragma),
        ("__has_include", Builtin::HasInclude),
    ] {
        macros.set(session.intern(name.as_bytes()), Some(Macro::new(Shape::Builtin(builtin), &[])));
    }
}

/// The target's macros and the command line's, as directives.
pub(super) fn directives(options: &Options) -> Result<String> {
    let own = match options.target {
        Target::X86_64 => [X86_64, ""],
        Target::Thumb => [SMALL, "__arm__=1 __thumb__=1"],
        Target::Bytecode => [SMALL, "__BCRUN__=1"],
    };
    let define = |text: &str| {
        let (name, body) = text.split_once('=').unwrap_or((text, "1"));
        format!("#define {name} {body}\n")
    };
    let mut lines: String = own
        .into_iter()
        .chain([EVERYWHERE])
        .flat_map(str::split_whitespace)
        .chain(TYPES)
        .map(define)
        .collect();
    for definition in &options.definitions {
        let (Definition::Define(text) | Definition::Undefine(text)) = definition;
        let one_line = !text.contains('\n') && !text.trim_end().ends_with('\\');
        ensure!(one_line, Loc::default(), "a macro on the command line must be one line: {text:?}");
        lines += &match definition {
            Definition::Define(_) => define(text),
            Definition::Undefine(_) => format!("#undef {text}\n"),
        };
    }
    Ok(lines)
}

fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

/// `__TIME__`, in UTC.
pub(super) fn time(now: SystemTime) -> String {
    let seconds = (seconds(now) % 86400) as u32;
    format!("\"{:02}:{:02}:{:02}\"", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

/// `__DATE__`, in UTC.
pub(super) fn date(now: SystemTime) -> String {
    let (mut day, mut year, mut month) = ((seconds(now) / 86400) as u32, 1970_u32, 0);
    loop {
        let leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
        let length = [31, 28 + u32::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if day < length {
            return format!(
                "\"{} {:2} {year}\"",
                &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * month..][..3],
                day + 1
            );
        }
        (day, year, month) = (day - length, year + u32::from(month == 11), (month + 1) % 12);
    }
}
