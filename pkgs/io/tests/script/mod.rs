//! Seeded operations on whichever `io` the parent module names. Each step gives a line of text.

use std::{cell::RefCell, collections::VecDeque, rc::Rc};

use super::{
    Random,
    io::{self, prelude::*, *},
};

/// What happened, step by step, in the run that `seed` chooses.
pub(crate) fn transcript(seed: u32) -> Vec<String> {
    let mut random = Random(seed.wrapping_mul(0x0101_0101) ^ seed << 7);
    [reading, seeking, writing, writing_to_memory][seed as usize % 4](&mut random)
}

fn text(random: &mut Random, most: usize) -> Vec<u8> {
    let pieces: &[&[u8]] = &[b"a", b"bc", b"defgh", b"\n", b"\r\n", b"\r", b",", "é".as_bytes()];
    let mut bytes = random.bytes(pieces, most);
    if random.below(8) == 0 {
        bytes.insert(random.below(bytes.len() + 1), 0xff);
    }
    bytes
}

fn place(random: &mut Random) -> SeekFrom {
    match random.below(12) {
        0..3 => SeekFrom::Start(random.below(40) as u64),
        3..6 => SeekFrom::End(random.below(30) as i64 - 25),
        6 => SeekFrom::Current(i64::MIN),
        _ => SeekFrom::Current(random.below(20) as i64 - 10),
    }
}

/// A file that stops short at certain positions, and fails there once. As that depends on the
/// position and not on the calls, callers may use buffers of any size.
#[derive(Clone, Debug)]
struct Flaky {
    file: Rc<RefCell<Cursor<Vec<u8>>>>,
    faults: Vec<(u64, Option<ErrorKind>)>,
}

impl Flaky {
    fn new(random: &mut Random, bytes: Vec<u8>, faults: usize) -> Self {
        let kinds = [None, Some(ErrorKind::Interrupted), Some(ErrorKind::TimedOut)];
        let faults = (0..faults).map(|_| (random.below(50) as u64, kinds[random.below(3)]));
        Self { file: Rc::new(Cursor::new(bytes).into()), faults: faults.collect() }
    }

    fn allow(&mut self, len: usize) -> Result<usize> {
        let here = self.file.borrow().position();
        let mut due = self.faults.iter_mut().filter(|(at, _)| *at == here && len > 0);
        if let Some(kind) = due.find_map(|(_, kind)| kind.take()) {
            return Err(kind.into());
        }
        let ahead = self.faults.iter().filter(|(at, _)| *at > here);
        Ok(ahead.map(|(at, _)| (at - here) as usize).fold(len, usize::min))
    }
}

impl Read for Flaky {
    fn read(&mut self, buf: &mut [u8]) -> Result<usize> {
        let len = self.allow(buf.len())?;
        self.file.borrow_mut().read(&mut buf[..len])
    }
}

