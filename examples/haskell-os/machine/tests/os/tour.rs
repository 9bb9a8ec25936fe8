//! What every board must do.

use crate::session::{PROMPT, Session, number_after};

pub(crate) const NOTE: &str = "My notes/A long name, with é.txt";

/// Leaves `NOTE` on the disk.
pub(crate) fn common_commands(os: &mut Session) {
    let help = os.ask("HELP");
    let commands = "help ls cat touch write rm mv info blink gpio echo timer uptime heartbeat vm \
                    nrf lisp reboot ps poweroff haskell mkdir spawn wait kill";
    for command in commands.split(' ') {
        assert!(help.lines().any(|line| line.starts_with(&format!("{command} "))), "{command}");
    }
    files(os);
    pins_and_time(os);
    keys(os);
    lisp(os);
    processes(os);
}

fn files(os: &mut Session) {
    os.expect(&[
        ("mkdir 'My notes'", ""),
        ("write draft old", ""),
        ("Write draft two  \"spaces\", é", ""),
        ("touch draft", ""),
        ("touch empty", ""),
        ("cat draft", "two  \"spaces\", é"),
        ("mv empty draft", "error: draft: File exists"),
        ("mv empty Empty", ""),
        ("ls", "        18  draft\n         0  Empty\n     <dir>  My notes"),
        (&format!("mv draft \"{NOTE}\""), ""),
        ("mv Empty 'My notes'", ""),
        ("rm 'My notes'", "error: My notes: Directory not empty"),
        ("write 'My notes' x", "error: My notes: Is a directory"),
        ("rm 'My notes/Empty'", ""),
        ("ls 'My notes'", "        18  A long name, with é.txt"),
        ("ls", "     <dir>  My notes"),
        ("cat draft", "error: draft: No such file or directory"),
        ("rm a b", "error: usage: rm PATH (remove a file or an empty directory)"),
        ("nonsense", "error: there is no command `nonsense`: try `help`"),
    ]);
}

fn pins_and_time(os: &mut Session) {
    os.expect(&[
        ("gpio 17 1", "GPIO 17 = 1"),
        ("gpio 17", "GPIO 17 = 1"),
        ("gpio 17 0", "GPIO 17 = 0"),
        ("gpio 17 in", "GPIO 17 = 0"),
        ("gpio 14 1", "error: GPIO 14: the console, the card or the radios have this pin"),
        ("gpio 273", "error: GPIO 273: there is no such pin"),
        ("heartbeat", "heartbeat on"),
        ("gpio 27 1", "GPIO 27 = 1"),
    ]);
    let before = number_after(&os.ask("timer"), "timer");
    os.expect(&[("blink 27 2", ""), ("gpio 27", "GPIO 27 = 0")]);
    let timer = os.ask("timer");
    assert!(number_after(&timer, "timer") > before + 1_100_000, "{timer}");
    assert!(number_after(&timer, "sleep") >= 100_000, "{timer}");
    let uptime = os.ask("uptime");
    assert!(uptime.starts_with("up 0:") && uptime != "up 0:00:00\n", "{uptime}");

    let watch = "(define (watch n) (if (> n 0) (begin (display (gpio-read 47)) (delay 100) \
                 (watch (- n 1))))) (delay 600) (watch 12)";
    os.ask(&format!("write watch.lsp {watch}"));
    let levels = os.ask("lisp run watch.lsp");
    assert!(levels.contains('0') && levels.contains('1'), "{levels}");
    os.expect(&[
        ("heartbeat off", "heartbeat off"),
        ("lisp run watch.lsp", "111111111111"),
        ("heartbeat on", "heartbeat on"),
        ("rm watch.lsp", ""),
    ]);
}

fn keys(os: &mut Session) {
    assert_eq!(os.ask("echo\nsome\tkeys é\x04gpio 17"), "some\tkeys é\n");
    assert_eq!(os.until(PROMPT), "gpio 17\nGPIO 17 = 0\n");
    os.expect(&[
        ("gpié\x7fo 18", "GPIO 18 = 0"),
        ("pio 9\x1b[D1\x01g\x05", "GPIO 19 = 0"),
        ("\x1b[A\x1b[A\x1b[A\x1b[B", "GPIO 18 = 0"),
        ("junk\x15gpio 2x0\x02\x02\x1b[3~\r", "GPIO 20 = 0"),
    ]);
    for (keys, shown) in [("half a line", "line"), ("blink 27 1000\n", "1000\n")] {
        os.press(keys);
        os.until(shown);
        os.press("\x03");
        assert_eq!(os.until(PROMPT).trim(), "error: interrupted");
    }
    os.expect(&[("gpio 27", "GPIO 27 = 0")]);
}

