//! Reading a linked ELF file.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use object::{
    File, Object, ObjectSection, ObjectSymbol, SectionFlags,
    elf::{PT_LOAD, SHF_ALLOC, SHF_WRITE, SHT_NOBITS},
    read::elf::{ElfFile, FileHeader, ProgramHeader},
};

use super::Footprint;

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
    let costs = file.sections().map(|section| cost(&section));
    let (flash, ram) = costs.fold((0, 0), |sum, cost| (sum.0 + cost.0, sum.1 + cost.1));
    let defined = file.symbols().filter(|it| it.size() > 0 && it.section_index().is_some());
    let symbols = defined.map(|it| it.name().map(String::from)).collect::<Result<_, _>>()?;
    Ok(Footprint { flash, ram, symbols })
}

/// What `section` takes in flash and in RAM.
pub(crate) fn cost<'a>(section: &impl ObjectSection<'a>) -> (u64, u64) {
    let SectionFlags::Elf { sh_type, sh_flags } = section.flags() else { return (0, 0) };
    let size = if sh_flags.contains(SHF_ALLOC) { section.size() } else { 0 };
    let reserved = section.name().is_ok_and(|name| name.contains("stack") || name.contains("heap"));
    match sh_type {
        SHT_NOBITS => (0, if reserved { 0 } else { size }),
        _ => (size, if sh_flags.contains(SHF_WRITE) { size } else { 0 }),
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
