//! The echo and line editing that an operating system does for a terminal.

use freestd_console as console;

const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const DELETE: u8 = 0x7f;

/// Lets the user type into `buf` until Enter, Ctrl-D or it is full, and returns how many bytes.
pub(super) fn read(buf: &mut [u8]) -> usize {
    let mut len = 0;
    while let Some(slot) = buf.get_mut(len..=len) {
        if console::read(slot) == 0 {
            break;
        }
        match slot[0] {
            CTRL_D => break,
            BACKSPACE | DELETE => len = erase_last(&buf[..len]),
            CTRL_U => {
                while let Some(line @ [_, ..]) = buf.get(..len) {
                    len = erase_last(line);
                }
            }
            key => {
                let named = [b'^', key ^ 0x40];
                console::write(if is_shown_by_name(key) { &named } else { slot });
                len += 1;
                if key == b'\n' {
                    break;
                }
            }
        }
    }
    len
}

/// Echoed as it is, an arrow key's escape would move the cursor.
fn is_shown_by_name(key: u8) -> bool {
    key.is_ascii_control() && !matches!(key, b'\n' | b'\t')
}

/// Rubs out the last character of `line`, and returns the length without it.
fn erase_last(line: &[u8]) -> usize {
    let continues_character = |byte: u8| byte & 0xc0 == 0x80;
    let last = line.iter().enumerate().rfind(|&(_, &byte)| !continues_character(byte));
    let Some((start, &key)) = last else { return 0 };
    for _ in 0..=u8::from(is_shown_by_name(key)) {
        console::write(b"\x08 \x08");
    }
    start
}
