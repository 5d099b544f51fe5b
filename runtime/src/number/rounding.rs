//! The ROM's roundings, done on `f64`s that have 32-bit mantissas.
//!
//! Nothing here checks a range. The caller tests the result, which is NaN if an operand was.

use super::{HALF_PLACE, SPARE_BITS, SPARE_MASK};
use crate::model::Model;

const EXPONENT_MASK: u64 = 0x7FF << 52;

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
pub(super) fn sum(a: f64, b: f64) -> f64 {
    let (a, b) = (a.to_bits(), b.to_bits());
    // An `f64` whose last place is the larger addend's 32nd bit: adding it does the rounding.
    let larger = (a & EXPONENT_MASK).max(b & EXPONENT_MASK);
    let anchor = f64::from_bits(larger + (u64::from(SPARE_BITS) << 52 | 1 << 51));
    let just_above = |bits: u64| f64::from_bits((bits - (bits >> 63)) | 1);
    let sum = ((just_above(a) + anchor) + (just_above(b) - anchor)).to_bits();
    f64::from_bits((sum - (sum >> 63)).wrapping_add(HALF_PLACE) & !SPARE_MASK)
}

/// The product with halves rounded away from zero, unless the processor's own rounding to 53 bits
/// may have made a half out of slightly less.
#[inline]
pub(super) fn product(a: f64, b: f64) -> Option<f64> {
    // That takes a run of ones in these bits of the 64-bit product of the mantissas.
    const RUN: u32 = 0x3FFF_F800;
    let low_bits = |value: f64| (value.to_bits() >> SPARE_BITS) as u32;
    let doubtful = low_bits(a).wrapping_mul(low_bits(b)) & RUN == RUN;
    let rounded = (a * b).to_bits().wrapping_add(HALF_PLACE) & !SPARE_MASK;
    (!doubtful).then_some(f64::from_bits(rounded))
}

/// The current machine's quotient, unless it lies too near a rounding boundary to tell.
#[inline]
pub(super) fn quotient(a: f64, b: f64) -> Option<f64> {
    let truncates = (a.to_bits() << 12 < b.to_bits() << 12) & (Model::current() != Model::Ts2068);
    let biased = (a / b).to_bits().wrapping_add(if truncates { 0 } else { HALF_PLACE });
    (biased & SPARE_MASK != 0).then_some(f64::from_bits(biased & !SPARE_MASK))
}
