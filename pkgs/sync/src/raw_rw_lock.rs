//! The protocol of a `RwLock`. A writer holds a mutex throughout, and a reader that finds a writer
//! passes through that mutex, so the order of waiting, loans of priority and poison are the mutex's.

use freestd_sched::{Locked, RawMutex, Slot, WaitQueue, forget_undo, locked, note_undo};

pub(crate) struct RawRwLock {
    gate: RawMutex,
    /// The gate's holder writes, or waits for the readers to leave.
    has_writer: Slot<bool>,
    readers: Slot<usize>,
    last_reader: WaitQueue,
}

impl RawRwLock {
    pub(crate) const fn new() -> Self {
        Self {
            gate: RawMutex::new(),
            has_writer: Slot::new(false),
            readers: Slot::new(0),
            last_reader: WaitQueue::new(),
        }
    }

    #[track_caller]
    pub(crate) fn read(&self) {
        if !self.join_readers() {
            self.gate.lock();
            self.read_past_gate();
        }
    }

    pub(crate) fn try_read(&self) -> bool {
        self.join_readers() || self.gate.try_lock().then(|| self.read_past_gate()).is_some()
    }

    fn join_readers(&self) -> bool {
        let joined = locked(|lock| !self.has_writer.get(lock) && self.count_reader(lock));
        joined.then(|| self.note_reader()).is_some()
    }

    fn read_past_gate(&self) {
        self.add_reader();
        // SAFETY: the caller has the gate. A writer that panicked has left its flag set.
        unsafe { self.end_write() };
    }

    /// For the holder of the gate.
    pub(crate) fn add_reader(&self) {
        assert!(locked(|lock| self.count_reader(lock)), "a RwLock has too many readers");
        self.note_reader();
    }

    fn count_reader(&self, lock: &Locked) -> bool {
        self.readers.get(lock).checked_add(1).map(|count| self.readers.set(lock, count)).is_some()
    }

    fn note_reader(&self) {
        unsafe fn undo(lock: *const ()) {
            // SAFETY: the abandoned thread still borrows the lock.
            unsafe { &*lock.cast::<RawRwLock>() }.drop_reader();
        }
        // SAFETY: the guard borrows the lock, and a contained thread may not leak a guard.
        unsafe { note_undo(undo, (&raw const *self).cast()) };
    }

    /// # Safety
    /// The caller must be a reader.
    pub(crate) unsafe fn end_read(&self) {
        forget_undo((&raw const *self).cast());
        self.drop_reader();
    }

    fn drop_reader(&self) {
        locked(|lock| {
            if self.readers.update(lock, |count| count - 1) == 0 {
                self.last_reader.wake_one(lock);
            }
        });
    }

    #[track_caller]
    pub(crate) fn write(&self) {
        self.gate.lock();
        self.last_reader.wait(|lock| {
            self.has_writer.set(lock, true);
            (self.readers.get(lock) == 0).then_some(())
        });
    }

    pub(crate) fn try_write(&self) -> bool {
        if !self.gate.try_lock() {
            return false;
        }
        let is_alone = locked(|lock| self.has_writer.update(lock, |_| self.readers.get(lock) == 0));
        if !is_alone {
            // SAFETY: it was taken above.
            unsafe { self.gate.unlock() };
        }
        is_alone
    }

    /// # Safety
    /// The caller must hold the gate.
    pub(crate) unsafe fn end_write(&self) {
        locked(|lock| self.has_writer.set(lock, false));
        // SAFETY: the caller's promise.
        unsafe { self.gate.unlock() };
    }

    pub(crate) fn was_taken_over(&self) -> bool {
        self.gate.was_taken_over()
    }

    pub(crate) fn is_poisoned(&self) -> bool {
        self.gate.is_poisoned()
    }

    pub(crate) fn clear_poison(&self) {
        self.gate.clear_poison();
    }
}
