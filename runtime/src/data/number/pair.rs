//! The roundings of `rounding` on two values at once. No range is checked.

use super::rounding;

pub(super) trait Pair: Copy {
    fn new(lanes: [f64; 2]) -> Self;
    fn lanes(self) -> [f64; 2];
    fn sum(self, other: Self) -> Self;
    /// Nothing if a rounding is in doubt.
    fn product(self, factor: f64) -> Option<Self>;
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) type Native = [f64; 2];

impl Pair for [f64; 2] {
    fn new(lanes: [f64; 2]) -> Self {
        lanes
    }

    fn lanes(self) -> [f64; 2] {
        self
    }

    #[inline]
    fn sum(self, other: Self) -> Self {
        [0, 1].map(|lane| rounding::portable_sum(self[lane], other[lane]))
    }

    #[inline]
    fn product(self, factor: f64) -> Option<Self> {
        Some([rounding::product(self[0], factor)?, rounding::product(self[1], factor)?])
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use sse2::Native;

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    // SAFETY, throughout: the target has SSE2, and any 16 bytes are valid in each of these types.

    use super::Pair;
    use crate::data::number::bits::{HALF_PLACE, SPARE_MASK};
    use crate::data::number::rounding::{EXPONENT_MASK, TO_ANCHOR, is_short};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    pub type Native = __m128d;

    const fn both(bits: u64) -> __m128i {
        unsafe { transmute([bits; 2]) }
    }

    impl Pair for __m128d {
        fn new(lanes: [f64; 2]) -> Self {
            unsafe { transmute(lanes) }
        }

        fn lanes(self) -> [f64; 2] {
            unsafe { transmute(self) }
        }

        /// `portable_sum`, step for step.
        #[inline(always)]
        fn sum(self, other: Self) -> Self {
            unsafe {
                let (a, b) = (_mm_castpd_si128(self), _mm_castpd_si128(other));
                let exponent = |addend| _mm_and_si128(addend, both(EXPONENT_MASK));
                let sign = |addend| _mm_srli_epi64(addend, 63);
                let larger = _mm_max_epi16(exponent(a), exponent(b));
                let anchor = _mm_castsi128_pd(_mm_add_epi64(larger, both(TO_ANCHOR)));
                let [a_above, b_above] = [a, b].map(|addend| {
                    _mm_castsi128_pd(_mm_or_si128(_mm_sub_epi64(addend, sign(addend)), both(1)))
                });
                let sum = _mm_add_pd(_mm_add_pd(a_above, anchor), _mm_sub_pd(b_above, anchor));
                let half = _mm_sub_epi64(both(HALF_PLACE), sign(b));
                let biased = _mm_add_epi64(_mm_castpd_si128(sum), half);
                _mm_castsi128_pd(_mm_and_si128(biased, both(!SPARE_MASK)))
            }
        }

        #[inline(always)]
        fn product(self, factor: f64) -> Option<Self> {
            unsafe {
                let product = _mm_castpd_si128(_mm_mul_pd(self, _mm_set1_pd(factor)));
                let biased = _mm_add_epi64(product, both(HALF_PLACE));
                let rounded = _mm_and_si128(biased, both(!SPARE_MASK));
                let halves = _mm_movemask_epi8(_mm_cmpeq_epi32(biased, rounded));
                let doubtful = if is_short(factor) { 0 } else { 0x0101 };
                (halves & doubtful == 0).then_some(_mm_castsi128_pd(rounded))
            }
        }
    }
}
