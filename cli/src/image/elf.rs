//! Reading a linked ELF file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{
    File, Object, ObjectSection, ObjectSymbol, SectionKind,
    elf::PT_LOAD,
    read::elf::{ElfFile, FileHeader, ProgramHeader},
};

use super::{Footprint, Symbol};

/// More than any board has, so a wider image is a stray section in a linker script.
const MAX_SPAN: u64 = 1 << 30;

/// The bytes to load, with gaps as zeros, and the address of the first.
pub(crate) fn flatten(elf: &[u8]) -> Result<(u64, Vec<u8>)> {
    let segments = match File::parse(elf)? {
        File::Elf32(file) => load_segments(&file),
        File::Elf64(file) => load_segments(&file),
        _ => None,
    };
    let segments = segments.context("the linker's output is not a whole ELF file")?;
    let start =
        segments.iter().map(|&(at, _)| at).min().context("the program has nothing to load")?;
    let mut bytes = Vec::new();
    for (address, data) in segments {
        let end = address - start + data.len() as u64;
        ensure!(
            end <= MAX_SPAN,
            "the program loads at both {start:#x} and {address:#x}; check its linker script"
        );
        bytes.resize(bytes.len().max(end as usize), 0);
        bytes[(address - start) as usize..end as usize].copy_from_slice(data);
    }
    Ok((start, bytes))
}

fn load_segments<'a, H: FileHeader>(file: &ElfFile<'a, H>) -> Option<Vec<(u64, &'a [u8])>> {
    let endian = file.endian();
    let headers = file.elf_program_headers().iter();
    headers
        .filter(|it| it.p_type(endian) == PT_LOAD && it.p_filesz(endian).into() > 0)
        .map(|it| Some((it.p_paddr(endian).into(), it.data(endian, file.data()).ok()?)))
        .collect()
}

pub(super) fn footprint(elf: &[u8]) -> Result<Footprint> {
    let file = File::parse(elf).context("sizes can be read only from ELF and wasm files")?;
    let (mut flash, mut ram) = (0, 0);
    for section in file.sections() {
        let (in_flash, in_ram) = cost(&section, section.size());
        flash += in_flash;
        ram += in_ram;
    }
    let mut symbols = Vec::new();
    for symbol in file.symbols().filter(|symbol| symbol.size() > 0) {
        let Some(index) = symbol.section_index() else { continue };
        let (flash, ram) = cost(&file.section_by_index(index)?, symbol.size());
        symbols.push((symbol.address(), Symbol { name: symbol.name()?.into(), flash, ram }));
    }
    // Aliases share their bytes, so only the first at an address is charged.
    symbols.sort_by_key(|&(address, _)| address);
    let mut previous = None;
    let symbols = symbols.into_iter().map(|(address, symbol)| {
        let alias = previous.replace(address) == Some(address);
        if alias { Symbol { flash: 0, ram: 0, ..symbol } } else { symbol }
    });
    Ok(Footprint { flash, ram, symbols: symbols.collect() })
}

/// What `size` bytes of `section` take in flash and in RAM.
fn cost<'a>(section: &impl ObjectSection<'a>, size: u64) -> (u64, u64) {
    let reserved = section.name().is_ok_and(|name| name.contains("stack") || name.contains("heap"));
    match section.kind() {
        SectionKind::Text | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => (size, 0),
        SectionKind::Data | SectionKind::Tls => (size, size),
        SectionKind::UninitializedData | SectionKind::UninitializedTls if !reserved => (0, size),
        _ => (0, 0),
    }
}

/// The function, file and line of the pc in a fault report, then those that it was inlined into.
pub(crate) fn locate_fault(elf: &Path, report: &str) -> Option<String> {
    let digits = report.rsplit_once("CPU fault: ")?.1.split_once("at pc 0x")?.1;
    let digits = digits.split(|it: char| !it.is_ascii_hexdigit()).next()?;
    let pc = u64::from_str_radix(digits, 16).ok()?;
    let debug_info = addr2line::Loader::new(elf).ok()?;
    let mut frames = debug_info.find_frames(pc).ok()?;
    let mut places = String::new();
    while let Some(frame) = frames.next().ok()? {
        let function = frame.function.as_ref().and_then(|name| name.demangle().ok());
        places += &format!("  in {}", function.unwrap_or("?".into()));
        if let Some((file, line)) = frame.location.and_then(|it| it.file.zip(it.line)) {
            places += &format!(" at {file}:{line}");
        }
        places += "\n";
    }
    if places.is_empty() {
        places = format!("  in {:#}\n", rustc_demangle::demangle(debug_info.find_symbol(pc)?));
    }
    Some(places)
}
