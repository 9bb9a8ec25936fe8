//! The console over a model of a UART with FIFOs, on hardware and under a runner.

use std::{cell::RefCell, collections::VecDeque};

use freestd_hooks::Stream;
use freestd_serial::{Console, Received, SideChannel, Uart};

const FIFO: usize = 4;
const RING: usize = 16;

/// Everything outside the console. Each test's thread has its own.
#[derive(Default)]
struct World {
    transmit: VecDeque<u8>,
    receive: VecDeque<u8>,
    overrun: bool,
    wants_input: bool,
    wants_room: bool,
    /// As on a PL011, only a transmitter that drains raises its interrupt.
    drained: bool,
    /// A byte leaves whenever the console finds the transmitter busy.
    drains_by_itself: bool,
    /// What has left the board, by either way.
    output: Vec<(Stream, u8)>,
    runner: bool,
    stdin: VecDeque<u8>,
    stdin_is_open: bool,
    /// Sent by the runner, and not yet at the UART.
    in_flight: VecDeque<u8>,
    patience_ms: Vec<u16>,
}

thread_local! {
    static WORLD: RefCell<World> = RefCell::default();
}

fn world<R>(work: impl FnOnce(&mut World) -> R) -> R {
    WORLD.with_borrow_mut(work)
}

impl World {
    fn shift_out(&mut self) {
        self.drained |= self.transmit.len() == FIFO / 2 + 1;
        self.output.extend(self.transmit.pop_front().map(|byte| (Stream::Out, byte)));
    }

    fn shift_in(&mut self, byte: u8) {
        if self.receive.len() < FIFO { self.receive.push_back(byte) } else { self.overrun = true }
    }

    /// Returns `busy`.
    fn found_busy(&mut self, busy: bool) -> bool {
        if busy && self.drains_by_itself {
            self.shift_out();
        }
        busy
    }
}

struct Mock;

impl Uart for Mock {
    fn try_send(&self, byte: u8) -> bool {
        world(|world| {
            if world.found_busy(world.transmit.len() == FIFO) {
                return false;
            }
            world.transmit.push_back(byte);
            world.drained &= world.transmit.len() <= FIFO / 2;
            true
        })
    }

    fn try_receive(&self) -> Option<Received> {
        world(|world| {
            let byte = world.receive.pop_front()?;
            Some(Received { byte, overrun: std::mem::take(&mut world.overrun) })
        })
    }

    fn is_idle(&self) -> bool {
        world(|world| !world.found_busy(!world.transmit.is_empty()))
    }

    fn listen(&self, for_input: bool, for_room: bool) {
        world(|world| (world.wants_input, world.wants_room) = (for_input, for_room));
    }
}

impl SideChannel for Mock {
    fn attached() -> Option<Self> {
        world(|world| world.runner.then_some(Self))
    }

    fn write_error(&self, bytes: &[u8]) {
        world(|world| world.output.extend(bytes.iter().map(|&byte| (Stream::Err, byte))));
    }

    fn request_input(&self, room: u16, patience_ms: u16) -> Option<usize> {
        world(|world| {
            world.patience_ms.push(patience_ms);
            let count = world.stdin.len().min(room.into());
            world.in_flight.extend(world.stdin.drain(..count));
            (count != 0 || world.stdin_is_open).then_some(count)
        })
    }
}

type TestConsole = Console<Mock, RING, RING, Mock>;

fn console(setting: World) -> TestConsole {
    WORLD.set(setting);
    let console = Console::new(Mock);
    console.poll();
    console
}

/// Runs the handler for as long as the UART asks, which must not be for ever.
fn take_interrupts(console: &TestConsole) {
    let raised =
        || world(|it| it.wants_input && !it.receive.is_empty() || it.wants_room && it.drained);
    let settled = (0..100).any(|_| {
        let raised = raised();
        if raised {
            console.poll();
        }
        !raised
    });
    assert!(settled, "an interrupt storm");
}

fn type_in(console: &TestConsole, bytes: &[u8]) {
    for &byte in bytes {
        world(|world| world.shift_in(byte));
        take_interrupts(console);
    }
}

fn read_waiting(console: &TestConsole) -> Vec<u8> {
    let mut buf = [0; 100];
    let count = console.read(&mut buf).expect("input has not ended");
    buf[..count].to_vec()
}

/// With no interrupts at all.
fn write_all(console: &TestConsole, stream: Stream, mut bytes: &[u8]) {
    while !bytes.is_empty() {
        bytes = &bytes[console.write(stream, bytes)..];
    }
}

fn output() -> Vec<u8> {
    world(|world| world.output.iter().map(|&(_, byte)| byte).collect())
}

