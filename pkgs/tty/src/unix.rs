use std::{
    io::{self, IsTerminal},
    mem::MaybeUninit,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use libc::{STDIN_FILENO, termios};

/// The terminal's own modes, while keys are raw.
fn saved() -> MutexGuard<'static, Option<termios>> {
    static SAVED: Mutex<Option<termios>> = Mutex::new(None);
    SAVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the terminal pass each key on unechoed, or stop doing so. Returns whether standard input and
/// output are a terminal. It is put back when the process exits, and Ctrl-\ still ends the process.
pub fn set_raw_keys(raw: bool) -> bool {
    static AT_EXIT: Once = Once::new();
    if !raw {
        restore();
    }
    let Some(modes) = modes().filter(|_| io::stdout().is_terminal()) else { return false };
    if raw {
        // SAFETY: `restore` may run at any time, and does not unwind.
        AT_EXIT.call_once(|| _ = unsafe { libc::atexit(restore) });
        let mut modes = *saved().get_or_insert(modes);
        modes.c_lflag &= !(libc::ICANON | libc::ECHO | libc::IEXTEN);
        modes.c_cc[libc::VINTR] = libc::_POSIX_VDISABLE;
        modes.c_cc[libc::VSUSP] = libc::_POSIX_VDISABLE;
        modes.c_cc[libc::VMIN] = 1;
        modes.c_cc[libc::VTIME] = 0;
        set_modes(&modes);
    }
    true
}

/// While keys are raw, what the `read` hook returns: it does not wait. Otherwise `None`.
pub fn read_key(buf: &mut [u8]) -> Option<Option<usize>> {
    saved().as_ref()?;
    let mut stdin = libc::pollfd { fd: STDIN_FILENO, events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`.
    if buf.is_empty() || unsafe { libc::poll(&mut stdin, 1, 0) } <= 0 {
        return Some(Some(0));
    }
    // SAFETY: the pointer and length are those of a live slice.
    let count = unsafe { libc::read(STDIN_FILENO, buf.as_mut_ptr().cast(), buf.len()) };
    Some(usize::try_from(count).ok().filter(|&count| count != 0))
}

extern "C" fn restore() {
    if let Some(modes) = saved().take() {
        set_modes(&modes);
    }
}

fn modes() -> Option<termios> {
    let mut modes = MaybeUninit::zeroed();
    // SAFETY: the pointer is to a live `termios`, for which zeros are valid.
    unsafe { (libc::tcgetattr(STDIN_FILENO, modes.as_mut_ptr()) == 0).then(|| modes.assume_init()) }
}

fn set_modes(modes: &termios) {
    // SAFETY: the pointer is to a live `termios`. `TCSANOW` keeps what has been typed ahead.
    unsafe { libc::tcsetattr(STDIN_FILENO, libc::TCSANOW, modes) };
}
