//! Variables. A subshell shares them until it changes one.

use std::sync::Arc;

use crate::{
    Bytes, Map, Result,
    limits::{copy, ensure_room},
    show,
    stop::fail,
};

#[derive(Clone, Default)]
pub(crate) struct Variable {
    pub(crate) value: Option<Arc<Bytes>>,
    pub(crate) exported: bool,
    pub(crate) read_only: bool,
}

/// Variables as they were, to put back after a command or a function.
pub(crate) type Saved = Vec<(Bytes, Option<Variable>)>;

#[derive(Clone, Default)]
pub(crate) struct Variables(Arc<Map<Bytes, Variable>>);

pub(crate) fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The length of the name that `text` starts with.
pub(crate) fn name_len(text: &[u8]) -> usize {
    match text.first() {
        Some(b'0'..=b'9') => 0,
        _ => text.iter().take_while(|&&byte| is_name_byte(byte)).count(),
    }
}

pub(crate) fn is_name(text: &[u8]) -> bool {
    !text.is_empty() && name_len(text) == text.len()
}

impl Variables {
    pub(crate) fn get(&self, name: &[u8]) -> Option<&[u8]> {
        self.0.get(name)?.value.as_deref().map(Vec::as_slice)
    }

    pub(crate) fn set(&mut self, name: &[u8], value: Bytes) -> Result {
        self.change(name, |variable| {
            if variable.read_only {
                fail!("{}: is read only", show(name));
            }
            match variable.value.as_mut().and_then(Arc::get_mut) {
                Some(old) => *old = value,
                None => variable.value = Some(Arc::new(value)),
            }
            Ok(())
        })?
    }

    /// Changes a variable, which is made if need be.
    pub(crate) fn change<T>(
        &mut self,
        name: &[u8],
        change: impl FnOnce(&mut Variable) -> T,
    ) -> Result<T> {
        let map = self.own()?;
        if let Some(variable) = map.get_mut(name) {
            return Ok(change(variable));
        }
        if !is_name(name) {
            fail!("{}: bad variable name", show(name));
        }
        map.try_reserve(1)?;
        ensure_room(0)?;
        Ok(change(map.entry(copy(name)?).or_default()))
    }

    pub(crate) fn unset(&mut self, name: &[u8]) -> Result {
        if self.0.get(name).is_some_and(|variable| variable.read_only) {
            fail!("{}: is read only", show(name));
        }
        self.own()?.remove(name);
        Ok(())
    }

    pub(crate) fn save(&self, name: &[u8], saved: &mut Saved) {
        if saved.iter().all(|(other, _)| other != name) {
            saved.push((name.to_vec(), self.0.get(name).cloned()));
        }
    }

    pub(crate) fn restore(&mut self, saved: Saved) {
        for (name, variable) in saved {
            let map = Arc::make_mut(&mut self.0);
            match variable {
                Some(variable) => map.insert(name, variable),
                None => map.remove(&name),
            };
        }
    }

    /// All of them, in order.
    pub(crate) fn sorted(&self) -> Result<Vec<(&Bytes, &Variable)>> {
        ensure_room(self.0.len() * size_of::<(&Bytes, &Variable)>())?;
        let mut all: Vec<_> = self.0.iter().collect();
        all.sort_unstable_by_key(|&(name, _)| name);
        Ok(all)
    }

    /// Those that a new shell inherits.
    pub(crate) fn exported(&self) -> Result<Self> {
        let mut exported = self.clone();
        exported.own()?.retain(|_, variable| {
            variable.read_only = false;
            variable.exported
        });
        Ok(exported)
    }

    fn own(&mut self) -> Result<&mut Map<Bytes, Variable>> {
        if Arc::strong_count(&self.0) > 1 {
            ensure_room(self.0.capacity() * 2 * size_of::<(Bytes, Variable)>())?;
        }
        Ok(Arc::make_mut(&mut self.0))
    }
}
