//! `std::fs`, a call at a time.

use std::{
    disk,
    fs::{self, File},
    io::{self, Read, Write},
};

use freehs_runtime::{Call, Error, Import, Outcome, Reply};

use crate::{failure, state};

pub(crate) const IMPORTS: &[Import] = &[
    ("file.open", |call| {
        let file = File::open(call.string(0)).map_err(explain)?;
        state(call).files.keep(file)
    }),
    ("file.close", |call| {
        let number = call.int(0);
        state(call).files.release(number)
    }),
    ("file.read", |call| {
        let (number, mut chunk) = (call.int(0), [0; 512]);
        let count = state(call).files.get(number)?.read(&mut chunk).map_err(explain)?;
        Ok(chunk.get(..count).unwrap_or_default().into())
    }),
    ("file.create", |call| {
        let mut file = File::create_new(call.string(0)).map_err(explain)?;
        done(file.write_all(&call.bytes(1)).and_then(|()| file.sync_all()))
    }),
    // A directory's is -1.
    ("file.size", |call| {
        let metadata = fs::metadata(call.string(0)).map_err(explain)?;
        Ok(if metadata.is_dir() { -1 } else { metadata.len() as i64 }.into())
    }),
    ("file.remove", |call| done(fs::remove_file(call.string(0)))),
    ("file.rename", |call| done(fs::rename(call.string(0), call.string(1)))),
    ("directory.create", |call| done(fs::create_dir(call.string(0)))),
    ("directory.remove", |call| done(fs::remove_dir(call.string(0)))),
    ("directory.list", |call| list(call).map_err(explain)),
    ("disk.geometry", |_| {
        let it = disk::geometry().map_err(explain)?;
        let free_kib = (disk::space().map_err(explain)?.free >> 10) as u32;
        let fields = [
            it.fat_bits,
            it.first_sector,
            it.sectors,
            it.sectors_per_cluster,
            it.clusters,
            it.fats,
            it.fat_start,
            it.fat_sectors,
            it.data_start,
            it.root_cluster,
            free_kib,
        ];
        let mut halves = Vec::new();
        fields.iter().for_each(|field| halves.extend_from_slice(&[field & 0xffff, field >> 16]));
        Ok(Reply::List(halves))
    }),
];

/// Gives a board with no card a disk in RAM. The Pi Zero booted from its card, so it has one.
pub(crate) fn mount() {
    #[cfg(all(target_os = "none", not(freestd_board = "pizero")))]
    if std::hooks::disk_open() == Err(std::hooks::DiskError::NoCard) {
        match disk::use_ram(4 << 20) {
            Ok(()) => println!("No card: files are on a RAM disk, and end with this run."),
            Err(error) => println!("No card, and no RAM disk: {error}"),
        }
    }
}

/// Each entry's size in two halves, whether it is a directory, its name, and then a zero.
fn list(call: &Call) -> io::Result<Reply> {
    let mut items = Vec::new();
    for entry in fs::read_dir(call.string(0))? {
        let entry = entry?;
        let metadata = entry.metadata()?;
        let size = metadata.len();
        items.extend_from_slice(&[
            size as u32 & 0xffff,
            (size >> 16) as u32,
            metadata.is_dir().into(),
        ]);
        entry.file_name().as_encoded_bytes().iter().for_each(|&byte| items.push(byte.into()));
        items.push(0);
    }
    Ok(Reply::List(items))
}

fn done(result: io::Result<()>) -> Outcome {
    result.map(Reply::from).map_err(explain)
}

/// An error with no number is about the card and not a path. Its own words would link `core::fmt`.
fn explain(error: io::Error) -> Error {
    match error.kind() {
        _ if error.raw_os_error().is_some() => error.into(),
        io::ErrorKind::Unsupported => failure("there is no card, or it is exFAT or has a GPT"),
        io::ErrorKind::InvalidData => failure("the card has no FAT volume, or a damaged one"),
        io::ErrorKind::NotConnected => failure("the card was removed"),
        _ => error.into(),
    }
}
