//! Reading a linked wasm module.

use anyhow::Result;
use wasmparser::{Chunk, DataKind, KnownCustom, Name, Operator, Parser, Payload};

use super::Footprint;

/// The module without names and debug information, which are most of its size.
pub(super) fn without_custom_sections(module: &[u8]) -> Result<Vec<u8>> {
    let (mut parser, mut rest, mut kept) = (Parser::new(0), module, Vec::new());
    while let Chunk::Parsed { consumed, payload } = parser.parse(rest, true)? {
        let (bytes, after) = rest.split_at(consumed);
        match payload {
            Payload::End(_) => break,
            Payload::CustomSection(_) => {}
            _ => kept.extend_from_slice(bytes),
        }
        rest = after;
    }
    Ok(kept)
}

/// Flash is the module's size. RAM is the statics, which lie between the stack and the heap.
pub(crate) fn footprint(module: &[u8]) -> Result<Footprint> {
    let (mut symbols, mut globals) = (Vec::new(), Vec::new());
    let mut data_end = 0;
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::GlobalSection(section) => {
                for global in section {
                    if let Operator::I32Const { value } =
                        global?.init_expr.get_operators_reader().read()?
                    {
                        globals.push(u64::from(value.cast_unsigned()));
                    }
                }
            }
            Payload::DataSection(section) => {
                for segment in section {
                    let segment = segment?;
                    if let DataKind::Active { .. } = segment.kind {
                        data_end += segment.data.len() as u64;
                    }
                }
            }
            Payload::CustomSection(section) => {
                let KnownCustom::Name(names) = section.as_known() else { continue };
                for subsection in names {
                    let Name::Function(names) = subsection? else { continue };
                    for naming in names {
                        symbols.push(naming?.name.into());
                    }
                }
            }
            _ => {}
        }
    }
    // The linker's globals are the top of the stack, the end of the statics and the heap's start.
    let span = globals.iter().max().zip(globals.first()).map_or(0, |(heap, stack)| heap - stack);
    let flash = without_custom_sections(module)?.len() as u64;
    Ok(Footprint { flash, ram: span.max(data_end), symbols })
}
