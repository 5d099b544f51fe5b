//! The six comparisons.
//!
//! The ROM compares by subtracting. The subtraction rounds, so two neighbouring numbers can be
//! equal one way round and not the other, and it can overflow. The methods raise that report and
//! the operands' faults. The operators are for operands known to raise neither.

use std::cmp::Ordering;

use super::packed::Packed;
use super::{Number, Whole};
use crate::report::Result;

/// Below this a difference cannot round up to an overflow.
const SAFE_DIFFERENCE: f64 = 1.7e38;
/// Above this share of an operand, and this floor, a difference cannot round down to zero.
const CLEAR_SHARE: f64 = 1.0 / (1u64 << 31) as f64;
const CLEAR_FLOOR: f64 = 3e-39;

/// What a `Whole` can be compared with.
pub trait Comparand: Into<Number> + Copy {
    /// The sign of `left - self`, or of `self - left` negated if `reversed`.
    #[inline]
    fn order_after(self, left: Whole, reversed: bool) -> Result<Ordering> {
        Number::from(left).order(self, reversed)
    }
}

impl Comparand for Number {}

impl Comparand for f64 {}

impl Comparand for i32 {
    #[inline]
    fn order_after(self, left: Whole, reversed: bool) -> Result<Ordering> {
        Whole::from(self).order_after(left, reversed)
    }
}

impl Comparand for Whole {
    #[inline]
    fn order_after(self, left: Whole, reversed: bool) -> Result<Ordering> {
        match left.integers(self) {
            Some((left, right)) => Ok(left.cmp(&right)),
            None => order_of_wholes(left, self, reversed),
        }
    }
}

#[cold]
#[inline(never)]
fn order_of_wholes(left: Whole, right: Whole, reversed: bool) -> Result<Ordering> {
    Number::from(left).order(right, reversed)
}

#[cold]
#[inline(never)]
fn order_by_rom(left: Number, right: Number, reversed: bool) -> Result<Ordering> {
    let sign = |difference: Packed| difference.is_positive().cmp(&difference.is_negative());
    let (left, right) = (left.packed()?, right.packed()?);
    Ok(if reversed { sign(right.minus(left)?).reverse() } else { sign(left.minus(right)?) })
}

impl Whole {
    #[inline]
    fn order(self, other: impl Comparand, reversed: bool) -> Result<Ordering> {
        other.order_after(self, reversed)
    }
}

impl Number {
    #[inline]
    fn order(self, other: impl Into<Number>, reversed: bool) -> Result<Ordering> {
        let other = other.into();
        let distance = (self.value - other.value).abs();
        if distance > other.value.abs() * CLEAR_SHARE + CLEAR_FLOOR && distance < SAFE_DIFFERENCE {
            Ok(if self.value < other.value { Ordering::Less } else { Ordering::Greater })
        } else if distance == 0.0 {
            Ok(Ordering::Equal)
        } else {
            order_by_rom(self, other, reversed)
        }
    }
}

macro_rules! methods {
    ($type:ty, $operand:path) => {
        impl $type {
            #[inline]
            pub fn equals(self, other: impl $operand) -> Result<bool> {
                self.order(other, false).map(Ordering::is_eq)
            }

            #[inline]
            pub fn differs_from(self, other: impl $operand) -> Result<bool> {
                self.order(other, false).map(Ordering::is_ne)
            }

            #[inline]
            pub fn is_below(self, other: impl $operand) -> Result<bool> {
                self.order(other, true).map(Ordering::is_lt)
            }

            #[inline]
            pub fn is_at_most(self, other: impl $operand) -> Result<bool> {
                self.order(other, false).map(Ordering::is_le)
            }

            #[inline]
            pub fn is_above(self, other: impl $operand) -> Result<bool> {
                self.order(other, false).map(Ordering::is_gt)
            }

            #[inline]
            pub fn is_at_least(self, other: impl $operand) -> Result<bool> {
                self.order(other, true).map(Ordering::is_ge)
            }
        }
    };
}

methods!(Number, Into<Number>);
methods!(Whole, Comparand);

/// The order by value alone, for when the subtraction gives none. A fault has no order.
#[cold]
#[inline(never)]
fn order_by_value(left: Number, right: Number) -> Option<Ordering> {
    left.value.partial_cmp(&right.value)
}

macro_rules! relation {
    ($common:ty, $right:ty, $operator:ident, $method:ident, $test:ident) => {
        #[inline]
        fn $operator(&self, other: &$right) -> bool {
            <$common>::from(*self).$method(*other).unwrap_or_else(|_| {
                order_by_value((*self).into(), (*other).into()).is_some_and(Ordering::$test)
            })
        }
    };
}

macro_rules! operators {
    ($common:ty: $(($left:ty, $right:ty))*) => {$(
        impl PartialEq<$right> for $left {
            relation!($common, $right, eq, equals, is_eq);
        }

        impl PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                let order = <$common>::from(*self).order(*other, false).ok();
                order.or_else(|| order_by_value((*self).into(), (*other).into()))
            }

            relation!($common, $right, lt, is_below, is_lt);
            relation!($common, $right, le, is_at_most, is_le);
            relation!($common, $right, gt, is_above, is_gt);
            relation!($common, $right, ge, is_at_least, is_ge);
        }
    )*};
}

operators!(Whole: (Whole, Whole) (Whole, i32) (i32, Whole));
operators!(Number: (Number, Number) (Number, Whole) (Number, i32) (Number, f64));
operators!(Number: (Whole, Number) (i32, Number) (f64, Number) (Whole, f64) (f64, Whole));
