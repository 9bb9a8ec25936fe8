//! Long numbers as 16-bit limbs, least significant first.
//!
//! The product of two limbs fits the only multiply that a Cortex-M0 has: 32 by 32 bits to 32.

use crate::stack::Stack;

/// The base of decimal limbs: each is a group of four digits.
pub(crate) const GROUP: u32 = 10_000;

/// Multiplies a binary number by 10,000 and returns what overflows it.
#[inline(always)]
pub(crate) fn scale_by_group(limbs: &mut [u16]) -> u16 {
    let mut carry = 0;
    for limb in limbs {
        carry += u32::from(*limb) * GROUP;
        *limb = carry as u16;
        carry >>= 16;
    }
    carry as u16
}

/// Adds `limbs * factor` to as many limbs of `sum`, and returns what overflows them.
#[inline(always)]
pub(crate) fn add_product(sum: &mut [u16], limbs: &[u16], factor: u16) -> u16 {
    let mut carry = 0;
    for (sum, &limb) in sum.iter_mut().zip(limbs) {
        carry += u32::from(limb) * u32::from(factor) + u32::from(*sum);
        *sum = carry as u16;
        carry >>= 16;
    }
    carry as u16
}

/// Appends a binary limb to a decimal number: `groups = groups * 65,536 + limb`.
#[inline(always)]
pub(crate) fn shift_in(groups: &mut Stack<'_, u16>, limb: u16) {
    let mut carry = u32::from(limb);
    for group in groups.items() {
        (carry, *group) = split_group(u32::from(*group) << 16 | carry);
    }
    while carry != 0 {
        let group;
        (carry, group) = split_group(carry);
        groups.push([group]);
    }
}

/// The quotient and remainder by 10,000 of a value below `10,000 * 65,536`.
#[inline(always)]
fn split_group(value: u32) -> (u32, u16) {
    // 53,687 is 2^29 / 10,000 rounded down. The estimate is at most one too small.
    let quotient = ((value >> 13) * 53_687) >> 16;
    let remainder = value - quotient * GROUP;
    if remainder < GROUP {
        (quotient, remainder as u16)
    } else {
        (quotient + 1, (remainder - GROUP) as u16)
    }
}
