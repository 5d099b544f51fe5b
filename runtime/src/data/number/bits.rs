//! Where the ROM's two forms of number lie within an `f64`.

/// The largest magnitude that the small-integer form holds.
pub(super) const SMALL_LIMIT: i32 = 65535;
/// How many low bits of an `f64` lie beyond the ROM's 32-bit mantissa.
pub(super) const SPARE_BITS: u32 = 21;
pub(super) const SPARE_MASK: u64 = (1 << SPARE_BITS) - 1;
/// Half of the mantissa's last place.
pub(super) const HALF_PLACE: u64 = 1 << (SPARE_BITS - 1);
/// An `f64`'s exponent field less the ROM's exponent byte for the same value.
pub(super) const EXPONENT_OFFSET: u64 = 1023 - 129;

/// Whether the floating-point form has an exponent for `value`. It has none for zero.
#[inline]
pub(super) const fn in_range(value: f64) -> bool {
    let without_sign = ((value.to_bits() >> 32) as u32).wrapping_mul(2);
    without_sign.wrapping_sub((EXPONENT_OFFSET as u32 + 1) << 21) < 255 << 21
}

#[inline]
pub(super) const fn fits_small_form(integer: i64) -> bool {
    (integer.wrapping_add(SMALL_LIMIT as i64) as u64) <= 2 * SMALL_LIMIT as u64
}

/// Marks a branch as unlikely.
#[cold]
#[inline]
pub(crate) fn rarely() {}
