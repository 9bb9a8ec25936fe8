//! The file that holds a compiled program.
//!
//! | bytes | holds |
//! |---|---|
//! | 4 | `\0hs`, and the version |
//! | 4 | the FNV-1a hash of all that follows |
//! | 20 | the fields of [`Layout`], and the length of the code, each in four little-endian bytes |
//! | | the code |
//! | | the name of each import, and a NUL |

use crate::{Function, Import};
use std::fmt;

const MAGIC: &[u8] = b"\0hs";
const VERSION: u8 = 1;
const HASHED_FROM: usize = 8;
const HEADER: usize = 28;

/// What the machine must know about the code.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    /// The address of the action that the main thread runs.
    pub entry: u32,
    /// The most slots that any function pushes.
    pub frame: u32,
    /// How many top-level constants there are.
    pub constants: u32,
    /// Where their functions' addresses are listed, in three bytes each.
    pub constant_table: u32,
}

/// Assembles an image.
pub fn encode(layout: Layout, code: &[u8], imports: &[String]) -> Vec<u8> {
    let Layout { entry, frame, constants, constant_table } = layout;
    let fields = [entry, frame, constants, constant_table, code.len() as u32];
    let mut body: Vec<u8> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
    body.extend(code);
    body.extend(imports.iter().flat_map(|name| name.bytes().chain([0])));
    [MAGIC, &[VERSION], &hash(&body).to_le_bytes(), &body].concat()
}

/// Why an image cannot run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ImageError {
    /// The bytes are something else.
    NotAnImage,
    /// Another version of freehs made it.
    Version,
    /// It is cut short or altered.
    Damaged,
    /// No table has a function of this name.
    MissingImport(String),
}

impl fmt::Display for ImageError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::NotAnImage => "this is not a compiled Haskell program",
            Self::Version => "another version of freehs compiled this program: compile it again",
            Self::Damaged => "the compiled program is damaged",
            Self::MissingImport(name) => {
                return write!(out, "nothing supplies the foreign import \"{name}\"");
            }
        })
    }
}

impl std::error::Error for ImageError {}

/// A compiled program, which runs where it lies, in flash or in RAM.
#[derive(Debug, Clone, Copy)]
pub struct Image<'a> {
    pub(crate) layout: Layout,
    pub(crate) code: &'a [u8],
    names: &'a [u8],
}

impl<'a> Image<'a> {
    /// Checks the version and the checksum.
    pub fn new(bytes: &'a [u8]) -> Result<Self, ImageError> {
        match bytes.strip_prefix(MAGIC) {
            None | Some([]) => return Err(ImageError::NotAnImage),
            Some([VERSION, ..]) => {}
            Some(_) => return Err(ImageError::Version),
        }
        Self::parse(bytes)
            .filter(|_| field(bytes, 1) == hash(&bytes[HASHED_FROM..]))
            .ok_or(ImageError::Damaged)
    }

    /// An image that is part of the program, for [`link!`](crate::link).
    #[doc(hidden)]
    pub const fn embedded(bytes: &'a [u8]) -> Self {
        assert!(matches!(bytes, [0, b'h', b's', VERSION, ..]), "not an image from this freehs");
        Self::parse(bytes).expect("the image is cut short")
    }

    const fn parse(bytes: &'a [u8]) -> Option<Self> {
        let Some((_, body)) = bytes.split_at_checked(HEADER) else { return None };
        let Some((code, names)) = body.split_at_checked(field(bytes, 6) as usize) else {
            return None;
        };
        let layout = Layout {
            entry: field(bytes, 2),
            frame: field(bytes, 3),
            constants: field(bytes, 4),
            constant_table: field(bytes, 5),
        };
        Some(Self { layout, code, names })
    }

    /// Finds each of the program's imports in the first of the tables that has it.
    pub fn link(&self, tables: &[&[Import]]) -> Result<Vec<Function>, ImageError> {
        let missing = |name| ImageError::MissingImport(String::from_utf8_lossy(name).into_owned());
        let mut functions = Vec::new();
        let mut rest = self.names;
        while let Some((name, more)) = first_name(rest) {
            functions.push(find(tables, name).ok_or_else(|| missing(name))?);
            rest = more;
        }
        Ok(functions)
    }

    #[doc(hidden)]
    pub const fn import_count(&self) -> usize {
        let (mut count, mut rest) = (0, self.names);
        while let Some((_, more)) = first_name(rest) {
            (count, rest) = (count + 1, more);
        }
        count
    }

    #[doc(hidden)]
    pub const fn link_constant<const N: usize>(&self, tables: &[&[Import]]) -> [Function; N] {
        let mut functions: [Function; N] = [|_| crate::unsound(); N];
        let (mut index, mut rest) = (0, self.names);
        while let Some((name, more)) = first_name(rest) {
            functions[index] = match (find(tables, name), str::from_utf8(name)) {
                (Some(function), _) => function,
                // No table has the foreign import that this error names.
                (None, Ok(name)) => panic!("{}", name),
                (None, Err(_)) => panic!("the image is damaged"),
            };
            (index, rest) = (index + 1, more);
        }
        functions
    }
}

/// Links an embedded image while the firmware compiles, and gives `(Image, &[Function])`.
///
/// The arguments are constants: the image's bytes, and a slice of tables of [`Import`]. Functions
/// that the program does not import stay out of the firmware, and one that no table has is a
/// compile error that names it.
#[macro_export]
macro_rules! link {
    ($bytes:expr, $tables:expr $(,)?) => {{
        const LINKED: $crate::Image<'static> = $crate::Image::embedded($bytes);
        static FUNCTIONS: [$crate::Function; LINKED.import_count()] = LINKED.link_constant($tables);
        (LINKED, FUNCTIONS.as_slice())
    }};
}

const fn field(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}

fn hash(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811c_9dc5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

const fn first_name(names: &[u8]) -> Option<(&[u8], &[u8])> {
    let mut length = 0;
    while length < names.len() {
        if names[length] == 0 {
            return Some((names.split_at(length).0, names.split_at(length + 1).1));
        }
        length += 1;
    }
    None
}

const fn find(mut tables: &[&[Import]], name: &[u8]) -> Option<Function> {
    while let [table, later @ ..] = tables {
        let mut table = *table;
        while let [(known, function), rest @ ..] = table {
            if equal(known.as_bytes(), name) {
                return Some(*function);
            }
            table = rest;
        }
        tables = later;
    }
    None
}

const fn equal(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right)
        && *a == *b
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}
