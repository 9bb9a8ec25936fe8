//! The runner's end of the side channel that [`freestd_semihost`] describes.

use std::{collections::VecDeque, time::Duration};

use freestd_semihost::{
    FAILED,
    protocol::{self, DiskRequest, Request},
};
use rp2040_emu::core::CoreBus;

use crate::{Error, Host, bus::Bus};

const REPLY_HANDLE: u32 = 1;
const REQUEST_HANDLE: u32 = 2;

pub(crate) enum Served {
    Returned(u32),
    Exited(i32),
}

#[derive(Default)]
pub(crate) struct Runner {
    request: Vec<u8>,
    replies: VecDeque<u8>,
}

fn load(bus: &mut Bus, address: u32, len: u32) -> Vec<u8> {
    let byte = |index| Some(bus.read8(address.wrapping_add(index))).filter(|_| !bus.trapped);
    (0..len).map_while(byte).collect()
}

impl Runner {
    /// Serves the semihosting call `operation`, whose parameters are at `block`.
    pub(crate) fn serve(
        &mut self,
        [operation, block]: [u32; 2],
        bus: &mut Bus,
        args: &[u8],
        host: &mut dyn Host,
    ) -> Result<Served, Error> {
        if operation as usize == protocol::SYS_EXIT {
            return Ok(Served::Exited((block as usize != protocol::APPLICATION_EXIT).into()));
        }
        let [first, second, third] = [0, 4, 8].map(|at| bus.read32(block.wrapping_add(at)));
        let result = match (operation as usize, first) {
            (protocol::SYS_EXIT_EXTENDED, _) => return Ok(Served::Exited(second.cast_signed())),
            (protocol::SYS_OPEN, _) => match load(bus, first, third) {
                name if name == protocol::REPLIES.to_bytes() => {
                    // A reset may have cut an exchange short.
                    *self = Self::default();
                    REPLY_HANDLE
                }
                name if name == protocol::REQUESTS.to_bytes() => REQUEST_HANDLE,
                _ => FAILED as u32,
            },
            (protocol::SYS_WRITE, REQUEST_HANDLE) => {
                self.request.extend(load(bus, second, third));
                self.answer(bus, args, host)?;
                0
            }
            (protocol::SYS_READ, REPLY_HANDLE) => {
                let count = third.min(self.replies.len() as u32);
                for (index, byte) in (0..count).zip(self.replies.drain(..count as usize)) {
                    bus.write8(second.wrapping_add(index), byte);
                }
                third - count
            }
            _ => FAILED as u32,
        };
        let bad_address = std::mem::take(&mut bus.trapped);
        Ok(Served::Returned(if bad_address { FAILED as u32 } else { result }))
    }

    /// Replies to the request, if all of it has come.
    fn answer(&mut self, bus: &mut Bus, args: &[u8], host: &mut dyn Host) -> Result<(), Error> {
        let Some((header, payload)) = self.request.split_first_chunk() else { return Ok(()) };
        let (reply, more) = match Request::decode(*header).ok_or(Error::BadRequest)? {
            Request::Error { len } if payload.len() < len as usize => return Ok(()),
            Request::Error { .. } => {
                host.error(payload)?;
                (0, None)
            }
            Request::Args { room } => {
                (args.len() as u32, (args.len() <= room as usize).then_some(args))
            }
            Request::RawKeys { raw } => (host.raw_keys(raw).into(), None),
            Request::Disk(DiskRequest::Open) => (0, Some(&bus.chip.socket.sectors[..])),
            Request::Disk(_) => return Err(Error::BadRequest),
            Request::Input { room, patience_ms } => {
                let input = host.input(room.into(), Duration::from_millis(patience_ms.into()))?;
                bus.chip.wire.incoming.extend(input.iter().flatten());
                (input.map_or(protocol::END_OF_INPUT, |input| input.len() as u32), None)
            }
        };
        self.replies.extend(reply.to_le_bytes().iter().chain(more.unwrap_or_default()));
        self.request.clear();
        Ok(())
    }
}
