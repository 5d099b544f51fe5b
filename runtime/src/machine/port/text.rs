//! Strings, and arrays of them.

use super::array::{WRONG_SUBSCRIPT, next_serial, shape};
use super::failure::{fail, or_fail};
use super::short::Short;
use crate::data::array::{Dimensioned, Subscripts};
use crate::data::text::{BasicString, Encoder, fit};
use crate::data::{self as exact, Number, Operand, Stored, Value};
use crate::rom::console::{items::Item, printable::Printable};
use crate::spec::{Family, Halt, Model, Report, Result, notation};
use std::any::type_name;
use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, AddAssign, RangeFrom, RangeFull, RangeInclusive, RangeToInclusive};
use std::str::FromStr;

const WRONG_SLICE: &str = "a slice is out of range";
/// No string of the machine's is longer.
const LONGEST: usize = 65535;

thread_local! {
    /// Whether this thread has turned Rust's text into some machine's codes.
    pub(super) static HAS_MADE_TEXT: Cell<bool> = const { Cell::new(false) };
}

/// A string of the machine's characters, or an array of them. Positions count from 1.
///
/// It is made from Rust's text, compares with it and prints as it: `Text::from("GO") == "GO"`.
#[derive(Clone)]
pub struct Text {
    /// Most strings are a key or a word, and need no allocation. It is empty if there is a `stored`.
    short: Short,
    // This is no enum, since the optimiser would then keep a short string in memory.
    stored: Option<Box<exact::Text>>,
}

/// A [`Text`], or Rust's text in the [notation](crate::prelude#strings). Bytes are not, since
/// their meaning depends on the machine.
pub trait AsText {
    #[doc(hidden)]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R;

    #[doc(hidden)]
    #[inline(always)]
    #[expect(clippy::redundant_closure, reason = "only a closure can be marked for inlining here")]
    fn short(&self) -> Option<Short> {
        self.with_codes(
            #[inline(always)]
            |codes| Short::new(codes),
        )
    }
}

impl AsText for Text {
    #[inline(always)]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        look(self.codes())
    }

    #[inline(always)]
    fn short(&self) -> Option<Short> {
        match &self.stored {
            None => Some(self.short),
            Some(variable) => Short::new(variable),
        }
    }
}

impl AsText for str {
    #[inline(always)]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        // For a literal, the optimiser does all of this test but for the machine.
        let is_ascii = self.bytes().all(|byte| matches!(byte, b' '..=b'z'));
        if is_ascii && Model::current().family() == Family::Colour {
            return look(self.as_bytes());
        }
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
    #[inline(always)]
    fn with_codes<R>(&self, look: impl FnOnce(&[u8]) -> R) -> R {
        T::with_codes(self, look)
    }

    #[inline(always)]
    fn short(&self) -> Option<Short> {
        T::short(self)
    }
}

