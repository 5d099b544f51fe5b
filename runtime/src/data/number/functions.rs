//! The transcendental functions, by the ROM's Chebyshev series and in its order of operations.

use super::packed::Packed;
use super::series::Series;
use super::{Number, Whole};

const HALF_PI: Number = Number::stored(0x81_490F_DAA2);
pub(super) const TURNS_IN_A_RADIAN: Number = Number::stored(0x7E_22F9_836E);
pub(super) const LOG2_E: Number = Number::stored(0x81_38AA_3B29);
pub(super) const LN_2: Number = Number::stored(0x80_3172_17F8);
pub(super) const FOUR_FIFTHS: Number = Number::stored(0x80_4CCC_CCCD);

#[rustfmt::skip]
pub(super) const EXP_SERIES: Series<8> = Series::new(5, [
    0x63_3600_0000, 0x68_6566_0000, 0x6D_7865_4000, 0x72_6032_C900, 0x77_21F7_AF24, 0x7B_2FB0_B014,
    0x7E_7EBB_9458, 0x81_3A7E_F8CF,
]);

#[rustfmt::skip]
pub(super) const LN_SERIES: Series<12> = Series::new(9, [
    0x61_AC00_0000, 0x64_0900_0000, 0x66_DAA5_0000, 0x69_30C5_0000, 0x6C_90AA_0000, 0x6E_706F_6100,
    0x71_CBDA_9600, 0x74_319F_B400, 0x77_A0FE_5CFC, 0x7A_1B43_CA36, 0x7D_A79C_7E5E, 0x80_6E23_8093,
]);

#[rustfmt::skip]
pub(super) const SIN_SERIES: Series<6> = Series::new(4, [
    0x64_E600_0000, 0x6C_1F0B_0000, 0x73_8F38_EE00, 0x79_1563_BB23, 0x7E_920D_CDED, 0x81_235D_1BEA,
]);

#[rustfmt::skip]
pub(super) const ATN_SERIES: Series<12> = Series::new(9, [
    0x60_B200_0000, 0x63_0E00_0000, 0x65_E48D_0000, 0x68_39BC_0000, 0x6B_98FD_0000, 0x6E_0036_7500,
    0x70_DBE8_B400, 0x73_42C4_0000, 0x76_B509_36BE, 0x79_3673_1B5D, 0x7C_D8DE_63BE, 0x80_61A1_B30C,
]);

/// An odd function of `x` from -1 to 1, as `x` times a series in its square.
#[inline(always)]
fn odd_series<const TERMS: usize>(x: Number, series: &Series<TERMS>) -> Number {
    x * series.at((x * x).doubled() - 1)
}

fn sine_of_quarters(quarters: Number) -> Number {
    odd_series(quarters, &SIN_SERIES)
}

fn small_arctangent(x: Number) -> Number {
    odd_series(x, &ATN_SERIES)
}

impl Number {
    /// `self + self`, which is exact, for a number too small to overflow its form.
    #[inline]
    fn doubled(self) -> Number {
        if self.value.is_nan() {
            return self;
        }
        Number { value: self.value + self.value, ..self }
    }

    /// EXP.
    pub fn exp(self) -> Number {
        let power_of_two = self.floated() * LOG2_E;
        let whole = power_of_two.int();
        if whole.fault().is_some() {
            return whole;
        }
        let mantissa = EXP_SERIES.at((power_of_two - whole).doubled() - 1);
        match i32::from(mantissa.exponent()).saturating_add(whole.to_f64() as i32) {
            ..=0 => Number::ZERO,
            exponent => {
                u8::try_from(exponent).map_or(Number::TOO_BIG, |e| mantissa.with_exponent(e))
            }
        }
    }