impl Write for Flaky {
    fn write(&mut self, buf: &[u8]) -> Result<usize> {
        let len = self.allow(buf.len())?;
        self.file.borrow_mut().write(&buf[..len])
    }

    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

impl Seek for Flaky {
    fn seek(&mut self, pos: SeekFrom) -> Result<u64> {
        self.file.borrow_mut().seek(pos)
    }
}

fn reader(random: &mut Random, depth: usize) -> Box<dyn BufRead> {
    let bytes = text(random, 25);
    match random.below(if depth == 0 { 5 } else { 9 }) {
        0 => Box::new(Cursor::new(bytes)),
        1 => {
            let (front, back) = bytes.split_at(bytes.len() / 2);
            let mut wrapped = VecDeque::with_capacity(64);
            wrapped.extend(back);
            front.iter().rev().for_each(|&byte| wrapped.push_front(byte));
            Box::new(wrapped)
        }
        2 => Box::new(io::empty()),
        3 | 4 => {
            Box::new(BufReader::with_capacity(1 + random.below(9), Flaky::new(random, bytes, 5)))
        }
        5 | 6 => Box::new(reader(random, depth - 1).chain(reader(random, depth - 1))),
        7 => Box::new(reader(random, depth - 1).take(random.below(40) as u64)),
        _ => Box::new(BufReader::with_capacity(4, io::repeat(b'x').take(random.below(99) as u64))),
    }
}

fn read_step(random: &mut Random, reader: &mut impl BufRead) -> String {
    let (mut buf, mut other) = (vec![0; random.below(10)], vec![0; random.below(4)]);
    let mut line = String::from(["", "old"][random.below(2)]);
    match random.below(24) {
        0..4 => format!("read {:?} {buf:?}", reader.read(&mut buf)),
        4..7 => format!("read_exact {:?}", reader.read_exact(&mut buf).map(|()| buf)),
        7..9 => {
            let result =
                reader.read_vectored(&mut [&mut other, &mut buf].map(|it| IoSliceMut::new(it)));
            format!("read_vectored {result:?} {other:?} {buf:?}")
        }
        9..11 => format!("read_until {:?} {buf:?}", reader.read_until(b',', &mut buf)),
        11 => format!("skip_until {:?}", reader.skip_until(b',')),
        12..15 => format!("read_line {:?} {line:?}", reader.read_line(&mut line)),
        15 => format!("lines {:?}", reader.lines().take(2).collect::<Vec<_>>()),
        16 => format!("split {:?}", reader.split(b',').take(2).collect::<Vec<_>>()),
        17 => format!("bytes {:?}", reader.bytes().take(3).collect::<Vec<_>>()),
        18 => format!("read_to_end {:?} {buf:?}", reader.read_to_end(&mut buf)),
        19 => format!("read_to_string {:?}", reader.read_to_string(&mut line).map(|_| line)),
        20 => format!("copy {:?} {buf:?}", io::copy(reader, &mut buf)),
        _ => {
            let seen = reader.fill_buf().map(<[u8]>::to_vec);
            reader.consume(seen.as_ref().map_or(0, |seen| seen.len().min(buf.len())));
            format!("fill_buf {seen:?}")
        }
    }
}

fn reading(random: &mut Random) -> Vec<String> {
    if random.below(5) == 0 {
        let bytes = text(random, 25);
        let mut slice = bytes.as_slice();
        return (0..10).map(|_| format!("{} {slice:?}", read_step(random, &mut slice))).collect();
    }
    let mut reader = reader(random, 2);
    (0..10).map(|_| read_step(random, &mut reader)).collect()
}

fn seek_step(random: &mut Random, stream: &mut impl Seek) -> String {
    match (random.below(6), place(random)) {
        (0, _) => format!("rewind {:?}", stream.rewind()),
        (1, _) => format!("stream_position {:?}", stream.stream_position()),
        (2 | 3, SeekFrom::Current(by)) => format!("by {by} {:?}", stream.seek_relative(by)),
        (_, place) => format!("seek {place:?} {:?}", stream.seek(place)),
    }
}

fn seeking(random: &mut Random) -> Vec<String> {
    fn steps(random: &mut Random, mut stream: impl BufRead + Seek) -> Vec<String> {
        let step = |_| match random.below(2) {
            0 => read_step(random, &mut stream),
            _ => seek_step(random, &mut stream),
        };
        (0..16).map(step).collect()
    }
    let (bytes, capacity, limit) = (text(random, 25), 1 + random.below(9), random.below(40) as u64);
    match random.below(3) {
        0 => steps(random, Cursor::new(bytes)),
        1 => steps(random, Cursor::new(bytes).take(limit)),
        _ => {
            let file = Flaky::new(random, bytes, 3);
            steps(random, BufReader::with_capacity(capacity, file))
        }
    }
}

/// How much a single `write` takes is up to the writer, so those are made only if `single`.
fn write_step(random: &mut Random, writer: &mut impl Write, single: bool) -> String {
    let (bytes, other) = (text(random, 4), text(random, 2));
    match random.below(if single { 8 } else { 5 }) {
        0..3 => format!("write_all {bytes:?} {:?}", writer.write_all(&bytes)),
        3 => format!("flush {:?}", writer.flush()),
        4 => format!("write! {:?}", write!(writer, "{}", String::from_utf8_lossy(&bytes))),
        _ => format!("write {other:?} {:?}", writer.write(&other)),
    }
}

fn writing(random: &mut Random) -> Vec<String> {
    let (capacity, by_line, faults) = (random.below(12), random.below(2) == 0, random.below(2) * 5);
    let target = Flaky::new(random, Vec::new(), faults);
    let file = target.file.clone();
    let mut lines = Vec::new();
    let mut note = |step: String| lines.push(format!("{step} {:?}", file.borrow()));
    if by_line {
        let mut writer = LineWriter::with_capacity(capacity, target);
        for _ in 0..12 {
            let step = write_step(random, &mut writer, faults == 0);
            // What a failed `write_all` has taken is not specified.
            if step.contains("Err") {
                lines.push(step);
                return lines;
            }
            note(step);
        }
        note(format!("{:?}", writer.into_inner().map(drop).map_err(Error::from)));
    } else {
        let mut writer = BufWriter::with_capacity(capacity, target);
        for _ in 0..12 {
            let step = match random.below(6) {
                0 => seek_step(random, &mut writer),
                _ => write_step(random, &mut writer, true),
            };
            note(format!("{step} {:?}", writer.buffer()));
        }
        match random.below(3) {
            0 => note(format!("{:?}", writer.into_parts().1)),
            1 => note(format!("{:?}", writer.into_inner())),
            _ => note(format!("{:?}", drop(writer))),
        }
    }
    lines
}

fn writing_to_memory(random: &mut Random) -> Vec<String> {
    fn step(random: &mut Random, writer: &mut (impl Write + std::fmt::Debug)) -> String {
        let pieces = [text(random, 2), text(random, 2)];
        let step = match random.below(4) {
            0 => format!(
                "{:?}",
                writer.write_vectored(&pieces.each_ref().map(|it| IoSlice::new(it)))
            ),
            _ => write_step(random, writer, true),
        };
        format!("{step} {writer:?}")
    }
    fn steps(random: &mut Random, mut writer: impl Write + std::fmt::Debug) -> Vec<String> {
        (0..8).map(|_| step(random, &mut writer)).collect()
    }
    fn with_seeks(random: &mut Random, mut to: impl Write + Seek + std::fmt::Debug) -> Vec<String> {
        (0..8).flat_map(|_| [step(random, &mut to), seek_step(random, &mut to)]).collect()
    }
    let mut bytes = text(random, 9);
    match random.below(10) {
        0 => steps(random, bytes.as_mut_slice()),
        1 => steps(random, VecDeque::from(bytes)),
        2 => steps(random, bytes),
        3 => steps(random, io::sink()),
        4 => with_seeks(random, io::empty()),
        5 => with_seeks(random, Cursor::new(bytes.as_mut_slice())),
        6 => with_seeks(random, Cursor::new(bytes.into_boxed_slice())),
        7 => with_seeks(random, Cursor::new([7; 20])),
        8 => with_seeks(random, Cursor::new(&mut bytes)),
        _ => with_seeks(random, Cursor::new(bytes)),
    }
}

/// The text of each kind of error and adapter, and some cases that chance would not find.
pub(crate) fn fixed_cases() -> Vec<String> {
    let describe = |error: Error| {
        let (kind, source) = (error.kind(), std::error::Error::source(&error).is_some());
        let facts = (error.raw_os_error(), error.get_ref().map(ToString::to_string), source);
        format!("{error} {error:>30} {error:?} {error:#?} {kind} {kind:?} {facts:?}")
    };
    let by_number = [-1, 0, 5, 9, 1000, i32::MIN]
        .into_iter()
        .map(Error::from_raw_os_error)
        .chain((1..135).map(Error::from_raw_os_error).filter(|it| it.kind() <= ErrorKind::Other));
    let mut errors: Vec<_> = by_number.collect();
    errors.sort_by_key(Error::kind);
    errors.extend([
        ErrorKind::InvalidData.into(),
        ErrorKind::Other.into(),
        Error::other("a \"text\""),
        Error::new(ErrorKind::UnexpectedEof, std::fmt::Error),
        Error::new(ErrorKind::WriteZero, Error::other("inner")),
        std::ffi::CString::new("\0").unwrap_err().into(),
        Vec::<u8>::new().try_reserve(usize::MAX).unwrap_err().into(),
        io::empty().read_exact(&mut [0]).unwrap_err(),
        io::repeat(0).read_to_end(&mut Vec::new()).unwrap_err(),
    ]);
    let mut lines: Vec<_> = errors.into_iter().map(describe).collect();

    let mut carrier = Error::other(Error::from(ErrorKind::NotFound));
    *carrier.get_mut().unwrap().downcast_mut::<Error>().unwrap() = ErrorKind::TimedOut.into();
    let carrier = carrier.downcast::<std::fmt::Error>().unwrap_err();
    let mut pieces = [&b"ab"[..], b"", b"cde", b"f"].map(IoSlice::new);
    let mut rest = &mut pieces[..];
    IoSlice::advance_slices(&mut rest, 3);
    let mut full = BufWriter::with_capacity(8, Cursor::new([0; 2]));
    let taken = full.write_vectored(rest);
    let mut wide = Cursor::new([1]).take(u64::MAX);
    let far = (wide.seek(SeekFrom::End(-1)), wide.get_ref().position(), wide.rewind());
    let mut exact = Vec::with_capacity(40_000);
    io::repeat(1).take(40_000).read_to_end(&mut exact).unwrap();
    lines.extend([
        format!("{:?}", (carrier.downcast::<Error>(), Error::from(ErrorKind::Other).into_inner())),
        format!("{rest:?} {taken:?} {:?}", full.into_inner().map_err(IntoInnerError::into_parts)),
        format!("{far:?} {wide:?} {:?}", (exact.len(), exact.capacity())),
        format!(
            "{:?}",
            (io::empty().chain(io::repeat(1)), io::empty().lines(), io::empty().split(1))
        ),
        format!(
            "{:?}",
            (BufReader::with_capacity(2, io::empty()).bytes(), LineWriter::new(io::sink()))
        ),
    ]);
    lines
}
