//! Strings, and arrays of them.

use super::array::{WRONG_SUBSCRIPT, shape};
use super::failure::{fail, or_fail};
use crate::data::array::{Dimensioned, Subscripts};
use crate::data::text::{BasicString, Encoder, fit};
use crate::data::{self as exact, Number, Serial, Stored, Subscript, Value};
use crate::rom::console::{items::Item, printable::Printable};
use crate::spec::{Model, Report, Result, notation};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, AddAssign, RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};
use std::str::FromStr;

const WRONG_SLICE: &str = "a slice is out of range";
/// No string of the machine's is longer.
const LONGEST: usize = 65535;

/// A string of the machine's characters, or an array of them. Positions count from 1.
///
/// It is made from Rust's text, compares with it and prints as it: `Text::from("GO") == "GO"`.
#[derive(Clone)]
pub struct Text(pub(super) exact::Text);

/// A [`Text`], or Rust's text in the [notation](crate::prelude#strings). Bytes are not, since
/// their meaning depends on the machine.
pub trait AsText {
    #[doc(hidden)]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R;
}

impl AsText for Text {
    #[inline]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        look(&self.0)
    }
}

impl AsText for str {
    #[inline]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        look(Encoder::new().encode(Model::current(), self))
    }
}

impl AsText for String {
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        self.as_str().with_codes(look)
    }
}

impl AsText for char {
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        self.encode_utf8(&mut [0; 4]).with_codes(look)
    }
}

impl<T: AsText + ?Sized> AsText for &T {
    #[inline]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        T::with_codes(self, look)
    }
}

/// The ends of a slice, both included: `2..=5`, `2..`, `..=5` or `..`.
pub trait Span {
    #[doc(hidden)]
    fn ends(self) -> (Option<i32>, Option<i32>);
}

macro_rules! spans {
    ($($span:ty => |$name:pat_param| $ends:expr;)*) => {$(
        impl Span for $span {
            #[inline]
            fn ends(self) -> (Option<i32>, Option<i32>) {
                let $name = self;
                $ends
            }
        }
    )*};
}

spans! {
    RangeInclusive<i32> => |span| (Some(*span.start()), Some(*span.end()));
    RangeFrom<i32> => |span| (Some(span.start), None);
    RangeToInclusive<i32> => |span| (None, Some(span.end));
    RangeFull => |_| (None, None);
}

impl Text {
    /// A string of the machine's own codes, which on a ZX81 are not ASCII.
    #[inline]
    pub fn from_codes(codes: &[u8]) -> Text {
        Text(codes.into())
    }

    /// DIM: `Text::array(10)` is ten spaces, and `Text::array((8, 10))` is eight such rows.
    #[track_caller]
    pub fn array(bounds: impl Subscripts) -> Text {
        let mut array = Text::default();
        array.0.dimension(shape(bounds), Serial::MIN);
        array
    }

    /// An array that begins with these rows.
    #[track_caller]
    pub fn array_of(bounds: impl Subscripts, rows: &[&str]) -> Text {
        let mut array = Text::array(bounds);
        let width = array.0.bounds().last().map_or(1, |&width| usize::from(width));
        for (target, row) in array.0.bytes.chunks_mut(width).zip(rows) {
            row.with_codes(|codes| fit(target, codes));
        }
        array
    }

    /// One character of a string; or a row or a character of an array, as the subscripts decide.
    #[inline]
    #[track_caller]
    pub fn get(&self, subscripts: impl Subscripts) -> Text {
        Text::from_codes(or_fail(self.0.element(subscripts), WRONG_SUBSCRIPT))
    }

    /// `a$(2 TO 5)`.
    #[inline]
    #[track_caller]
    pub fn slice(&self, span: impl Span) -> Text {
        let (first, last) = span.ends();
        Text::from_codes(or_fail(self.0.section((), first, last), WRONG_SLICE))
    }

    /// LET. A string that has had a DIM keeps its length, as a part always does: `value` is cut or padded.
    #[track_caller]
    pub fn assign(&mut self, value: impl AsText) {
        if self.0.bounds().is_empty() {
            *self = value.with_codes(Text::from_codes);
        } else {
            self.set_slice(.., value);
        }
    }

