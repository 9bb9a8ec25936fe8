//! Arithmetic past the interpreter's quick cases.
//!
//! `Int` and `Integer` share one form: small if the number allows, and else a sign and digits.

use crate::{
    Cause, at, bignum,
    bytecode::{SMALL, op},
    heap::{self, Space, Trap},
    value::{self, Value, header},
};
use std::cmp::Ordering;

const INTEGER: std::ops::RangeInclusive<u8> = op::ADD + op::INTEGER..=op::MOD + op::INTEGER;

/// The marked result of an operation on small integers, if 32-bit arithmetic gives it.
#[cfg_attr(any(unix, windows), inline(always))]
pub(crate) fn small_operation(opcode: u8, a: i32, b: i32) -> Option<i32> {
    let result = match if INTEGER.contains(&opcode) { opcode - op::INTEGER } else { opcode } {
        op::MULTIPLY => a.checked_mul(b)?,
        op::QUOT if b > 0 => a / b,
        op::REM if b > 0 => a % b,
        op::DIV if b > 0 => a.div_euclid(b),
        op::MOD if b > 0 => a.rem_euclid(b),
        op::OR => a | b,
        op::XOR => a ^ b,
        op::SHIFT_RIGHT if b >= 0 => a >> b.min(31),
        _ => return None,
    };
    Some(result.checked_add(result)? | 1)
}

#[inline(never)]
pub(crate) fn operate(heap: &mut Space, opcode: u8, a: Value, b: Value) -> Result<Value, Trap> {
    let words = &*heap.words;
    match opcode {
        op::ADD..=op::SHIFT_RIGHT => {
            let result = int_operation(opcode, to_int(words, a), to_int(words, b));
            from_int(heap, result.map_err(Trap::Raise)?)
        }
        op::WRAP => from_int(heap, to_int(words, a)),
        op::TO_DOUBLE => from_double(heap, nearest_double(words, a)),
        op::ADD_DOUBLE.. => {
            double_operation(heap, opcode, to_double(words, a), to_double(words, b))
        }
        _ => integer_operation(heap, opcode - op::INTEGER, a, b),
    }
}

/// What an opcode from `ADD` to `SHIFT_RIGHT` gives for two `Int`s.
pub fn int_operation(opcode: u8, a: i64, b: i64) -> Result<i64, Cause> {
    Ok(match opcode {
        op::ADD => a.wrapping_add(b),
        op::SUBTRACT => a.wrapping_sub(b),
        op::MULTIPLY => a.wrapping_mul(b),
        op::AND => a & b,
        op::OR => a | b,
        op::XOR => a ^ b,
        op::SHIFT_LEFT | op::SHIFT_RIGHT if b < 0 => return Err(Cause::Overflow),
        op::SHIFT_LEFT if b > 63 => 0,
        op::SHIFT_LEFT => a << b,
        op::SHIFT_RIGHT => a >> b.min(63),
        op::QUOT | op::DIV if a == i64::MIN && b == -1 => return Err(Cause::Overflow),
        _ => {
            // Unsigned division is the only kind that the large integers need, so it is linked.
            let size = a.unsigned_abs().checked_div(b.unsigned_abs()).ok_or(Cause::Zero)? as i64;
            let quotient = if a ^ b < 0 { size.wrapping_neg() } else { size };
            let rest = a.wrapping_sub(quotient.wrapping_mul(b));
            let floored = rest != 0 && rest ^ b < 0;
            match opcode {
                op::QUOT => quotient,
                op::REM => rest,
                op::DIV => quotient - i64::from(floored),
                _ if floored => rest + b,
                _ => rest,
            }
        }
    })
}

fn double_operation(heap: &mut Space, opcode: u8, a: f64, b: f64) -> Result<Value, Trap> {
    let result = match opcode {
        op::ADD_DOUBLE => a + b,
        op::SUBTRACT_DOUBLE => a - b,
        op::MULTIPLY_DOUBLE => a * b,
        op::DIVIDE_DOUBLE => a / b,
        op::EQUAL_DOUBLE => return Ok(value::from_bool(a == b)),
        op::LESS_DOUBLE => return Ok(value::from_bool(a < b)),
        _ => return Ok(value::from_bool(a <= b)),
    };
    from_double(heap, result)
}

