//! A wasm module's layout, in which an address is an offset in the file. The references are the
//! relocations that `--emit-relocs` leaves in it.

use std::ops::Range;

use anyhow::Result;
use wasmparser::{
    ExternalKind, KnownCustom, Linking, Name, Parser, Payload, RelocSectionReader, RelocationType,
    SymbolInfo, TypeRef,
};

use super::layout::{Layout, Region, Symbol};
use crate::image::wasm::footprint;

#[derive(Default)]
struct Module<'a> {
    /// The body of each function. An import has none.
    functions: Vec<Option<Range<usize>>>,
    function_names: Vec<(u32, &'a str)>,
    exports: Vec<u32>,
    code: Range<usize>,
    data: Range<usize>,
    /// Each data segment's whole entry, and its bytes.
    segments: Vec<(Range<usize>, &'a [u8])>,
    segment_names: Vec<&'a str>,
    symbols: Vec<SymbolInfo<'a>>,
    /// With the start of the section that they apply to.
    relocations: Vec<(usize, RelocSectionReader<'a>)>,
}

pub(super) fn layout(bytes: &[u8]) -> Result<Layout<'_>> {
    let mut module = Module::default();
    for payload in Parser::new(0).parse_all(bytes) {
        module.read(payload?)?;
    }
    let totals = footprint(bytes)?;
    let mut layout = Layout {
        regions: module.regions(),
        references: Vec::new(),
        entry_points: module
            .exports
            .iter()
            .filter_map(|&it| Some(module.function(it)?.start))
            .collect(),
        flash: totals.flash.saturating_sub(module.bytes_of_zeroed_statics()),
        ram: totals.ram,
    };
    for (section_start, relocations) in &module.relocations {
        for entry in relocations.entries() {
            let entry = entry?;
            let symbol = module.symbols.get(entry.index as usize);
            let symbol = symbol.filter(|_| entry.ty != RelocationType::TypeIndexLeb);
            let place = *section_start as u64 + u64::from(entry.offset);
            layout.references.extend(symbol.and_then(|it| Some((place, module.span(it)?.start))));
        }
    }
    Ok(layout)
}

impl<'a> Module<'a> {
    fn read(&mut self, payload: Payload<'a>) -> Result<()> {
        match payload {
            Payload::ImportSection(imports) => {
                for import in imports {
                    self.functions.extend(matches!(import?.ty, TypeRef::Func(_)).then_some(None));
                }
            }
            Payload::ExportSection(exports) => {
                for export in exports {
                    let export = export?;
                    self.exports
                        .extend((export.kind == ExternalKind::Func).then_some(export.index));
                }
            }
            Payload::CodeSectionStart { range, .. } => self.code = range,
            Payload::CodeSectionEntry(body) => self.functions.push(Some(body.range())),
            Payload::DataSection(segments) => {
                self.data = segments.range();
                for segment in segments {
                    self.segments.push(segment.map(|it| (it.range, it.data))?);
                }
            }
            Payload::CustomSection(section) => {
                self.read_custom(section.name(), section.as_known())?
            }
            _ => {}
        }
        Ok(())
    }

    fn read_custom(&mut self, name: &str, section: KnownCustom<'a>) -> Result<()> {
        match (section, name) {
            (KnownCustom::Name(subsections), _) => {
                for subsection in subsections {
                    let Name::Function(names) = subsection? else { continue };
                    for naming in names {
                        self.function_names.push(naming.map(|it| (it.index, it.name))?);
                    }
                }
            }
            (KnownCustom::Linking(linking), _) => {
                for subsection in linking.subsections() {
                    match subsection? {
                        Linking::SymbolTable(table) => {
                            self.symbols = table.into_iter().collect::<Result<_, _>>()?;
                        }
                        Linking::SegmentInfo(segments) => {
                            let names = segments.into_iter().map(|it| it.map(|it| it.name));
                            self.segment_names = names.collect::<Result<_, _>>()?;
                        }
                        _ => {}
                    }
                }
            }
            (KnownCustom::Reloc(it), "reloc.CODE") => self.relocations.push((self.code.start, it)),
            (KnownCustom::Reloc(it), "reloc.DATA") => self.relocations.push((self.data.start, it)),
            _ => {}
        }
        Ok(())
    }

    fn function(&self, index: u32) -> Option<Range<u64>> {
        let body = self.functions.get(index as usize)?.as_ref()?;
        Some(body.start as u64..body.end as u64)
    }

    fn span(&self, symbol: &SymbolInfo) -> Option<Range<u64>> {
        match *symbol {
            SymbolInfo::Func { index, .. } => self.function(index),
            // One with no size is a marker of the linker's.
            SymbolInfo::Data { symbol: Some(data), .. } if data.size > 0 => {
                let (entry, bytes) = self.segments.get(data.index as usize)?;
                let start = (entry.end - bytes.len()) as u64 + u64::from(data.offset);
                Some(start..start + u64::from(data.size))
            }
            _ => None,
        }
    }

    fn is_zeroed(&self, segment: usize) -> bool {
        self.segment_names.get(segment).is_some_and(|name| name.starts_with(".bss"))
    }

    /// The linker writes zeroed statics out only when it keeps relocations, so they are no part of
    /// the image.
    fn bytes_of_zeroed_statics(&self) -> u64 {
        let entries = self.segments.iter().enumerate().filter(|&(at, _)| self.is_zeroed(at));
        let zeroed: usize = entries.map(|(_, (entry, _))| entry.len()).sum();
        // A section is its id, its length in LEB128, and its contents. One with only a count goes.
        let section = |len: usize| if len > 1 { 2 + len.ilog2() as usize / 7 + len } else { 0 };
        (section(self.data.len()) - section(self.data.len() - zeroed)) as u64
    }

    fn regions(&self) -> Vec<Region<'a>> {
        let symbol =
            |name, span: Range<u64>| Symbol { name, start: span.start, len: span.end - span.start };
        let functions = self.function_names.iter();
        let mut regions = vec![Region {
            name: "code".into(),
            start: self.code.start as u64,
            len: self.code.len() as u64,
            bytes: &[],
            in_flash: true,
            in_ram: false,
            symbols: functions
                .filter_map(|&(at, name)| Some(symbol(name, self.function(at)?)))
                .collect(),
        }];
        regions.extend(self.segments.iter().enumerate().map(|(at, (entry, bytes))| Region {
            name: self.segment_names.get(at).copied().unwrap_or("data").into(),
            start: (entry.end - bytes.len()) as u64,
            len: bytes.len() as u64,
            bytes,
            in_flash: !self.is_zeroed(at),
            in_ram: true,
            symbols: Vec::new(),
        }));
        for info in &self.symbols {
            if let SymbolInfo::Data { name, symbol: Some(data), .. } = info
                && let Some(span) = self.span(info)
            {
                regions[1 + data.index as usize].symbols.push(symbol(name, span));
            }
        }
        regions
    }
}
