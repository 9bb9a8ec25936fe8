//! SEGGER's RTT: rings in RAM that a debug probe reads and writes.

use rp2040_hal::pac::{Interrupt, Peripherals};
use rtt_target::{ChannelMode, DownChannel, UpChannel, rtt_init};

use super::{CHUNK, Link};

pub(super) struct Rtt {
    up: UpChannel,
    down: DownChannel,
}

impl Link for Rtt {
    const INTERRUPT: Option<Interrupt> = None;

    unsafe fn start(_: Peripherals) -> Self {
        let channels = rtt_init! {
            up: { 0: { size: 1024, name: "Terminal" } }
            down: { 0: { size: 64, name: "Terminal" } }
        };
        Self { up: channels.up.0, down: channels.down.0 }
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        // probe-rs asks for a mode that blocks, which would hang once the probe has gone.
        self.up.set_mode(ChannelMode::NoBlockTrim);
        self.up.write(bytes)
    }

    fn receive(&mut self, buf: &mut [u8; CHUNK]) -> usize {
        self.down.read(buf)
    }

    fn is_idle(&self) -> bool {
        self.up.is_empty()
    }
}
