//! A core's hardware divider (RP2040 datasheet, 2.3.1.5). The stock one starts only on a write to
//! the divisor, and has other rules for `DIRTY`, on which saving its state relies.

use std::ops::RangeInclusive;

pub(crate) const REGISTERS: RangeInclusive<u32> = UDIVIDEND..=CSR;
const UDIVIDEND: u32 = 0x60;
const UDIVISOR: u32 = 0x64;
const SDIVIDEND: u32 = 0x68;
const SDIVISOR: u32 = 0x6c;
const QUOTIENT: u32 = 0x70;
const REMAINDER: u32 = 0x74;
const CSR: u32 = 0x78;
const READY: u32 = 1;

#[derive(Default)]
pub(crate) struct Divider {
    dividend: u32,
    divisor: u32,
    quotient: u32,
    remainder: u32,
    is_dirty: bool,
}

impl Divider {
    pub(crate) fn read(&mut self, register: u32) -> u32 {
        self.is_dirty &= register != QUOTIENT;
        match register {
            UDIVIDEND | SDIVIDEND => self.dividend,
            UDIVISOR | SDIVISOR => self.divisor,
            QUOTIENT => self.quotient,
            REMAINDER => self.remainder,
            _ => READY | u32::from(self.is_dirty) << 1,
        }
    }

    pub(crate) fn write(&mut self, register: u32, value: u32) {
        match register {
            UDIVIDEND | SDIVIDEND => self.dividend = value,
            UDIVISOR | SDIVISOR => self.divisor = value,
            QUOTIENT => self.quotient = value,
            REMAINDER => self.remainder = value,
            _ => return,
        }
        self.is_dirty = true;
        let widen = |word: u32| {
            if register < SDIVIDEND { i64::from(word) } else { word.cast_signed().into() }
        };
        let (dividend, divisor) = (widen(self.dividend), widen(self.divisor));
        if register < QUOTIENT {
            self.quotient =
                dividend.checked_div(divisor).unwrap_or(if dividend < 0 { 1 } else { -1 }) as u32;
            self.remainder = dividend.checked_rem(divisor).unwrap_or(dividend) as u32;
        }
    }
}