fn lisp(os: &mut Session) {
    const LISP: &str = "lisp> ";
    os.ask_at(LISP, "lisp");
    for case in include_str!("../lisp.txt").lines() {
        let (source, printed) = case.split_once(" => ").unwrap();
        assert_eq!(os.ask_at(LISP, source).trim_end(), printed.replace('|', "\n"), "{source}");
    }
    os.ask_at("  ... ", "(define (spin) ; for ever");
    os.ask_at(LISP, "(spin))");
    os.ask_at("go", "(begin (display 'go) (spin))");
    os.press("\x03");
    assert_eq!(os.until(LISP), "\nerror: interrupted\n");
    assert_eq!(os.ask_at(LISP, "x"), "2\n");
    os.expect(&[("(exit)", "")]);
}

/// The number that `ps` gives a process.
pub(crate) fn pid(os: &mut Session, name: &str) -> String {
    let list = os.ask("ps");
    let found = list.lines().find_map(|line| line.strip_suffix(name));
    found.unwrap_or_else(|| panic!("no {name} in {list}")).trim().into()
}

fn processes(os: &mut Session) {
    os.ask("write spin.lsp (define (spin) (spin)) (spin)");
    let spinner = number_after(&os.ask("spawn lisp run spin.lsp"), "process");
    os.expect(&[("gpio 17", "GPIO 17 = 0")]);
    assert_eq!(pid(os, "lisp run spin.lsp"), spinner.to_string());
    os.provoke(&format!("kill {spinner}"), "supervisor: lisp run spin.lsp: killed\n");

    for name in ["heartbeat", "keyboard", "shell"] {
        let old = pid(os, name);
        os.provoke(&format!("kill {old}"), &format!("supervisor: {name}: killed; restarting it"));
        assert_ne!(pid(os, name), old);
    }

    let said = os.provoke("spawn permanent cat missing", "it stays stopped\n");
    assert_eq!(said.matches("missing: No such file or directory; restarting it").count(), 5);
    os.expect(&[("rm spin.lsp", "")]);

    // The shell, the keyboard and the heartbeat each took a number, and `cat` six.
    let sleeper = spinner + 10;
    os.press(&format!("spawn blink 27 2\nwait {sleeper}\n"));
    os.until(&format!("wait {sleeper}\n"));
    assert_eq!(os.until(PROMPT), "finished\n");
}

pub(crate) fn modelled_radios(os: &mut Session) {
    let long = "é, more than one packet holds. ".repeat(9) + "End";
    os.expect(&[("nrf send x", "error: that radio is not started: use `nrf init`")]);
    assert!(os.ask("nrf init server").starts_with("server listens at d5d5d5, sends to e5e5e5"));
    os.expect(&[("nrf send x", "error: server: the peer does not acknowledge")]);
    assert_eq!(os.ask("nrf init"), os.ask("nrf client status") + &os.ask("nrf server status"));
    os.expect(&[
        (&format!("nrf send {long}"), "server sent it"),
        ("nrf recv", &format!("client received {long}")),
        ("nrf client send back", "client sent it"),
        ("nrf server recv", "server received back"),
        ("nrf recv", "client received no message in 1 s"),
    ]);
    assert!(os.ask("nrf client stats").contains("lost=0 received=12 damaged=0"));
}

pub(crate) fn compiler(os: &mut Session) {
    os.expect(&[
        ("write Big.hs module Big where { big n = product [1 .. n] :: Integer }", ""),
        (
            "write ask.hs import Big; import System.Environment; \
          main = do { [n] <- getArgs; s <- getLine; putStrLn (s ++ show (big (read n))) }",
            "",
        ),
        ("haskell run ask.hs 25\n25! = ", "25! = \n25! = 15511210043330985984000000"),
        ("write bad.hs main = putStrLn True", ""),
        ("write exit.hs import System.Exit; main = exitWith (ExitFailure 3)", ""),
        ("haskell run exit.hs", "error: exit status 3"),
        ("write spin.hs main = putStrLn \"go\" >> print (length [0 ..])", ""),
    ]);
    assert!(os.ask("haskell run bad.hs").contains("bad.hs:1:17"));
    os.ask_at("go\n", "haskell run spin.hs");
    os.press("\x03");
    assert_eq!(os.until(PROMPT), "error: interrupted\n");
}