fn integer_operation(heap: &mut Space, opcode: u8, a: Value, b: Value) -> Result<Value, Trap> {
    if b == value::NIL && opcode >= op::QUOT {
        return Err(Trap::Raise(Cause::Zero));
    }
    let (used, free) = heap.words.split_at_mut(*heap.top);
    let (mut a_digit, mut b_digit) = (0, 0);
    let (a, b) = (parts(used, a, &mut a_digit), parts(used, b, &mut b_digit));
    // The free heap is the working space, and the result starts after a word for its header.
    let room = bignum::room(a, b);
    let work = free.get_mut(1..=room).ok_or(Trap::Heap(room + 1))?;
    let (negative, digits) = bignum::operate(opcode, a, b, work);
    match *digits {
        [] => Ok(value::NIL),
        [digit] => from_int(heap, if negative { -i64::from(digit) } else { digit.into() }),
        _ => {
            let header = header::long(header::DIGITS, negative, digits.len());
            Ok(heap.allocate(header)?.0)
        }
    }
}

/// An integer's sign and digits. Those of a small one are put in `digit`.
fn parts<'a>(words: &'a [u32], integer: Value, digit: &'a mut u32) -> bignum::Signed<'a> {
    if value::is_small(integer) {
        *digit = value::signed(integer).unsigned_abs();
        return (value::signed(integer) < 0, bignum::trimmed(std::slice::from_ref(digit)));
    }
    let (header, digits) = heap::object(words, integer);
    (header::flag(header), digits)
}

#[inline(never)]
pub(crate) fn compare(words: &[u32], a: Value, b: Value) -> Ordering {
    match (parts(words, a, &mut 0), parts(words, b, &mut 0)) {
        ((false, a), (false, b)) => bignum::compare(a, b),
        ((true, a), (true, b)) => bignum::compare(b, a),
        ((a_negative, _), (b_negative, _)) => b_negative.cmp(&a_negative),
    }
}

/// The low 64 bits of an integer.
pub(crate) fn to_int(words: &[u32], integer: Value) -> i64 {
    if value::is_small(integer) {
        return value::signed(integer).into();
    }
    let place = value::place(integer);
    let header = at(words, place);
    let high = if header::length(header) > 1 { at(words, place + 2) } else { 0 };
    let size = i64::from(high) << 32 | i64::from(at(words, place + 1));
    if header::flag(header) { size.wrapping_neg() } else { size }
}

pub(crate) fn from_int(heap: &mut Space, number: i64) -> Result<Value, Trap> {
    if SMALL.contains(&number) {
        return Ok(value::small(number as i32));
    }
    let size = number.unsigned_abs();
    boxed(heap, number < 0, if size >> 32 == 0 { 1 } else { 2 }, size)
}

pub(crate) fn to_double(words: &[u32], double: Value) -> f64 {
    f64::from_bits(to_int(words, double) as u64)
}

pub(crate) fn from_double(heap: &mut Space, number: f64) -> Result<Value, Trap> {
    boxed(heap, false, 2, number.to_bits())
}

fn boxed(heap: &mut Space, negative: bool, length: usize, bits: u64) -> Result<Value, Trap> {
    let place = *heap.top;
    let object = [header::long(header::DIGITS, negative, length), bits as u32, (bits >> 32) as u32];
    let room = heap.words.get_mut(place..).and_then(<[u32]>::first_chunk_mut);
    *room.ok_or(Trap::Heap(object.len()))? = object;
    *heap.top += 1 + length;
    Ok(value::evaluated(place))
}

fn nearest_double(words: &[u32], integer: Value) -> f64 {
    let mut digit = 0;
    let (negative, digits) = parts(words, integer, &mut digit);
    // Keeps at least 56 bits, and sets the lowest if any that is lost was, so as to round once.
    let (mut kept, mut scale) = (0_u64, 1.0);
    for byte in digits.iter().rev().flat_map(|digit| digit.to_be_bytes()) {
        if kept >> 56 == 0 {
            kept = kept << 8 | u64::from(byte);
        } else {
            kept |= u64::from(byte != 0);
            scale *= 256.0;
        }
    }
    kept as f64 * if negative { -scale } else { scale }
}
