//! One job, done through each library's own interface, from mounting to unmounting.

use crate::card::{Card, Stream};

const NAME: &str = "DATA.BIN";

/// What is done with each piece of the data.
#[derive(Clone, Copy, PartialEq)]
pub enum Job {
    Read,
    Write,
    WriteAndSync,
    OpenAppendClose,
}

/// Does `job` to each of `data`'s pieces, and returns the bytes of state that are not on the heap.
pub type Library = fn(job: Job, data: &mut [u8], piece: usize) -> usize;

macro_rules! perform {
    ($job:ident, $data:ident, $piece:ident, $open:expr, $read:ident, $write:ident) => {{
        let per_opening = if $job == Job::OpenAppendClose { $piece } else { $data.len() };
        let mut file_size = 0;
        for part in $data.chunks_mut(per_opening) {
            #[allow(unused_mut, reason = "some of the libraries need it")]
            let mut file = $open;
            for piece in part.chunks_mut($piece) {
                match $job {
                    Job::Read => _ = file.$read(piece).unwrap(),
                    _ => file.$write(piece).unwrap(),
                }
                if $job == Job::WriteAndSync {
                    file.flush().unwrap();
                }
            }
            file_size = size_of_val(&file);
        }
        file_size
    }};
}

pub fn freestd(job: Job, data: &mut [u8], piece: usize) -> usize {
    use freestd_fs::{disk, fs::File};
    use freestd_io::{Read, Write};
    disk::use_device(Card(0)).unwrap();
    let mut options = File::options();
    options.read(true).append(job != Job::Read).create(job != Job::Read);
    let file = perform!(job, data, piece, options.open(NAME).unwrap(), read_exact, write_all);
    disk::eject().unwrap();
    file + size_of::<freestd_fat::Volume<Box<dyn disk::Device>>>()
}

pub fn sdmmc(job: Job, data: &mut [u8], piece: usize) -> usize {
    use embedded_sdmmc::{Mode, TimeSource, Timestamp, VolumeIdx, VolumeManager};
    struct Clock;
    impl TimeSource for Clock {
        fn get_timestamp(&self) -> Timestamp {
            Timestamp::from_fat(0x21, 0)
        }
    }
    let manager = VolumeManager::new(Card(0), Clock);
    let volume = manager.open_volume(VolumeIdx(0)).unwrap();
    let root = volume.open_root_dir().unwrap();
    let mode = if job == Job::Read { Mode::ReadOnly } else { Mode::ReadWriteCreateOrAppend };
    let file = perform!(job, data, piece, root.open_file_in_dir(NAME, mode).unwrap(), read, write);
    file + size_of_val(&manager)
}

pub fn fatfs<const MULTI: bool>(job: Job, data: &mut [u8], piece: usize) -> usize {
    use std::io::{Read, Seek, SeekFrom, Write};
    let volume = fatfs::FileSystem::new(Stream::new(MULTI), fatfs::FsOptions::new()).unwrap();
    let open = || {
        let mut file = volume.root_dir().create_file(NAME).unwrap();
        if job != Job::Read {
            file.seek(SeekFrom::End(0)).unwrap();
        }
        file
    };
    perform!(job, data, piece, open(), read_exact, write_all) + size_of_val(&volume)
}
