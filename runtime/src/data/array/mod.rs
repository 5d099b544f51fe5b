//! Numeric arrays, and the subscripts and dimensions that they share with string arrays.

#[cfg(target_arch = "x86_64")]
mod lanes;
mod shape;
mod storage;
mod subscripts;

pub use shape::{Extent, Shape};
pub use storage::Storage;
pub use subscripts::{Slot, Subscripts};

use crate::data::number::Number;
use crate::data::variables::{NUMBER_BYTES, Numeric, Saved, Serial, Stored};
use crate::spec::{Halt, Report, Result};
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};
use subscripts::Proved;

/// What DIM can make.
pub trait Dimensioned: Stored {
    const ELEMENT_BYTES: usize;

    fn dimension(&mut self, shape: Shape, serial: Serial);
}

/// A numeric array, whose subscripts count from 1. The default is one that has had no DIM.
///
/// `a.get(i)?` gives the ROM's report for a wrong subscript. `a[i]` is for one that was proved
/// right, and panics if it is not. Several subscripts are a tuple: `a[(row, column)]`.
#[derive(Clone, Debug)]
pub struct Array<T, S = Vec<T>> {
    values: S,
    shape: Shape,
    serial: Option<Serial>,
    element: PhantomData<T>,
}

/// An array that is always `DIM a(LENGTH)`.
pub type Row<T, const LENGTH: usize> = Array<T, [T; LENGTH]>;

/// An array that is always `DIM a(ROWS,COLUMNS)`.
pub type Grid<T, const ROWS: usize, const COLUMNS: usize> = Array<T, [[T; COLUMNS]; ROWS]>;

impl<T: Numeric, S: Storage<T>> Default for Array<T, S> {
    fn default() -> Self {
        let values = S::filled_with(T::from(0), 0);
        Array { values, shape: Shape::default(), serial: None, element: PhantomData }
    }
}

impl<T, S: Storage<T>> Extent for Array<T, S> {
    #[inline]
    fn bound(&self, dimension: usize) -> usize {
        S::BOUNDS.get(dimension).copied().unwrap_or_else(|| self.shape.bound(dimension))
    }
}

impl<T: Numeric, S: Storage<T>> Array<T, S> {
    #[inline]
    pub(crate) fn elements(&self) -> &[T] {
        self.values.elements()
    }

    #[inline]
    pub(crate) fn elements_mut(&mut self) -> &mut [T] {
        self.values.elements_mut()
    }

    /// `a(subscripts)`.
    #[inline]
    pub fn get(&self, subscripts: impl Subscripts) -> Result<T> {
        Ok(self[self.slot(subscripts)?])
    }

    /// Raises any fault that `value` carries, after those of the subscripts.
    #[inline]
    pub fn set(&mut self, subscripts: impl Subscripts, value: impl Into<T>) -> Result<()> {
        let slot = self.slot(subscripts)?;
        self[slot] = value.into().storable()?;
        Ok(())
    }

    /// Checks the subscripts now, for `a[slot]` later.
    #[inline]
    pub fn slot(&self, subscripts: impl Subscripts) -> Result<Slot> {
        let count = subscripts.count();
        if count != self.shape.rank() || count == 0 {
            Err(mismatch(&self.shape, subscripts))
        } else if count == 1 {
            // Checking against the storage's own length spares the index its second check.
            subscripts.offset_in_row(self.values.elements().len()).map(Slot)
        } else {
            subscripts.offset_in(self).map(Slot)
        }
    }

    /// The reports that the ROM would give before it went on to the next subscript.
    #[inline]
    pub fn admits(&self, first: impl Subscripts) -> Result<()> {
        if first.count() < self.shape.rank() {
            first.offset_in(self).map(drop)
        } else {
            Err(mismatch(&self.shape, first))
        }
    }
}

#[cold]
fn mismatch(shape: &Shape, subscripts: impl Subscripts) -> Halt {
    match shape.bounds() {
        [] => Report::VariableNotFound.into(),
        bounds => subscripts.first_error(bounds).unwrap_or(Report::SubscriptWrong.into()),
    }
}

impl<T, S: Storage<T>, P: Proved> Index<P> for Array<T, S> {
    type Output = T;

    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn index(&self, subscripts: P) -> &T {
        debug_assert!(self.serial.is_some(), "an array is read before its DIM");
        &self.values.elements()[subscripts.position(self)]
    }
}

impl<T, S: Storage<T>, P: Proved> IndexMut<P> for Array<T, S> {
    #[inline]
    #[cfg_attr(debug_assertions, track_caller)]
    fn index_mut(&mut self, subscripts: P) -> &mut T {
        debug_assert!(self.serial.is_some(), "an array is written before its DIM");
        let position = subscripts.position(self);
        &mut self.values.elements_mut()[position]
    }
}

impl<T: Numeric, S: Storage<T>> Dimensioned for Array<T, S> {
    const ELEMENT_BYTES: usize = NUMBER_BYTES;

    fn dimension(&mut self, shape: Shape, serial: Serial) {
        self.values = S::filled_with(T::from(0), shape.elements());
        (self.shape, self.serial) = (shape, Some(serial));
    }
}

impl<T: Numeric, S: Storage<T>> Stored for Array<T, S> {
    fn save(&self) -> Option<Saved> {
        self.serial.map(|_| saved(&self.shape, self.values.elements()))
    }

    fn restore(&mut self, saved: &Saved, serial: Serial) -> bool {
        let Some((shape, values)) = restored(saved, S::BOUNDS) else { return false };
        self.dimension(shape, serial);
        self.values.elements_mut().copy_from_slice(&values);
        true
    }

    fn unset(&mut self) {
        (self.shape, self.serial) = (Shape::default(), None);
    }

    fn size(&self) -> Option<usize> {
        self.serial.map(|_| self.shape.header_bytes() + NUMBER_BYTES * self.values.elements().len())
    }

    fn serial(&self) -> Option<Serial> {
        self.serial
    }

    fn bounds(&self) -> &[u16] {
        self.shape.bounds()
    }

    fn number(&self, subscripts: &[Number]) -> Result<Number> {
        element(&self.shape, self.values.elements(), subscripts)
    }
}

// These are compiled once for each type of element, and not again for each size.

#[inline(never)]
fn saved<T: Numeric>(shape: &Shape, values: &[T]) -> Saved {
    let values = values.iter().map(|&value| value.into()).collect();
    Saved::Numbers { bounds: shape.bounds().to_vec(), values }
}

#[inline(never)]
fn restored<T: Numeric>(saved: &Saved, fixed_bounds: &[usize]) -> Option<(Shape, Vec<T>)> {
    let Saved::Numbers { bounds, values } = saved else { return None };
    let shape = Shape::new(bounds);
    let fits = fixed_bounds.is_empty()
        || bounds.iter().map(|&bound| usize::from(bound)).eq(fixed_bounds.iter().copied());
    let values: Vec<T> = values.iter().map(|&value| T::exactly(value)).collect::<Option<_>>()?;
    (fits && values.len() == shape.elements()).then_some((shape, values))
}

#[inline(never)]
fn element<T: Numeric>(shape: &Shape, values: &[T], subscripts: &[Number]) -> Result<Number> {
    if subscripts.len() != shape.rank() || subscripts.is_empty() {
        return Err(mismatch(shape, subscripts));
    }
    Ok(values[subscripts.offset_in(shape)?].into())
}
