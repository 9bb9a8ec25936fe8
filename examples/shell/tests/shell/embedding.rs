//! The library, as firmware and a fuller Unix use it.

use std::{
    io,
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

use freestd_shell::{Call, Canceller, Command, Job, Led, PinAction, Result, Shell, System};

type Running = (Canceller, JoinHandle<i32>);

/// Keeps what is printed, and what pins are asked to do.
#[derive(Clone, Default)]
pub(crate) struct Recorder {
    output: Arc<Mutex<Vec<u8>>>,
    jobs: Arc<Mutex<Vec<Running>>>,
}

impl Recorder {
    pub(crate) fn take(&self) -> String {
        String::from_utf8(std::mem::take(&mut self.output.lock().unwrap())).unwrap()
    }
}

impl System for Recorder {
    fn write(&self, bytes: &[u8], _: bool) -> io::Result<()> {
        self.output.lock().unwrap().extend(bytes);
        Ok(())
    }

    fn led(&self) -> Option<Led> {
        Some(Led { pin: 47, lit_when_high: false })
    }

    fn pin(&self, number: u8, action: PinAction) -> Result<bool> {
        self.write(format!("{number} {action:?}\n").as_bytes(), false)?;
        Ok(true)
    }

    fn run_program(&self, call: &mut Call) -> Option<Result> {
        (call.name == b"./prog").then(|| {
            call.status = 7;
            let mut input = call.open(b"-")?;
            call.each_line(&mut input, |call, line| call.write_line([&call.args[0], line].concat()))
        })
    }

    fn start_job(&self, job: Job) -> Result<u32> {
        self.write(&[job.text(), b"\n"].concat(), false)?;
        let mut jobs = self.jobs.lock().unwrap();
        jobs.push((job.canceller(), thread::spawn(|| job.run())));
        Ok(jobs.len() as u32)
    }
}

#[test]
fn commands_programs_and_jobs_can_be_added() {
    let system = Recorder::default();
    let (mut shell, jobs) = (Shell::new(system.clone()), system.jobs.clone());
    shell.add(Command::new("kill", "", move |call| {
        let (canceller, thread) = jobs.lock().unwrap().remove(0);
        canceller.cancel();
        call.write_line(thread.join().unwrap().to_string())
    }));
    let status = shell.run_text("while :; do :; done & echo $!; kill; seq 2 | ./prog x");
    assert_eq!((status, &*system.take()), (7, "while :; do :; done\n1\n143\nx1\nx2\n"));
}

#[test]
fn pin_commands_reach_the_system() {
    let system = Recorder::default();
    Shell::new(system.clone()).run_text("gpio 3 1; gpio 3; gpio 3 in; blink 47 1; gpio 3 2");
    let expected = "3 Drive(true)\n3 Read\n1\n3 Release\n47 Drive(false)\n47 Drive(true)\n\
        gpio: '2' is not 0, 1 or in\n";
    assert_eq!(system.take(), expected);
}
