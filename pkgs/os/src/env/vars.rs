//! Variables. A program starts with none.

use alloc::{
    string::String,
    vec::{self, Vec},
};
use core::{error, fmt, marker::PhantomData};

use freestd_fs::os_str::{OsStr, OsString};
use freestd_sync::Mutex;

use super::unicode;
use crate::lock;

static VARIABLES: Mutex<Vec<(OsString, OsString)>> = Mutex::new(Vec::new());

/// The value of a variable.
#[must_use]
pub fn var_os<K: AsRef<OsStr>>(key: K) -> Option<OsString> {
    fn find(key: &OsStr) -> Option<OsString> {
        lock(&VARIABLES).iter().find(|(name, _)| name == key).map(|(_, value)| value.clone())
    }
    find(key.as_ref())
}

/// The value of a variable, as text.
pub fn var<K: AsRef<OsStr>>(key: K) -> Result<String, VarError> {
    var_os(key).ok_or(VarError::NotPresent)?.into_string().map_err(VarError::NotUnicode)
}

/// Sets a variable.
///
/// # Safety
///
/// It is always safe here. It is `unsafe` because std's is.
///
/// # Panics
///
/// If `key` is empty or has a `=` or a NUL, or `value` has a NUL.
pub unsafe fn set_var<K: AsRef<OsStr>, V: AsRef<OsStr>>(key: K, value: V) {
    assign(key.as_ref(), Some(value.as_ref()));
}

/// Removes a variable.
///
/// # Safety
///
/// As [`set_var`], and it panics at the same keys.
pub unsafe fn remove_var<K: AsRef<OsStr>>(key: K) {
    assign(key.as_ref(), None);
}

fn assign(key: &OsStr, value: Option<&OsStr>) {
    let has = |text: &OsStr, byte| text.as_encoded_bytes().contains(&byte);
    assert!(
        !(key.is_empty() || has(key, b'=') || has(key, 0) || value.is_some_and(|it| has(it, 0))),
        "an environment variable's name cannot be empty or have a `=`, nor can it or its value have a NUL"
    );
    let mut variables = lock(&VARIABLES);
    match (variables.iter_mut().find(|(name, _)| name == key), value) {
        (Some((_, old)), Some(value)) => *old = value.into(),
        (None, Some(value)) => variables.push((key.into(), value.into())),
        (_, None) => variables.retain(|(name, _)| name != key),
    }
}

/// Why a variable has no text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VarError {
    /// It is not set.
    NotPresent,
    /// Its value is not UTF-8.
    NotUnicode(OsString),
}

impl fmt::Display for VarError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotPresent => f.write_str("environment variable not found"),
            Self::NotUnicode(value) => {
                write!(f, "environment variable was not valid unicode: {value:?}")
            }
        }
    }
}

impl error::Error for VarError {}

/// See [`vars_os`].
#[must_use]
pub struct VarsOs(vec::IntoIter<(OsString, OsString)>, PhantomData<*const ()>);

/// See [`vars`].
#[must_use]
pub struct Vars(VarsOs);

/// The name and value of each variable, as they are now.
pub fn vars_os() -> VarsOs {
    VarsOs(lock(&VARIABLES).clone().into_iter(), PhantomData)
}

/// As [`vars_os`]. The iterator panics at a variable that is not UTF-8.
pub fn vars() -> Vars {
    Vars(vars_os())
}

list!(VarsOs of (OsString, OsString), core::convert::identity, 0);
list!(Vars of (String, String), |(name, value)| (unicode(name), unicode(value)), 0.0);
