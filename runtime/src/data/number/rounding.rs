//! The ROM's roundings, done on `f64`s that have 32-bit mantissas.
//!
//! A sum's range is for the caller to check. It is out of range if an operand was NaN or -0.

use super::bits::{HALF_PLACE, SPARE_BITS, SPARE_MASK, in_range, rarely};
use crate::spec::Model;

pub(super) const EXPONENT_MASK: u64 = 0x7FF << 52;
/// Turns a number's exponent field into its *anchor*: an `f64` whose last place is the number's 32nd
/// bit, so that adding the anchor rounds to that place.
pub(super) const TO_ANCHOR: u64 = (SPARE_BITS as u64) << 52 | 1 << 51;

/// Beside this the last place is worth 1. A cast or `floor` would cost more: the one saturates, and
/// the other is a call on most targets.
const INTEGER_ANCHOR: f64 = (3u64 << 51) as f64;

/// The nearest integer, for a value within the range of `i32`.
#[inline]
pub(super) fn nearest_integer(value: f64) -> i32 {
    (value + INTEGER_ANCHOR).to_bits() as i32
}

/// The integer at or below a value within the range of `i32`. It is never a negative zero.
#[inline]
pub(super) fn floor(value: f64) -> f64 {
    let nearest = (value + INTEGER_ANCHOR) - INTEGER_ANCHOR;
    nearest - if nearest > value { 1.0 } else { 0.0 }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable_sum as sum;

/// The ROM rounds the smaller addend to the last place of the larger, and then rounds the sum if
/// it has carried. Both times, halves go upward.
#[inline]
pub(super) fn portable_sum(a: f64, b: f64) -> f64 {
    let (a, b) = (a.to_bits(), b.to_bits());
    let anchor = f64::from_bits((a & EXPONENT_MASK).max(b & EXPONENT_MASK).wrapping_add(TO_ANCHOR));
    // The processor would round a half to even.
    let just_above = |addend: u64| f64::from_bits((addend - (addend >> 63)) | 1);
    let sum = (just_above(a) + anchor) + (just_above(b) - anchor);
    // A sum that carries has its addends' sign, which is known sooner than its own.
    f64::from_bits(sum.to_bits().wrapping_add(HALF_PLACE - (b >> 63)) & !SPARE_MASK)
}

/// `portable_sum`, step for step. The compiler would move each value to a general register and
/// back, or with intrinsics would shuffle its lanes, and either costs more than the steps do.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
#[inline]
pub(super) fn sum(mut a: f64, b: f64) -> f64 {
    // SAFETY: these are SSE2 instructions, and they touch only the registers that are named.
    unsafe {
        std::arch::asm!(
            "movapd {anchor}, {a}",
            "movapd {spare}, {b}",
            "pand {anchor}, {exponent}",
            "pand {spare}, {exponent}",
            "pmaxsw {anchor}, {spare}",
            "paddq {anchor}, {to_anchor}",
            "movapd {spare}, {a}",
            "psrlq {spare}, 63",
            "psubq {a}, {spare}",
            "por {a}, {one}",
            "movapd {spare}, {b}",
            "psrlq {spare}, 63",
            "psubq {b}, {spare}",
            "por {b}, {one}",
            "addsd {a}, {anchor}",
            "subsd {b}, {anchor}",
            "addsd {a}, {b}",
            "psubq {spare}, {half}",
            "psubq {a}, {spare}",
            "pand {a}, {mantissa}",
            a = inout(xmm_reg) a,
            b = inout(xmm_reg) b => _,
            anchor = out(xmm_reg) _,
            spare = out(xmm_reg) _,
            exponent = in(xmm_reg) f64::from_bits(EXPONENT_MASK),
            to_anchor = in(xmm_reg) f64::from_bits(TO_ANCHOR),
            one = in(xmm_reg) f64::from_bits(1),
            half = in(xmm_reg) f64::from_bits(HALF_PLACE),
            mantissa = in(xmm_reg) f64::from_bits(!SPARE_MASK),
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    a
}

/// Adds `bias` to a value's bits, and clears the spare ones.
#[inline]
fn cut(value: f64, bias: u64) -> f64 {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: as for `sum`, and it is here for the same reason.
    unsafe {
        let mut value = value;
        std::arch::asm!(
            "paddq {value}, {bias}",
            "pand {value}, {mantissa}",
            value = inout(xmm_reg) value,
            bias = in(xmm_reg) f64::from_bits(bias),
            mantissa = in(xmm_reg) f64::from_bits(!SPARE_MASK),
            options(pure, nomem, nostack, preserves_flags),
        );
        value
    }
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    f64::from_bits(value.to_bits().wrapping_add(bias) & !SPARE_MASK)
}

/// Whether a mantissa has at most 21 bits, so that the processor's product with any other is exact.
#[inline]
pub(super) fn is_short(value: f64) -> bool {
    value.to_bits() as u32 == 0
}

/// The product with halves rounded away from zero, unless it is out of range or the processor's own
/// rounding to 53 bits may have made a half out of slightly less.
#[inline]
pub(super) fn product(a: f64, b: f64) -> Option<f64> {
    let biased = (a * b).to_bits().wrapping_add(HALF_PLACE);
    if biased & SPARE_MASK == 0 {
        rarely();
        if !is_short(a) && !is_short(b) {
            return None;
        }
    }
    in_range(f64::from_bits(biased)).then(|| cut(a * b, HALF_PLACE))
}

/// What the current machine adds to a quotient before it cuts it to 32 bits.
#[inline]
pub(super) fn quotient_bias(a: f64, b: f64) -> u64 {
    let truncates = (a.to_bits() << 12 < b.to_bits() << 12)
        & !Model::current().spec().arithmetic.rounds_quotients;
    if truncates { 0 } else { HALF_PLACE }
}

/// The current machine's quotient, unless it is out of range or too near a rounding boundary to tell.
#[inline]
pub(super) fn quotient(a: f64, b: f64) -> Option<f64> {
    let bias = quotient_bias(a, b);
    let biased = (a / b).to_bits().wrapping_add(bias);
    (biased & SPARE_MASK != 0 && in_range(f64::from_bits(biased))).then(|| cut(a / b, bias))
}

/// A quotient that needs no rounding, and so lies on the boundary of a machine that truncates.
///
/// If the processor's quotient fits 32 bits, its mantissa times the divisor's is within 2^12 of the
/// dividend's times 2^31 or 2^32. So they are equal if that product's low 31 bits are 0.
pub(super) fn exact_quotient(a: f64, b: f64) -> Option<f64> {
    let (quotient, low_bits) = (a / b, |value: f64| (value.to_bits() >> SPARE_BITS) as u32);
    let fits = quotient.to_bits() & SPARE_MASK == 0 && in_range(quotient);
    (fits && low_bits(quotient).wrapping_mul(low_bits(b)) << 1 == 0).then_some(quotient)
}
