//! The panic and assert macros give `core`'s message, and the caller's location.

use std::cell::Cell;
use std::fmt;
use std::panic::{self, UnwindSafe};
use std::sync::Once;

thread_local!(static REPORT: Cell<Option<(String, String, u32)>> = const { Cell::new(None) });

/// The message, file and line of the panic that `code` ends in.
fn report<T>(code: impl FnOnce() -> T + UnwindSafe) -> (String, String, u32) {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let (message, place) = (info.payload_as_str().unwrap(), info.location().unwrap());
            REPORT.set(Some((message.into(), place.file().into(), place.line())));
            print(info);
        }));
    });
    assert!(panic::catch_unwind(code).is_err());
    REPORT.take().unwrap()
}

macro_rules! same {
    ($name:ident!($($input:tt)*)) => {
        assert_eq!(report(|| freestd_fmt::$name!($($input)*)), report(|| std::$name!($($input)*)))
    };
}

#[test]
fn panics() {
    let value = -2.5;
    same!(panic!());
    same!(panic!("text {{}}"));
    same!(panic!("{}", value));
    same!(panic!("{value:>8.2} {:#x}", 255));
    same!(unreachable!());
    same!(unreachable!("{}", value));
    same!(unreachable!("state {value}"));
    same!(todo!());
    same!(todo!("state {value}"));
    same!(unimplemented!("text"));
    same!(unimplemented!("state {value}",));
}

#[test]
fn assertions() {
    let value = Some("text\n");
    same!(assert!(value.is_none() || 1 + 1 > value.iter().count() * 2));
    same!(assert!(value.is_none(),));
    same!(assert!(value.is_none(), "got {value:?}"));
    same!(assert_eq!(value, None));
    same!(assert_eq!(value, None, "text"));
    same!(assert_eq!(f32::NAN, f32::NAN, "{} {value:#?}", 1));
    same!(assert_ne!(*"text", *"text",));
    same!(assert_ne!(value, value, concat!("{}", "!"), 1));
}

#[test]
fn debug_assertions_follow_the_build() {
    let failures = [
        panic::catch_unwind(|| freestd_fmt::debug_assert!("".len() == 1, "{:?}", 1)),
        panic::catch_unwind(|| freestd_fmt::debug_assert_eq!(1, 2)),
        panic::catch_unwind(|| freestd_fmt::debug_assert_ne!(1, 1)),
    ];
    assert_eq!(failures.map(|result| result.is_err()), [cfg!(debug_assertions); 3]);
}

#[test]
fn a_count_above_u16_max_panics() {
    let count = 65_536;
    same!(format!("{:count$}", 1));
    same!(format!("{:.*}", count, 1.5));
}

#[test]
fn an_error_from_nowhere_panics() {
    let failing = fmt::from_fn(|_| Err(fmt::Error));
    assert_eq!(report(|| freestd_fmt::format!("{failing}")).0, report(|| format!("{failing}")).0);
}

#[test]
fn the_panic_handlers_decimal_is_exact() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = (0..10_000).map(|_| rng.u32(..) >> rng.u32(..32));
    for number in random.chain([0, 9, 10, u32::MAX]) {
        let mut text = String::new();
        freestd_fmt::write_decimal(&mut text, number).unwrap();
        assert_eq!(text, number.to_string());
    }
}