    /// Replaces what [`get`](Text::get) gives.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, subscripts: impl Subscripts, value: impl AsText) {
        let part = or_fail(self.0.locate(subscripts), WRONG_SUBSCRIPT);
        value.with_codes(|codes| self.0.overwrite(part, codes));
    }

    /// Replaces what [`slice`](Text::slice) gives.
    #[track_caller]
    pub fn set_slice(&mut self, span: impl Span, value: impl AsText) {
        self.set_row_slice((), span, value);
    }

    /// Replaces a slice of one row of an array.
    #[track_caller]
    pub fn set_row_slice(&mut self, row: impl Subscripts, span: impl Span, value: impl AsText) {
        let (first, last) = span.ends();
        let part = or_fail(self.0.locate_section(row, first, last), WRONG_SLICE);
        value.with_codes(|codes| self.0.overwrite(part, codes));
    }

    /// CODE: that of the first character, or 0 if there is none.
    #[inline]
    pub fn code(&self) -> i32 {
        self.0.code()
    }

    /// The machine's codes of all its characters.
    #[inline]
    pub fn codes(&self) -> &[u8] {
        &self.0
    }

    /// LEN, as an `i32`.
    #[inline]
    pub fn length(&self) -> i32 {
        self.0.length()
    }

    /// The number of characters.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it is `""`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each character, as a string.
    pub fn chars(&self) -> impl DoubleEndedIterator<Item = Text> {
        self.0.chunks(1).map(Text::from_codes)
    }

    /// The value that it spells, without any spaces around it. Anything else is report C.
    pub fn parse<T: FromStr>(&self) -> Result<T> {
        self.to_string().trim().parse().map_err(|_| Report::Nonsense.into())
    }

    #[doc(hidden)]
    pub fn stored(&mut self) -> &mut dyn Stored {
        &mut self.0
    }
}

/// CHR$. It panics unless the code is from 0 to 255.
#[track_caller]
pub fn chr(code: impl Subscript) -> Text {
    Text::from_codes(or_fail(exact::chr(code), "a character's code is not from 0 to 255"))
}

/// STR$: what PRINT would show of a number.
#[track_caller]
pub fn digits(number: impl Into<Number>) -> Text {
    Text::from(or_fail(number.into().ok(), "the number is too large to show").to_string())
}

/// `a$ AND condition`: the string, or else `""`.
pub fn only_if(text: impl AsText, condition: bool) -> Text {
    if condition { text.with_codes(Text::from_codes) } else { Text::default() }
}

impl Default for Text {
    fn default() -> Text {
        Text::from_codes(&[])
    }
}

macro_rules! made_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            #[inline]
            fn from(text: $source) -> Text {
                text.with_codes(Text::from_codes)
            }
        }
    )*};
}

made_from!(&str, String, &String, char, &Text);

impl From<Text> for String {
    fn from(text: Text) -> String {
        text.to_string()
    }
}

impl From<Text> for Value {
    fn from(text: Text) -> Value {
        text.codes().into()
    }
}

impl<T: AsText> AddAssign<T> for Text {
    #[inline]
    #[track_caller]
    fn add_assign(&mut self, tail: T) {
        if !self.0.bounds().is_empty() {
            *self = Text::from(&*self);
        }
        tail.with_codes(|codes| self.0.bytes.extend_from_slice(codes));
        if self.len() > LONGEST {
            fail(Report::OutOfMemory, "a string is longer than 65535 characters");
        }
    }
}

macro_rules! joins {
    ($([$($generic:tt)*] $left:ty, $right:ty;)*) => {$(
        impl<$($generic)*> Add<$right> for $left {
            type Output = Text;

            #[inline]
            #[track_caller]
            fn add(self, tail: $right) -> Text {
                let mut whole: Text = self.into();
                whole += tail;
                whole
            }
        }
    )*};
}

joins! {
    [T: AsText] Text, T;
    [T: AsText] &Text, T;
    [] &str, Text;
    [] &str, &Text;
}

impl<T: AsText> PartialEq<T> for Text {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        other.with_codes(|codes| self.codes() == codes)
    }
}

impl Eq for Text {}

/// In the order of the machine's codes.
impl<T: AsText> PartialOrd<T> for Text {
    #[inline]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(other.with_codes(|codes| self.codes().cmp(codes)))
    }
}

impl PartialEq<Text> for &str {
    fn eq(&self, other: &Text) -> bool {
        other == self
    }
}

impl PartialOrd<Text> for &str {
    fn partial_cmp(&self, other: &Text) -> Option<Ordering> {
        other.partial_cmp(self).map(Ordering::reverse)
    }
}

impl Ord for Text {
    fn cmp(&self, other: &Text) -> Ordering {
        self.codes().cmp(other.codes())
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.codes().hash(state);
    }
}

impl Printable for Text {
    #[inline]
    fn item(&self) -> Item<'_> {
        Item::Text(self.codes())
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&notation::decode(Model::current(), self.codes()))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.to_string().fmt(formatter)
    }
}
