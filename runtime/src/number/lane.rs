//! Integer operations on the bits of an `f64`.
//!
//! Given `to_bits`, the compiler moves the value to a general register and back. On x86-64 that
//! costs more than the operations do, so there they are spelled in SSE2.

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable::Portable as Native;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use sse2::Sse2 as Native;

pub(super) trait Lane: Copy {
    fn of(value: f64) -> Self;
    fn value(self) -> f64;
    fn and(self, bits: u64) -> Self;
    fn or(self, bits: u64) -> Self;
    fn plus_lane(self, other: Self) -> Self;
    /// Subtracts 1 if `other` is negative.
    fn minus_sign_of(self, other: Self) -> Self;
    /// The larger of two bare exponent fields.
    fn larger(self, other: Self) -> Self;

    #[inline(always)]
    fn plus(self, bits: u64) -> Self {
        self.plus_lane(Self::of(f64::from_bits(bits)))
    }
}

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
pub(super) mod portable {
    #[derive(Clone, Copy)]
    pub struct Portable(u64);

    impl super::Lane for Portable {
        #[inline(always)]
        fn of(value: f64) -> Self {
            Self(value.to_bits())
        }

        #[inline(always)]
        fn value(self) -> f64 {
            f64::from_bits(self.0)
        }

        #[inline(always)]
        fn and(self, bits: u64) -> Self {
            Self(self.0 & bits)
        }

        #[inline(always)]
        fn or(self, bits: u64) -> Self {
            Self(self.0 | bits)
        }

        #[inline(always)]
        fn plus_lane(self, other: Self) -> Self {
            Self(self.0.wrapping_add(other.0))
        }

        #[inline(always)]
        fn minus_sign_of(self, other: Self) -> Self {
            Self(self.0 - (other.0 >> 63))
        }

        #[inline(always)]
        fn larger(self, other: Self) -> Self {
            Self(self.0.max(other.0))
        }
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use std::arch::x86_64::*;

    #[derive(Clone, Copy)]
    pub struct Sse2(__m128i);

    // SAFETY, throughout: these intrinsics touch no memory, and need only SSE2.
    impl super::Lane for Sse2 {
        #[inline(always)]
        fn of(value: f64) -> Self {
            Self(unsafe { _mm_castpd_si128(_mm_set1_pd(value)) })
        }

        #[inline(always)]
        fn value(self) -> f64 {
            unsafe { _mm_cvtsd_f64(_mm_castsi128_pd(self.0)) }
        }

        #[inline(always)]
        fn and(self, bits: u64) -> Self {
            Self(unsafe { _mm_and_si128(self.0, _mm_set1_epi64x(bits as i64)) })
        }

        #[inline(always)]
        fn or(self, bits: u64) -> Self {
            Self(unsafe { _mm_or_si128(self.0, _mm_set1_epi64x(bits as i64)) })
        }

        #[inline(always)]
        fn plus_lane(self, other: Self) -> Self {
            Self(unsafe { _mm_add_epi64(self.0, other.0) })
        }

        #[inline(always)]
        fn minus_sign_of(self, other: Self) -> Self {
            Self(unsafe { _mm_sub_epi64(self.0, _mm_srli_epi64::<63>(other.0)) })
        }

        #[inline(always)]
        fn larger(self, other: Self) -> Self {
            Self(unsafe { _mm_max_epi16(self.0, other.0) })
        }
    }
}
