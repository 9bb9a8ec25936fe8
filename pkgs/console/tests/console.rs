//! The console over a model of a slow device and of interrupts.

use std::{
    cell::{Cell, RefCell},
    fmt::Write,
    sync::Mutex,
};

use freestd_console::{Printer, before_sleep, dropped, flush, write, write_err};
use freestd_hooks::Stream;

thread_local! {
    /// What was written, with standard error in upper case.
    static SENT: RefCell<String> = const { RefCell::new(String::new()) };
    /// How many more writes the device refuses.
    static REFUSALS: Cell<u64> = const { Cell::new(0) };
    static IN_INTERRUPT: Cell<bool> = const { Cell::new(false) };
    static NOW: Cell<u64> = const { Cell::new(0) };
}

freestd_hooks::board! {
    write: |stream, bytes| {
        if REFUSALS.replace(REFUSALS.get().saturating_sub(1)) > 0 {
            return 0;
        }
        let text = str::from_utf8(&bytes[..bytes.len().min(3)]).unwrap();
        let shown = if stream == Stream::Err { text.to_uppercase() } else { text.into() };
        SENT.with_borrow_mut(|sent| *sent += &shown);
        text.len()
    },
    // Each reading is a millisecond after the last.
    time_mono: || NOW.replace(NOW.get() + 1_000_000),
    in_interrupt: || IN_INTERRUPT.get(),
}

/// Runs `scene` with the console to itself. Returns what was sent, and how much was dropped.
fn play(scene: impl FnOnce()) -> (String, usize) {
    static ALONE: Mutex<()> = Mutex::new(());
    let _alone = ALONE.lock();
    let before = dropped();
    scene();
    (SENT.take(), dropped() - before)
}

fn interrupt(handler: impl FnOnce()) {
    IN_INTERRUPT.set(true);
    handler();
    IN_INTERRUPT.set(false);
}

#[test]
fn a_thread_waits_for_a_full_console() {
    let played = play(|| {
        REFUSALS.set(4000);
        write(b"all of this");
    });
    assert_eq!(played, ("all of this".into(), 0));
}

#[test]
fn a_console_with_nobody_attached_is_waited_for_only_once() {
    let played = play(|| {
        REFUSALS.set(u64::MAX);
        write(b"lost");
        let gave_up = NOW.get();
        write(b"too");
        assert!(NOW.get() - gave_up <= 1_000_000);
        REFUSALS.set(0);
        write(b"back ");
        REFUSALS.set(100);
        write(b"for good");
    });
    assert_eq!(played, ("back for good".into(), 7));
}

#[test]
fn an_interrupts_text_follows_the_print_that_it_interrupted() {
    let played = play(|| {
        let mut line = Printer::stdout();
        line.write_str("one ").unwrap();
        interrupt(|| {
            write(b"tick ");
            write_err(b"tock");
        });
        line.write_str("line; ").unwrap();
    });
    assert_eq!(played, ("one line; tick TOCK".into(), 0));
}

#[test]
fn a_print_from_inside_a_print_goes_out_at_once() {
    let played = play(|| {
        let mut line = Printer::stdout();
        line.write_str("a").unwrap();
        write(b"b");
        line.write_str("c").unwrap();
    });
    assert_eq!(played, ("abc".into(), 0));
}

#[test]
fn an_interrupt_never_waits_and_what_cannot_be_kept_is_counted() {
    let played = play(|| {
        REFUSALS.set(u64::MAX);
        interrupt(|| write(&[b'x'; 300]));
        assert_eq!(NOW.get(), 0);
        REFUSALS.set(0);
        flush();
    });
    assert_eq!(played, ("x".repeat(256), 44));
}

#[test]
fn a_line_that_is_cut_short_still_ends() {
    let played = play(|| {
        REFUSALS.set(u64::MAX);
        interrupt(|| write(("x".repeat(299) + "\n").as_bytes()));
        REFUSALS.set(0);
        write(b"next");
    });
    assert_eq!(played, ("x".repeat(255) + "\nnext", 44));
}

#[test]
fn kept_text_goes_out_while_the_program_sleeps() {
    let played = play(|| {
        REFUSALS.set(u64::MAX);
        interrupt(|| write(b"tick"));
        assert_eq!(before_sleep(u64::MAX), 1_000_000);
        REFUSALS.set(0);
        before_sleep(u64::MAX);
        assert_eq!(before_sleep(u64::MAX), u64::MAX);
    });
    assert_eq!(played, ("tick".into(), 0));
}
