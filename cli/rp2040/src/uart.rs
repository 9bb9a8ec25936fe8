//! A PL011 (RP2040 datasheet, 4.2) that moves bytes at its baud rate.

use std::collections::VecDeque;

use crate::{
    clock::{NEVER, NS_PER_SECOND},
    peripherals::Write,
};

const DR: u32 = 0x00;
const FR: u32 = 0x18;
const IBRD: u32 = 0x24;
const FBRD: u32 = 0x28;
const LCR_H: u32 = 0x2c;
const CR: u32 = 0x30;
const IFLS: u32 = 0x34;
const IMSC: u32 = 0x38;
const RIS: u32 = 0x3c;
const MIS: u32 = 0x40;
const ICR: u32 = 0x44;

const LCR_H_FIFOS: u32 = 1 << 4;
const CR_ENABLE: u32 = 1;
const CR_SEND: u32 = 1 << 8;
const CR_RECEIVE: u32 = 1 << 9;
const INT_RX: u32 = 1 << 4;
const INT_TX: u32 = 1 << 5;
const INT_RX_TIMEOUT: u32 = 1 << 6;
const FRAME_BITS: u64 = 10;
const TIMEOUT_BITS: u64 = 32;

/// The cable, which outlasts a reset of the UART.
#[derive(Default)]
pub(crate) struct Wire {
    /// The far end waits while the receiver is full or off, so none of these is lost.
    pub(crate) incoming: VecDeque<u8>,
    pub(crate) outgoing: Vec<u8>,
    /// A bit takes a nanosecond.
    pub(crate) instant: bool,
}

#[derive(Default)]
pub(crate) struct Uart {
    tx: VecDeque<u8>,
    rx: VecDeque<u8>,
    /// The byte in the shift register, and when its stop bit ends.
    sending: Option<(u8, u64)>,
    next_arrival: Option<u64>,
    timeout: Option<u64>,
    bit_ns: u64,
    integer_divisor: u32,
    fractional_divisor: u32,
    line: u32,
    control: u32,
    levels: u32,
    enabled: u32,
    raised: u32,
}

impl Uart {
    pub(crate) fn new() -> Self {
        Self { control: CR_SEND | CR_RECEIVE, levels: 0x12, ..Self::default() }
    }

    fn depth(&self) -> usize {
        if self.line & LCR_H_FIFOS == 0 { 1 } else { 32 }
    }

    fn level(&self, field: u32) -> usize {
        let eighths = [1, 2, 4, 6, 7][(field as usize & 7).min(4)];
        self.depth() * eighths / 8
    }

    fn runs(&self, direction: u32) -> bool {
        self.control & CR_ENABLE != 0 && self.control & direction != 0 && self.bit_ns != 0
    }

    pub(crate) fn can_receive(&self) -> bool {
        self.runs(CR_RECEIVE) && self.rx.len() < self.depth()
    }

    fn start_sending(&mut self, now: u64) {
        if self.sending.is_none()
            && self.runs(CR_SEND)
            && let Some(byte) = self.tx.pop_front()
        {
            self.sending = Some((byte, now + FRAME_BITS * self.bit_ns));
            // Only falling through the level interrupts; merely being below it does not.
            if self.tx.len() == self.level(self.levels) {
                self.raised |= INT_TX;
            }
        }
    }

    pub(crate) fn advance(&mut self, now: u64, wire: &mut Wire) {
        if wire.instant {
            self.bit_ns = self.bit_ns.min(1);
        }
        while let Some((byte, end)) = self.sending.take_if(|(_, end)| *end <= now) {
            wire.outgoing.push(byte);
            self.start_sending(end);
        }
        self.start_sending(now);

        if self.next_arrival.take_if(|at| *at <= now).is_some() {
            self.rx.extend(wire.incoming.pop_front());
            self.timeout = Some(now + TIMEOUT_BITS * self.bit_ns);
            if self.rx.len() >= self.level(self.levels >> 3) {
                self.raised |= INT_RX;
            }
        }
        if !wire.incoming.is_empty() && self.can_receive() {
            self.next_arrival.get_or_insert(now + FRAME_BITS * self.bit_ns);
        }
        if self.timeout.take_if(|at| *at <= now).is_some() && !self.rx.is_empty() {
            self.raised |= INT_RX_TIMEOUT;
        }
    }

    pub(crate) fn next_event(&self) -> u64 {
        let events = [self.sending.map(|(_, end)| end), self.next_arrival, self.timeout];
        events.into_iter().flatten().min().unwrap_or(NEVER)
    }

    pub(crate) fn interrupts(&self) -> bool {
        self.raised & self.enabled != 0
    }

    pub(crate) fn read(&mut self, register: u32) -> u32 {
        match register {
            DR => {
                let byte = self.rx.pop_front().unwrap_or(0);
                if self.rx.is_empty() {
                    self.raised &= !(INT_RX | INT_RX_TIMEOUT);
                } else if self.rx.len() < self.level(self.levels >> 3) {
                    self.raised &= !INT_RX;
                }
                byte.into()
            }
            FR => {
                u32::from(self.sending.is_some() || !self.tx.is_empty()) << 3
                    | u32::from(self.rx.is_empty()) << 4
                    | u32::from(self.tx.len() >= self.depth()) << 5
                    | u32::from(self.rx.len() >= self.depth()) << 6
                    | u32::from(self.tx.is_empty()) << 7
            }
            IBRD => self.integer_divisor,
            FBRD => self.fractional_divisor,
            LCR_H => self.line,
            CR => self.control,
            IFLS => self.levels,
            IMSC => self.enabled,
            RIS => self.raised,
            MIS => self.raised & self.enabled,
            _ => 0,
        }
    }

    pub(crate) fn is_unchanged_by(&self, register: u32, write: Write) -> bool {
        let mut enabled = self.enabled;
        write.apply(&mut enabled);
        register == IMSC && enabled == self.enabled
    }

    pub(crate) fn write(&mut self, register: u32, write: Write, clock_hz: u32) {
        match register {
            DR if self.tx.len() < self.depth() => {
                self.tx.push_back(write.value as u8);
                if self.tx.len() > self.level(self.levels) {
                    self.raised &= !INT_TX;
                }
            }
            IBRD => write.apply(&mut self.integer_divisor),
            FBRD => write.apply(&mut self.fractional_divisor),
            LCR_H => {
                write.apply(&mut self.line);
                // This write latches the divisor, which is in 64ths of 16 clocks.
                let divisor = (self.integer_divisor & 0xffff) << 6 | self.fractional_divisor & 0x3f;
                self.bit_ns = u64::from(divisor) * NS_PER_SECOND / (4 * u64::from(clock_hz.max(1)));
            }
            CR => write.apply(&mut self.control),
            IFLS => write.apply(&mut self.levels),
            IMSC => write.apply(&mut self.enabled),
            ICR => self.raised &= !write.value,
            _ => {}
        }
    }
}
