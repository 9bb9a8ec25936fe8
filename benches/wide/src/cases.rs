//! The work. Names that the prelude would give come from [`crate::library`].

use core::{hint::black_box, sync::atomic::Ordering, time::Duration};

use crate::{library::*, meter::Meter};

/// Real prose, of no length that anything was tuned to.
static TEXT: &str = {
    /// So that every build has the text at the same alignment.
    #[repr(align(8))]
    struct Aligned<T: ?Sized>(T);
    static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!("../../../LICENSE-APACHE"));
    let Ok(text) = str::from_utf8(&BYTES.0) else { panic!("the licence is not UTF-8") };
    text
};

pub fn all(meter: &mut Meter) {
    printing(meter);
    strings(meter);
    sequences(meter);
    maps(meter);
    reading(meter);
    numbers(meter);
    #[cfg(not(target_arch = "wasm32"))]
    clocks(meter);
    sharing(meter);
    random(meter);
}

fn reading_of(input: u32) -> f32 {
    f32::from_bits(0x3f80_0000 + (input.wrapping_mul(0x9e37_79b9) >> 6))
}

fn printing(meter: &mut Meter) {
    meter.case("`println!`, a literal", |_| println!("the pump is running"));
    meter.case("`println!`, two integers", |n| println!("t={} v={}", n, n as i16));
    meter.case("`println!`, a log line with an f32", |n| {
        println!("[{n:>10}] {:<8} {:#06x} {:.2}", black_box("pump"), n as u16, reading_of(n));
    });
    meter.case("`println!`, 1 KiB of text", |_| println!("{}", black_box(&TEXT[..1024])));
}

fn strings(meter: &mut Meter) {
    meter.case("`format!`, one integer", |n| format!("sensor-{n}"));
    meter.case("`format!`, a JSON object", |n| {
        let (name, ok) = (black_box("north pump"), n & 1 == 0);
        format!(r#"{{"id":{n},"name":"{name}","level":{:.3},"ok":{ok}}}"#, reading_of(n))
    });
    meter.case("`to_string`, u32", |n| n.to_string());
    meter.case("`to_string`, f32", |n| reading_of(n).to_string());
    for (name, len) in [("`String` of words, 60 B", 60), ("`String` of words, 4 KiB", 4096)] {
        let words = Vec::from_iter(TEXT[400..][..len].split_inclusive(' '));
        meter.case(name, |_| words.iter().fold(String::new(), |text, word| text + word));
    }
}

fn sequences(meter: &mut Meter) {
    meter.case("`Box::new`, 24 B", |n| Box::new([n; 6]));
    for (name, len) in [("`Vec` of 12 pushes", 12), ("`Vec` of 3,000 pushes", 3000)] {
        meter.case(name, |n| {
            let mut numbers = Vec::new();
            (0..black_box(len)).for_each(|at| numbers.push(n ^ at));
            numbers
        });
    }
    meter.case("`to_vec`, up to 2 KiB", |n| {
        TEXT.as_bytes()[n as usize & 7..][..n as usize & 2047].to_vec()
    });
    meter.case("`vec![0; 1000]`", |_| alloc::vec![0_u8; black_box(1000)]);
    let lines = Vec::from_iter(TEXT.lines().take(50).map(String::from));
    meter.case("clone of 50 `String`s", |_| lines.clone());
    meter.case("`assert_eq!`, u32", |n| assert_eq!(n, black_box(n)));
    let (one, other) = (String::from(&TEXT[..500]), String::from(&TEXT[..500]));
    meter.case("`assert_eq!`, 500 B of text", |_| assert_eq!(black_box(&one), &other));
}

fn maps(meter: &mut Meter) {
    let squares = |len: u32, step: u32| {
        let mut map = HashMap::new();
        (0..len).for_each(|at| _ = map.insert(at.wrapping_mul(step | 1), at * at));
        map
    };
    meter.case("`HashMap` of 6 inserts", |n| squares(black_box(6), n).len());
    meter.case("`HashMap` of 1,000 inserts", |n| squares(black_box(1000), n).len());
    let scattered =
        Vec::from_iter(TEXT.as_bytes().as_chunks().0.iter().map(|&it| u64::from_le_bytes(it)));
    meter.case("`HashMap` from 1,000 irregular u64", |_| {
        HashMap::<u64, usize>::from_iter(scattered.iter().copied().zip(0..1000)).len()
    });
    let map = squares(3000, 7);
    meter.case("`HashMap` hit or miss, 3,000 keys", |n| map.get(&(n & 0x3fff)).copied());
    meter.case("`HashMap` count of 600 words", |_| {
        let mut counts = HashMap::<&str, u32>::new();
        let words = TEXT.split_ascii_whitespace().take(600);
        words.for_each(|word| *counts.entry(word).or_default() += 1);
        (counts.len(), counts["the"])
    });
    let lines = Vec::from_iter(TEXT.lines().filter(|line| line.len() > 60).take(64));
    let map = HashMap::<String, _>::from_iter(lines.iter().map(|&it| (it.into(), it.len())));
    let mut keys = lines.iter().cycle();
    meter.case("`HashMap` hit, 70 B keys", |_| keys.next().map(|&key| map[key]));
}

fn reading(meter: &mut Meter) {
    let commands = "get 4\r\nset 4 on\r\nls\r\nget 12\r\nquit\r\n";
    for (name, text) in [("`lines`, 5 commands", commands), ("`lines`, 4 KiB", &TEXT[..4096])] {
        meter.case(name, |_| {
            let mut total = 0_usize;
            each_line(black_box(text.as_bytes()), |line| total += black_box(line).len());
            total
        });
    }
}

fn numbers(meter: &mut Meter) {
    meter.case("u32 `/` and `%`", |n| {
        let divisor = black_box(1000);
        (n / divisor, n % divisor)
    });
    meter.case("`Duration::from_micros`", |n| Duration::from_micros(u64::from(n) << 8));
}

#[cfg(not(target_arch = "wasm32"))]
fn clocks(meter: &mut Meter) {
    use crate::machine::advance_clock;

    meter.case("`Instant::now` and `elapsed`", |n| {
        let start = Instant::now();
        advance_clock(n);
        start.elapsed()
    });
    let deadline = Instant::now() + Duration::from_secs(9000);
    meter.case("`Instant::now() < deadline`", |n| {
        advance_clock(n);
        Instant::now() < deadline
    });
}

fn sharing(meter: &mut Meter) {
    static WORD: AtomicU32 = AtomicU32::new(0);
    static LONG: AtomicU64 = AtomicU64::new(0);
    meter.case("`AtomicU32::fetch_add`", |n| WORD.fetch_add(n, Ordering::SeqCst));
    meter.case("`AtomicU64::fetch_add`", |n| LONG.fetch_add(n.into(), Ordering::Relaxed));
    let shared = Arc::new(7_u32);
    meter.case("`Arc` clone and drop", |_| Arc::clone(&shared));
}

/// The libraries' generators differ, so these cases give only what must be true of any.
fn random(meter: &mut Meter) {
    let (mut fast, mut bytes) = (FastRng::with_seed(1), [0; 1024]);
    meter.case("fast random u32", |_| _ = black_box(fast.u32()));
    meter.case("fast random below a bound", |n| fast.range(0..n) < n);
    meter.case("fast random, 1 KiB", |_| fast.fill(black_box(&mut bytes)));
    for (name, len) in [("secure random, 16 B", 16), ("secure random, 1 KiB", 1024)] {
        meter.case(name, |_| secure_bytes(black_box(&mut bytes[..len])).is_ok());
    }
}
