//! The two radios. Each function's first argument is a chip select.

use freehs_runtime::{Call, Import, Outcome, Reply};
use haskell_os_nrf24::{Arrival, Config, Error, PACKET, Rate};

use crate::{
    board::{self, Radio},
    failure,
};

pub(crate) const IMPORTS: &[Import] = &[
    ("radio.start", |call| {
        let byte = |index| u8::try_from(call.int(index)).unwrap_or(u8::MAX);
        let address = |index| [0, 8, 16].map(|shift| (call.int(index) >> shift) as u8);
        let rate = match call.int(2) {
            0 => Rate::Slow,
            1 => Rate::Medium,
            _ => Rate::Fast,
        };
        let config = Config {
            channel: byte(1),
            rate,
            power: byte(3),
            address: address(4),
            peer: address(5),
        };
        on_radio(call, &|radio| radio.start(&config).map(Reply::from))
    }),
    ("radio.listen", |call| on_radio(call, &|radio| radio.listen().map(Reply::from))),
    ("radio.load", |call| {
        let packet = <[u8; PACKET]>::try_from(call.bytes(1).as_slice());
        let packet = packet.map_err(|_| failure("a packet has 32 bytes"))?;
        on_radio(call, &|radio| radio.load(&packet).map(Reply::from))
    }),
    ("radio.transmit", |call| on_radio(call, &|radio| radio.transmit().map(Reply::from))),
    ("radio.finished", |call| {
        on_radio(call, &|radio| Ok(if radio.has_finished()? { ().into() } else { Reply::Pending }))
    }),
    ("radio.receive", |call| {
        on_radio(call, &|radio| {
            Ok(match radio.receive()? {
                Some(Arrival::Packet(packet)) => packet.as_slice().into(),
                Some(Arrival::Damaged) => Reply::List(Vec::new()),
                None => Reply::Pending,
            })
        })
    }),
];

fn on_radio(call: &mut Call, action: &dyn Fn(&mut Radio) -> Result<Reply, Error>) -> Outcome {
    let select = usize::from(call.int(0) != 0);
    let reply = action(&mut board::of(call)?.radios[select]).map_err(|error| {
        failure(match error {
            Error::Bus => "no radio found: the SPI bus does not answer",
            Error::Absent => "no radio found",
            Error::Setting => "the channel or the power is out of range",
        })
    })?;
    // One line signals both directions, so an event may have come without an edge of its own.
    if !matches!(reply, Reply::Pending) {
        call.handle().wake();
    }
    Ok(reply)
}
