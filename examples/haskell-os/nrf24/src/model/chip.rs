//! One chip's registers and queues. It shares no constant with the driver, so that a wrong one
//! shows.

use super::alloc::{collections::VecDeque, vec::Vec};

const CONFIG: usize = 0x00;
const EN_AA: usize = 0x01;
const EN_RXADDR: usize = 0x02;
const SETUP_AW: usize = 0x03;
const SETUP_RETR: usize = 0x04;
const RF_CH: usize = 0x05;
const RF_SETUP: usize = 0x06;
const STATUS: usize = 0x07;
const RX_ADDR_P0: usize = 0x0a;
const TX_ADDR: usize = 0x10;
const RX_PW_P0: usize = 0x11;
const FIFO_STATUS: usize = 0x17;
const DYNPD: usize = 0x1c;
const FEATURE: usize = 0x1d;

const MAX_RT: u8 = 0x10;
const TX_DS: u8 = 0x20;
const RX_DR: u8 = 0x40;
const INTERRUPTS: u8 = 0x70;
const FIFO_DEPTH: usize = 3;

/// The bits of each register that a write changes (9.1).
const WRITABLE: [u8; 32] = [
    0x7f, 0x3f, 0x3f, 0x03, 0xff, 0x7f, 0xbe, 0, 0, 0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff,
    0x3f, 0x3f, 0x3f, 0x3f, 0x3f, 0x3f, 0, 0, 0, 0, 0, 0x3f, 0x07, 0, 0,
];
const AT_RESET: [u8; 17] =
    [0x08, 0x3f, 0x03, 0x03, 0x03, 0x02, 0x0e, 0, 0, 0, 0xe7, 0xc2, 0xc3, 0xc4, 0xc5, 0xc6, 0xe7];

/// A packet on the air (7.3).
#[derive(Clone, PartialEq)]
pub(super) struct Frame {
    tuning: [u8; 4],
    address: [u8; 5],
    has_length: bool,
    number: u8,
    payload: Vec<u8>,
}

struct Received {
    pipe: u8,
    width: u8,
    payload: Vec<u8>,
}

pub(super) struct Chip {
    registers: [[u8; 5]; 32],
    pub(super) enabled: bool,
    /// Each with its packet number.
    outgoing: VecDeque<(u8, Vec<u8>)>,
    incoming: VecDeque<Received>,
    loaded: u8,
    /// The chip keeps its number and CRC.
    last_heard: Option<Frame>,
    pub(super) false_width: Option<u8>,
}

impl Chip {
    pub(super) fn new() -> Self {
        Self {
            registers: core::array::from_fn(|at| [AT_RESET.get(at).copied().unwrap_or(0); 5]),
            enabled: false,
            outgoing: VecDeque::new(),
            incoming: VecDeque::new(),
            loaded: 0,
            last_heard: None,
            false_width: None,
        }
    }

    /// One command, from the fall of CSN to its rise (8.3.1).
    pub(super) fn command(&mut self, bytes: &mut [u8]) {
        let Some((command, data)) = bytes.split_first_mut() else { return };
        let (status, register) = (self.status(), usize::from(*command & 0x1f));
        let mut answer = Vec::new();
        match *command {
            0x00..0x20 if register == STATUS => answer.push(status),
            0x00..0x20 if register == FIFO_STATUS => answer.push(self.fifo_status()),
            0x00..0x20 => answer.extend(self.registers[register]),
            0x20..0x40 => self.write(register, data),
            0x60 => answer.extend(self.incoming.front().map(|packet| packet.width)),
            0x61 => answer.extend(self.incoming.pop_front().into_iter().flat_map(|it| it.payload)),
            0xa0 if self.outgoing.len() < FIFO_DEPTH => {
                self.loaded = (self.loaded + 1) % 4;
                self.outgoing.push_back((self.loaded, data.iter().copied().take(32).collect()));
            }
            0xe1 => self.outgoing.clear(),
            0xe2 => self.incoming.clear(),
            _ => {}
        }
        *command = status;
        answer.resize(data.len(), 0);
        data.copy_from_slice(&answer);
    }

