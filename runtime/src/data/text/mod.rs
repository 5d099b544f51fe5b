//! String variables, simple and dimensioned.

pub(crate) mod bytes;
mod compare;
mod convert;
mod slices;
mod temp;

pub use slices::{BasicString, Bound, chr, narrow};
pub(crate) use temp::{Encoder, workspace_in_use};
pub use temp::{Temp, join};

use crate::data::array::{Dimensioned, Extent, Shape, Subscripts};
use crate::data::variables::{SHAPELESS, Saved, Serial, Stored};
use crate::spec::{Family, Halt, Model, Report, Result};
use std::ops::{Deref, Range};

/// A string's letter and length come before its characters.
pub(crate) const HEADER_BYTES: usize = 3;

/// A string variable. The default is one that has not been assigned.
#[derive(Clone, Default)]
pub struct Text {
    pub(crate) bytes: Vec<u8>,
    /// A simple string has no dimensions.
    shape: Shape,
    pub(crate) serial: Option<Serial>,
}

impl Text {
    /// The variable, if it is a string.
    pub(crate) fn among(stored: &dyn Stored) -> Option<&Text> {
        (stored as &dyn std::any::Any).downcast_ref()
    }

    /// The whole string. An array of two or more dimensions has no such value.
    #[inline]
    pub fn get(&self) -> Result<&[u8]> {
        Ok(&self.bytes[self.locate(())?])
    }

    /// A row or one character, as the number of subscripts decides.
    #[inline]
    pub fn element(&self, subscripts: impl Subscripts) -> Result<&[u8]> {
        Ok(&self.bytes[self.locate(subscripts)?])
    }

    /// `element`, made quick for subscripts that pick a row.
    #[inline]
    pub fn row(&self, subscripts: impl Subscripts) -> Result<&[u8]> {
        Ok(&self.bytes[self.locate_row(subscripts)?])
    }

    /// Where `row` is, for `overwrite`.
    #[inline]
    pub fn locate_row(&self, subscripts: impl Subscripts) -> Result<Range<usize>> {
        if subscripts.count() + 1 == self.shape.rank() {
            self.range_of_row(subscripts)
        } else {
            self.locate_slowly(subscripts)
        }
    }

    #[cold]
    #[inline(never)]
    fn locate_slowly(&self, subscripts: impl Subscripts) -> Result<Range<usize>> {
        self.locate(subscripts)
    }

    /// `a$(row,from TO to)`.
    #[inline]
    pub fn section(&self, row: impl Subscripts, from: impl Bound, to: impl Bound) -> Result<&[u8]> {
        Ok(&self.bytes[self.locate_section(row, from, to)?])
    }

    /// Where `element` is, for `overwrite`.
    #[inline]
    pub fn locate(&self, subscripts: impl Subscripts) -> Result<Range<usize>> {
        let count = subscripts.count();
        let offset = if count == 1 && self.is_one_row() {
            subscripts.offset_in_row(self.bytes.len())?
        } else if count > 1 && count == self.shape.rank() {
            subscripts.offset_in(&self.shape)?
        } else if count > 1 {
            return self.locate_row_slowly(subscripts);
        } else {
            return self.range_of_row(subscripts);
        };
        Ok(offset..offset + 1)
    }

    #[cold]
    #[inline(never)]
    fn locate_row_slowly(&self, subscripts: impl Subscripts) -> Result<Range<usize>> {
        self.range_of_row(subscripts)
    }

    /// Where `section` is, for `overwrite`.
    #[inline]
    pub fn locate_section(
        &self,
        row: impl Subscripts,
        from: impl Bound,
        to: impl Bound,
    ) -> Result<Range<usize>> {
        narrow(self.range_of_row(row)?, from, to)
    }

    /// The reports that the ROM would give before it went on to the next subscript.
    #[inline]
    pub fn admits(&self, first: impl Subscripts) -> Result<()> {
        if self.serial.is_some() && first.count() < self.shape.rank().max(1) {
            first.offset_in(&self.shape).map(drop)
        } else {
            Err(self.mismatch(first))
        }
    }

