//! Lays out the code, with each operand as short as it can be, and makes the image.

use freehs_runtime::{
    bytecode::{CODE_LIMIT, stub},
    image::{self, Layout},
};
use std::{cmp::Reverse, collections::BTreeMap};

/// A piece of an instruction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Byte(u8),
    Number(usize),
    /// Of a routine.
    Address(usize),
    /// An address in [`stub`].
    Stub(usize),
    Label(usize),
    /// To a label.
    Offset(usize),
    /// From a label to the routine's start.
    Back(usize),
    /// A label's address, in a jump table.
    Entry(usize),
}

/// An opcode of a family, with its operand.
pub(super) fn short(family: u8, operand: usize) -> Vec<Item> {
    match operand {
        ..15 => vec![Item::Byte(family + operand as u8)],
        _ => vec![Item::Byte(family + 15), Item::Number(operand)],
    }
}

/// A function, or a text if it has no arity.
#[derive(Default, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Routine {
    pub(super) arity: Option<u8>,
    pub(super) items: Vec<Item>,
}

#[derive(Default)]
pub(super) struct Unit {
    pub(super) routines: Vec<Routine>,
    pub(super) entry: usize,
    /// The routine of each top-level constant.
    pub(super) constants: Vec<usize>,
    pub(super) imports: Vec<String>,
    /// The most slots that a routine pushes.
    pub(super) frame: usize,
}

pub(super) fn assemble(mut unit: Unit) -> Result<Vec<u8>, String> {
    while merge_twins(&mut unit) {}
    let order = order(&unit);
    let mut places = Places {
        routines: vec![0; unit.routines.len()],
        labels: vec![Vec::new(); unit.routines.len()],
    };
    // Operands only lengthen from one round to the next, so the places settle.
    let mut code = loop {
        let (code, found) = write(&unit, &order, &places);
        if std::mem::replace(&mut places, found) == places {
            break code;
        }
    };
    let layout = Layout {
        entry: places.routines[unit.entry] as u32,
        frame: unit.frame as u32,
        constants: unit.constants.len() as u32,
        constant_table: code.len() as u32,
    };
    unit.constants
        .iter()
        .for_each(|&routine| code.extend(&places.routines[routine].to_le_bytes()[..3]));
    if code.len() > CODE_LIMIT {
        return Err(format!(
            "the program needs {} bytes of code, and the limit is {CODE_LIMIT}",
            code.len()
        ));
    }
    Ok(image::encode(layout, &code, &unit.imports))
}

/// Points every reference at the first of the routines that have the same code.
fn merge_twins(unit: &mut Unit) -> bool {
    let mut firsts = BTreeMap::new();
    let first_of = |(index, routine): (usize, &Routine)| {
        let mut key = routine.clone();
        key.items
            .iter_mut()
            .filter(|item| **item == Item::Address(index))
            .for_each(|item| *item = Item::Address(usize::MAX));
        *firsts.entry(key).or_insert(index)
    };
    let first: Vec<_> = unit.routines.iter().enumerate().map(first_of).collect();
    let mut changed = false;
    for (index, routine) in unit.routines.iter_mut().enumerate() {
        if first[index] != index {
            *routine = Routine::default();
        }
        for item in &mut routine.items {
            if let Item::Address(target) = item {
                changed |= std::mem::replace(target, first[*target]) != *target;
            }
        }
    }
    unit.constants
        .iter_mut()
        .chain([&mut unit.entry])
        .for_each(|routine| *routine = first[*routine]);
    changed
}

/// The routines that are used. Those that are named most for their size get the short addresses.
fn order(unit: &Unit) -> Vec<usize> {
    let mut references = vec![0_usize; unit.routines.len()];
    let mut work = [&unit.constants[..], &[unit.entry]].concat();
    while let Some(routine) = work.pop() {
        references[routine] += 1;
        if references[routine] == 1 {
            let addressed =
                |item: &Item| if let Item::Address(target) = item { Some(*target) } else { None };
            work.extend(unit.routines[routine].items.iter().filter_map(addressed));
        }
    }
    let mut order: Vec<_> =
        (0..references.len()).filter(|&routine| references[routine] > 0).collect();
    order.sort_by_key(|&routine| {
        Reverse(references[routine] * 256 / unit.routines[routine].items.len())
    });
    order
}

#[derive(PartialEq)]
struct Places {
    routines: Vec<usize>,
    /// For each routine, where each label is and where each offset ends, from its start.
    labels: Vec<Vec<(Item, usize)>>,
}

/// Writes the code as if things were in the `guessed` places, and gives where they came to be.
fn write(unit: &Unit, order: &[usize], guessed: &Places) -> (Vec<u8>, Places) {
    let mut code = stub::code();
    let mut found = Places {
        routines: guessed.routines.clone(),
        labels: vec![Vec::new(); unit.routines.len()],
    };
    for &index in order {
        code.extend(unit.routines[index].arity);
        let start = code.len();
        found.routines[index] = start;
        let marks = &guessed.labels[index];
        let labels: BTreeMap<Item, usize> = marks.iter().copied().collect();
        let place = |label| labels.get(&Item::Label(label)).copied().unwrap_or(0);
        for &item in &unit.routines[index].items {
            match item {
                Item::Byte(byte) => code.push(byte),
                Item::Number(number) => write_number(&mut code, number),
                Item::Address(routine) => write_address(&mut code, guessed.routines[routine]),
                Item::Stub(address) => write_address(&mut code, address),
                Item::Label(_) => {}
                Item::Offset(label) => {
                    let end = marks.get(found.labels[index].len()).map_or(0, |mark| mark.1);
                    write_number(&mut code, place(label) - end);
                }
                Item::Back(label) => write_number(&mut code, place(label)),
                Item::Entry(label) => code.extend(&(start + place(label)).to_le_bytes()[..3]),
            }
            if let Item::Label(_) | Item::Offset(_) = item {
                found.labels[index].push((item, code.len() - start));
            }
        }
    }
    (code, found)
}

fn write_number(code: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        code.push(number as u8 | 0x80);
        number >>= 7;
    }
    code.push(number as u8);
}

fn write_address(code: &mut Vec<u8>, address: usize) {
    let long = usize::from(address >= 1 << 15);
    code.extend(&(address << 1 | long).to_le_bytes()[..2 + long]);
}
