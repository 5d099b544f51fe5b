//! Rounding to the integers that statements and subscripts take.

use super::bits::SMALL_LIMIT;
use super::{Number, UNSET, Whole};
use crate::spec::{Halt, Model, Report, Result};

const OUT_OF_RANGE: Halt = Halt::Report(Report::IntegerOutOfRange);

impl Number {
    /// FP-TO-BC: the nearest integer's magnitude, and whether it counts as negative. Report B if
    /// the magnitude is above 65535.
    #[inline]
    pub fn magnitude_and_sign(self) -> Result<(u16, bool)> {
        if self.is_small() { Ok(self.small_magnitude_and_sign()) } else { self.rounded_magnitude() }
    }

    /// The same, with report B above 255.
    #[inline]
    pub(crate) fn signed_byte(self) -> Result<(u8, bool)> {
        let (magnitude, is_negative) = self.magnitude_and_sign()?;
        Ok((magnitude.try_into().map_err(|_| OUT_OF_RANGE)?, is_negative))
    }

    #[inline]
    fn small_magnitude_and_sign(self) -> (u16, bool) {
        (self.as_i32().unsigned_abs() as u16, self.as_i32() < 0)
    }

    fn rounded_magnitude(self) -> Result<(u16, bool)> {
        if Model::current().spec().arithmetic.rounds_magnitudes {
            let magnitude = (self.ok()?.value.abs() + 0.5) as u32;
            return Ok((magnitude.try_into().map_err(|_| OUT_OF_RANGE)?, self.value < 0.0));
        }
        let rounded = if self.value.is_nan() { self } else { (self + 0.5).int() };
        if rounded.is_small() {
            return Ok(rounded.small_magnitude_and_sign());
        }
        let rounded = rounded.packed()?;
        if rounded.is_small() {
            Ok((rounded.magnitude(), rounded.is_negative()))
        } else {
            Err(OUT_OF_RANGE)
        }
    }

    /// The nearest integer, or report B unless it is from 0 to 65535.
    #[inline]
    pub fn to_word(self) -> Result<u16> {
        let word = self.as_i32() as u16;
        if f64::from(word) == self.value { Ok(word) } else { self.rounded_to_word() }
    }

    #[inline(never)]
    fn rounded_to_word(self) -> Result<u16> {
        match self.magnitude_and_sign()? {
            (magnitude, false) => Ok(magnitude),
            (_, true) => Err(OUT_OF_RANGE),
        }
    }

    /// The nearest integer, or report B unless it is from 0 to 255.
    #[inline]
    pub fn to_byte(self) -> Result<u8> {
        self.to_word()?.try_into().map_err(|_| OUT_OF_RANGE)
    }
}

impl Whole {
    #[inline]
    pub fn to_word(self) -> Result<u16> {
        u16::try_from(self.natural()).or_else(|_| self.rounded_to_word())
    }

    #[cold]
    #[inline(never)]
    fn rounded_to_word(self) -> Result<u16> {
        Number::from(self).to_word()
    }

    #[inline]
    pub fn to_byte(self) -> Result<u8> {
        self.to_word()?.try_into().map_err(|_| OUT_OF_RANGE)
    }
}

/// A value that picks an element or a character.
pub trait Subscript: Copy {
    /// The nearest integer, or report B unless it is from 0 to 65535.
    fn word(self) -> Result<u16>;

    /// The position counted from 0, or report 3 unless the word is from 1 to `bound`, which is at
    /// most 65535.
    #[inline]
    fn offset(self, bound: usize) -> Result<usize> {
        offset_of_word(self.word()?, bound)
    }
}

#[inline]
fn offset_of_word(word: u16, bound: usize) -> Result<usize> {
    let offset = usize::from(word).wrapping_sub(1);
    if offset < bound { Ok(offset) } else { Err(Report::SubscriptWrong.into()) }
}

impl Subscript for Number {
    #[inline]
    fn word(self) -> Result<u16> {
        self.to_word()
    }
}

impl Subscript for f64 {
    #[inline]
    fn word(self) -> Result<u16> {
        let word = self as u16;
        if f64::from(word) == self { Ok(word) } else { Number::from(self).to_word() }
    }
}

impl Subscript for usize {
    #[inline]
    fn word(self) -> Result<u16> {
        self.try_into().map_err(|_| OUT_OF_RANGE)
    }
}

impl Subscript for Whole {
    #[inline]
    fn word(self) -> Result<u16> {
        self.to_word()
    }

    #[inline]
    fn offset(self, bound: usize) -> Result<usize> {
        let offset = self.natural().wrapping_sub(1);
        if offset < bound as u64 {
            Ok(offset as usize)
        } else {
            offset_of_word(self.rounded_to_word()?, bound)
        }
    }
}

/// A subscript that may have failed, whose report comes after those of the subscripts before it.
impl<T: Subscript> Subscript for Result<T> {
    #[inline]
    fn word(self) -> Result<u16> {
        self?.word()
    }

    #[inline]
    fn offset(self, bound: usize) -> Result<usize> {
        self?.offset(bound)
    }
}

impl Subscript for i32 {
    #[inline]
    fn word(self) -> Result<u16> {
        self.try_into().map_err(|_| complaint_about(self))
    }

    #[inline]
    fn offset(self, bound: usize) -> Result<usize> {
        let offset = self.wrapping_sub(1) as u32 as usize;
        if offset < bound { Ok(offset) } else { Err(complaint_about(self)) }
    }
}

#[cold]
#[inline(never)]
fn complaint_about(subscript: i32) -> Halt {
    match subscript {
        UNSET => Report::VariableNotFound.into(),
        0..=SMALL_LIMIT => Report::SubscriptWrong.into(),
        _ => OUT_OF_RANGE,
    }
}
