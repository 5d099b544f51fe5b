//! The variables area as the ROMs lay it out, in memory and on tape.
//!
//! A variable starts with one byte: three bits for its kind and five for its first letter.

use crate::data::number::Number;
use crate::spec::{Model, Place, charset, statement};

pub(crate) const NUMBER_BYTES: usize = 5;
pub(crate) const END_OF_VARIABLES: u8 = 0x80;

const KIND_BITS: u8 = 0b1110_0000;
const TEXT: u8 = 0b0100_0000;
const NUMBER: u8 = 0b0110_0000;
pub(crate) const NUMBERS: u8 = 0b1000_0000;
const LONG_NAME: u8 = 0b1010_0000;
pub(crate) const CHARACTERS: u8 = 0b1100_0000;
const COUNTER: u8 = 0b1110_0000;
/// Set in the last character of a long name.
const NAME_ENDS: u8 = 0x80;

/// The bounds of a string that was saved with DATA and loaded again. The ROM makes it an array and
/// reads its text as dimensions, so that every use of it gives report 3.
pub(crate) const SHAPELESS: [u16; 2] = [0, 0];
/// A greater count of dimensions that do not add up is the first character of such a string.
const MOST_LIKELY_DIMENSIONS: u8 = 8;

#[derive(Clone, Debug)]
pub struct SavedVariable {
    /// As `Visible` spells it. A counter goes by its letter.
    pub name: String,
    pub value: Saved,
}

#[derive(Clone, Debug)]
pub enum Saved {
    Number(Number),
    /// `body` is as the ROM keeps it: the statement after the FOR, which its line may lack, or on
    /// the ZX81 the line number after the FOR's.
    Counter {
        value: Number,
        limit: Number,
        step: Number,
        body: Place,
    },
    Numbers {
        bounds: Vec<u16>,
        values: Vec<Number>,
    },
    Text(Vec<u8>),
    Characters {
        bounds: Vec<u16>,
        bytes: Vec<u8>,
    },
}

/// The five bits of the letter A.
fn first_letter(model: Model) -> u8 {
    charset::from_ascii(model, b'a').unwrap_or_default() & !KIND_BITS
}

/// Decodes a variables area, as far as its end marker or the first thing that is no variable.
/// Where a name occurs twice, the ROM finds the first.
pub fn saved_variables(model: Model, area: &[u8]) -> Vec<SavedVariable> {
    let mut reader = Reader { model, rest: area };
    let mut variables: Vec<SavedVariable> = Vec::new();
    while let Some(variable) = reader.variable() {
        if variables.iter().all(|earlier| earlier.name != variable.name) {
            variables.push(variable);
        }
    }
    variables
}

/// Whether an area has an end marker inside it, as on tapes made from some disks. The ROM makes
/// new variables beyond that marker, where it never finds them.
pub fn has_early_end(model: Model, area: &[u8]) -> bool {
    let mut reader = Reader { model, rest: area };
    loop {
        if reader.rest.first().is_some_and(|first| first & !NAME_ENDS == 0) {
            return true;
        } else if reader.variable().is_none() {
            return false;
        }
    }
}

