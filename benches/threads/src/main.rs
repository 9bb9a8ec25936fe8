//! Prints a line of work, implementation and figure for each measurement. Its board runs one
//! instruction in each 8 ns.

use std::{
    alloc::System,
    arena::Tracker,
    executor::block_on,
    future::poll_fn,
    hint::black_box,
    sched::{BuilderExt, Priority},
    sync::{Mutex, mpsc},
    task::Poll,
    thread::{self, Builder},
    time::Instant,
};

use embassy_sync::{blocking_mutex::raw::CriticalSectionRawMutex, channel::Channel, mutex};

#[global_allocator]
static HEAP: Tracker<System> = Tracker::new(System);

const ROUNDS: u32 = 4000;
const CAPACITY: usize = 8;

/// The instructions in one call of `work`, with the loop's own.
#[inline(never)]
fn count(work: &mut dyn FnMut()) -> f64 {
    let (work, start) = (black_box(work), Instant::now());
    (0..ROUNDS).for_each(|_| work());
    instructions(start, Instant::now()) / f64::from(ROUNDS)
}

fn instructions(from: Instant, to: Instant) -> f64 {
    (to - from).as_nanos() as f64 / 8.0
}

fn report(work: &str, by: &str, figure: f64) {
    println!("{work}\t{by}\t{figure:.0}");
}

fn main() {
    let empty = count(&mut || ());
    let net = |work: &mut dyn FnMut()| count(work) - empty;

    let other =
        thread::spawn(|| (count(&mut thread::yield_now), thread::yield_now(), thread::yield_now()));
    thread::yield_now();
    report("yield", "freestd", count(&mut thread::yield_now) / 2.0 - empty);
    other.join().unwrap();

    let ours = Mutex::new(());
    report("lock", "freestd", net(&mut || drop(ours.lock().unwrap())));
    let theirs = mutex::Mutex::<CriticalSectionRawMutex, ()>::new(());
    report("lock", "embassy", net(&mut || drop(theirs.try_lock().unwrap())));

    let (sender, receiver) = mpsc::sync_channel(CAPACITY);
    report(
        "channel",
        "freestd",
        pass(|word| sender.try_send(word).ok().and(receiver.try_recv().ok())),
    );
    let theirs = Channel::<CriticalSectionRawMutex, u32, CAPACITY>::new();
    report(
        "channel",
        "embassy",
        pass(|word| theirs.try_send(word).ok().and(theirs.try_receive().ok())),
    );

    report("hand-off", "freestd", hand_off());
    report("round trip", "freestd", round_trip(net));
    report("task", "freestd", task(block_on));
    report("task", "embassy", task(on_embassy));
    report("thread", "freestd", thread_cost());
}

/// Sends and receives in a loop with nothing else in it, so the loop's own instructions are few.
#[inline(never)]
fn pass(through: impl Fn(u32) -> Option<u32>) -> f64 {
    let start = Instant::now();
    assert!((0..ROUNDS).all(|word| through(word) == Some(word)));
    instructions(start, Instant::now()) / f64::from(ROUNDS)
}

/// From just before a send until the more urgent thread that waits for it has the message.
fn hand_off() -> f64 {
    let clock = (0..ROUNDS).map(|_| instructions(Instant::now(), Instant::now())).sum::<f64>();
    let (sender, receiver) = mpsc::sync_channel(CAPACITY);
    let (arrivals, times) = mpsc::sync_channel(1);
    let note = move || receiver.iter().for_each(|_: u32| arrivals.send(Instant::now()).unwrap());
    Builder::new().priority(Priority::HIGH).spawn(note).unwrap();
    let time = |word| {
        let start = Instant::now();
        sender.send(word).unwrap();
        instructions(start, times.recv().unwrap())
    };
    ((0..ROUNDS).map(time).sum::<f64>() - clock) / f64::from(ROUNDS)
}

/// A request and its reply: two hand-offs, and the two threads' going back to sleep.
fn round_trip(net: impl Fn(&mut dyn FnMut()) -> f64) -> f64 {
    let ((ask, requests), (answer, replies)) =
        (mpsc::sync_channel(CAPACITY), mpsc::sync_channel(CAPACITY));
    thread::spawn(move || requests.iter().try_for_each(|word: u32| answer.send(word)));
    net(&mut || {
        ask.send(1).unwrap();
        replies.recv().unwrap();
    })
}

type Task = std::pin::Pin<Box<dyn Future<Output = ()>>>;

/// A task wakes itself, and is polled again.
fn task(run: fn(Task)) -> f64 {
    let (mut left, start) = (ROUNDS, Instant::now());
    run(Box::pin(poll_fn(move |context| {
        left -= 1;
        if left == 0 {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })));
    instructions(start, Instant::now()) / f64::from(ROUNDS)
}

fn on_embassy(task: Task) {
    use embassy_executor::raw::{Executor, TaskStorage};
    #[unsafe(no_mangle)]
    fn __pender(_: *mut ()) {}
    let executor: &Executor = Box::leak(Box::new(Executor::new(std::ptr::null_mut())));
    let storage: &TaskStorage<Task> = Box::leak(Box::new(TaskStorage::new()));
    executor.spawner().spawn(storage.spawn(|| task).unwrap());
    // SAFETY: nothing else polls it.
    (0..ROUNDS).for_each(|_| unsafe { executor.poll() });
}

/// The bytes that a thread takes from the heap, less the stack that it asked for.
fn thread_cost() -> f64 {
    const STACK: usize = 1024;
    // Threads that have ended are freed at the next spawn.
    thread::spawn(|| ()).join().unwrap();
    let before = HEAP.live();
    let parked = Builder::new().stack_size(STACK).spawn(thread::park).unwrap();
    thread::yield_now();
    let cost = HEAP.live() - before - STACK;
    parked.thread().unpark();
    cost as f64
}
