//! Slicing, and the functions that any string has.

use super::bytes::order;
use crate::data::number::{Number, Subscript, Whole};
use crate::spec::{Report, Result};
use std::ops::{Range, RangeFull};

/// One end of a slice: a number, or `..` where the program leaves it out.
pub trait Bound: Copy {
    fn word_or(self, omitted: usize) -> Result<usize>;
}

impl Bound for RangeFull {
    #[inline]
    fn word_or(self, omitted: usize) -> Result<usize> {
        Ok(omitted)
    }
}

macro_rules! numeric_bounds {
    ($($number:ty),*) => {$(
        impl Bound for $number {
            #[inline]
            fn word_or(self, _: usize) -> Result<usize> {
                self.word().map(usize::from)
            }
        }
    )*};
}

numeric_bounds!(i32, f64, Whole, Number, Result<i32>, Result<Whole>, Result<Number>);

impl<B: Bound> Bound for Option<B> {
    fn word_or(self, omitted: usize) -> Result<usize> {
        self.map_or(Ok(omitted), |bound| bound.word_or(omitted))
    }
}

/// The part `(from TO to)` of `range`. A slice that ends before it starts is never out of range.
#[inline]
pub fn narrow(range: Range<usize>, from: impl Bound, to: impl Bound) -> Result<Range<usize>> {
    let length = range.end - range.start;
    let (from, to) = (from.word_or(1)?, to.word_or(length)?);
    if to < from {
        Ok(range.start..range.start)
    } else if from == 0 || to > length {
        Err(Report::SubscriptWrong.into())
    } else {
        Ok(range.start + from - 1..range.start + to)
    }
}

/// What BASIC can do with any string.
pub trait BasicString {
    /// `a$(from TO to)`.
    #[doc(alias("TO"))]
    fn slice(&self, from: impl Bound, to: impl Bound) -> Result<&[u8]>;
    /// `a$(position)`.
    fn character(&self, position: impl Subscript) -> Result<&[u8]>;
    /// A copy that borrows nothing.
    fn to_temp(&self) -> super::Temp;
    /// LEN.
    #[doc(alias("LEN"))]
    fn length(&self) -> i32;
    /// CODE, which is 0 for the empty string.
    fn code(&self) -> i32;
    /// BASIC's `AND`: this string if the condition holds, or else the empty one.
    fn and(&self, condition: bool) -> &[u8];
    /// `<`
    fn precedes(&self, other: &[u8]) -> bool;
    /// `>`
    fn follows(&self, other: &[u8]) -> bool;
}

impl BasicString for [u8] {
    #[inline]
    fn slice(&self, from: impl Bound, to: impl Bound) -> Result<&[u8]> {
        Ok(&self[narrow(0..self.len(), from, to)?])
    }

    #[inline]
    fn character(&self, position: impl Subscript) -> Result<&[u8]> {
        Ok(std::slice::from_ref(&self[position.offset(self.len())?]))
    }

    #[inline]
    fn to_temp(&self) -> super::Temp {
        self.into()
    }

    #[inline]
    fn length(&self) -> i32 {
        self.len() as i32
    }

    #[inline]
    fn code(&self) -> i32 {
        self.first().map_or(0, |&code| code.into())
    }

    #[inline]
    fn and(&self, condition: bool) -> &[u8] {
        if condition { self } else { &[] }
    }

    #[inline]
    fn precedes(&self, other: &[u8]) -> bool {
        order(self, other).is_lt()
    }

    #[inline]
    fn follows(&self, other: &[u8]) -> bool {
        order(self, other).is_gt()
    }
}

static EVERY_CODE: [u8; 256] = {
    let mut codes = [0; 256];
    let mut code = 0;
    while code < codes.len() {
        codes[code] = code as u8;
        code += 1;
    }
    codes
};

/// CHR$.
#[doc(alias("CHR$"))]
#[inline]
pub fn chr(code: impl Subscript) -> Result<&'static [u8]> {
    match EVERY_CODE.get(usize::from(code.word()?)) {
        Some(code) => Ok(std::slice::from_ref(code)),
        None => Err(Report::IntegerOutOfRange.into()),
    }
}
