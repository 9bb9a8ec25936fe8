//! `$((..))`: C's operators on 64-bit integers.

use super::decimal;
use crate::{
    Context, Result, Shell, show,
    stop::fail,
    variables::{is_name_byte, name_len},
};

impl Shell {
    #[inline(never)]
    pub(super) fn calculate(&mut self, text: &[u8]) -> Result<i64> {
        let mut calculator = Calculator { shell: self, rest: text, live: true };
        let value = calculator.assignment().and_then(|value| calculator.end().map(|()| value));
        value.or_else(|stop| Err(stop).about(format!("$(({}))", show(text))))
    }
}

/// An integer as C writes it, with an optional sign.
pub(crate) fn integer(text: &[u8]) -> Option<i64> {
    let (negative, digits) = match text.trim_ascii() {
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    let (radix, digits) = match digits {
        [] => return None,
        [b'0', b'x' | b'X', digits @ ..] if !digits.is_empty() => (16, digits),
        [b'0', digits @ ..] => (8, digits),
        _ => (10, digits),
    };
    let size = digits.iter().try_fold(0u64, |size, &digit| {
        size.checked_mul(radix.into())?.checked_add(char::from(digit).to_digit(radix)?.into())
    })?;
    if negative { 0i64.checked_sub_unsigned(size) } else { size.try_into().ok() }
}

struct Calculator<'a> {
    shell: &'a mut Shell,
    rest: &'a [u8],
    /// False in the side of `&&`, `||` or `?:` that is not evaluated.
    live: bool,
}

/// The binary operator that `text` starts with, and how tightly it binds.
fn operator(text: &[u8]) -> Option<(&[u8], u8)> {
    let (len, power) = match text {
        [b'|', b'|', ..] => (2, 1),
        [b'&', b'&', ..] => (2, 2),
        [b'|', ..] => (1, 3),
        [b'^', ..] => (1, 4),
        [b'&', ..] => (1, 5),
        [b'=' | b'!', b'=', ..] => (2, 6),
        [b'<', b'<', ..] | [b'>', b'>', ..] => (2, 8),
        [b'<' | b'>', b'=', ..] => (2, 7),
        [b'<' | b'>', ..] => (1, 7),
        [b'+' | b'-', ..] => (1, 9),
        [b'*' | b'/' | b'%', ..] => (1, 10),
        _ => return None,
    };
    Some((&text[..len], power))
}

impl Calculator<'_> {
    fn eat(&mut self, byte: u8) -> bool {
        self.rest = self.rest.trim_ascii_start();
        self.rest.first() == Some(&byte) && self.rest.split_off_first().is_some()
    }

    fn expect(&mut self, byte: u8) -> Result {
        if !self.eat(byte) {
            fail!("expecting '{}'", char::from(byte));
        }
        Ok(())
    }

    fn end(&self) -> Result {
        match self.rest.trim_ascii() {
            [] => Ok(()),
            rest => fail!("unexpected '{}'", show(rest)),
        }
    }

    fn only_if(&mut self, live: bool, part: impl FnOnce(&mut Self) -> Result<i64>) -> Result<i64> {
        let was_live = self.live;
        self.live &= live;
        let value = part(self);
        self.live = was_live;
        value
    }

    fn assignment(&mut self) -> Result<i64> {
        self.shell.stack.check()?;
        let text = self.rest.trim_ascii_start();
        let (name, after) = text.split_at(name_len(text));
        let after = after.trim_ascii_start();
        let sign = operator(after).filter(|&(_, power)| matches!(power, 3..=5 | 8..));
        let (sign, after) = after.split_at(sign.map_or(0, |(sign, _)| sign.len()));
        if name.is_empty() || !after.starts_with(b"=") || after.starts_with(b"==") {
            return self.conditional();
        }
        self.rest = &after[1..];
        let mut value = self.assignment()?;
        if !sign.is_empty() {
            value = self.apply(sign, self.variable(name)?, value)?;
        }
        if self.live {
            self.shell.variables.set(name, decimal(value))?;
        }
        Ok(value)
    }

    fn conditional(&mut self) -> Result<i64> {
        let condition = self.binary(1)?;
        if !self.eat(b'?') {
            return Ok(condition);
        }
        let then = self.only_if(condition != 0, Self::assignment)?;
        self.expect(b':')?;
        let otherwise = self.only_if(condition == 0, Self::assignment)?;
        Ok(if condition != 0 { then } else { otherwise })
    }

    fn binary(&mut self, least_power: u8) -> Result<i64> {
        let mut left = self.operand()?;
        loop {
            self.rest = self.rest.trim_ascii_start();
            let Some((sign, power)) = operator(self.rest).filter(|it| it.1 >= least_power) else {
                return Ok(left);
            };
            self.rest = &self.rest[sign.len()..];
            let is_needed = !matches!((sign, left != 0), (b"&&", false) | (b"||", true));
            let right = self.only_if(is_needed, |this| this.binary(power + 1))?;
            left = self.apply(sign, left, right)?;
        }
    }

    fn operand(&mut self) -> Result<i64> {
        self.shell.stack.check()?;
        let text = self.rest.trim_ascii_start();
        let len = text.iter().take_while(|&&byte| is_name_byte(byte)).count();
        let Some((token, rest)) = text.split_at_checked(len.max(1)) else {
            fail!("expecting a number");
        };
        self.rest = rest;
        match token[0] {
            b'(' => self.assignment().and_then(|value| self.expect(b')').map(|()| value)),
            sign @ (b'+' | b'-') if rest.first() == Some(&sign) && name_len(&rest[1..]) != 0 => {
                fail!("++ and -- are not supported")
            }
            b'+' => self.operand(),
            b'-' => self.operand().map(i64::wrapping_neg),
            b'!' => self.operand().map(|value| (value == 0).into()),
            b'~' => self.operand().map(|value| !value),
            b'0'..=b'9' => number(token),
            _ if len != 0 => self.variable(token),
            _ => fail!("unexpected '{}'", show(text)),
        }
    }

    fn variable(&self, name: &[u8]) -> Result<i64> {
        match self.shell.variables.get(name) {
            _ if !self.live => Ok(0),
            None if self.shell.flags.no_unset => fail!("{}: parameter not set", show(name)),
            None | Some([]) => Ok(0),
            Some(value) => number(value),
        }
    }

    fn apply(&self, sign: &[u8], left: i64, right: i64) -> Result<i64> {
        Ok(match sign {
            b"+" => left.wrapping_add(right),
            b"-" => left.wrapping_sub(right),
            b"*" => left.wrapping_mul(right),
            b"/" | b"%" if right == 0 && self.live => fail!("division by zero"),
            b"/" | b"%" if right == 0 => 0,
            b"/" => left.wrapping_div(right),
            b"%" => left.wrapping_rem(right),
            b"<<" => left.wrapping_shl(right as u32),
            b">>" => left.wrapping_shr(right as u32),
            b"&" => left & right,
            b"|" => left | right,
            b"^" => left ^ right,
            b"<" => (left < right).into(),
            b"<=" => (left <= right).into(),
            b">" => (left > right).into(),
            b">=" => (left >= right).into(),
            b"==" => (left == right).into(),
            b"!=" => (left != right).into(),
            b"&&" => (left != 0 && right != 0).into(),
            _ => (left != 0 || right != 0).into(),
        })
    }
}

fn number(text: &[u8]) -> Result<i64> {
    match integer(text) {
        Some(value) => Ok(value),
        None => fail!("invalid number '{}'", show(text)),
    }
}
