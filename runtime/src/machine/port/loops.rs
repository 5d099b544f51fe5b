//! The FOR loops that Rust's ranges cannot express.

use super::failure::{fail, or_fail};
use crate::data::variables::{Numeric, Stored};
use crate::data::{self as exact, Number};
use crate::spec::{Place, Report};

/// `FOR x=first TO last STEP step`, with fractions.
///
/// The sum is rounded as the ROM rounds it, since that decides whether `0 TO 2*PI STEP PI/10` reaches its end.
pub fn steps(first: impl Into<f64>, last: impl Into<f64>, step: impl Into<f64>) -> Steps {
    let [next, last, step] =
        [first.into(), last.into(), step.into()].map(|x: f64| Number::from(x).to_f64());
    Steps { next, last, step }
}

/// What [`steps`] gives.
pub struct Steps {
    next: f64,
    last: f64,
    step: f64,
}

impl Steps {
    /// After the loop, the first value beyond its limit.
    pub fn value(&self) -> f64 {
        self.next
    }
}

impl Iterator for Steps {
    type Item = f64;

    #[inline]
    fn next(&mut self) -> Option<f64> {
        let value = self.next;
        let is_past = if self.step < 0.0 { value < self.last } else { value > self.last };
        if is_past {
            return None;
        }
        self.next = (Number::from(value) + Number::from(self.step)).to_f64();
        Some(value)
    }
}

/// The limit and step of a FOR that the program jumps into, or whose counter it changes.
///
/// `S` is the program's `State`, if a NEXT may belong to more than one FOR.
#[derive(Clone, Debug)]
pub struct Loop<T, S = ()> {
    record: exact::Loop<T>,
    body: Option<S>,
}

impl<T: Numeric, S> Default for Loop<T, S> {
    fn default() -> Self {
        Loop { record: exact::Loop::default(), body: None }
    }
}

impl<T: Numeric, S: Copy> Loop<T, S> {
    /// A loop that was running when the program was saved.
    pub fn running(last: T, step: T) -> Self {
        let mut running = Loop::default();
        running.set_limit(last, step);
        running
    }

    /// FOR. True if the body runs.
    #[track_caller]
    pub fn start(&mut self, counter: &mut T, first: T, last: impl Into<T>, step: T) -> bool {
        let starts = self.record.start(counter, first, last, step, Place::default());
        or_fail(starts, "the loop's bounds are too large")
    }

    /// What FOR keeps, for a loop that starts as a Rust `for`.
    pub fn set_limit(&mut self, last: T, step: T) {
        self.record.note(last, step, Place::default());
    }

    /// NEXT. True if the body runs again.
    #[track_caller]
    pub fn next(&mut self, counter: &mut T) -> bool {
        or_fail(
            self.record.next(counter),
            "the loop was never started, or its counter is too large",
        )
    }

    /// Notes the state that NEXT goes back to.
    pub fn set_body(&mut self, body: S) {
        self.body = Some(body);
    }

    /// Notes that the body is no state, but in the function of its NEXT.
    pub fn forget_body(&mut self) {
        self.body = None;
    }

    /// Whether the body is a state.
    pub fn has_body(&self) -> bool {
        self.body.is_some()
    }

    /// The state that NEXT goes back to. It panics if there is none.
    #[track_caller]
    pub fn body(&self) -> S {
        match self.body {
            Some(body) => body,
            None => fail(Report::NextWithoutFor, "the loop has no state to go back to"),
        }
    }

    #[doc(hidden)]
    pub fn stored(&mut self) -> &mut dyn Stored {
        &mut self.record
    }
}
