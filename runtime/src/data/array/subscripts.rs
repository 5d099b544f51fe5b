//! What stands between an array's brackets, and the position that it gives.

use super::Extent;
use crate::data::number::{Number, Subscript, Whole};
use crate::spec::{Halt, Report, Result};

/// What stands between an array's brackets: nothing, one subscript, a tuple or a slice of them.
pub trait Subscripts: Copy {
    fn count(self) -> usize;

    /// Subscript number `index` as a whole number, or its fault or report B.
    fn word_at(self, index: usize) -> Result<u16>;

    /// The offset that they give over the first `count` dimensions, which `shape` must have.
    fn offset_in(self, shape: &impl Extent) -> Result<usize>;

    /// The offset that a lone subscript gives among `length` elements.
    #[inline]
    fn offset_in_row(self, length: usize) -> Result<usize> {
        i32::from(self.word_at(0)?).offset(length)
    }

    /// The ROM checks each subscript as it comes to it, before it finds too few or too many.
    fn first_error(self, bounds: &[u16]) -> Option<Halt> {
        bounds.iter().take(self.count()).enumerate().find_map(|(index, &bound)| {
            self.word_at(index).and_then(|word| i32::from(word).offset(bound.into())).err()
        })
    }
}

impl Subscripts for () {
    #[inline]
    fn count(self) -> usize {
        0
    }

    fn word_at(self, _: usize) -> Result<u16> {
        Err(Report::SubscriptWrong.into())
    }

    #[inline]
    fn offset_in(self, _: &impl Extent) -> Result<usize> {
        Ok(0)
    }
}

macro_rules! lone_subscripts {
    ($($number:ty),*) => {$(
        impl Subscripts for $number {
            #[inline]
            fn count(self) -> usize {
                1
            }

            fn word_at(self, _: usize) -> Result<u16> {
                self.word()
            }

            #[inline]
            fn offset_in(self, shape: &impl Extent) -> Result<usize> {
                self.offset(shape.bound(0))
            }

            #[inline]
            fn offset_in_row(self, length: usize) -> Result<usize> {
                self.offset(length)
            }
        }
    )*};
}

lone_subscripts!(i32, usize, f64, Whole, Number, Result<i32>, Result<Whole>, Result<Number>);

impl Subscripts for &[Number] {
    fn count(self) -> usize {
        self.len()
    }

    fn word_at(self, index: usize) -> Result<u16> {
        self[index].word()
    }

    fn offset_in(self, shape: &impl Extent) -> Result<usize> {
        self.iter().enumerate().try_fold(0, |offset, (index, subscript)| {
            Ok(offset * shape.bound(index) + subscript.offset(shape.bound(index))?)
        })
    }
}

impl<const COUNT: usize> Subscripts for &[Number; COUNT] {
    fn count(self) -> usize {
        COUNT
    }

    fn word_at(self, index: usize) -> Result<u16> {
        self[index].word()
    }

    fn offset_in(self, shape: &impl Extent) -> Result<usize> {
        self.as_slice().offset_in(shape)
    }
}

macro_rules! tuple_subscripts {
    ($($type:ident $index:tt),*) => {
        impl<$($type: Subscript + Copy),*> Subscripts for ($($type),*) {
            #[inline]
            fn count(self) -> usize {
                [$($index),*].len()
            }

            fn word_at(self, index: usize) -> Result<u16> {
                [$(self.$index.word()),*][index]
            }

            #[inline]
            fn offset_in(self, shape: &impl Extent) -> Result<usize> {
                let mut offset = 0;
                $(offset = offset * shape.bound($index) + self.$index.offset(shape.bound($index))?;)*
                Ok(offset)
            }
        }

        impl<$($type: Natural),*> Proved for ($($type),*) {
            #[inline]
            fn position(self, shape: &impl Extent) -> usize {
                let mut offset = 0;
                $(
                    debug_assert!(self.$index.less_one() < shape.bound($index), "a subscript is out of range");
                    offset = offset * shape.bound($index) + self.$index.less_one();
                )*
                offset
            }
        }
    };
}

tuple_subscripts!(A 0, B 1);
tuple_subscripts!(A 0, B 1, C 2);
tuple_subscripts!(A 0, B 1, C 2, D 3);
tuple_subscripts!(A 0, B 1, C 2, D 3, E 4);
tuple_subscripts!(A 0, B 1, C 2, D 3, E 4, F 5);

/// An element whose subscripts have been checked.
#[derive(Clone, Copy, Debug)]
pub struct Slot(pub(crate) usize);

/// Subscripts that are known to be in range.
pub trait Proved {
    fn position(self, shape: &impl Extent) -> usize;
}

impl Proved for Slot {
    #[inline]
    fn position(self, _: &impl Extent) -> usize {
        self.0
    }
}

/// A number that is known to be an integer from 1 up.
pub trait Natural: Copy {
    fn less_one(self) -> usize;
}

macro_rules! naturals {
    ($($number:ty => $integer:expr),*) => {$(
        impl Natural for $number {
            #[inline]
            fn less_one(self) -> usize {
                ($integer(self) - 1) as usize
            }
        }

        impl Proved for $number {
            #[inline]
            fn position(self, _: &impl Extent) -> usize {
                self.less_one()
            }
        }
    )*};
}

naturals!(i32 => i32::from, Whole => Whole::to_i32, Number => Number::to_i32);