/// The ends of a slice, both included: `2..=5`, `2..`, `..=5` or `..`.
#[diagnostic::on_unimplemented(
    note = "a slice includes both its ends, which are `i32`s: `1..=text.length()`"
)]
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
    #[inline(always)]
    pub fn from_codes(codes: &[u8]) -> Text {
        match Short::new(codes) {
            Some(short) => Text { short, stored: None },
            None => Text { short: Short::EMPTY, stored: Some(boxed(codes)) },
        }
    }

    /// As the machine keeps a string variable.
    #[inline(always)]
    fn variable(&mut self) -> &mut exact::Text {
        let short = &mut self.short;
        self.stored.get_or_insert_with(|| boxed(std::mem::replace(short, Short::EMPTY).codes()))
    }

    /// Whether it has had a DIM.
    #[inline]
    fn has_bounds(&self) -> bool {
        self.stored.as_ref().is_some_and(|variable| !variable.bounds().is_empty())
    }

    /// DIM: `Text::array(10)` is ten spaces, and `Text::array((8, 10))` is eight such rows.
    #[track_caller]
    pub fn array(bounds: impl Subscripts) -> Text {
        let mut array = Text::default();
        array.variable().dimension(shape(bounds), next_serial());
        array
    }

    /// An array that begins with these rows.
    #[track_caller]
    pub fn array_of(bounds: impl Subscripts, rows: &[&str]) -> Text {
        let mut array = Text::array(bounds);
        let width = array.variable().bounds().last().map_or(1, |&width| usize::from(width));
        for (target, row) in array.variable().bytes.chunks_mut(width).zip(rows) {
            row.with_codes(|codes| fit(target, codes));
        }
        array
    }

    /// One character of a string; or a row or a character of an array, as the subscripts decide.
    #[inline(always)]
    #[track_caller]
    pub fn get(&self, subscripts: impl Subscripts) -> Text {
        Text::from_codes(or_fail(self.part(subscripts), WRONG_SUBSCRIPT))
    }

    /// One character, where the subscripts are known to pick no row. It is quicker than [`get`](Text::get).
    #[inline(always)]
    #[track_caller]
    pub fn char_at(&self, subscripts: impl Subscripts) -> Text {
        match or_fail(self.part(subscripts), WRONG_SUBSCRIPT) {
            &[code] => Text::from_codes(&[code]),
            _ => fail(Report::SubscriptWrong, "the subscripts pick a row, and not a character"),
        }
    }

    #[inline(always)]
    fn part(&self, subscripts: impl Subscripts) -> Result<&[u8]> {
        match &self.stored {
            Some(variable) => variable.element(subscripts),
            None if subscripts.count() != 1 => Err(Report::SubscriptWrong.into()),
            None => {
                subscripts.offset_in_row(self.len()).map(|offset| &self.codes()[offset..=offset])
            }
        }
    }

    /// `a$(2 TO 5)`.
    #[inline(always)]
    #[track_caller]
    pub fn slice(&self, span: impl Span) -> Text {
        let (first, last) = span.ends();
        let part = match &self.stored {
            Some(variable) => variable.section((), first, last),
            None => self.codes().slice(first, last),
        };
        Text::from_codes(or_fail(part, WRONG_SLICE))
    }

    /// How many characters come before a part: `a.offset((2, 1))` for the second row of an array.
    #[track_caller]
    pub fn offset(&self, subscripts: impl Subscripts) -> i32 {
        let part = self.clone().variable().locate(subscripts);
        or_fail(part, WRONG_SUBSCRIPT).start as i32
    }

    /// LET. A string that has had a DIM keeps its length, as a part always does: `value` is cut or padded.
    #[track_caller]
    pub fn assign(&mut self, value: impl AsText) {
        if self.has_bounds() {
            self.set_slice(.., value);
        } else {
            *self = value.with_codes(Text::from_codes);
        }
    }

    /// Replaces what [`get`](Text::get) gives.
    #[inline(always)]
    #[track_caller]
    pub fn set(&mut self, subscripts: impl Subscripts, value: impl AsText) {
        let variable = self.variable();
        let part = or_fail(variable.locate(subscripts), WRONG_SUBSCRIPT);
        match value.short() {
            Some(short) if short.len() == 1 && part.len() == 1 => {
                variable.bytes[part.start] = short.first()
            }
            _ => value.with_codes(|codes| variable.overwrite(part, codes)),
        }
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
        let part = or_fail(self.variable().locate_section(row, first, last), WRONG_SLICE);
        value.with_codes(|codes| self.variable().overwrite(part, codes));
    }

    /// CODE: that of the first character, or 0 if there is none.
    #[inline(always)]
    pub fn code(&self) -> i32 {
        match &self.stored {
            None => self.short.first().into(),
            Some(variable) => variable[..].code(),
        }
    }

    /// The machine's codes of all its characters.
    #[inline(always)]
    pub fn codes(&self) -> &[u8] {
        match &self.stored {
            None => self.short.codes(),
            Some(variable) => variable,
        }
    }

    /// LEN, as an `i32`.
    #[inline]
    pub fn length(&self) -> i32 {
        self.codes().length()
    }

    /// The number of characters.
    #[inline]
    pub fn len(&self) -> usize {
        self.codes().len()
    }

    /// Whether it is `""`.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.codes().is_empty()
    }

    /// Each character, as a string.
    pub fn chars(&self) -> impl DoubleEndedIterator<Item = Text> {
        self.codes().chunks(1).map(Text::from_codes)
    }

    /// The value that it spells, without any spaces around it.
    #[track_caller]
    pub fn parse<T: FromStr>(&self) -> Result<T> {
        match self.to_string().trim().parse() {
            Ok(value) => Ok(value),
            Err(_) => Err(Halt::from(format!("{self:?} is not a valid {}", type_name::<T>()))),
        }
    }

    /// A string that has outgrown a `Short` is likely to go on growing.
    #[inline(never)]
    fn extend(&mut self, tail: &[u8]) {
        const LIKELY_LENGTH: usize = 128;
        let bytes = &mut self.variable().bytes;
        bytes.reserve(LIKELY_LENGTH.saturating_sub(bytes.len()));
        bytes.extend_from_slice(tail);
    }

    /// The string as `impl Visible` shows it: `see("a$", self.name.stored())`.
    pub fn stored(&mut self) -> &mut dyn Stored {
        self.variable()
    }
}

