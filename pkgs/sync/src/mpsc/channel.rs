//! The state that the ends of a channel share. No message is moved or dropped in a critical section.

use alloc::boxed::Box;
use core::{
    cell::Cell,
    panic::{RefUnwindSafe, UnwindSafe},
    ptr::NonNull,
};

use freestd_hooks::Guarded;

use super::{
    RecvError, SendError, TrySendError,
    queue::{Node, Queue},
};
use crate::wait;

struct State<T> {
    queue: Queue<T>,
    /// Zero makes a rendezvous, in which the queue holds only the message that is being handed over.
    capacity: usize,
    /// Every `End`. The last one frees the state; `Arc` would need compare-and-swap.
    ends: Cell<usize>,
    has_receiver: Cell<bool>,
    receiver_waits: Cell<bool>,
    received: Cell<usize>,
}

/// A sender's or the receiver's share of a channel.
pub(super) struct End<T>(NonNull<Guarded<State<T>>>);

// SAFETY: the state is guarded, and only passes messages from one context to another.
unsafe impl<T: Send> Send for End<T> {}
// SAFETY: as above.
unsafe impl<T: Send> Sync for End<T> {}
impl<T> UnwindSafe for End<T> {}
impl<T> RefUnwindSafe for End<T> {}

impl<T> End<T> {
    /// The two ends of a new channel.
    pub(super) fn pair(capacity: usize) -> (Self, Self) {
        let state = NonNull::from(Box::leak(Box::new(Guarded::new(State {
            queue: Queue::new(),
            capacity,
            ends: Cell::new(2),
            has_receiver: Cell::new(true),
            receiver_waits: Cell::new(false),
            received: Cell::new(0),
        }))));
        (Self(state), Self(state))
    }

    fn with<R>(&self, work: impl FnOnce(&State<T>) -> R) -> R {
        // SAFETY: the state lives for as long as any end.
        unsafe { self.0.as_ref() }.with(work)
    }

    pub(super) fn try_send(&self, message: T) -> Result<(), TrySendError<T>> {
        let mut node = Some(Node::new(message));
        let connected = self.with(|state| {
            state.offer(&mut node, state.capacity.max(state.receiver_waits.get().into()))
        });
        match node {
            None => Ok(()),
            Some(node) if connected => Err(TrySendError::Full(node.message)),
            Some(node) => Err(TrySendError::Disconnected(node.message)),
        }
    }

    #[track_caller]
    pub(super) fn send(&self, message: T) -> Result<(), SendError<T>> {
        const OPERATION: &str = "SyncSender::send";
        let mut node = Some(Node::new(message));
        // For a rendezvous that nobody awaits yet: the count of messages received before this one.
        let turn = wait::until(OPERATION, || {
            self.with(|state| {
                let connected = state.offer(&mut node, state.capacity.max(1));
                let unmet = connected && state.capacity == 0 && !state.receiver_waits.get();
                (node.is_none() || !connected).then_some(unmet.then_some(state.received.get()))
            })
        });
        if let Some(turn) = turn {
            node = wait::until(OPERATION, || {
                self.with(|state| match (state.received.get() != turn, state.has_receiver.get()) {
                    (true, _) => Some(None),
                    (false, false) => Some(state.queue.pop()),
                    (false, true) => None,
                })
            });
        }
        node.map_or(Ok(()), |node| Err(SendError(node.message)))
    }

    /// `None` if the channel is empty for now. The receiver then counts as waiting if it `will_wait`.
    pub(super) fn poll(&self, will_wait: bool) -> Option<Result<T, RecvError>> {
        let outcome = self.with(|state| {
            let outcome = match state.queue.pop() {
                Some(node) => {
                    state.received.update(|count| count.wrapping_add(1));
                    Some(Ok(node))
                }
                None => (state.ends.get() == 1).then_some(Err(RecvError)),
            };
            state.receiver_waits.set(will_wait && outcome.is_none());
            outcome
        });
        outcome.map(|result| result.map(|node| node.message))
    }

    /// Refuses further messages, and drops those that no sender will take back.
    pub(super) fn close(&self) {
        let buffered = self.with(|state| {
            state.has_receiver.set(false);
            state.capacity > 0
        });
        while buffered && self.with(|state| state.queue.pop()).is_some() {}
    }
}

impl<T> State<T> {
    /// Queues `node` if fewer than `limit` are queued. Returns whether there is a receiver.
    fn offer(&self, node: &mut Option<Box<Node<T>>>, limit: usize) -> bool {
        let connected = self.has_receiver.get();
        if let Some(node) = node.take_if(|_| connected && self.queue.len() < limit) {
            self.queue.push(node);
        }
        connected
    }
}

impl<T> Clone for End<T> {
    fn clone(&self) -> Self {
        let counted = self.with(|state| state.ends.get().checked_add(1).map(|n| state.ends.set(n)));
        assert!(counted.is_some(), "a channel has too many senders");
        Self(self.0)
    }
}

impl<T> Drop for End<T> {
    fn drop(&mut self) {
        // The outer section ends the borrow in `with` before another end can free the state.
        let ends =
            freestd_hooks::critical(|| self.with(|state| state.ends.replace(state.ends.get() - 1)));
        if ends == 1 {
            // SAFETY: `pair` leaked this box, and this was its last end.
            drop(unsafe { Box::from_raw(self.0.as_ptr()) });
        }
    }
}