    fn write(&mut self, register: usize, data: &[u8]) {
        if register == STATUS {
            self.registers[STATUS][0] &= !data.first().unwrap_or(&0);
        } else if !self.is_active() {
            // The others take a write only in standby or power-down.
            for (byte, value) in self.registers[register].iter_mut().zip(data) {
                *byte = value & WRITABLE[register];
            }
        }
    }

    fn get(&self, register: usize) -> u8 {
        self.registers[register][0]
    }

    fn has(&self, register: usize, bit: usize) -> bool {
        self.get(register) >> bit & 1 != 0
    }

    fn status(&self) -> u8 {
        let pipe = self.incoming.front().map_or(7, |packet| packet.pipe);
        self.get(STATUS) | pipe << 1 | u8::from(self.outgoing.len() == FIFO_DEPTH)
    }

    fn fifo_status(&self) -> u8 {
        let bits = |length| u8::from(length == 0) | u8::from(length == FIFO_DEPTH) << 1;
        bits(self.outgoing.len()) << 4 | bits(self.incoming.len())
    }

    /// Whether the IRQ line is low (8.5).
    pub(super) fn interrupts(&self) -> bool {
        self.get(STATUS) & !self.get(CONFIG) & INTERRUPTS != 0
    }

    fn is_active(&self) -> bool {
        self.enabled && self.has(CONFIG, 1)
    }

    /// What two chips must agree on: the channel, the rate, the address's width and the CRC's.
    fn tuning(&self) -> [u8; 4] {
        [self.get(RF_CH), self.get(RF_SETUP) & 0x28, self.get(SETUP_AW), self.get(CONFIG) & 0x04]
    }

    fn address(&self, register: usize) -> [u8; 5] {
        let mut address = self.registers[register];
        address[usize::from(self.get(SETUP_AW)) + 2..].fill(0);
        address
    }

    /// Pipes 2 to 5 have only their low byte to themselves (7.6).
    fn open_pipe(&self, address: [u8; 5]) -> Option<usize> {
        (0..6).find(|&pipe| {
            let mut own = self.address(RX_ADDR_P0 + pipe.min(1));
            own[0] = self.get(RX_ADDR_P0 + pipe);
            self.has(EN_RXADDR, pipe) && own == address
        })
    }

    fn has_length(&self, pipe: usize) -> bool {
        self.has(FEATURE, 2) && self.has(DYNPD, pipe)
    }

    /// What it sends now, and how many times at most. `MAX_RT` holds everything up (7.5.1).
    pub(super) fn transmission(&self) -> Option<(Frame, u8)> {
        let sends = self.is_active() && !self.has(CONFIG, 0) && self.get(STATUS) & MAX_RT == 0;
        let (number, payload) = self.outgoing.front().filter(|_| sends)?.clone();
        let (tuning, address) = (self.tuning(), self.address(TX_ADDR));
        let frame = Frame { tuning, address, has_length: self.has_length(0), number, payload };
        Some((frame, 1 + self.get(SETUP_RETR) % 16))
    }

    /// Ends a transmission. An acknowledgement is heard only on pipe 0.
    pub(super) fn conclude(&mut self, answered: bool) {
        let heard = answered && self.open_pipe(self.address(TX_ADDR)) == Some(0);
        if heard || !self.has(EN_AA, 0) {
            self.outgoing.pop_front();
            self.registers[STATUS][0] |= TX_DS;
        } else {
            self.registers[STATUS][0] |= MAX_RT;
        }
    }

    /// Returns whether it acknowledges the frame (7.5.2).
    pub(super) fn hear(&mut self, frame: &Frame) -> bool {
        let listens = self.is_active() && self.has(CONFIG, 0) && self.tuning() == frame.tuning;
        let Some(pipe) = self.open_pipe(frame.address).filter(|_| listens) else { return false };
        let width = frame.payload.len() as u8;
        let fits = if self.has_length(pipe) {
            frame.has_length
        } else {
            self.get(RX_PW_P0 + pipe) == width
        };
        if !fits || self.incoming.len() == FIFO_DEPTH {
            return false;
        }
        if self.last_heard.replace(frame.clone()).as_ref() != Some(frame) {
            let (width, payload) =
                (self.false_width.take().unwrap_or(width), frame.payload.clone());
            self.incoming.push_back(Received { pipe: pipe as u8, width, payload });
            self.registers[STATUS][0] |= RX_DR;
        }
        self.has(EN_AA, pipe)
    }
}