#[test]
fn interrupts_alone_send_all_that_was_taken() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let (console, mut taken) = (console(World::default()), String::new());
        for _ in 0..20 {
            let text: String =
                (0..rng.usize(..30)).map(|_| rng.choice(['a', 'b', 'c', '\n']).unwrap()).collect();
            taken += &text[..console.write(Stream::Out, text.as_bytes())];
            for _ in 0..rng.usize(..20) {
                world(World::shift_out);
                if rng.bool() {
                    take_interrupts(&console);
                }
            }
        }
        for _ in 0..2 * RING {
            take_interrupts(&console);
            world(World::shift_out);
        }
        assert_eq!(output(), taken.replace('\n', "\r\n").as_bytes());
    }
}

#[test]
fn a_full_console_takes_nothing() {
    let console = console(World::default());
    assert_eq!(console.write(Stream::Out, &[b'x'; 100]), FIFO + RING - 1);
    assert_eq!(console.write(Stream::Out, b"x"), 0);
}

#[test]
fn both_streams_leave_hardware_with_interrupts_masked() {
    let console = console(World { drains_by_itself: true, ..World::default() });
    write_all(&console, Stream::Out, "out\n".repeat(50).as_bytes());
    write_all(&console, Stream::Err, b"panic\n");
    console.flush();
    assert_eq!(output(), ("out\r\n".repeat(50) + "panic\r\n").as_bytes());
}

#[test]
fn a_runner_gets_every_byte_on_its_stream_in_order() {
    let mut rng = fastrand::Rng::with_seed(2);
    let console = console(World { runner: true, drains_by_itself: true, ..World::default() });
    let mut expected = Vec::new();
    for _ in 0..500 {
        let stream = rng.choice([Stream::Out, Stream::Err]).unwrap();
        let bytes: Vec<u8> = (0..rng.usize(..60)).map(|_| rng.u8(..)).collect();
        write_all(&console, stream, &bytes);
        expected.extend(bytes.into_iter().map(|byte| (stream, byte)));
    }
    console.flush();
    assert_eq!(world(|world| world.output.clone()), expected);
}

#[test]
fn a_runners_input_arrives_whole_however_slowly_it_is_read() {
    let mut rng = fastrand::Rng::with_seed(3);
    let sent: Vec<u8> = (0..=255).chain((0..5000).map(|_| rng.u8(..))).collect();
    let console = console(World { runner: true, stdin: sent.clone().into(), ..World::default() });
    let (mut received, mut buf) = (Vec::new(), [0; 7]);
    while let Some(count) = console.read(&mut buf[..rng.usize(..=7)]) {
        received.extend(&buf[..count]);
        for _ in 0..rng.usize(..40) {
            let byte = world(|world| world.in_flight.pop_front());
            type_in(&console, byte.as_slice());
        }
    }
    assert_eq!((received, console.overruns()), (sent, 0));
}

#[test]
fn a_full_ring_leaves_input_in_the_uart_and_counts_what_that_loses() {
    let console = console(World::default());
    let typed: Vec<u8> = (b'A'..).take(RING + FIFO + 3).collect();
    type_in(&console, &typed);
    assert_eq!(read_waiting(&console), typed[..RING + FIFO]);
    assert_eq!(console.overruns(), 1);
    type_in(&console, b"z");
    assert!(console.take_arrival(), "it listens again");
}

#[test]
fn input_is_read_with_interrupts_masked() {
    let console = console(World { receive: b"abc".to_vec().into(), ..World::default() });
    assert_eq!(read_waiting(&console), b"abc");
}

#[test]
fn a_terminals_line_ends_become_lf_unless_raw() {
    let console = console(World { drains_by_itself: true, ..World::default() });
    type_in(&console, b"a\rb\n\r\rc\r");
    assert_eq!(read_waiting(&console), b"a\nb\n\n\nc\n");
    type_in(&console, b"\nd");
    assert_eq!(read_waiting(&console), b"d");

    console.set_raw(true);
    type_in(&console, b"\r\n");
    assert_eq!(read_waiting(&console), b"\r\n");
    write_all(&console, Stream::Out, b"\n");
    console.flush();
    assert_eq!(output(), b"\n");
}

#[test]
fn unread_input_ends_one_sleep_only() {
    let console = console(World::default());
    type_in(&console, b"a");
    assert_eq!([console.take_arrival(), console.take_arrival()], [true, false]);
}

#[test]
fn only_a_program_that_waits_for_input_sleeps_in_real_time() {
    const SECOND: u64 = 1_000_000_000;
    let console = console(World { runner: true, stdin_is_open: true, ..World::default() });
    assert_eq!(console.limit_sleep(SECOND), SECOND);
    assert_eq!(world(|world| world.patience_ms.len()), 0);

    assert_eq!(read_waiting(&console), b"");
    assert_eq!(
        [console.limit_sleep(u64::MAX), console.limit_sleep(SECOND)],
        [SECOND / 100, SECOND]
    );
    assert_eq!(world(|world| world.patience_ms.clone()), [0, 10]);

    assert_eq!(read_waiting(&console), b"");
    world(|world| world.stdin.push_back(1));
    assert!(console.limit_sleep(SECOND) < SECOND / 1000, "input is on its way");
}
