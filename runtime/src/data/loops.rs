//! What FOR leaves in its variable. The ROM has no stack of loops, so neither have we.

use crate::data::number::Number;
use crate::data::variables::{NUMBER_BYTES, Numeric, Saved, Serial, Stored};
use crate::spec::{Model, Place, Report, Result};

/// The limit, step and looping place of one variable. The default is one that has had no FOR.
#[doc(alias("FOR", "NEXT"))]
#[derive(Clone, Copy, Debug)]
pub struct Loop<T> {
    limit: T,
    step: T,
    body: Place,
    descends: bool,
    started: bool,
}

impl<T: Numeric> Default for Loop<T> {
    fn default() -> Loop<T> {
        let zero = T::from(0);
        Loop { limit: zero, step: zero, body: Place::default(), descends: false, started: false }
    }
}

impl<T: Numeric> Loop<T> {
    /// FOR. True if the body runs.
    #[inline]
    pub fn start(
        &mut self,
        counter: &mut T,
        first: impl Into<T>,
        limit: impl Into<T>,
        step: impl Into<T>,
        body: Place,
    ) -> Result<bool> {
        *counter = first.into().storable()?;
        *self = Loop::new(limit.into().storable()?, step.into().storable()?, body);
        self.admits(*counter)
    }

    /// Keeps what a FOR would have kept, for a loop that Rust runs by itself.
    #[inline]
    pub fn note(&mut self, limit: impl Into<T>, step: impl Into<T>, body: Place) {
        *self = Loop::new(limit.into(), step.into(), body);
    }

    /// NEXT. True if the body runs again.
    #[inline]
    pub fn next(&mut self, counter: &mut T) -> Result<bool> {
        if !self.started {
            let report =
                if counter.is_set() { Report::NextWithoutFor } else { Report::VariableNotFound };
            return Err(report.into());
        }
        *counter = counter.plus(self.step)?;
        self.admits(*counter)
    }

    #[inline]
    pub fn body(&self) -> Place {
        self.body
    }

    #[inline]
    fn new(limit: T, step: T, body: Place) -> Loop<T> {
        Loop { limit, step, body, descends: step.is_negative(), started: true }
    }

    #[inline]
    fn admits(&self, counter: T) -> Result<bool> {
        let past =
            if self.descends { self.limit.exceeds(counter) } else { counter.exceeds(self.limit) };
        Ok(!past?)
    }
}

/// What a FOR adds to a plain variable. The ZX81 has no statement number to keep.
pub(crate) fn loop_bytes(model: Model) -> usize {
    2 * NUMBER_BYTES + 2 + usize::from(model.spec().syntax.has_colons)
}

impl<T: Numeric> Stored for Loop<T> {
    /// The counter's value is another variable's, and is left unset here.
    fn save(&self) -> Option<Saved> {
        self.started.then(|| Saved::Counter {
            value: Number::default(),
            limit: self.limit.into(),
            step: self.step.into(),
            body: self.body,
        })
    }

    fn restore(&mut self, saved: &Saved, _: Serial) -> bool {
        self.unset();
        let &Saved::Counter { limit, step, body, .. } = saved else { return true };
        let (Some(limit), Some(step)) = (T::exactly(limit), T::exactly(step)) else { return false };
        *self = Loop::new(limit, step, body);
        true
    }

    fn unset(&mut self) {
        *self = Loop::default();
    }

    fn size(&self) -> Option<usize> {
        self.started.then(|| loop_bytes(Model::current()))
    }
}