    /// LN.
    pub fn ln(self) -> Number {
        let x = self.floated();
        if x.fault().is_some() {
            return x;
        }
        if x.value <= 0.0 {
            return Number::INVALID;
        }
        let exponent = 128 + u8::from(x.with_exponent(128).value <= FOUR_FIFTHS.value);
        let whole_part = (i32::from(x.exponent()) - i32::from(exponent)) * LN_2;
        // The ROM subtracts a half twice, and neither rounds.
        let excess = x.with_exponent(exponent).value - 1.0;
        if excess == 0.0 {
            return whole_part;
        }
        let excess = Number::float(excess);
        whole_part + excess * LN_SERIES.at(excess * 2.5 - 0.5)
    }

    /// The ROM raises to a power through LN and EXP, so 10^2 is not quite 100 and (-2)^2 is report A.
    #[doc(alias("^"))]
    #[inline]
    pub fn pow(self, exponent: impl Into<Number>) -> Number {
        self.raised_to(exponent.into())
    }

    fn raised_to(self, exponent: Number) -> Number {
        if self.value > 0.0 {
            return (exponent * self.ln()).exp();
        }
        match (self.packed(), exponent.packed()) {
            (Err(report), _) | (_, Err(report)) => Number::faulty(report),
            (Ok(base), _) if !base.is_zero() => (exponent * self.ln()).exp(),
            (_, Ok(exponent)) if exponent.is_zero() => Number::integer(1),
            (_, Ok(exponent)) if exponent.is_negative() => Number::TOO_BIG,
            _ => Number::ZERO,
        }
    }

    /// SQR.
    pub fn sqr(self) -> Number {
        let is_zero =
            self.value == 0.0 || self.value.is_nan() && self.packed().is_ok_and(Packed::is_zero);
        if is_zero { self } else { self.pow(0.5) }
    }

    /// The angle in quarter turns from -1 to 1 that has the same sine, and whether its cosine has
    /// the other sign.
    fn reduced_angle(self) -> (Number, bool) {
        let turns = self.floated() * TURNS_IN_A_RADIAN;
        let turn = turns - (turns + 0.5).int();
        let quarters = turn.doubled().doubled();
        // The ROM subtracts 1 twice. Neither rounds, since the angle's last place is 2^-31 or more.
        let is_beyond = quarters.value.abs() > 1.0;
        let reflection = 2f64.copysign(quarters.value) - quarters.value;
        let value = if is_beyond { reflection } else { quarters.value };
        (Number::new(value, value == 0.0), is_beyond)
    }

    /// SIN.
    pub fn sin(self) -> Number {
        sine_of_quarters(self.reduced_angle().0)
    }

    /// COS.
    pub fn cos(self) -> Number {
        let (angle, reflected) = self.reduced_angle();
        let complement = angle.abs() - 1;
        sine_of_quarters(if reflected { complement } else { -complement })
    }

    /// TAN.
    pub fn tan(self) -> Number {
        self.sin() / self.cos()
    }

    /// ATN.
    pub fn atn(self) -> Number {
        let x = self.floated();
        if x.value.abs() < 1.0 {
            return small_arctangent(x);
        }
        let reciprocal = -1 / x;
        let right_angle = if reciprocal.value < 0.0 { HALF_PI } else { -HALF_PI };
        right_angle + small_arctangent(reciprocal)
    }

    /// ASN.
    pub fn asn(self) -> Number {
        let cosine = (-(self * self - 1)).sqr();
        let half = (self / (cosine + 1)).atn();
        half + half
    }

    /// ACS.
    pub fn acs(self) -> Number {
        -(self.asn() - HALF_PI)
    }
}

macro_rules! through_number {
    ($($function:ident)*) => {$(
        #[inline]
        pub fn $function(self) -> Number {
            Number::from(self).$function()
        }
    )*};
}

impl Whole {
    through_number!(exp ln sqr sin cos tan atn asn acs);

    /// `^`.
    #[doc(alias("^"))]
    #[inline]
    pub fn pow(self, exponent: impl Into<Number>) -> Number {
        Number::from(self).pow(exponent)
    }
}
