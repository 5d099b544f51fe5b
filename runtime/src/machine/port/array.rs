//! Arrays of numbers.

use super::failure::{fail, or_fail};
use crate::data as exact;
use crate::data::array::{Dimensioned, Shape, Storage, Subscripts};
use crate::data::variables::{Numeric, Serial, Stored};
use crate::spec::Report;
use std::ops::{Index, IndexMut};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, slice};

/// Far beyond the machine's memory, yet small enough to refuse a slip at once.
const MOST_ELEMENTS: usize = 1 << 26;
pub(super) const WRONG_SUBSCRIPT: &str = "a subscript is out of range, or the array has had no DIM";

/// A new array goes after every variable that the machine has laid out, and after the arrays before it.
pub(super) fn next_serial() -> Serial {
    static ARRAYS: AtomicU64 = AtomicU64::new(1 << 62);
    Serial::MIN.saturating_add(ARRAYS.fetch_add(1, Ordering::Relaxed))
}

/// The dimensions that DIM is given.
#[track_caller]
pub(super) fn shape(bounds: impl Subscripts) -> Shape {
    let mut sizes = Vec::new();
    for index in 0..bounds.count() {
        sizes.push(or_fail(bounds.word_at(index), "a dimension is not from 1 to 65535"));
    }
    let shape = Shape::new(&sizes);
    match shape.elements() {
        0 => fail(Report::SubscriptWrong, "a dimension is 0"),
        1..=MOST_ELEMENTS => shape,
        _ => fail(Report::OutOfMemory, "the array is too large"),
    }
}

/// An [`Array`], [`Row`] or [`Grid`] of `i32` or `f64`. Subscripts count from 1: `a[i]`, or `a[(row, column)]`.
///
/// A wrong subscript panics. The default `Array` has no elements, and the default `Row` or `Grid` is all 0.
#[derive(Clone)]
pub struct Elements<T, S>(pub(super) exact::Array<T, S>);

/// An array of any bounds. [`Elements`] has its methods.
pub type Array<T> = Elements<T, Vec<T>>;
/// An array that is always `DIM a(LENGTH)`, and so is quicker to index.
pub type Row<T, const LENGTH: usize> = Elements<T, [T; LENGTH]>;
/// An array that is always `DIM a(ROWS,COLUMNS)`.
pub type Grid<T, const ROWS: usize, const COLUMNS: usize> = Elements<T, [[T; COLUMNS]; ROWS]>;

impl<T: Numeric, S: Storage<T>> Default for Elements<T, S> {
    fn default() -> Self {
        Elements(exact::Array::default())
    }
}

impl<T: Numeric, S: Storage<T>> Elements<T, S> {
    /// DIM: `Array::new(10)`, or `Array::new((8, 8))`. Every element is 0.
    #[track_caller]
    pub fn new(bounds: impl Subscripts) -> Self {
        let (mut array, shape) = (Self::default(), shape(bounds));
        let sizes = shape.bounds().iter().map(|&bound| usize::from(bound));
        if !S::BOUNDS.is_empty() && !sizes.eq(S::BOUNDS.iter().copied()) {
            fail(
                Report::SubscriptWrong,
                "these bounds are not those of the array's type; change both, or make it an `Array`",
            );
        }
        array.0.dimension(shape, next_serial());
        array
    }

    /// An array that begins with these values, row by row. The rest are 0.
    #[track_caller]
    pub fn of(bounds: impl Subscripts, values: &[T]) -> Self {
        let mut array = Self::new(bounds);
        array.0.elements_mut()[..values.len()].copy_from_slice(values);
        array
    }

    /// With bounds in its type it needs no DIM, so the optimiser can often do without any test.
    #[inline(always)]
    #[track_caller]
    fn position(&self, subscripts: impl Subscripts) -> usize {
        let is_fixed = !S::BOUNDS.is_empty() && subscripts.count() == S::BOUNDS.len();
        let position = if is_fixed {
            subscripts.offset_in(&self.0)
        } else {
            self.0.slot(subscripts).map(|slot| slot.0)
        };
        or_fail(position, WRONG_SUBSCRIPT)
    }

    /// The number of elements, in all dimensions.
    pub fn len(&self) -> usize {
        self.0.elements().len()
    }

    /// Whether it has had no DIM.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The size of each dimension.
    pub fn bounds(&self) -> &[u16] {
        self.0.bounds()
    }

    /// The elements, row by row. Their `position` and `enumerate` count from 0, and subscripts from 1.
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.0.elements().iter()
    }

    /// The same, to be changed.
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.0.elements_mut().iter_mut()
    }

    /// The elements as a slice, which counts from 0 and has `contains`, `get` and the like.
    pub fn as_slice(&self) -> &[T] {
        self.0.elements()
    }

    /// The same, for `fill`, `sort` and the like.
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        self.0.elements_mut()
    }

    /// The array as `impl Visible` shows it: `see("a()", self.board.stored())`.
    pub fn stored(&mut self) -> &mut dyn Stored {
        &mut self.0
    }
}

impl<T: Numeric, S: Storage<T>, I: Subscripts> Index<I> for Elements<T, S> {
    type Output = T;

    #[inline(always)]
    #[track_caller]
    fn index(&self, subscripts: I) -> &T {
        &self.0.elements()[self.position(subscripts)]
    }
}

impl<T: Numeric, S: Storage<T>, I: Subscripts> IndexMut<I> for Elements<T, S> {
    #[inline(always)]
    #[track_caller]
    fn index_mut(&mut self, subscripts: I) -> &mut T {
        let position = self.position(subscripts);
        &mut self.0.elements_mut()[position]
    }
}

impl<'a, T: Numeric, S: Storage<T>> IntoIterator for &'a Elements<T, S> {
    type Item = &'a T;
    type IntoIter = slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<'a, T: Numeric, S: Storage<T>> IntoIterator for &'a mut Elements<T, S> {
    type Item = &'a mut T;
    type IntoIter = slice::IterMut<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter_mut()
    }
}

impl<T: Numeric + PartialEq, S: Storage<T>> PartialEq for Elements<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.bounds() == other.bounds() && self.as_slice() == other.as_slice()
    }
}

impl<T: Numeric + fmt::Debug, S: Storage<T>> fmt::Debug for Elements<T, S> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.as_slice().fmt(formatter)
    }
}
