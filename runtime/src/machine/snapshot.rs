//! Starting from what a snapshot held.

use super::Machine;
use crate::data::tape::snapshot::Snapshot;
use crate::hardware::board::banks::EXTENSION;
use crate::hardware::board::interrupts::OwnInterrupt;
use crate::hardware::board::ports::DISPLAY_CONTROL;
use crate::spec::sysvars::ts2068::VIDMOD;
use crate::spec::sysvars::{RAMTOP, SEED};
use crate::spec::{Halt, Model, Place, Report, Result, line};

impl Machine {
    /// Gives a machine that has just been switched on the snapshot's memory, if its program has one.
    /// Returns where to go on, unless the run is to begin at `start` as a tape's would.
    pub(super) fn restore_snapshot(&mut self, start: Place) -> Result<Option<Place>> {
        let Some(snapshot) = Snapshot::from_bytes(self.first.snapshot) else { return Ok(None) };
        let running = snapshot.running.filter(|place| line(place.line) == start);
        let progress = if running.is_some() { &snapshot.progress[..] } else { &[] };
        let last_seed = self.board.memory.word(SEED);
        for (address, bytes) in snapshot.memory.iter().chain(progress) {
            for (address, &byte) in (*address..=u16::MAX).zip(bytes) {
                let region = self.board.region(address);
                self.board.write_in(region, address, byte)?;
            }
        }
        // A game that is played again goes on with the random numbers of the last.
        if last_seed != 0 {
            self.board.memory.set_word(SEED, last_seed);
        }
        let ramtop = self.board.memory.word(RAMTOP);
        self.board.memory.move_ramtop(ramtop);
        self.board.memory.review_room();
        self.restore_hardware(&snapshot, running.is_some())?;
        match running {
            Some(_) => self.board.memory.returns = snapshot.returns,
            None => self.console().clear_screen()?,
        }
        self.board.memory.review_spare();
        Ok(running)
    }

    fn restore_hardware(&mut self, snapshot: &Snapshot, is_running: bool) -> Result<()> {
        self.board.ports.border = snapshot.border;
        if let Some(page) = snapshot.interrupt_page {
            let due = self.board.clock.cycles().next_multiple_of(self.board.clock.frame_length);
            self.board.interrupts.own = Some(OwnInterrupt { page, due });
            self.board.rearm();
        }
        match self.board.model {
            Model::Ts2068 => self.restore_video_mode(snapshot)?,
            Model::Spectrum128 => {
                for (number, bytes) in &snapshot.banks {
                    self.board.ports.paging.bank(*number as u8)[..bytes.len()]
                        .copy_from_slice(bytes);
                }
                self.board.follow_paging_variable()?;
            }
            Model::Spectrum | Model::Zx81 => return Ok(()),
        }
        // The ROM silences the chip before it takes a command.
        if is_running {
            for (register, value) in (0..).zip(snapshot.chip_registers) {
                self.board.ports.chip_address = register;
                self.board.write_chip(value);
            }
            self.board.ports.chip_address = snapshot.chip_address;
        }
        Ok(())
    }

    fn restore_video_mode(&mut self, snapshot: &Snapshot) -> Result<()> {
        if snapshot.video_mode & 7 != 0 && self.board.memory[VIDMOD] != 0 {
            return Err(self.board.fail(
                "the snapshot shows the second display file, with the program moved out of its \
                 way, which bas2rs cannot do"
                    .into(),
            ));
        }
        self.board.write_port(DISPLAY_CONTROL.into(), snapshot.video_mode & !EXTENSION);
        Ok(())
    }

    /// A statement that was running is there to run, even the one behind THEN that no jump reaches.
    pub(super) fn go_on_from(&mut self, place: Place) -> Result<Place> {
        match self.landing(place) {
            Err(Halt::Report(Report::Nonsense)) => Ok(place),
            landed => landed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Program;
    use crate::machine::fixture::started_as;

    fn restored(snapshot: Snapshot) -> Machine {
        let snapshot = snapshot.to_bytes().leak();
        let program = Program { model: Model::Ts2068, snapshot, ..Program::EMPTY };
        let mut zx = started_as(program, &[(10, "STOP")]).0;
        zx.restore_snapshot(line(10)).ok();
        zx
    }

    #[test]
    fn the_screen_mode_the_sound_chip_and_the_interrupt_go_on() {
        // A vector, and at its address LD HL,40000; INC (HL); EI; RET
        let routine = vec![0x01, 0x81, 0x21, 0x40, 0x9C, 0x34, 0xFB, 0xC9];
        let mut zx = restored(Snapshot {
            video_mode: 2,
            chip_registers: [9; 16],
            chip_address: 8,
            interrupt_page: Some(0x80),
            running: Some(line(10)),
            memory: vec![(0x80FF, routine)],
            ..Snapshot::default()
        });
        assert_eq!((zx.port_in(255), zx.port_in(246)), (Ok(2), Ok(9)));
        assert_eq!(zx.spend(3 * 58_688).peek(40000), Ok(3));
    }

    #[test]
    fn a_program_that_was_moved_for_the_second_display_file_is_stopped() {
        let memory = vec![(VIDMOD, vec![6])];
        let zx = restored(Snapshot { video_mode: 6, memory, ..Snapshot::default() });
        assert!(zx.board.failure().unwrap().contains("second display file"));
    }
}
