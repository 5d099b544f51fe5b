//! The ROM's roundings, done on `f64`s that have 32-bit mantissas.
//!
//! Nothing here checks a range. The caller tests the result, which is NaN if an operand was.

use super::lane::{Lane, Native};
use super::{HALF_PLACE, SPARE_BITS, SPARE_MASK, rarely};
use crate::model::Model;

const EXPONENT_MASK: u64 = 0x7FF << 52;
/// Turns a number's exponent field into its *anchor*: an `f64` whose last place is the number's 32nd
/// bit, so that adding the anchor rounds to that place.
const TO_ANCHOR: u64 = (SPARE_BITS as u64) << 52 | 1 << 51;

/// The nearest integer, for a value within the range of `i32`.
#[inline]
pub(super) fn nearest_integer(value: f64) -> i32 {
    // Beside this the last place is worth 1. A cast would cost more, because it saturates.
    const ANCHOR: f64 = (3u64 << 51) as f64;
    (value + ANCHOR).to_bits() as i32
}

/// The ROM rounds the smaller addend to the last place of the larger, and then rounds the sum if
/// it has carried. Both times, halves go upward.
#[inline]
pub(super) fn sum<L: Lane>(a: f64, b: f64) -> f64 {
    let (a, b) = (L::of(a), L::of(b));
    let anchor = a.and(EXPONENT_MASK).larger(b.and(EXPONENT_MASK)).plus(TO_ANCHOR).value();
    // The processor would round a half to even.
    let just_above = |addend: L| addend.minus_sign_of(addend).or(1).value();
    let sum = (just_above(a) + anchor) + (just_above(b) - anchor);
    // A sum that carries has its addends' sign, which is known sooner than its own.
    let half = L::of(f64::from_bits(HALF_PLACE)).minus_sign_of(b);
    L::of(sum).plus_lane(half).and(!SPARE_MASK).value()
}

/// The product with halves rounded away from zero, unless the processor's own rounding to 53 bits
/// may have made a half out of slightly less.
#[inline]
pub(super) fn product(a: f64, b: f64) -> Option<f64> {
    // That takes a run of ones in these bits of the 64-bit product of the mantissas.
    const RUN: u32 = 0x3FFF_F800;
    let low_bits = |value: f64| (value.to_bits() >> SPARE_BITS) as u32;
    let biased = Native::of(a * b).plus(HALF_PLACE);
    if biased.value().to_bits() & SPARE_MASK == 0 {
        rarely();
        if low_bits(a).wrapping_mul(low_bits(b)) & RUN == RUN {
            return None;
        }
    }
    Some(biased.and(!SPARE_MASK).value())
}

/// The current machine's quotient, unless it lies too near a rounding boundary to tell.
#[inline]
pub(super) fn quotient(a: f64, b: f64) -> Option<f64> {
    let truncates = (a.to_bits() << 12 < b.to_bits() << 12) & (Model::current() != Model::Ts2068);
    let biased = (a / b).to_bits().wrapping_add(if truncates { 0 } else { HALF_PLACE });
    (biased & SPARE_MASK != 0).then_some(f64::from_bits(biased & !SPARE_MASK))
}
