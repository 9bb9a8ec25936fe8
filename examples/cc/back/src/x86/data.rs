//! Objects and constants, as directives.

use super::{Unit, name};
use freecc_ir::{Data, Symbols};
use std::fmt;

pub(super) fn object(mut data: Data, symbols: &Symbols, unit: &mut Unit) {
    let section = match (data.read_only, data.relocations.is_empty()) {
        (true, true) => ".section .rodata",
        (true, false) => ".section .data.rel.ro,\"aw\"",
        (false, true) if data.bytes.iter().all(|&byte| byte == 0) => ".bss",
        (false, _) => ".data",
    };
    // The psABI promises other compilers this much of any array.
    let named_array = data.size >= 16 && !symbols.name(data.symbol).is_empty();
    unit.line(format_args!(
        "\t{section}\n\t.balign {}",
        data.align.max(if named_array { 16 } else { 1 })
    ));
    unit.define(data.symbol, symbols, "object");
    data.relocations.sort_by_key(|pointer| pointer.offset);
    let mut done = 0;
    for pointer in &data.relocations {
        bytes(&data.bytes, done, pointer.offset, unit);
        unit.line(format_args!("\t.quad {}{:+}", name(symbols, pointer.symbol), pointer.addend));
        done = pointer.offset + 8;
    }
    bytes(&data.bytes, done, data.size, unit);
    unit.line(format_args!("\t.size {}, {}", name(symbols, data.symbol), data.size));
}

/// Writes the part of an object from `start` to `end`.
fn bytes(all: &[u8], start: u32, end: u32, unit: &mut Unit) {
    let given = all.get(start as usize..all.len().min(end as usize)).unwrap_or_default();
    let given = &given[..given.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    for chunk in given.chunks(64) {
        let escape = |f: &mut fmt::Formatter, byte: u8| match byte {
            b' '..=b'~' if byte != b'"' && byte != b'\\' => fmt::Write::write_char(f, byte.into()),
            _ => write!(f, "\\{byte:03o}"),
        };
        unit.line(format_args!(
            "\t.ascii \"{}\"",
            fmt::from_fn(|f| chunk.iter().try_for_each(|&byte| escape(f, byte)))
        ));
    }
    if let zeros @ 1.. = end.saturating_sub(start) as usize - given.len() {
        unit.line(format_args!("\t.zero {zeros}"));
    }
}

/// Ends the file. Each constant has 16 bytes, since `xorps` reads that many.
pub(super) fn trailer(unit: &mut Unit) {
    unit.line(format_args!("\t.section .rodata\n\t.balign 16"));
    for bits in std::mem::take(&mut unit.floats) {
        unit.line(format_args!(".LF{bits:x}:\n\t.quad {bits}, 0"));
    }
    unit.line(format_args!("\t.section .note.GNU-stack,\"\",@progbits"));
}
