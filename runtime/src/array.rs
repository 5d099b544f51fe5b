//! Numeric arrays, and the subscripts and dimensions that they share with string arrays.

use crate::number::{Number, Subscript, Whole};
use crate::report::{Halt, Report, Result};
use crate::variables::{Birth, NUMBER_BYTES, Numeric, Saved, Stored};
use std::ops::{Index, IndexMut};

/// The longest tuple of subscripts.
const QUICK_RANK: usize = 6;

/// The dimensions of an array.
#[derive(Clone, Debug, Default)]
pub struct Shape {
    bounds: Vec<u16>,
    /// A copy that is not behind a pointer, so that a loop can keep it in registers.
    quick: [u16; QUICK_RANK],
}

impl Shape {
    pub(crate) fn new(bounds: &[u16]) -> Shape {
        let quick = std::array::from_fn(|index| bounds.get(index).copied().unwrap_or(0));
        Shape { bounds: bounds.to_vec(), quick }
    }

    #[inline]
    pub(crate) fn rank(&self) -> usize {
        self.bounds.len()
    }

    #[inline]
    pub(crate) fn bound(&self, dimension: usize) -> usize {
        usize::from(*self.quick.get(dimension).unwrap_or_else(|| &self.bounds[dimension]))
    }

    pub(crate) fn bounds(&self) -> &[u16] {
        &self.bounds
    }

    pub(crate) fn elements(&self) -> usize {
        self.bounds.iter().fold(1, |product, &bound| product.saturating_mul(bound.into()))
    }

    /// The letter, the length, the number of dimensions and each bound.
    pub(crate) fn header_bytes(&self) -> usize {
        4 + 2 * self.rank()
    }
}

/// What stands between an array's brackets: nothing, one subscript, a tuple or a slice of them.
pub trait Subscripts: Copy {
    fn count(self) -> usize;

    /// Subscript number `index` as a whole number, or its fault or report B.
    fn word_at(self, index: usize) -> Result<u16>;

    /// The offset that they give over the first `count` dimensions, which `shape` must have.
    fn offset_in(self, shape: &Shape) -> Result<usize>;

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
    fn offset_in(self, _: &Shape) -> Result<usize> {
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
            fn offset_in(self, shape: &Shape) -> Result<usize> {
                self.offset(shape.bound(0))
            }

            #[inline]
            fn offset_in_row(self, length: usize) -> Result<usize> {
                self.offset(length)
            }
        }
    )*};
}

lone_subscripts!(i32, Whole, Number, Result<i32>, Result<Whole>, Result<Number>);

impl Subscripts for &[Number] {
    fn count(self) -> usize {
        self.len()
    }

    fn word_at(self, index: usize) -> Result<u16> {
        self[index].word()
    }

