//! The ROM's calculator stack, where an operand waits while the next is worked out.
//!
//! Compiled code uses it only where that can be seen. FREE and STKEND count the operands that wait.
//! The Spectrum's SCREEN$, and its STR$ of a fraction, leave a stray value there, which is then
//! taken for the operand below it: `"a"+STR$ .5` is `"0.5"`.

use super::Memory;
use crate::data::{Number, Temp, Value};
use crate::spec::Result;

/// Stray values pile up, since nothing says when a statement ends. No expression nests this deep.
const MOST_KEPT: usize = 512;

impl Memory {
    /// Leaves a value on the stack that should not be there.
    pub(crate) fn leak(&mut self, value: Value) {
        if self.operands.len() == 2 * MOST_KEPT {
            self.operands.drain(..MOST_KEPT);
        }
        self.operands.push(value);
    }

    pub(crate) fn push_operand(&mut self, value: Value) -> Result<()> {
        if let Value::Number(number) = value {
            number.ok()?;
        }
        self.leak(value);
        self.waiting_operands += 1;
        Ok(())
    }

    pub(crate) fn pop_number(&mut self) -> Number {
        let value = self.pop_operand();
        self.taken_for_number(value)
    }

    pub(crate) fn pop_text(&mut self) -> Temp {
        let value = self.pop_operand();
        self.taken_for_text(value)
    }

    fn pop_operand(&mut self) -> Value {
        self.waiting_operands = self.waiting_operands.saturating_sub(1);
        self.operands.pop().unwrap_or_else(|| 0.into())
    }

    /// On the stack a string is five bytes too: a spare one, its address and its length.
    pub(crate) fn taken_for_text(&self, value: Value) -> Temp {
        match value {
            Value::Text(text) => text,
            Value::Number(number) => {
                let [_, low, high, length @ ..] = number.to_bytes();
                self.text_at(u16::from_le_bytes([low, high]), u16::from_le_bytes(length))
            }
        }
    }

    /// SCREEN$ leaves the character's code in the spare byte, where a number has its exponent.
    pub(crate) fn taken_for_number(&self, value: Value) -> Number {
        match value {
            Value::Number(number) => number,
            Value::Text(text) => {
                let address = self.first_free_address() as u16;
                let spare = text.first().copied().unwrap_or(0);
                Number::from_bytes(descriptor(spare, address, text.len()))
            }
        }
    }
}

/// A string as the calculator stack and the slots of DEF FN hold it.
pub(crate) fn descriptor(spare: u8, address: u16, length: usize) -> [u8; 5] {
    let ([low, high], [short, long]) = (address.to_le_bytes(), (length as u16).to_le_bytes());
    [spare, low, high, short, long]
}
