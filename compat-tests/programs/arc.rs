//! `Arc`, with the coercions that only the real one has.

use std::fmt::Debug;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::task::{Wake, Waker};

trait Sensor: Debug + Send + Sync {
    fn read(self: Arc<Self>) -> u64;
}

#[derive(Debug)]
struct Counter(AtomicU64);

impl Sensor for Counter {
    fn read(self: Arc<Self>) -> u64 {
        self.0.fetch_add(1 << 31, Relaxed)
    }
}

impl Wake for Counter {
    fn wake(self: Arc<Self>) {
        println!("woken at {}", self.read());
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        println!("dropped {self:?}");
    }
}

fn main() {
    let counter = Arc::new(Counter(AtomicU64::new(1)));
    let sensor: Arc<dyn Sensor> = counter.clone();
    let weak: Weak<dyn Sensor> = Arc::downgrade(&sensor);
    println!("{} {} {sensor:?}", sensor.clone().read(), sensor.clone().read());
    println!("{} {}", Arc::strong_count(&sensor), Arc::weak_count(&sensor));
    Waker::from(counter).wake();
    println!("{:?}", weak.upgrade());
    drop(sensor);
    println!("{:?} {weak:?}", weak.upgrade());

    let mut list = Arc::new(vec![1]);
    let before = list.clone();
    Arc::make_mut(&mut list).push(2);
    let (slice, text): (Arc<[u8]>, Arc<str>) = (Arc::new([1, 2]), "pump".into());
    println!("{before:?} {:?} {slice:?} {text}", Arc::try_unwrap(list));
}
