//! Locks, channels and thread-locals, as far as one thread can use them.
#![allow(deprecated)]

use std::{
    backtrace::Backtrace,
    cell::{Cell, RefCell},
    error::Error,
    panic::{self, RefUnwindSafe, UnwindSafe},
    sync::{
        Arc, Barrier, Condvar, Mutex, PoisonError, RwLock, RwLockWriteGuard, TryLockError,
        mpsc::{self, RecvError, RecvTimeoutError, SendError, TryRecvError, TrySendError},
    },
    thread,
    time::{Duration, Instant},
};

const MOMENT: Duration = Duration::from_millis(3);

macro_rules! show {
    ($($value:expr),* $(,)?) => { $(println!("{} = {:?}", stringify!($value), $value);)* };
}

fn main() {
    locks();
    channels();
    errors();
    threads();
    locals();
    show!(panic::catch_unwind(|| 7).ok(), Backtrace::disabled(), Backtrace::capture().status());
    dbg!();
    show!(dbg!(1 + 1) * 2, dbg!("a", Some(vec![1]),), dbg!(String::from("temporary").as_str()));
}

fn locks() {
    fn shareable(_: &(impl Send + Sync + UnwindSafe + RefUnwindSafe + ?Sized)) {}

    let mutex: Arc<Mutex<[u8]>> = Arc::new(Mutex::from([1, 2]));
    let mut guard = mutex.lock().unwrap();
    guard[0] = 9;
    show!(mutex, mutex.try_lock(), guard, mutex.is_poisoned());
    drop(guard);
    show!(mutex, Mutex::<u8>::default().into_inner(), Mutex::new(1).get_mut());

    let table = RwLock::new(String::from("a"));
    let readers = (table.read().unwrap(), table.read().unwrap());
    show!(table, table.try_write(), readers.0.to_string());
    drop(readers.0);
    show!(table.try_write());
    drop(readers.1);
    let mut writer = table.write().unwrap();
    writer.push('b');
    show!(table, table.try_read(), table.try_write());
    let reader = RwLockWriteGuard::downgrade(writer);
    show!(reader, table.try_read(), table.try_write());
    drop(reader);
    show!(table.try_write());

    let (count, changed, start) = (Mutex::new(0), Condvar::new(), Instant::now());
    changed.notify_all();
    show!(changed, changed.wait_while(count.lock().unwrap(), |count| *count != 0));
    show!(changed.wait_timeout(count.lock().unwrap(), MOMENT), start.elapsed() >= MOMENT);
    show!(changed.wait_timeout_while(count.lock().unwrap(), MOMENT, |_| true));
    show!(changed.wait_timeout_while(count.lock().unwrap(), MOMENT, |_| false));
    show!(changed.wait_timeout_ms(count.lock().unwrap(), 1));
    show!(Barrier::new(1), Barrier::new(1).wait(), Barrier::new(0).wait().is_leader());
    shareable(&(
        Mutex::new(Cell::new(0)),
        RwLock::new(0),
        changed,
        Barrier::new(1),
        thread::current(),
    ));
    shareable(&mpsc::channel::<Cell<u8>>().0);
}

fn channels() {
    let (sender, receiver) = mpsc::channel();
    let second = sender.clone();
    (0..50).for_each(|n| [&sender, &second][n % 2].send(n).unwrap());
    show!(receiver.recv(), receiver.try_iter().sum::<usize>(), receiver.try_recv());
    let start = Instant::now();
    show!(receiver.recv_timeout(MOMENT), start.elapsed() >= MOMENT, sender, receiver.iter());
    show!(sender.send(7), drop(sender), second.send(8), receiver.recv_timeout(Duration::MAX));
    show!(drop(second), receiver.iter().collect::<Vec<_>>(), receiver.recv(), receiver.try_recv());
    show!(receiver.recv_timeout(MOMENT), receiver.into_iter());

    let token = Arc::new(());
    let (sender, receiver) = mpsc::sync_channel(2);
    show!(sender, sender.send(token.clone()), sender.try_send(token.clone()));
    show!(sender.try_send(token.clone()), Arc::strong_count(&token), receiver.recv());
    show!(drop(receiver), Arc::strong_count(&token));
    show!(sender.send(token.clone()), sender.try_send(token.clone()), Arc::strong_count(&token));

    let (sender, receiver) = mpsc::sync_channel(0);
    show!(sender.try_send(1), receiver.recv_timeout(MOMENT), sender.try_send(2));
    show!(drop(receiver), sender.send(3).map_err(|error| error.0));
}

fn errors() {
    let errors: [&dyn Error; 11] = [
        &PoisonError::new(()),
        &TryLockError::from(PoisonError::new(())),
        &TryLockError::<()>::WouldBlock,
        &SendError(()),
        &TrySendError::Full(()),
        &TrySendError::from(SendError(())),
        &RecvError,
        &TryRecvError::Empty,
        &TryRecvError::from(RecvError),
        &RecvTimeoutError::Timeout,
        &RecvTimeoutError::from(RecvError),
    ];
    for error in errors {
        println!("{error:?}: {error:>55} {:?}", error.source());
    }
}

fn threads() {
    let main = thread::current();
    show!(main, main.id() == thread::current().id(), thread::panicking());
    main.unpark();
    main.unpark();
    thread::park();
    let start = Instant::now();
    thread::park_timeout(MOMENT);
    thread::yield_now();
    show!(start.elapsed() >= MOMENT, thread::available_parallelism().is_ok());
    show!(thread::scope(|scope| format!("{scope:?}")));
}

fn locals() {
    thread_local! {
        /// Has an attribute.
        pub static CALLS: Cell<u32> = const { Cell::new(0) };
        static NAMES: RefCell<Vec<&'static str>> = {
            CALLS.set(CALLS.get() + 1);
            RefCell::new(vec!["first"])
        };
        static PRESET: Cell<u8> = unreachable!();
    }
    thread_local!(static PLAIN: String = "plain".into());
    thread_local!();

    show!(CALLS.get(), NAMES.with_borrow_mut(|names| names.push("second")), CALLS.replace(5));
    show!(NAMES.replace(vec!["third"]), NAMES.with_borrow(Vec::len), NAMES.take(), CALLS.take());
    show!(PRESET.set(3), PRESET.get(), NAMES.set(vec!["last"]), NAMES.with(|it| it.clone()));
    show!(PLAIN, PLAIN.try_with(String::len));
}
