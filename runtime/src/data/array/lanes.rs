//! The elements of several passes at once.

use super::{Array, Slot, Storage, Subscripts};
use crate::data::number::lanes::{Lanes, Passes};
use crate::data::number::{LANES, Number, narrow::give_up};
use crate::spec::Result;

#[doc(hidden)]
impl<S: Storage<Number>> Array<Number, S> {
    /// The element of each pass, where those lie side by side from `first` to `last`.
    #[inline(always)]
    pub fn lanes(
        &self,
        passes: Passes,
        first: impl Subscripts,
        last: impl Subscripts,
    ) -> Result<Lanes> {
        let (Slot(first), _) = (self.slot(first)?, self.slot(last)?);
        let Some(row) = self.elements()[first..].first_chunk() else { return give_up() };
        Ok(passes.each(row))
    }

    #[inline(always)]
    pub fn set_lanes(&mut self, passes: Passes, Slot(first): Slot, lanes: Lanes) {
        let row = &mut self.elements_mut()[first..][..LANES];
        match (row.first_chunk_mut(), passes.repeated) {
            (Some(row), 0) => lanes.store(row),
            (_, repeated) => row[repeated..].copy_from_slice(&lanes.numbers()[repeated..]),
        }
    }

    #[inline(always)]
    pub fn set_lane(&mut self, passes: Passes, slot: Slot, lanes: Lanes, lane: usize) {
        if lane >= passes.repeated {
            self[slot] = lanes.lane(lane);
        }
    }
}