struct Reader<'a> {
    model: Model,
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    fn variable(&mut self) -> Option<SavedVariable> {
        let first = self.byte()?;
        let letter = (first & !KIND_BITS).checked_sub(first_letter(self.model))?;
        let mut name = ('a'..='z').nth(letter.into())?.to_string();
        let value = match first & KIND_BITS {
            NUMBER => Saved::Number(self.number()?),
            LONG_NAME => {
                self.rest_of_name(&mut name)?;
                Saved::Number(self.number()?)
            }
            COUNTER => self.counter()?,
            TEXT => {
                name.push('$');
                Saved::Text(self.block()?.to_vec())
            }
            NUMBERS => {
                name.push_str("()");
                let (bounds, mut elements) = self.array(NUMBER_BYTES)?;
                Saved::Numbers {
                    bounds,
                    values: std::iter::from_fn(|| elements.number()).collect(),
                }
            }
            CHARACTERS => {
                name.push('$');
                self.characters()?
            }
            _ => return None,
        };
        Some(SavedVariable { name, value })
    }

    fn rest_of_name(&mut self, name: &mut String) -> Option<()> {
        loop {
            let code = self.byte()?;
            let ascii = charset::to_ascii(self.model, code & !NAME_ENDS)?;
            name.push(char::from(ascii.is_ascii_alphanumeric().then_some(ascii)?));
            if code & NAME_ENDS != 0 {
                name.make_ascii_lowercase();
                return Some(());
            }
        }
    }

    fn counter(&mut self) -> Option<Saved> {
        let (value, limit, step) = (self.number()?, self.number()?, self.number()?);
        let line = self.word()?;
        let number = if self.model.spec().syntax.has_colons { self.byte()? } else { 1 };
        Some(Saved::Counter { value, limit, step, body: statement(line, number) })
    }

    fn characters(&mut self) -> Option<Saved> {
        let block = Reader { ..*self }.block()?;
        if let Some((bounds, elements)) = self.array(1) {
            Some(Saved::Characters { bounds, bytes: elements.rest.to_vec() })
        } else if block.first().is_none_or(|&count| count > MOST_LIKELY_DIMENSIONS) {
            Some(Saved::Characters { bounds: SHAPELESS.to_vec(), bytes: block.to_vec() })
        } else {
            None
        }
    }

    /// The bounds, and a reader of exactly the elements that they promise.
    fn array(&mut self, element_bytes: usize) -> Option<(Vec<u16>, Reader<'a>)> {
        let mut inner = Reader { model: self.model, rest: self.block()? };
        let bounds: Vec<u16> = (0..inner.byte()?).map(|_| inner.word()).collect::<Option<_>>()?;
        let length =
            bounds.iter().try_fold(element_bytes, |all, &bound| all.checked_mul(bound.into()))?;
        inner.rest = inner.rest.get(..length)?;
        (!bounds.is_empty() && length > 0).then_some((bounds, inner))
    }

    fn block(&mut self) -> Option<&'a [u8]> {
        let length = usize::from(self.word()?);
        self.rest.split_off(..length)
    }

    fn bytes<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.rest.split_off(..COUNT)?.try_into().ok()
    }

    fn number(&mut self) -> Option<Number> {
        self.bytes().map(|bytes| self.model.number_of(bytes))
    }

    fn word(&mut self) -> Option<u16> {
        self.bytes().map(u16::from_le_bytes)
    }

    fn byte(&mut self) -> Option<u8> {
        self.bytes().map(u8::from_le_bytes)
    }
}

/// Encodes a variables area, without its end marker.
pub fn variables_area(model: Model, variables: &[SavedVariable]) -> Vec<u8> {
    variables.iter().flat_map(|variable| stored_bytes(model, variable)).collect()
}

pub(crate) fn stored_bytes(model: Model, variable: &SavedVariable) -> Vec<u8> {
    let Some((first, rest)) = variable.name.as_bytes().split_first() else { return Vec::new() };
    let letter = first.wrapping_sub(b'a').wrapping_add(first_letter(model)) & !KIND_BITS;
    let (kind, body) = match &variable.value {
        Saved::Number(value) if rest.is_empty() => (NUMBER, model.bytes_of(*value).to_vec()),
        Saved::Number(value) => {
            (LONG_NAME, [&name_codes(model, rest), &model.bytes_of(*value)[..]].concat())
        }
        Saved::Counter { value, limit, step, body } => {
            let mut bytes = [value, limit, step].map(|number| model.bytes_of(*number)).concat();
            bytes.extend(body.line.to_le_bytes());
            if model.spec().syntax.has_colons {
                bytes.push(body.statement);
            }
            (COUNTER, bytes)
        }
        Saved::Numbers { bounds, values } => {
            (NUMBERS, array_block(bounds, values.iter().flat_map(|value| model.bytes_of(*value))))
        }
        Saved::Text(bytes) => (TEXT, block(bytes)),
        Saved::Characters { bounds, bytes } if *bounds == SHAPELESS => (CHARACTERS, block(bytes)),
        Saved::Characters { bounds, bytes } => {
            (CHARACTERS, array_block(bounds, bytes.iter().copied()))
        }
    };
    [&[kind | letter], &body[..]].concat()
}

fn name_codes(model: Model, name: &[u8]) -> Vec<u8> {
    let code = |&ascii: &u8| charset::from_ascii(model, ascii);
    let mut codes: Vec<u8> = name.iter().filter_map(code).collect();
    if let Some(last) = codes.last_mut() {
        *last |= NAME_ENDS;
    }
    codes
}

fn array_block(bounds: &[u16], elements: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut bytes = vec![bounds.len() as u8];
    bytes.extend(bounds.iter().flat_map(|bound| bound.to_le_bytes()));
    bytes.extend(elements);
    block(&bytes)
}

fn block(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_le_bytes(), bytes].concat()
}
