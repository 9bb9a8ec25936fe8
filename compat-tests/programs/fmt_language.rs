// The formatting macros accept whatever std's do, and evaluate it in the same way.
// freestd-fmt's own tests include this file.

use std::cell::{Cell, RefCell};
use std::fmt::{self, Debug, Display};
use std::task::{Context, Poll, Waker};

/// Checks a call against `core`'s own macro.
macro_rules! same {
    ($($input:tt)*) => {{
        let text = format!($($input)*);
        core::assert_eq!(text, fmt::format(core::format_args!($($input)*)));
        println!("{text}");
    }};
}

fn main() {
    format_strings();
    arguments();
    inference();
    evaluation();
    futures();
    destinations();
    errors();
    constants();
}

fn format_strings() {
    let (x, r#type, größe) = (7, 'k', 3);
    same!("");
    same!("{{}} {{{x}}}");
    same!(r#"\n "{x}" \u{x}"#);
    same!(
        "\x7b}\u{7b}x\u{0_7d}\t\0\'\"\\ \
           continued",
        1
    );
    same!("{type} {größe} {x } { }", 1);
    same!("{type}");
    same!(concat!("{}", "-", "{:03}"), 1, 2);
    same!("{1} {} {0} {}", 'a', 'b');
    same!("{:.*} {:.*}", 2, 1.0 / 3.0, 1, "text");
    same!("{2:.*} {}", 2, "next", 0.125);
    same!("{:1$} {1:0$} {0:00$} {0:0} {0:00}", 4, 3);
    same!("{x:{<4} {x:}>4} {x:0<4} {x:<<4} {x:'^4} {x:\\^4} {x:\n>2} {x:}");
    same!("{0:x$} {0:x$x} {0:.x$e} {0:e}", 1200);
    same!("{:#x?} {:p} {:5p}", [10, 11], 16 as *const u8, std::ptr::null::<u8>());
    same!(
        "a long text, with a two-byte letter where a template step would end: ..........................................................é {x} \
           ..............................................................................................................................."
    );
    core::assert_eq!(
        format!("{0:p} {1:p}", &x, &&x).split(' ').next(),
        Some(&*format!("{:p}", &raw const x))
    );
    core::assert_eq!(format!("{x:65535}").len(), 65535);
}

fn arguments() {
    fn pair<A: Default, B>() -> A {
        let _ = size_of::<B>();
        A::default()
    }
    struct Named(u8);
    impl Display for Named {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "#{}", self.0)
        }
    }
    impl Named {
        fn show(&self) {
            same!("{self:>9}|");
        }
    }
    macro_rules! hygienic {
        ($format:expr, $name:ident, $value:expr) => {{
            let x = "inner";
            same!($format, $name = $value * 2);
            same!("{x} {}", $value * 2);
            assert!($value * 2 == 6, "{x}");
        }};
    }

    let (x, arguments) = (1, 2);
    same!("{} {arguments}", x == 1,);
    same!("{a} {if} {x}", a=-1, if = 2, x = x + 1);
    same!("{} {}", pair::<u8, u16>(), 2);
    same!("{:?} {:?}", 1..3, [0; 2].map(|_| x < 2));
    same!("{:>5}", format_args!("{x}{}", 2));
    same!("{:1$}", x, &4);
    hygienic!("{x} {y}", y, 1 + 2);
    Named(3).show();
}

fn inference() {
    fn generic<T: Display + ?Sized, U: Debug>(first: &T, second: U) {
        same!("{first:>4} {second:?}");
    }
    generic("str", Some(1.5));
    generic(&7 as &dyn Display, &[1, 2][..]);

    let show = |late| format!("{late:03}");
    core::assert_eq!(show(5u8), "005");
    let mut items = Vec::new();
    same!("{:?} {:?}", items, items.first());
    items.push(1i64);
    let number = 200;
    same!("{number:b}");
    let _: u8 = number;
}

