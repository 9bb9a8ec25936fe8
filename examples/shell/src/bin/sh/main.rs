//! The shell, on whichever board it is built for.

cfg_select! {
    target_os = "none" => {
        mod bare;
        use bare as machine;
    }
    _ => {
        mod hosted;
        use hosted as machine;
    }
}
cfg_select! {
    freestd_board = "pico" => {
        mod pico;
        use pico::Pins;
    }
    freestd_board = "pizero" => {
        mod pizero;
        use pizero::Pins;
    }
    _ => {}
}

use std::{clock, console, disk, env, io, process::ExitCode, time::Duration};

use freestd_shell::{Shell, Space, System};

struct Board {
    machine: machine::Machine,
    #[cfg(any(freestd_board = "pico", freestd_board = "pizero"))]
    pins: Pins,
}

impl System for Board {
    fn set_raw_keys(&self, raw: bool) -> bool {
        console::set_raw_keys(raw)
    }

    fn read_keys(&self, buf: &mut [u8]) -> Option<usize> {
        console::try_read(buf)
    }

    fn memory(&self) -> Option<Space> {
        self.machine.memory()
    }

    fn disk(&self) -> io::Result<Space> {
        disk::space().map(|disk::Space { total, free }| Space { total, free })
    }

    fn uptime(&self) -> Option<Duration> {
        clock::uptime()
    }

    #[cfg(any(freestd_board = "pico", freestd_board = "pizero"))]
    fn led(&self) -> Option<freestd_shell::Led> {
        Some(Pins::LED)
    }

    #[cfg(any(freestd_board = "pico", freestd_board = "pizero"))]
    fn pin(&self, number: u8, action: freestd_shell::PinAction) -> freestd_shell::Result<bool> {
        self.pins.act(number, action)
    }
}

fn main() -> ExitCode {
    let args: Vec<_> = env::args_os().skip(1).map(|arg| arg.into_encoded_bytes()).collect();
    let board = Board {
        machine: machine::Machine::start(),
        #[cfg(any(freestd_board = "pico", freestd_board = "pizero"))]
        pins: Pins::take(),
    };
    ExitCode::from(Shell::new(board).main(&args) as u8)
}
