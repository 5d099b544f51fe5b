//! Starting from what a snapshot held.

use super::Machine;
use super::sysvars::{RAMTOP, SEED};
use crate::display::Display;
use crate::place::{Place, line};
use crate::report::{Halt, Report, Result};
use crate::tape::snapshot::Snapshot;

impl Machine {
    /// Gives a machine that has just been switched on the snapshot's memory, if its program has one.
    /// Returns where to go on, unless the run is to begin at `start` as a tape's would.
    pub(super) fn restore_snapshot(&mut self, start: Place) -> Result<Option<Place>> {
        let Some(snapshot) = Snapshot::from_bytes(self.first.snapshot) else { return Ok(None) };
        let running = snapshot.running.filter(|place| line(place.line) == start);
        let progress = if running.is_some() { &snapshot.progress[..] } else { &[] };
        let last_seed = self.memory.word(SEED);
        for (address, bytes) in snapshot.memory.iter().chain(progress) {
            for (address, &byte) in (*address..=u16::MAX).zip(bytes) {
                let region = self.region(address);
                self.write_in(region, address, byte)?;
            }
        }
        // A game that is played again goes on with the random numbers of the last.
        if last_seed != 0 {
            self.memory.set_word(SEED, last_seed);
        }
        let ramtop = self.memory.word(RAMTOP);
        self.memory.move_ramtop(ramtop);
        self.memory.review_room();
        self.ports.border = snapshot.border;
        match running {
            Some(_) => self.memory.returns = snapshot.returns,
            None => Display::on(self).clear_screen()?,
        }
        Ok(running)
    }

    /// A statement that was running is there to run, even the one behind THEN that no jump reaches.
    pub(super) fn go_on_from(&mut self, place: Place) -> Result<Place> {
        match self.landing(place) {
            Err(Halt::Report(Report::Nonsense)) => Ok(place),
            landed => landed,
        }
    }
}
