//! Strings that stand in no variable of the machine's.

use super::{Temp, Text};
use crate::data::variables::Serial;
use std::fmt;

/// Unlike LET, it takes no time and none of the machine's memory.
impl From<&[u8]> for Text {
    fn from(codes: &[u8]) -> Text {
        Text { bytes: codes.to_vec(), serial: Some(Serial::MIN), ..Text::default() }
    }
}

impl From<Temp> for Text {
    fn from(temp: Temp) -> Text {
        Text::from(&*temp)
    }
}

impl fmt::Debug for Temp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "b\"{}\"", self.escape_ascii())
    }
}
