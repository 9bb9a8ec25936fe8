//! Counts Thumb instructions in `bcrun`'s simulator. Both compilers' programs use libgcc's arithmetic
//! and picolibc's `memcpy`, and those instructions count.

use crate::{FREECC, build, here, run, scratch};
use bcrun::{Host, Limits, Process, THUMB_BASE, import_address};
use freecc_back::executable::{Header, Loader};
use freecc_ir::{Target, system::Import};
use std::{fs, path::Path, process::Command};

/// What libgcc calls the imports on Arm, where that is not their name.
const ALIASES: &str = "__addsf3=__aeabi_fadd __subsf3=__aeabi_fsub __mulsf3=__aeabi_fmul __divsf3=__aeabi_fdiv \
    __adddf3=__aeabi_dadd __subdf3=__aeabi_dsub __muldf3=__aeabi_dmul __divdf3=__aeabi_ddiv __cmpsf2=__lesf2 \
    __cmpdf2=__ledf2 __extendsfdf2=__aeabi_f2d __truncdfsf2=__aeabi_d2f __floatsisf=__aeabi_i2f \
    __floatsidf=__aeabi_i2d __fixsfsi=__aeabi_f2iz __fixdfsi=__aeabi_d2iz";

/// Links `source` with `runtime.c` as one block of memory. It starts with the address of `_start`,
/// and then of each import.
fn gcc_image(source: &Path) -> Vec<u8> {
    let alias = |name| {
        ALIASES
            .split(' ')
            .find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
            .unwrap_or(name)
    };
    let imports = Vec::from_iter(Import::ALL.iter().map(|import| alias(import.name()))).join(",");
    let script = format!(
        "SECTIONS {{ . = {THUMB_BASE}; .all : {{ *(.table) *(.text* .rodata* .data* .bss* COMMON) . = ALIGN(16); }} /DISCARD/ : {{ *(.ARM.ex*) }} }}"
    );
    fs::write(scratch("image.ld"), script).unwrap();
    let flags = "-O2 -mcpu=cortex-m0plus -mthumb -fsigned-char --specs=picolibc.specs -nostartfiles -Wl,--no-gc-sections,--no-warn-rwx-segments";
    let mut gcc = Command::new("arm-none-eabi-gcc");
    gcc.args(flags.split(' ')).args([
        format!("-DIMPORTS=\"{imports}\""),
        format!("-DGATE={}", import_address(Import::Syscall)),
    ]);
    run(gcc
        .arg("-T")
        .arg(scratch("image.ld"))
        .args([source, &here("benches/compare/runtime.c")])
        .args(["-lm", "-o"])
        .arg(scratch("image.elf")));
    run(Command::new("arm-none-eabi-objcopy")
        .args(["-O", "binary"])
        .args([scratch("image.elf"), scratch("image.bin")]));
    fs::read(scratch("image.bin")).unwrap()
}

fn word(image: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(image.as_chunks().0[index])
}

/// How many instructions the image runs from `entry`, and what it prints.
fn count(image: &[u8], entry: u32) -> (f64, String) {
    let (code, entry) = (image.len() as u32, entry - THUMB_BASE);
    let (header, mut executable) = (
        Header {
            target: Target::Thumb,
            code,
            data: 0,
            zeroed: 0,
            align: 16,
            entry,
            relocations: 0,
        },
        Vec::new(),
    );
    header.write(&mut executable, |out| out.write_all(image)).unwrap();
    let (mut process, mut printed) =
        (Process::load(&executable[..], &["program"], Limits::default()).unwrap(), Vec::new());
    assert_eq!(process.finish(&mut Host::new(&[][..], &mut printed, Vec::new())), Ok(0));
    (process.thumb_instructions().unwrap() as f64, String::from_utf8(printed).unwrap())
}

pub(crate) fn by_gcc(source: &Path) -> (f64, String) {
    let image = gcc_image(source);
    count(&image, word(&image, 0))
}

pub(crate) fn by_freecc(source: &Path) -> (f64, String) {
    let executable = fs::read(build(&[FREECC, "--target", "thumb"], source, "program")).unwrap();
    let (mut image, loader) =
        (gcc_image(&scratch("empty.c")), Loader::new(&executable[..]).unwrap());
    let (header, start) = (loader.header, image.len());
    image.resize(start + (header.code + header.data + header.zeroed) as usize, 0);
    let (runtime, own) = image.split_at_mut(start);
    let (code, data) = own.split_at_mut(header.code as usize);
    let base = THUMB_BASE + start as u32;
    loader
        .load(code, &mut data[..header.data as usize], base, |import| {
            word(runtime, 1 + import as usize)
        })
        .unwrap();
    count(&image, base + header.entry)
}
