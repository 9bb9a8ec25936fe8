//! An ELF file's layout. The references are the relocations that `--emit-relocs` leaves in it.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use object::{
    Architecture, File, Object, ObjectSection, ObjectSymbol, Relocation, RelocationKind,
    RelocationTarget, SectionKind, SymbolKind,
};

use super::layout::{Layout, Region, Symbol};
use crate::image::elf::{cost, flatten};

/// If the board takes a `flat` image, the gaps between sections are part of it.
pub(super) fn layout(elf: &[u8], flat: bool) -> Result<Layout<'_>> {
    let file = File::parse(elf)?;
    let mut symbols = HashMap::<_, Vec<_>>::new();
    for symbol in file.symbols().filter(|it| it.size() > 0 || is_code_label(&file, it)) {
        let (name, start, len) = (symbol.name()?, start_of(&file, &symbol), symbol.size());
        symbols.entry(symbol.section_index()).or_default().push(Symbol { name, start, len });
    }

    let mut layout = Layout { entry_points: vec![file.entry() & !1], ..Layout::default() };
    for section in file.sections().filter(|section| cost(section) != (0, 0)) {
        let ((flash, ram), start, bytes) = (cost(&section), section.address(), section.data()?);
        ensure!(section.size() <= u32::MAX.into(), "a section is larger than 4 GiB");
        for (place, relocation) in section.relocations() {
            let word = || bytes.get(place.checked_sub(start)? as usize..)?.first_chunk().copied();
            layout.references.extend(target(&file, &relocation, word()).map(|to| (place, to)));
        }
        layout.regions.push(Region {
            name: section.name()?.into(),
            start,
            len: section.size(),
            bytes,
            in_flash: flash > 0,
            in_ram: ram > 0,
            symbols: symbols.remove(&Some(section.index())).unwrap_or_default(),
        });
    }
    if flat {
        layout.flash = flatten(elf)?.1.len() as u64;
    }
    Ok(layout)
}

/// Bit 0 of a Thumb function's address is not part of it.
fn start_of(file: &File, symbol: &object::Symbol) -> u64 {
    let is_thumb = file.architecture() == Architecture::Arm && symbol.kind() == SymbolKind::Text;
    symbol.address() & !u64::from(is_thumb)
}

/// Names that start with `$` only say where code and data alternate.
fn is_code_label(file: &File, symbol: &object::Symbol) -> bool {
    let section = symbol.section_index().and_then(|index| file.section_by_index(index).ok());
    section.is_some_and(|it| it.kind() == SectionKind::Text)
        && symbol.name().is_ok_and(|name| !name.is_empty() && !name.starts_with('$'))
        && symbol.kind() != SymbolKind::Section
}

/// Where a relocation points. `word` is what the linker wrote at its place.
fn target(file: &File, relocation: &Relocation, word: Option<[u8; 4]>) -> Option<u64> {
    let RelocationTarget::Symbol(index) = relocation.target() else { return None };
    let symbol = file.symbol_by_index(index).ok()?;
    if symbol.size() > 0 || is_code_label(file, &symbol) {
        return Some(start_of(file, &symbol));
    }
    // A linker script's marker, such as the start of .bss, keeps nothing that happens to be there.
    if symbol.is_global() {
        return None;
    }
    if relocation.has_implicit_addend() && relocation.kind() == RelocationKind::Absolute {
        return Some(u32::from_le_bytes(word?).into());
    }
    Some(symbol.address().wrapping_add_signed(relocation.addend()))
}
