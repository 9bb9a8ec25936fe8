//! A queue whose steps take constant time and never allocate, so they suit a critical section.

use alloc::boxed::Box;
use core::{cell::Cell, ptr::NonNull};

/// A message, boxed before it is queued.
pub(super) struct Node<T> {
    pub(super) message: T,
    next: Link<T>,
}

type Link<T> = Option<NonNull<Node<T>>>;

impl<T> Node<T> {
    pub(super) fn new(message: T) -> Box<Self> {
        Box::new(Self { message, next: None })
    }
}

pub(super) struct Queue<T> {
    first: Cell<Link<T>>,
    last: Cell<Link<T>>,
    len: Cell<usize>,
}

// SAFETY: the queue owns its nodes.
unsafe impl<T: Send> Send for Queue<T> {}

impl<T> Queue<T> {
    pub(super) const fn new() -> Self {
        Self { first: Cell::new(None), last: Cell::new(None), len: Cell::new(0) }
    }

    pub(super) fn len(&self) -> usize {
        self.len.get()
    }

    pub(super) fn push(&self, node: Box<Node<T>>) {
        let node = Some(NonNull::from(Box::leak(node)));
        match self.last.replace(node) {
            // SAFETY: the queue owns the node, and lends no reference to it.
            Some(last) => unsafe { (*last.as_ptr()).next = node },
            None => self.first.set(node),
        }
        self.len.update(|len| len + 1);
    }

    pub(super) fn pop(&self) -> Option<Box<Node<T>>> {
        // SAFETY: `push` leaked this box, and the next lines unlink it.
        let mut node = unsafe { Box::from_raw(self.first.get()?.as_ptr()) };
        self.first.set(node.next.take());
        if self.first.get().is_none() {
            self.last.set(None);
        }
        self.len.update(|len| len - 1);
        Some(node)
    }
}

impl<T> Drop for Queue<T> {
    fn drop(&mut self) {
        while self.pop().is_some() {}
    }
}
