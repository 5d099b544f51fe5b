//! Eight `f64`s in two AVX2 vectors. Each step is done to both before the next, which hides its latency.

// SAFETY, throughout: a `Wide` is made only with a `Vectors`, which proves that the processor has the
// instructions, or from another `Wide`.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Sub};

/// Proof that the processor has AVX2 and FMA.
#[derive(Clone, Copy)]
pub struct Vectors(());

impl Vectors {
    #[inline]
    pub fn detect() -> Option<Vectors> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma")).then_some(Vectors(()))
    }

    /// Has `work` compiled for them.
    #[inline(always)]
    pub fn enable(self, work: impl FnOnce()) {
        #[target_feature(enable = "avx2,fma")]
        fn enabled(work: impl FnOnce()) {
            work()
        }
        unsafe { enabled(work) }
    }

    #[inline(always)]
    pub(super) fn all(self, value: f64) -> Wide {
        Wide([unsafe { _mm256_set1_pd(value) }; 2])
    }

    #[inline(always)]
    pub(super) fn bits(self, bits: u64) -> Wide {
        self.all(f64::from_bits(bits))
    }

    /// The first and the second of each pair, in an order that only `Wide::store` knows.
    ///
    /// # Safety
    /// `pairs` points to eight pairs.
    #[inline(always)]
    pub(super) unsafe fn load(self, pairs: *const f64) -> (Wide, Wide) {
        unsafe {
            let even = Wide([_mm256_loadu_pd(pairs), _mm256_loadu_pd(pairs.add(8))]);
            let odd = Wide([_mm256_loadu_pd(pairs.add(4)), _mm256_loadu_pd(pairs.add(12))]);
            (even.firsts(odd), even.seconds(odd))
        }
    }
}

/// A comparison gives *flags*, each with all of its bits set or none.
#[derive(Clone, Copy)]
pub(super) struct Wide([__m256d; 2]);

macro_rules! steps {
    ($($visibility:vis $name:ident($($other:ident),*) = $instruction:expr;)*) => {$(
        #[inline(always)]
        $visibility fn $name(self, $($other: Wide),*) -> Wide {
            unsafe {
                Wide([$instruction(self.0[0], $($other.0[0]),*), $instruction(self.0[1], $($other.0[1]),*)])
            }
        }
    )*};
}

/// The same, for instructions that take the bits as integers.
macro_rules! integer_steps {
    ($($name:ident = $instruction:ident;)*) => {$(
        #[inline(always)]
        pub fn $name(self, other: Wide) -> Wide {
            #[inline(always)]
            fn half(a: __m256d, b: __m256d) -> __m256d {
                unsafe { _mm256_castsi256_pd($instruction(_mm256_castpd_si256(a), _mm256_castpd_si256(b))) }
            }
            Wide([half(self.0[0], other.0[0]), half(self.0[1], other.0[1])])
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $method:ident $instruction:ident),*) => {$(
        impl $operator for Wide {
            type Output = Wide;
            steps!($method(other) = $instruction;);
        }
    )*};
}

operators!(Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd, Div div _mm256_div_pd);
operators!(BitAnd bitand _mm256_and_pd, BitOr bitor _mm256_or_pd, BitXor bitxor _mm256_xor_pd);

impl Wide {
    steps! {
        firsts(other) = _mm256_unpacklo_pd;
        seconds(other) = _mm256_unpackhi_pd;
        pub times_plus(factor, addend) = _mm256_fmadd_pd;
        pub times_minus(factor, subtrahend) = _mm256_fmsub_pd;
        pub unless(other, flags) = _mm256_blendv_pd;
        pub min(other) = _mm256_min_pd;
        pub floor() = _mm256_floor_pd;
        pub equals(other) = _mm256_cmp_pd::<_CMP_EQ_OQ>;
        pub is_below(other) = _mm256_cmp_pd::<_CMP_LT_OQ>;
        pub is_not_at_most(other) = _mm256_cmp_pd::<_CMP_NLE_UQ>;
        pub either_is_nan(other) = _mm256_cmp_pd::<_CMP_UNORD_Q>;
    }

    integer_steps! {
        plus_bits = _mm256_add_epi64;
        minus_bits = _mm256_sub_epi64;
        equals_bits = _mm256_cmpeq_epi64;
        has_greater_bits = _mm256_cmpgt_epi64;
        shifted_down = _mm256_srlv_epi64;
        greater_words = _mm256_max_epi16;
    }

    #[inline(always)]
    pub fn has_any(self, bits: u64) -> bool {
        unsafe {
            let either = _mm256_castpd_si256(_mm256_or_pd(self.0[0], self.0[1]));
            _mm256_testz_si256(either, _mm256_set1_epi64x(bits as i64)) == 0
        }
    }

    /// Undoes `Vectors::load`.
    ///
    /// # Safety
    /// `pairs` points to eight pairs.
    #[inline(always)]
    pub unsafe fn store(self, seconds: Wide, pairs: *mut f64) {
        let (Wide(even), Wide(odd)) = (self.firsts(seconds), self.seconds(seconds));
        unsafe {
            _mm256_storeu_pd(pairs, even[0]);
            _mm256_storeu_pd(pairs.add(4), odd[0]);
            _mm256_storeu_pd(pairs.add(8), even[1]);
            _mm256_storeu_pd(pairs.add(12), odd[1]);
        }
    }
}
