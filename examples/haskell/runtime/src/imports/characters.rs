use crate::{Call, Import, Outcome};

/// `Data.Char` past ASCII, from Rust's Unicode tables.
pub const UNICODE: &[Import] = &[
    ("char.isLetter", |call| test(call, |c| c.is_alphabetic() && !c.is_numeric())),
    ("char.isNumber", |call| test(call, char::is_numeric)),
    ("char.isUpper", |call| test(call, |c| c.is_uppercase() && !c.is_numeric())),
    ("char.isLower", |call| test(call, |c| c.is_lowercase() && !c.is_numeric())),
    ("char.toUpper", |call| convert(call, char::to_uppercase)),
    ("char.toLower", |call| convert(call, char::to_lowercase)),
];

/// Smaller than [`UNICODE`] by some kilobytes: it knows no letter past U+00FF.
pub const LATIN_1: &[Import] = &[
    ("char.isLetter", |call| Ok((is_upper(call) || is_lower(call)).into())),
    ("char.isNumber", |call| Ok(matches!(call.int(0), 0xb2 | 0xb3 | 0xb9 | 0xbc..=0xbe).into())),
    ("char.isUpper", |call| Ok(is_upper(call).into())),
    ("char.isLower", |call| Ok(is_lower(call).into())),
    ("char.toUpper", |call| {
        let has_upper = matches!(call.int(0), 0xe0..=0xf6 | 0xf8..=0xfe);
        Ok((call.int(0) - 32 * i64::from(has_upper)).into())
    }),
    ("char.toLower", |call| Ok((call.int(0) + 32 * i64::from(is_upper(call))).into())),
];

fn is_upper(call: &Call) -> bool {
    matches!(call.int(0), 0xc0..=0xd6 | 0xd8..=0xde)
}

fn is_lower(call: &Call) -> bool {
    matches!(call.int(0), 0xb5 | 0xdf..=0xf6 | 0xf8..=0xff)
}

fn test(call: &Call, holds: fn(char) -> bool) -> Outcome {
    Ok(char::from_u32(call.int(0) as u32).is_some_and(holds).into())
}

/// A character whose other case is several characters stays as it is.
fn convert<I: ExactSizeIterator<Item = char>>(call: &Call, case: fn(char) -> I) -> Outcome {
    let converted = char::from_u32(call.int(0) as u32).map(case).filter(|all| all.len() == 1);
    Ok(converted.and_then(|mut one| one.next()).map_or(call.int(0).into(), Into::into))
}
