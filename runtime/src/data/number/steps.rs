//! The values that FOR and NEXT give a loop's counter.

use super::bits::{SMALL_LIMIT, fits_small_form, rarely};
use super::{Number, Whole};
use crate::spec::Result;

pub struct NumberSteps {
    counter: Number,
    limit: Number,
    step: Number,
    descending: bool,
    started: bool,
}

impl Number {
    /// The counter's value in each pass. An overflow in NEXT gives a faulty item.
    ///
    /// Once the iterator has been advanced, `value()` is the counter's present value: after the
    /// last pass, the first one beyond the limit.
    #[inline]
    pub fn steps(
        from: impl Into<Number>,
        to: impl Into<Number>,
        step: impl Into<Number>,
    ) -> NumberSteps {
        let (from, to, step) = (from.into(), to.into(), step.into());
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
    /// The rank of the furthest value in this run.
    run_end: i64,
    after_run: AfterRun,
    /// The variable's value once `counter` holds a fault.
    before_fault: Whole,
}

/// A `run_end` that every value is beyond.
const NO_RUN: i64 = i64::MIN;

#[derive(Clone, Copy, PartialEq)]
enum AfterRun {
    /// The limit ends the run, and a bare addition gives the value beyond it.
    End,
    /// The loop has not begun, and its first value needs the exact test.
    Start,
    /// The next step needs the exact addition and test.
    Step,
}

impl Whole {
    /// As [`Number::steps`].
    #[inline]
    pub fn steps(
        from: impl Into<Whole>,
        to: impl Into<Whole>,
        step: impl Into<Whole>,
    ) -> WholeSteps {
        let (from, to, step) = (from.into(), to.into(), step.into());
        let stride = i64::from(step.as_i32());
        let last = i64::from(to.as_i32());
        let stays_small = to.is_integer() && fits_small_form(last + stride);
        let (run_end, after_run) = if from.is_small() && step.is_small() && stays_small {
            (Whole::ZERO.shifted_by(last).rank(stride < 0), AfterRun::End)
        } else {
            (NO_RUN, AfterRun::Start)
        };
        let counter = from.shifted_by(-stride);
        WholeSteps { counter, limit: to, step, run_end, after_run, before_fault: from }
    }
}

impl WholeSteps {
    #[inline]
    pub fn value(&self) -> Whole {
        self.counter.ok().unwrap_or(self.before_fault)
    }
}

impl Iterator for WholeSteps {
    type Item = Whole;

    #[inline]
    fn next(&mut self) -> Option<Whole> {
        let stride = i64::from(self.step.as_i32());
        self.counter = self.counter.shifted_by(stride);
        if self.counter.rank(stride < 0) <= self.run_end {
            return Some(self.counter);
        }
        rarely();
        if self.after_run == AfterRun::End {
            return None;
        }
        let started = self.after_run == AfterRun::Step;
        let (value, item, run_end) = exact_pass(self.counter, self.limit, self.step, started);
        (self.counter, self.before_fault) = (item.unwrap_or(value), value);
        (self.run_end, self.after_run) = (run_end, AfterRun::Step);
        item.map(|_| self.counter)
    }
}

/// Redoes a bare step exactly. Gives the counter, the item, and the end of the run that it begins.
#[cold]
#[inline(never)]
fn exact_pass(
    stepped: Whole,
    limit: Whole,
    step: Whole,
    started: bool,
) -> (Whole, Option<Whole>, i64) {
    let from = if started { stepped.shifted_by(-i64::from(step.as_i32())) } else { stepped };
    let mut exact = NumberSteps { started, ..Number::steps(from, limit, step) };
    let item = exact.next().map(Whole::from);
    let run_end = item.and_then(|counter| end_of_run(counter, exact.limit, step));
    (exact.counter.into(), item, run_end.unwrap_or(NO_RUN))
}

fn end_of_run(counter: Whole, limit: Number, step: Whole) -> Option<i64> {
    let (value, stride) = counter.integers(step)?;
    // A run stops short of zero, which is always small, and of the ends of the counter's form.
    let (lowest, highest) = match value {
        _ if counter.is_small() => step.is_small().then_some((-SMALL_LIMIT, SMALL_LIMIT))?,
        ..0 => (i32::MIN, -1),
        _ => (1, i32::MAX),
    };
    // A malformed limit is NaN.
    let limit = Some(limit.value).filter(|limit| !limit.is_nan())?;
    let last = if stride < 0 {
        lowest.max(limit.ceil() as i32)
    } else {
        highest.min(limit.floor() as i32)
    };
    Some(counter.shifted_by(i64::from(last) - i64::from(value)).rank(stride < 0))
}