    /// Assigns to part of the string, cutting `value` or padding it with spaces to fit.
    #[inline]
    pub fn overwrite(&mut self, range: Range<usize>, value: &[u8]) {
        let target = &mut self.bytes[range];
        if target.len() == value.len() { bytes::copy(target, value) } else { fit(target, value) }
    }

    /// `overwrite`, with another part of this string for the value. The two may overlap.
    #[inline]
    pub fn overwrite_from(&mut self, range: Range<usize>, source: Range<usize>) {
        if range.len() == source.len()
            && let Ok([target, value]) =
                self.bytes.get_disjoint_mut([range.clone(), source.clone()])
        {
            return bytes::copy(target, value);
        }
        let copied = range.len().min(source.len());
        self.bytes.copy_within(source.start..source.start + copied, range.start);
        fit(&mut self.bytes[range.start + copied..range.end], &[]);
    }

    #[inline]
    pub(crate) fn is_simple(&self) -> bool {
        self.serial.is_some() && self.shape.rank() == 0
    }

    #[inline]
    fn is_one_row(&self) -> bool {
        self.serial.is_some() && self.shape.rank() <= 1
    }

    #[inline]
    fn range_of_row(&self, subscripts: impl Subscripts) -> Result<Range<usize>> {
        let count = subscripts.count();
        if count == 0 && self.is_one_row() {
            Ok(0..self.bytes.len())
        } else if count + 1 == self.shape.rank() {
            let length = self.shape.bound(count);
            let start = subscripts.offset_in(&self.shape)? * length;
            Ok(start..start + length)
        } else {
            Err(self.mismatch(subscripts))
        }
    }

    /// The ROM takes the last subscript for a slice, so one too many is nonsense, not report 3.
    #[cold]
    fn mismatch(&self, subscripts: impl Subscripts) -> Halt {
        if self.serial.is_none() {
            return Report::VariableNotFound.into();
        }
        let row_bounds = self.shape.bounds().split_last().map_or(&[][..], |(_, rest)| rest);
        subscripts.first_error(row_bounds).unwrap_or(if subscripts.count() > row_bounds.len() {
            Report::Nonsense.into()
        } else {
            Report::SubscriptWrong.into()
        })
    }
}

fn space() -> u8 {
    match Model::current().family() {
        Family::Colour => b' ',
        Family::Zx81 => 0,
    }
}

/// Cuts `value` or pads it with spaces.
pub(crate) fn fit(target: &mut [u8], value: &[u8]) {
    let (copied, padding) = target.split_at_mut(value.len().min(target.len()));
    copied.copy_from_slice(&value[..copied.len()]);
    if !padding.is_empty() {
        padding.fill(space());
    }
}

impl Deref for Text {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Dimensioned for Text {
    const ELEMENT_BYTES: usize = 1;

    fn dimension(&mut self, shape: Shape, serial: Serial) {
        *self = Text { bytes: vec![space(); shape.elements()], shape, serial: Some(serial) };
    }
}

impl Stored for Text {
    fn save(&self) -> Option<Saved> {
        self.serial?;
        let bytes = self.bytes.clone();
        Some(match self.shape.bounds() {
            [] => Saved::Text(bytes),
            bounds => Saved::Characters { bounds: bounds.to_vec(), bytes },
        })
    }

    fn restore(&mut self, saved: &Saved, serial: Serial) -> bool {
        let (shape, bytes) = match saved {
            Saved::Text(bytes) => (Shape::default(), bytes),
            Saved::Characters { bounds, bytes } => (Shape::new(bounds), bytes),
            _ => return false,
        };
        *self = Text { bytes: bytes.clone(), shape, serial: Some(serial) };
        true
    }

    fn unset(&mut self) {
        *self = Text::default();
    }

    fn size(&self) -> Option<usize> {
        let has_no_bounds = self.is_simple() || self.shape.bounds() == SHAPELESS;
        let header = if has_no_bounds { HEADER_BYTES } else { self.shape.header_bytes() };
        self.serial.map(|_| header + self.bytes.len())
    }

    fn serial(&self) -> Option<Serial> {
        self.serial
    }

    #[inline]
    fn bounds(&self) -> &[u16] {
        self.shape.bounds()
    }
}