fn evaluation() {
    struct Noisy<'a>(char, &'a RefCell<String>);
    impl Display for Noisy<'_> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.1.borrow_mut().extend(['f', self.0, ' ']);
            f.pad("")
        }
    }
    impl Drop for Noisy<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().extend(['d', self.0, ' ']);
        }
    }
    use fmt::Write;

    let log = RefCell::new(String::new());
    let make = |name| {
        log.borrow_mut().extend(['m', name, ' ']);
        Noisy(name, &log)
    };
    let mut text = String::new();
    write!((make('w'), &mut text).1, "{c}{1}{0}{0}", make('a'), make('b'), c = make('c')).unwrap();
    core::assert_eq!(log.take(), "mw ma mb mc fc fb fa fa dc db da dw ");
    drop((format!("{}", make('a')), make('b')));
    core::assert_eq!(log.take(), "ma fa da mb db ");

    // A value is read when it is formatted, after every argument has been evaluated.
    let cell = Cell::new(1);
    core::assert_eq!(format!("{:?} {}", cell, cell.replace(2)), "Cell { value: 2 } 1");
    write!(text, "{}{}", text.len(), String::from("temporary").as_str()).unwrap();
    core::assert_eq!(text, "0temporary");

    let early = |value: Option<u8>| Some(format!("{}", value?));
    core::assert_eq!((early(None), early(Some(1))), (None, Some("1".to_string())));
}

fn futures() {
    fn finish<T>(future: impl Future<Output = T> + Send) -> Poll<T> {
        std::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop()))
    }
    let future = async {
        use fmt::Write;
        let mut text = std::future::ready(format!("{} {:2$}", 1, async { 2 }.await, 3)).await;
        write!(text, " {} {}", 3.5, async { "four" }.await).unwrap();
        assert!(!text.is_empty(), "{} {}", 1, async { 2 }.await);
        assert_ne!(text, "", "{} {}", 1, async { 2 }.await);
        text
    };
    core::assert_eq!(finish(future), Poll::Ready("1   2 3.5 four".into()));
}

fn destinations() {
    struct Inherent;
    impl Inherent {
        fn write_fmt(self, arguments: fmt::Arguments<'_>) -> (Option<&'static str>, String) {
            (arguments.as_str(), arguments.to_string())
        }
    }
    core::assert_eq!(writeln!(Inherent, "{:+}", 1), (None, "+1\n".into()));
    core::assert_eq!(writeln!(Inherent, "text"), (Some("text\n"), "text\n".into()));
    core::assert_eq!(writeln!(Inherent,).1, "\n");

    struct Overriding(String);
    impl fmt::Write for Overriding {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            Err(fmt::Error)
        }
        fn write_fmt(&mut self, arguments: fmt::Arguments<'_>) -> fmt::Result {
            write!(self.0, "<{arguments}>")
        }
    }
    fn by_value(mut writer: impl fmt::Write) {
        write!(writer, "{:x}", 255).unwrap();
    }
    let mut overriding = Overriding(String::new());
    by_value(&mut overriding);
    by_value(&mut overriding as &mut dyn fmt::Write);
    by_value(&mut overriding.0);
    core::assert_eq!(overriding.0, "<ff><ff>ff");
}

/// Whichever write fails, the error comes back and nothing more is written.
fn errors() {
    struct Failing(i32);
    impl fmt::Write for Failing {
        fn write_str(&mut self, _: &str) -> fmt::Result {
            self.0 -= 1;
            if self.0 < 0 { Err(fmt::Error) } else { Ok(()) }
        }
    }
    use fmt::Write;

    for allowed in 0.. {
        let mut writer = Failing(allowed);
        let result =
            write!(writer, "a{:^30}b{:+06}{:^9.1}{:?}c", "x", 1, -2.5, (Some("\n"), [1, 2]));
        core::assert_eq!(writer.0, if result.is_ok() { 0 } else { -1 });
        if result.is_ok() {
            break;
        }
    }
}

fn constants() {
    const fn check(value: u8, message: &str) -> u8 {
        assert!(value > 0);
        assert!(value > 1, "literal {{}}");
        assert!(value > 2, "{}", message);
        debug_assert!(value > 3, concat!("two ", "parts"));
        match value {
            4 => panic!(),
            5 => panic!("literal"),
            6 => panic!("{}", message),
            7 => unreachable!(),
            8 => todo!(),
            9 => unimplemented!(),
            _ => value,
        }
    }
    const CHECKED: u8 = check(10, "unused");
    assert_eq!(CHECKED, 10,);
    assert_eq!(*"unsized", *"unsized", "{}", unreachable_message());
    debug_assert_ne!([1][..], [2][..]);
    debug_assert_eq!(CHECKED.to_string(), "10", "{CHECKED}");
}

fn unreachable_message() -> u8 {
    unreachable!("a message is evaluated only on failure")
}
