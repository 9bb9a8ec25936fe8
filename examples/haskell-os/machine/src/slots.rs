//! Rust values that Haskell holds by number.

use freehs_runtime::{Call, Error, Outcome};

use crate::failure;

struct Slots<T>(Vec<Option<T>>);

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

/// Keeps a value, and replies with its number.
pub(crate) fn keep<T: 'static>(call: &mut Call, value: T) -> Outcome {
    let Slots(slots) = call.state();
    let index = slots.iter().position(Option::is_none).unwrap_or(slots.len());
    match slots.get_mut(index) {
        Some(slot) => *slot = Some(value),
        None => slots.push(Some(value)),
    }
    Ok((index as i64).into())
}

/// The value that the first argument names.
pub(crate) fn get<'a, T: 'static>(call: &'a mut Call) -> Result<&'a mut T, Error> {
    slot(call).and_then(Option::as_mut).ok_or(failure("already closed"))
}

/// Drops the value that the first argument names.
pub(crate) fn release<T: 'static>(call: &mut Call) -> Outcome {
    slot::<T>(call).map(Option::take);
    Ok(().into())
}

fn slot<'a, T: 'static>(call: &'a mut Call) -> Option<&'a mut Option<T>> {
    let index = call.int(0) as usize;
    call.state::<Slots<T>>().0.get_mut(index)
}
