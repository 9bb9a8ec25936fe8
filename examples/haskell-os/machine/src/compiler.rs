//! freehs, on a thread that lasts: ending one with so large a stack takes longer than compiling.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver, Sender},
    thread,
};

/// The compiler cannot survive running out of memory, so it is given only so many bytes in all.
const MOST_SOURCE: u64 = 256 << 10;

/// An image, or what is wrong.
type Compiled = Result<Vec<u8>, String>;

type Channels = (Sender<PathBuf>, Receiver<Compiled>);

/// It starts at its first use.
#[derive(Default)]
pub(crate) struct Compiler(Option<Channels>);

impl Compiler {
    pub(crate) fn compile(&mut self, main: PathBuf) -> Compiled {
        let (orders, answers) = self.0.take().map_or_else(start, Ok)?;
        let answer = orders.send(main).ok().and_then(|()| answers.recv().ok());
        let compiled = answer.ok_or("the compiler has crashed")?;
        self.0 = Some((orders, answers));
        compiled
    }
}

fn start() -> Result<Channels, &'static str> {
    let ((orders, mains), (reply, answers)) = (mpsc::channel::<PathBuf>(), mpsc::channel());
    thread::Builder::new()
        .stack_size(freehs_compiler::STACK_SIZE)
        .spawn(move || mains.iter().for_each(|main| _ = reply.send(compile(&main))))
        .map_err(|_| "too little memory is free to compile")?;
    Ok((orders, answers))
}

fn compile(main: &Path) -> Compiled {
    let mut total = 0;
    let mut read = |path: &Path| {
        total += fs::metadata(path)?.len();
        if total > MOST_SOURCE {
            return Err(io::Error::other("a program may have 256 KiB of source"));
        }
        fs::read(path)
    };
    freehs_compiler::compile(main, &mut read).map_err(|diagnostic| diagnostic.to_string())
}
