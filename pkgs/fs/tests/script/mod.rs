//! Seeded operations on whichever paths and strings the parent module names.

use std::{
    borrow::Cow,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
    sync::Arc,
};

use super::{
    OsStr, OsString, Random,
    path::{self, Path, PathBuf},
};

fn string(random: &mut Random, pieces: &[&[u8]], most: usize) -> OsString {
    // SAFETY: on Unix, as on a board, any bytes will do.
    unsafe { OsString::from_encoded_bytes_unchecked(random.bytes(pieces, most)) }
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// What the values that `seed` chooses say about themselves and each other.
pub(crate) fn transcript(seed: u32) -> Vec<String> {
    let random = &mut Random(seed.wrapping_mul(0x0101_0101) ^ seed << 7);
    if seed.is_multiple_of(8) { strings(random) } else { paths(random) }
}

fn strings(random: &mut Random) -> Vec<String> {
    let pieces: &[&[u8]] =
        &[b"a", b"A", b"'", b"\"", b"\\", b"\n", b"\0", b"\xcc\x81", b"\xe2\x82", b"\xac", b"\xff"];
    let (a, b) = (string(random, pieces, 4), string(random, pieces, 2));
    let mut joined: OsString = [a.as_os_str(), &b].into_iter().collect();
    joined.make_ascii_uppercase();
    let boxes = (Box::<OsStr>::from(&*a).clone().into_os_string(), Rc::<OsStr>::from(&*a));
    vec![
        format!("{a:?} {b:?} {joined:?} {boxes:?} {:?}", Arc::<OsStr>::from(b.clone())),
        format!("{0} {0:>6} {0:*^7} {0:5.1} {0:?} {1:9?}", a.display(), a),
        format!("{:?}", (a.to_str(), a.to_string_lossy(), a.clone().into_string(), a.len())),
        format!("{:?}", (a.to_ascii_lowercase(), a.is_ascii(), a.eq_ignore_ascii_case(&b))),
        format!("{:?}", (a.cmp(&b), a == "a", a.partial_cmp("a"), Cow::Borrowed(&*a) < b)),
    ]
}

fn paths(random: &mut Random) -> Vec<String> {
    let pieces: &[&[u8]] = &[b"/", b"/", b"/", b".", b".", b"..", b"a", b"b", b"a.b", b"\xff"];
    let a = PathBuf::from(string(random, pieces, 8));
    let b = PathBuf::from(string(random, pieces, 3));
    let extension = string(random, &pieces[3..], 2);
    let tidy: PathBuf = a.components().collect();
    let text = tidy.to_string_lossy().into_owned();
    let mut lines = vec![
        format!("{:?}", (*a == *text, *a == text, a == text, text == a, *text == *a)),
        format!("{a:?} {b:?} {extension:?} {tidy:?} {:>9}", a.display()),
        format!("{:?}", (a.components(), a.iter(), a.ancestors().collect::<Vec<_>>())),
        format!("{:?}", (a.file_name(), a.file_stem(), a.file_prefix(), a.extension())),
        format!("{:?}", (a.is_absolute(), a.is_relative(), a.starts_with(&b), a.ends_with(&b))),
        format!("{:?}", (a.strip_prefix(&b), a.join(&b), a.with_file_name(&b))),
        format!("{:?}", (a.with_extension(&extension), a.with_added_extension(&extension))),
        format!("{:?}", (a == b, a.cmp(&b), a.components().cmp(b.components()), a == tidy)),
        format!("{:?}", (hash(&a) == hash(&tidy), a == b && hash(&a) != hash(&b))),
        format!("{:?}", (a == *tidy.as_os_str(), a == *tidy.to_string_lossy(), b < *a.as_os_str())),
        format!("{:?}", (Box::<Path>::from(&*a).into_path_buf(), Rc::<Path>::from(b.clone()))),
        format!("{:?}", (!a.is_relative() || a.as_os_str().is_empty()).then(|| path::absolute(&a))),
    ];
    let mut rest = a.components();
    for _ in 0..5 {
        let taken = if random.below(2) == 0 { rest.next() } else { rest.next_back() };
        lines.push(format!("{taken:?} {:?} {}", rest.as_path(), rest == b.components()));
    }
    let mut edited = a.clone();
    for _ in 0..4 {
        let outcome = match random.below(5) {
            0 => ("pop", edited.pop()),
            1 => ("set_extension", edited.set_extension(&extension)),
            2 => ("add_extension", edited.add_extension(&extension)),
            3 => {
                edited.push(&b);
                ("push", true)
            }
            _ => {
                edited.set_file_name(&extension);
                ("set_file_name", true)
            }
        };
        lines.push(format!("{outcome:?} {edited:?}"));
    }
    lines
}