    fn offset_in(self, shape: &Shape) -> Result<usize> {
        self.iter().zip(shape.bounds()).try_fold(0, |offset, (subscript, &bound)| {
            Ok(offset * usize::from(bound) + subscript.offset(bound.into())?)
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

    fn offset_in(self, shape: &Shape) -> Result<usize> {
        self.as_slice().offset_in(shape)
    }
}

macro_rules! tuple_subscripts {
    (@i32 $index:tt) => { i32 };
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
            fn offset_in(self, shape: &Shape) -> Result<usize> {
                let mut offset = 0;
                $(offset = offset * shape.bound($index) + self.$index.offset(shape.bound($index))?;)*
                Ok(offset)
            }
        }

        impl Proved for ($(tuple_subscripts!(@i32 $index)),*) {
            #[inline]
            fn position(self, shape: &Shape) -> usize {
                let mut offset = 0;
                $(offset = offset * shape.bound($index) + (self.$index - 1) as usize;)*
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
pub struct Slot(usize);

/// Subscripts that are known to be in range.
pub trait Proved {
    fn position(self, shape: &Shape) -> usize;
}

impl Proved for Slot {
    #[inline]
    fn position(self, _: &Shape) -> usize {
        self.0
    }
}

impl Proved for i32 {
    #[inline]
    fn position(self, _: &Shape) -> usize {
        (self - 1) as usize
    }
}

/// What DIM can make.
pub trait Dimensioned: Stored {
    const ELEMENT_BYTES: usize;

    fn dimension(&mut self, shape: Shape, birth: Birth);
}

/// A numeric array. The default is one that has had no DIM.
#[derive(Clone, Debug)]
pub struct Array<T> {
    values: Vec<T>,
    shape: Shape,
    birth: Option<Birth>,
}

impl<T> Default for Array<T> {
    fn default() -> Array<T> {
        Array { values: Vec::new(), shape: Shape::default(), birth: None }
    }
}

impl<T: Numeric> Array<T> {
    #[inline]
    pub fn get(&self, subscripts: impl Subscripts) -> Result<T> {
        Ok(self[self.slot(subscripts)?])
    }

    /// Raises any fault that `value` carries, after those of the subscripts.
    #[inline]
    pub fn set(&mut self, subscripts: impl Subscripts, value: T) -> Result<()> {
        let slot = self.slot(subscripts)?;
        self[slot] = value.storable()?;
        Ok(())
    }

    #[inline]
    pub fn slot(&self, subscripts: impl Subscripts) -> Result<Slot> {
        let count = subscripts.count();
        if count != self.shape.rank() || count == 0 {
            Err(self.mismatch(subscripts))
        } else if count == 1 {
            // Checking against the vector's own length spares the index its second check.
            subscripts.offset_in_row(self.values.len()).map(Slot)
        } else {
            subscripts.offset_in(&self.shape).map(Slot)
        }
    }

    /// The reports that the ROM would give before it went on to the next subscript.
    #[inline]
    pub fn admits(&self, first: impl Subscripts) -> Result<()> {
        if first.count() < self.shape.rank() {
            first.offset_in(&self.shape).map(drop)
        } else {
            Err(self.mismatch(first))
        }
    }

    #[cold]
    fn mismatch(&self, subscripts: impl Subscripts) -> Halt {
        match self.birth {
            None => Report::VariableNotFound.into(),
            Some(_) => {
                subscripts.first_error(self.shape.bounds()).unwrap_or(Report::SubscriptWrong.into())
            }
        }
    }
}

impl<T, P: Proved> Index<P> for Array<T> {
    type Output = T;

    #[inline]
    fn index(&self, subscripts: P) -> &T {
        &self.values[subscripts.position(&self.shape)]
    }
}

impl<T, P: Proved> IndexMut<P> for Array<T> {
    #[inline]
    fn index_mut(&mut self, subscripts: P) -> &mut T {
        &mut self.values[subscripts.position(&self.shape)]
    }
}

impl<T: Numeric> Dimensioned for Array<T> {
    const ELEMENT_BYTES: usize = NUMBER_BYTES;

    fn dimension(&mut self, shape: Shape, birth: Birth) {
        *self = Array { values: vec![T::from(0); shape.elements()], shape, birth: Some(birth) };
    }
}

impl<T: Numeric> Stored for Array<T> {
    fn save(&self) -> Option<Saved> {
        self.birth?;
        let values = self.values.iter().map(|&value| value.into()).collect();
        Some(Saved::Numbers { bounds: self.shape.bounds.clone(), values })
    }

    fn restore(&mut self, saved: &Saved, birth: Birth) -> bool {
        let Saved::Numbers { bounds, values } = saved else { return false };
        let Some(values) = values.iter().map(|&value| T::exactly(value)).collect() else {
            return false;
        };
        *self = Array { values, shape: Shape::new(bounds), birth: Some(birth) };
        true
    }

    fn unset(&mut self) {
        *self = Array::default();
    }

    fn size(&self) -> Option<usize> {
        self.birth.map(|_| self.shape.header_bytes() + NUMBER_BYTES * self.values.len())
    }

    fn birth(&self) -> Option<Birth> {
        self.birth
    }

    fn bounds(&self) -> &[u16] {
        self.shape.bounds()
    }

    fn number(&self, subscripts: &[Number]) -> Result<Number> {
        self.get(subscripts).map(T::into)
    }
}
