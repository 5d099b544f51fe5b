//! Strings as Rust's text in the notation, for code that is written by hand.

use super::{Encoder, Temp, Text};
use crate::data::variables::Serial;
use crate::spec::{Model, notation::decode};
use std::fmt;

impl From<&str> for Temp {
    fn from(text: &str) -> Temp {
        Encoder::new().encode(Model::current(), text).into()
    }
}

/// Unlike LET, it takes no time and none of the machine's memory.
impl From<&[u8]> for Text {
    fn from(codes: &[u8]) -> Text {
        Text { bytes: codes.to_vec(), serial: Some(Serial::MIN), ..Text::default() }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Temp::from(text).into()
    }
}

impl From<Temp> for Text {
    fn from(temp: Temp) -> Text {
        Text::from(&*temp)
    }
}

macro_rules! as_text {
    ($($string:ty),*) => {$(
        impl From<String> for $string {
            fn from(text: String) -> $string {
                text.as_str().into()
            }
        }

        impl From<$string> for String {
            fn from(string: $string) -> String {
                string.to_string()
            }
        }

        impl fmt::Display for $string {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.pad(&decode(Model::current(), self))
            }
        }

        impl fmt::Debug for $string {
            fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                self.to_string().fmt(formatter)
            }
        }
    )*};
}

as_text!(Text, Temp);

#[test]
fn rusts_text_is_the_current_machines() {
    Model::Zx81.make_current();
    let text = Text::from("A[B]");
    assert_eq!(text.get(), Ok(&[38, 167][..]));
    assert!(text == "A[B]" && text < "B");
    assert_eq!(format!("{text:5}{text:?}"), "A[B] \"A[B]\"");
}
