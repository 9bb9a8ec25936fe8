//! Large integers, as digits of 32 bits with the lowest first and no leading zero.
//!
//! The methods are the classical ones, from Knuth's section 4.3.1.

use crate::{at, at_mut, bytecode::op, unsound};
use std::cmp::Ordering;

/// Whether it is negative, and its digits.
pub(crate) type Signed<'a> = (bool, &'a [u32]);

/// How many words of working space any operation needs.
pub(crate) fn room(a: Signed, b: Signed) -> usize {
    2 * (a.1.len() + b.1.len() + 2)
}

/// Does an opcode from `ADD` to `MOD`. The result is at the start of `work`.
pub(crate) fn operate<'w>(opcode: u8, a: Signed, b: Signed, work: &'w mut [u32]) -> Signed<'w> {
    work.fill(0);
    let (result, spare) = work.split_at_mut(work.len() / 2);
    let negative = match opcode {
        op::ADD => add(a, b, result),
        op::SUBTRACT => add(a, (!b.0, b.1), result),
        op::MULTIPLY => {
            let (short, long) = if a.1.len() < b.1.len() { (a.1, b.1) } else { (b.1, a.1) };
            for (shift, &digit) in short.iter().enumerate() {
                add_multiple(from(result, shift), long, digit);
            }
            a.0 != b.0
        }
        op::QUOT | op::DIV => {
            divide(a.1, b.1, result, spare);
            if opcode == op::DIV && a.0 != b.0 && !trimmed(spare).is_empty() {
                add_multiple(result, &[1], 1);
            }
            a.0 != b.0
        }
        op::REM => {
            divide(a.1, b.1, spare, result);
            a.0
        }
        _ => {
            divide(a.1, b.1, result, spare);
            let rest = trimmed(spare);
            let floored = a.0 != b.0 && !rest.is_empty();
            result.fill(0);
            add((a.0, rest), (b.0, if floored { b.1 } else { &[] }), result)
        }
    };
    (negative, trimmed(result))
}

pub(crate) fn trimmed(mut digits: &[u32]) -> &[u32] {
    while let [rest @ .., 0] = digits {
        digits = rest;
    }
    digits
}

pub(crate) fn compare(a: &[u32], b: &[u32]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().rev().cmp(b.iter().rev()))
}

fn from(digits: &mut [u32], start: usize) -> &mut [u32] {
    digits.get_mut(start..).unwrap_or_else(|| unsound())
}

/// Puts the sum's digits in `sum`, which is zero, and returns whether it is negative.
fn add(a: Signed, b: Signed, sum: &mut [u32]) -> bool {
    let (larger, smaller) = if compare(a.1, b.1).is_lt() { (b, a) } else { (a, b) };
    add_multiple(sum, larger.1, 1);
    if a.0 == b.0 {
        add_multiple(sum, smaller.1, 1);
    } else {
        subtract_multiple(sum, smaller.1, 1);
    }
    larger.0
}

#[inline(never)]
fn add_multiple(total: &mut [u32], digits: &[u32], factor: u32) {
    let mut carry = 0_u64;
    for (index, word) in total.iter_mut().enumerate() {
        match digits.get(index) {
            Some(&digit) => carry += u64::from(digit) * u64::from(factor),
            None if carry == 0 => return,
            None => {}
        }
        carry += u64::from(*word);
        (*word, carry) = (carry as u32, carry >> 32);
    }
}

/// Returns whether the total went below zero, in which case it has wrapped.
#[inline(never)]
fn subtract_multiple(total: &mut [u32], digits: &[u32], factor: u32) -> bool {
    let mut borrow = 0_u64;
    for (index, word) in total.iter_mut().enumerate() {
        borrow += digits.get(index).map_or(0, |&digit| u64::from(digit) * u64::from(factor));
        let (difference, wrapped) = word.overflowing_sub(borrow as u32);
        (*word, borrow) = (difference, (borrow >> 32) + u64::from(wrapped));
    }
    borrow != 0
}

/// Fills `quotient` and `rest`, which are zero and longer than `a`.
fn divide(a: &[u32], b: &[u32], quotient: &mut [u32], rest: &mut [u32]) {
    add_multiple(rest, a, 1);
    let length = b.len();
    // Each digit is guessed from the operands' tops, as they would be with the divisor normalised.
    let shift = at(b, length.wrapping_sub(1)).leading_zeros();
    let top = |digits: &[u32], index: usize| {
        let below =
            digits.get(index.wrapping_sub(1)).map_or(0, |&digit| digit >> 1 >> (31 - shift));
        u64::from(at(digits, index) << shift | below)
    };
    let divisor = top(b, length - 1).max(1);
    for place in (0..(a.len() + 1).saturating_sub(length)).rev() {
        let dividend = top(rest, place + length) << 32 | top(rest, place + length - 1);
        let mut digit = u32::try_from(dividend / divisor).unwrap_or(u32::MAX);
        let window = rest.get_mut(place..=place + length).unwrap_or_else(|| unsound());
        let mut negative = subtract_multiple(window, b, digit);
        while negative {
            digit -= 1;
            let before = at(window, length);
            add_multiple(window, b, 1);
            negative = at(window, length) >= before;
        }
        *at_mut(quotient, place) = digit;
    }
}
