//! The statements that change how much memory the variables take, and STR$.

use super::Memory;
use super::room::Pushed;
use crate::data::number::Digits;
use crate::data::text::{bytes, workspace_in_use};
use crate::data::{Dimensioned, HEADER_BYTES, Number, Subscripts, Temp, Text, array::Shape, join};
use crate::hardware::clock::Clock;
use crate::spec::{Family, Job, Report, Result};
use std::ops::Range;

/// An assignment copies the string to the end of the variables, and closes up over the old one.
const MOVES_TO_ASSIGN: u32 = 2;
/// Joining builds it in the workspace first, which then moves up and down too.
const MOVES_TO_APPEND: u32 = 5;

const PUSHED_BY_LET: Pushed = Pushed { spectrum: 14, zx81: 16 };

impl Memory {
    /// `LET a$=value`.
    #[inline]
    pub(crate) fn assign(
        &mut self,
        clock: &mut Clock,
        text: &mut Text,
        value: &[u8],
    ) -> Result<()> {
        // The value may be a join, which has taken a few times its length of workspace.
        if !text.is_simple() || !self.has_ample_room(4 * value.len()) {
            return self.assign_with_care(clock, text, value);
        }
        self.renew(clock, text, value.len(), MOVES_TO_ASSIGN);
        bytes::replace(&mut text.bytes, value);
        Ok(())
    }

    #[inline(never)]
    fn assign_with_care(&mut self, clock: &mut Clock, text: &mut Text, value: &[u8]) -> Result<()> {
        if text.serial.is_some() && !text.is_simple() {
            text.overwrite(text.locate(())?, value);
            clock.charge(Job::MoveByte, text.len() as u32 * MOVES_TO_ASSIGN);
            return Ok(());
        }
        self.test_room(HEADER_BYTES + value.len() + workspace_in_use(), PUSHED_BY_LET)?;
        if text.serial.is_none() {
            self.array_bytes += HEADER_BYTES;
        }
        self.renew(clock, text, value.len(), MOVES_TO_ASSIGN);
        value.clone_into(&mut text.bytes);
        Ok(())
    }

    /// `LET a$=a$+tail`.
    #[inline]
    pub(crate) fn append(&mut self, clock: &mut Clock, text: &mut Text, tail: &[u8]) -> Result<()> {
        let length = text.len() + tail.len();
        if !text.is_simple() || !self.has_ample_room(2 * length) {
            return self.append_with_care(clock, text, tail);
        }
        self.array_bytes += tail.len();
        text.serial = Some(self.next_serial());
        clock.charge(Job::MoveByte, length as u32 * MOVES_TO_APPEND);
        match tail {
            [code] => text.bytes.push(*code),
            _ => text.bytes.extend_from_slice(tail),
        }
        Ok(())
    }

    #[cold]
    fn append_with_care(&mut self, clock: &mut Clock, text: &mut Text, tail: &[u8]) -> Result<()> {
        self.assign_joined(clock, text, &join(&[text.get()?, tail]))
    }

    /// `LET a$=a$+tail`, given the joined string.
    pub(crate) fn assign_joined(
        &mut self,
        clock: &mut Clock,
        text: &mut Text,
        joined: &[u8],
    ) -> Result<()> {
        self.assign_with_care(clock, text, joined)?;
        clock.charge(Job::MoveByte, text.len() as u32 * (MOVES_TO_APPEND - MOVES_TO_ASSIGN));
        Ok(())
    }

    /// `LET a$=a$(…)`, given where that slice is.
    #[inline]
    pub(crate) fn keep(
        &mut self,
        clock: &mut Clock,
        text: &mut Text,
        range: Range<usize>,
    ) -> Result<()> {
        if !text.is_simple() || !self.has_ample_room(range.len()) {
            let kept = Temp::from(&text[range]);
            return self.assign_with_care(clock, text, &kept);
        }
        self.renew(clock, text, range.len(), MOVES_TO_ASSIGN);
        text.bytes.truncate(range.end);
        text.bytes.drain(..range.start);
        Ok(())
    }

    /// Accounts for a string that is about to have a new length and to come last in memory.
    #[inline]
    fn renew(&mut self, clock: &mut Clock, text: &mut Text, length: usize, moves: u32) {
        self.array_bytes = (self.array_bytes + length).saturating_sub(text.len());
        text.serial = Some(self.next_serial());
        clock.charge(Job::MoveByte, length as u32 * moves);
    }

    /// Deletes an array or a string, as DIM does before it evaluates the bounds.
    pub(crate) fn forget(&mut self, variable: &mut impl Dimensioned) {
        let size = variable.size().unwrap_or(0);
        self.array_bytes = self.array_bytes.saturating_sub(size);
        variable.unset();
    }

    /// DIM.
    pub(crate) fn dim<D: Dimensioned>(
        &mut self,
        clock: &mut Clock,
        array: &mut D,
        bounds: impl Subscripts,
    ) -> Result<()> {
        self.forget(array);
        let bounds: Vec<_> = (0..bounds.count()).map(|index| bounds.word_at(index)).collect();
        let shape = self.make_room_for_array(clock, &bounds, D::ELEMENT_BYTES)?;
        array.dimension(shape, self.next_serial());
        Ok(())
    }

    fn make_room_for_array(
        &mut self,
        clock: &mut Clock,
        bounds: &[Result<u16>],
        element: usize,
    ) -> Result<Shape> {
        // DIM reads its bounds as subscripts with this limit.
        let greatest = match self.model.family() {
            Family::Colour => 0xFF00,
            Family::Zx81 => 0x4000,
        };
        let (mut checked, mut bytes) = (Vec::new(), element);
        for &bound in bounds {
            let bound = bound?;
            if !(1..=greatest).contains(&bound) {
                return Err(Report::SubscriptWrong.into());
            }
            bytes *= usize::from(bound);
            if bytes > u16::MAX.into() {
                return Err(Report::OutOfMemory.into());
            }
            checked.push(bound);
        }
        let shape = Shape::new(&checked);
        bytes += shape.header_bytes();
        let pushed = 2 * shape.rank();
        self.test_room(bytes, Pushed { spectrum: 14 + pushed, zx81: 12 + pushed })?;
        self.array_bytes += bytes;
        clock.charge(Job::DimByte, bytes as u32);
        Ok(shape)
    }

    /// STR$.
    pub(crate) fn str(&mut self, clock: &mut Clock, number: Number) -> Result<Digits> {
        let digits = number.ok()?.digits();
        clock.charge(Job::formatting(number), 1);
        clock.charge(Job::StrCharacter, digits.len() as u32);
        let magnitude = number.to_f64().abs();
        if self.model.spec().accidents.leaks_operands && magnitude > 0.0 && magnitude < 1.0 {
            self.leak(0.into());
        }
        Ok(digits.in_codes_of(self.model))
    }
}
