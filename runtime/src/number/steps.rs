//! The values that FOR and NEXT give a loop's counter.

use super::{Number, SMALL_LIMIT, Whole};
use crate::report::Result;

/// The counter's value in each pass. An overflow in NEXT gives a faulty item.
///
/// Once the iterator has been advanced, `value()` is the counter's present value: after the last
/// pass, the first one beyond the limit.
#[inline]
pub fn steps<T: Counter>(from: T, to: T, step: T) -> T::Steps {
    T::steps(from, to, step)
}

/// A type that counts a loop.
pub trait Counter: Sized {
    type Steps: Iterator<Item = Self>;

    fn steps(from: Self, to: Self, step: Self) -> Self::Steps;
}

pub struct NumberSteps {
    counter: Number,
    limit: Number,
    step: Number,
    descending: bool,
    started: bool,
}

impl Counter for Number {
    type Steps = NumberSteps;

    #[inline]
    fn steps(from: Number, to: Number, step: Number) -> NumberSteps {
        NumberSteps {
            counter: from,
            limit: to,
            step,
            descending: step.sgn().value < 0.0,
            started: false,
        }
    }
}

impl NumberSteps {
    #[inline]
    pub fn value(&self) -> Number {
        self.counter
    }

    #[inline]
    fn is_over(&self, counter: Number) -> Result<bool> {
        if self.descending { counter.is_below(self.limit) } else { counter.is_above(self.limit) }
    }
}

impl Iterator for NumberSteps {
    type Item = Number;

    #[inline]
    fn next(&mut self) -> Option<Number> {
        let counter = if self.started { self.counter + self.step } else { self.counter };
        self.started = true;
        match self.is_over(counter) {
            Ok(over) => {
                self.counter = counter;
                (!over).then_some(counter)
            }
            Err(_) => {
                // The ROM stores the sum before it compares.
                self.counter = counter.ok().unwrap_or(self.counter);
                Some(Number::TOO_BIG)
            }
        }
    }
}

/// Counts in *runs*: passes in which the counter keeps its form, so that a step is a bare addition.
pub struct WholeSteps {
    counter: Whole,
    limit: Whole,
    step: Whole,
    /// How much further the counter may go in this run.
    room: i64,
    after_run: AfterRun,
}

#[derive(Clone, Copy, PartialEq)]
enum AfterRun {
    /// The limit ends the run, and a bare addition gives the value beyond it.
    End,
    /// The loop has not begun, and its first value needs the exact test.
    Start,
    /// The next step needs the exact addition and test.
    Step,
}

impl Counter for Whole {
    type Steps = WholeSteps;

    #[inline]
    fn steps(from: Whole, to: Whole, step: Whole) -> WholeSteps {
        let stride = i64::from(step.to_i32());
        let (first, last) = (i64::from(from.to_i32()), i64::from(to.to_i32()));
        let all_small = from.is_small() && to.is_small() && step.is_small();
        let (room, after_run) =
            if all_small && stride != 0 && (last + stride).abs() <= SMALL_LIMIT.into() {
                (if stride < 0 { first - last } else { last - first } + stride.abs(), AfterRun::End)
            } else {
                (0, AfterRun::Start)
            };
        WholeSteps { counter: from.shifted_by(-stride), limit: to, step, room, after_run }
    }
}

impl WholeSteps {
    #[inline]
    pub fn value(&self) -> Whole {
        self.counter
    }
}

/// One exact pass: the counter, the item, and the room in the run that it begins.
#[cold]
#[inline(never)]
fn begin_run(
    counter: Whole,
    limit: Whole,
    step: Whole,
    started: bool,
) -> (Whole, Option<Whole>, i64) {
    let mut exact =
        NumberSteps { started, ..steps::<Number>(counter.into(), limit.into(), step.into()) };
    let item = exact.next().map(Whole::from);
    let counter = Whole::from(exact.counter);
    let Some((value, stride)) = counter.integers(step).filter(|_| item.is_some()) else {
        return (counter, item, 0);
    };
    // A run stops short of zero, which is always small, and of the ends of the counter's form.
    let (lowest, highest) = match value {
        _ if counter.is_small() && step.is_small() => (-SMALL_LIMIT, SMALL_LIMIT),
        _ if counter.is_small() => (value, value),
        ..0 => (i32::MIN, -1),
        _ => (1, i32::MAX),
    };
    let limit = limit.to_f64();
    let room = match stride {
        ..0 => i64::from(value) - i64::from(lowest).max(limit.ceil() as i64),
        0 => 0,
        _ => i64::from(highest).min(limit.floor() as i64) - i64::from(value),
    };
    (counter, item, if exact.limit.value.abs() < 1e38 { room } else { 0 })
}

impl Iterator for WholeSteps {
    type Item = Whole;

    #[inline]
    fn next(&mut self) -> Option<Whole> {
        let stride = i64::from(self.step.to_i32());
        let previous = self.counter;
        self.counter = previous.shifted_by(stride);
        self.room -= stride.abs().max(1);
        if self.room >= 0 {
            return Some(self.counter);
        }
        if self.after_run == AfterRun::End {
            return None;
        }
        let started = self.after_run == AfterRun::Step;
        let counter = if started { previous } else { self.counter };
        let item;
        (self.counter, item, self.room) = begin_run(counter, self.limit, self.step, started);
        self.after_run = AfterRun::Step;
        item
    }
}
