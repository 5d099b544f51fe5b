//! A number or a string, for the few places where the type is not known until the program runs.

use crate::data::number::{Number, Whole};
use crate::data::text::Temp;
use crate::spec::{Report, Result};

#[derive(Clone, Debug)]
pub enum Value {
    Number(Number),
    Text(Temp),
}

impl Value {
    /// Report C for a string, and otherwise any fault that the number carries.
    #[inline]
    pub fn number(self) -> Result<Number> {
        match self {
            Value::Number(number) => number.ok(),
            Value::Text(_) => Err(Report::Nonsense.into()),
        }
    }

    /// Report C for a number, unless it carries a fault, which came first.
    #[inline]
    pub fn text(self) -> Result<Temp> {
        match self {
            Value::Text(text) => Ok(text),
            Value::Number(number) => number.ok().and(Err(Report::Nonsense.into())),
        }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self, Value::Text(_))
    }
}

/// What a FN gives.
pub trait Outcome: Sized {
    const OF: fn(Value) -> Result<Self>;
}

impl Outcome for Number {
    const OF: fn(Value) -> Result<Number> = Value::number;
}

impl Outcome for Temp {
    const OF: fn(Value) -> Result<Temp> = Value::text;
}

macro_rules! value_from {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for Value {
            #[inline]
            fn from(source: $source) -> Value {
                Value::$variant(source.into())
            }
        }
    )*};
}

value_from! {
    bool => Number,
    i32 => Number,
    f64 => Number,
    Whole => Number,
    Number => Number,
    &[u8] => Text,
    Temp => Text,
}

impl<const LENGTH: usize> From<&[u8; LENGTH]> for Value {
    fn from(text: &[u8; LENGTH]) -> Value {
        Value::Text(text.into())
    }
}
