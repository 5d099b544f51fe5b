//! The six comparisons.
//!
//! The ROM compares by subtracting. The subtraction rounds, so two neighbouring numbers can be
//! equal one way round and not the other, and it can overflow. The methods raise that report and
//! the operands' faults. The operators are for operands known to raise neither.

use std::cmp::Ordering;

use super::packed::Packed;
use super::{Number, Whole};
use crate::spec::Result;

/// An operand below this is lost beside any number that is near overflowing.
const SAFE_OPERAND: f64 = 1e28;
/// Above this share of an operand, and this floor, a difference cannot round down to zero.
const CLEAR_SHARE: f64 = 1.0 / (1u64 << 31) as f64;
const CLEAR_FLOOR: f64 = 3e-39;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Equal,
    Unequal,
    Below,
    AtMost,
    Above,
    AtLeast,
}

impl Relation {
    #[inline(always)]
    pub(crate) fn holds<T: PartialOrd>(self, left: T, right: T) -> bool {
        match self {
            Relation::Equal => left == right,
            Relation::Unequal => left != right,
            Relation::Below => left < right,
            Relation::AtMost => left <= right,
            Relation::Above => left > right,
            Relation::AtLeast => left >= right,
        }
    }

    #[inline]
    pub(crate) fn between_numbers(self, left: Number, right: Number) -> Result<bool> {
        self.stand_ins(left, right).map(|(left, right)| self.holds(left, right))
    }

    /// Two values that the processor compares as the ROM does these.
    #[inline]
    fn stand_ins(self, left: Number, right: Number) -> Result<(f64, f64)> {
        // The right operand is often a constant, for which this comes down to one test.
        let (distance, size) = ((left.value - right.value).abs(), right.value.abs());
        let is_clear = distance > size * CLEAR_SHARE + CLEAR_FLOOR && size < SAFE_OPERAND;
        if is_clear || distance == 0.0 {
            Ok((left.value, right.value))
        } else {
            Ok((self.sign_by_rom(left, right)?.into(), 0.0))
        }
    }

    #[inline]
    fn between_wholes(self, left: Whole, right: Whole) -> Result<bool> {
        // The ways meet before the comparison, so that a branch can follow it directly.
        let (left, right) = match left.integers(right) {
            Some(integers) => integers,
            None => (self.sign_of_wholes(left, right)?, 0),
        };
        Ok(self.holds(left, right))
    }

    #[cold]
    #[inline(never)]
    fn sign_of_wholes(self, left: Whole, right: Whole) -> Result<i32> {
        let (left, right) = self.stand_ins(left.into(), right.into())?;
        Ok(i32::from(left > right) - i32::from(left < right))
    }

    #[cold]
    #[inline(never)]
    fn sign_by_rom(self, left: Number, right: Number) -> Result<i8> {
        let sign = |number: Packed| i8::from(number.is_positive()) - i8::from(number.is_negative());
        let (left, right) = (left.packed()?, right.packed()?);
        Ok(match self {
            Relation::Below | Relation::AtLeast => -sign(right.minus(left)?),
            _ => sign(left.minus(right)?),
        })
    }

    /// For when the subtraction gives no answer. A fault is unequal to everything.
    #[cold]
    #[inline(never)]
    fn by_value(self, left: Number, right: Number) -> bool {
        self.holds(left.value, right.value)
    }
}

/// What a `Whole` can be compared with.
pub trait Comparand: Into<Number> {
    #[inline]
    fn compared_with(self, left: Whole, relation: Relation) -> Result<bool> {
        relation.between_numbers(left.into(), self.into())
    }
}

impl Comparand for Number {}

impl Comparand for f64 {}

impl Comparand for i32 {
    #[inline]
    fn compared_with(self, left: Whole, relation: Relation) -> Result<bool> {
        let (left, right) = if left.is_integer() {
            (left.as_i32(), self)
        } else {
            (relation.sign_of_wholes(left, self.into())?, 0)
        };
        Ok(relation.holds(left, right))
    }
}

impl Comparand for Whole {
    #[inline]
    fn compared_with(self, left: Whole, relation: Relation) -> Result<bool> {
        relation.between_wholes(left, self)
    }
}

macro_rules! methods {
    ($($method:ident: $relation:ident),*) => {
        impl Number {$(
            #[inline]
            pub fn $method(self, other: impl Into<Number>) -> Result<bool> {
                Relation::$relation.between_numbers(self, other.into())
            }
        )*}

        impl Whole {$(
            #[inline]
            pub fn $method(self, other: impl Comparand) -> Result<bool> {
                other.compared_with(self, Relation::$relation)
            }
        )*}
    };
}

methods! {
    equals: Equal,
    differs_from: Unequal,
    is_below: Below,
    is_at_most: AtMost,
    is_above: Above,
    is_at_least: AtLeast
}

macro_rules! relation {
    ($common:ty, $right:ty, $operator:ident, $method:ident, $relation:ident) => {
        #[inline]
        fn $operator(&self, other: &$right) -> bool {
            <$common>::from(*self)
                .$method(*other)
                .unwrap_or_else(|_| Relation::$relation.by_value((*self).into(), (*other).into()))
        }
    };
}

macro_rules! operators {
    ($common:ty: $(($left:ty, $right:ty))*) => {$(
        impl PartialEq<$right> for $left {
            relation!($common, $right, eq, equals, Equal);
        }

        impl PartialOrd<$right> for $left {
            fn partial_cmp(&self, other: &$right) -> Option<Ordering> {
                if self == other {
                    return Some(Ordering::Equal);
                }
                Number::from(*self).to_f64().partial_cmp(&Number::from(*other).to_f64())
            }

            relation!($common, $right, lt, is_below, Below);
            relation!($common, $right, le, is_at_most, AtMost);
            relation!($common, $right, gt, is_above, Above);
            relation!($common, $right, ge, is_at_least, AtLeast);
        }
    )*};
}

operators!(Whole: (Whole, Whole) (Whole, i32) (i32, Whole));
operators!(Number: (Number, Number) (Number, Whole) (Number, i32) (Number, f64));
operators!(Number: (Whole, Number) (i32, Number) (f64, Number) (Whole, f64) (f64, Whole));
