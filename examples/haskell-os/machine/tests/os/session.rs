//! A console, used as a person would.

use std::{
    io::{Read, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

pub(crate) const PROMPT: &str = "haskell-os> ";

/// Long enough for a build.
const PATIENCE: Duration = Duration::from_secs(1200);

pub(crate) struct Session {
    child: Child,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
    /// What came before the first prompt.
    pub(crate) banner: String,
}

impl Session {
    pub(crate) fn start(command: &mut Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdout, (sender, output)) = (child.stdout.take().unwrap(), mpsc::channel());
        thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = stdout.read(&mut chunk) {
                _ = sender.send(chunk[..count].to_vec());
            }
        });
        let mut session = Self { child, output, unread: Vec::new(), banner: String::new() };
        session.banner = session.until(PROMPT);
        session
    }

    pub(crate) fn press(&mut self, keys: &str) {
        self.child.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// Reads past `mark`, and gives what came before it.
    #[track_caller]
    pub(crate) fn until(&mut self, mark: &str) -> String {
        let mut searched = 0;
        loop {
            let rest = &self.unread[searched..];
            if let Some(at) = rest.windows(mark.len()).position(|part| part == mark.as_bytes()) {
                let read: Vec<_> = self.unread.drain(..searched + at + mark.len()).collect();
                return String::from_utf8_lossy(&read[..searched + at]).into_owned();
            }
            searched = self.unread.len().saturating_sub(mark.len());
            match self.output.recv_timeout(PATIENCE) {
                Ok(chunk) => self.unread.extend(chunk),
                Err(_) => panic!("no {mark:?} in {:?}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }

    /// Types a line, and gives what is printed between its echo and the prompt.
    #[track_caller]
    pub(crate) fn ask_at(&mut self, prompt: &str, line: &str) -> String {
        self.press(&format!("{line}\n"));
        self.until("\n");
        self.until(prompt)
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, line: &str) -> String {
        self.ask_at(PROMPT, line)
    }

    /// Types a line, and reads past a message that may come on either side of the prompt.
    #[track_caller]
    pub(crate) fn provoke(&mut self, line: &str, message: &str) -> String {
        self.press(&format!("{line}\n"));
        let before = self.until(message);
        self.press("gpio 16 0\n");
        self.until(&format!("GPIO 16 = 0\n{PROMPT}"));
        before
    }

    /// Checks what each command prints.
    #[track_caller]
    pub(crate) fn expect(&mut self, script: &[(&str, &str)]) {
        for (line, answer) in script {
            assert_eq!(self.ask(line).trim_end(), *answer, "after {line:?}");
        }
    }

    /// Types a line, and gives the exit status that it leads to.
    pub(crate) fn end_with(mut self, line: &str) -> Option<i32> {
        self.press(&format!("{line}\n"));
        self.child.wait().unwrap().code()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // The end of input powers the OS off, which also ends an emulator.
        _ = self.child.stdin.take().map(|mut stdin| stdin.write_all(b"\x03\x03"));
        _ = self.child.wait();
    }
}

/// The number that follows `label`.
#[track_caller]
pub(crate) fn number_after(text: &str, label: &str) -> u64 {
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("no {label:?} in {text:?}"));
    rest.split_whitespace().next().unwrap().parse().unwrap()
}