#[inline(never)]
fn boxed(codes: &[u8]) -> Box<exact::Text> {
    Box::new(codes.into())
}

/// CHR$. It panics unless the code is from 0 to 255.
#[inline(always)]
#[track_caller]
pub fn chr(code: impl Operand) -> Text {
    let code = match code.exact_integer() {
        Some(code @ 0..256) => code as u8,
        _ => or_fail(code.into().to_byte(), "a character's code is not from 0 to 255"),
    };
    Text::from_codes(&[code])
}

/// STR$: what PRINT would show of a number.
#[inline]
#[track_caller]
pub fn digits(number: impl Into<Number>) -> Text {
    let digits = or_fail(number.into().ok(), "the number is too large to show").digits();
    Text::from_codes(&digits.in_codes_of(Model::current()))
}

/// `a$ AND condition`: the string, or else `""`.
pub fn only_if(text: impl AsText, condition: bool) -> Text {
    if condition { text.with_codes(Text::from_codes) } else { Text::default() }
}

impl Default for Text {
    #[inline]
    fn default() -> Text {
        Text::from_codes(&[])
    }
}

macro_rules! made_from {
    ($($source:ty),*) => {$(
        impl From<$source> for Text {
            #[inline]
            fn from(text: $source) -> Text {
                HAS_MADE_TEXT.set(true);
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
    #[inline(always)]
    #[track_caller]
    fn add_assign(&mut self, tail: T) {
        assert!(!self.has_bounds(), "a string with a DIM cannot grow: use `assign` or `set`");
        match (&mut self.stored, tail.short()) {
            (Some(variable), Some(tail)) if tail.len() == 1 => variable.bytes.push(tail.first()),
            (None, Some(tail)) if self.short.has_room_for(tail) => return self.short.append(tail),
            _ => tail.with_codes(|tail| self.extend(tail)),
        }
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
                if whole.has_bounds() {
                    whole = Text::from(&whole);
                }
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
    #[inline(always)]
    fn eq(&self, other: &T) -> bool {
        match (self.short(), other.short()) {
            (None, None) => other.with_codes(|codes| self.codes() == codes),
            (own, others) => own == others,
        }
    }
}

impl Eq for Text {}

/// In the order of the machine's codes.
impl<T: AsText> PartialOrd<T> for Text {
    #[inline(always)]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(match (self.short(), other.short()) {
            (Some(own), Some(others)) => own.order(others),
            _ => other.with_codes(|codes| self.codes().cmp(codes)),
        })
    }
}

macro_rules! equal_to_text {
    ($($other:ty),*) => {$(
        impl PartialEq<Text> for $other {
            fn eq(&self, text: &Text) -> bool {
                self.with_codes(|codes| codes == text.codes())
            }
        }
    )*};
}

equal_to_text!(str, &str, String, char);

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

/// In the notation. A width or a precision counts the machine's characters.
impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let length = formatter.precision().unwrap_or(usize::MAX).min(self.len());
        let padding = formatter.width().unwrap_or(0).saturating_sub(length);
        let before = match formatter.align() {
            Some(fmt::Alignment::Right) => padding,
            Some(fmt::Alignment::Center) => padding / 2,
            Some(fmt::Alignment::Left) | None => 0,
        };
        let fill = formatter.fill().to_string();
        let text = notation::decode(Model::current(), &self.codes()[..length]);
        write!(formatter, "{}{text}{}", fill.repeat(before), fill.repeat(padding - before))
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), formatter)
    }
}
