//! BEEP, SOUND and PLAY.

use super::Board;
use super::ports::{CHIP_ADDRESS, CHIP_DATA};
use crate::data::{Number, tune};
use crate::hardware::host::mixer::Sound;
use crate::spec::{Report, Result};

const MIDDLE_C_HERTZ: f64 = 261.625_565_3;
const PITCHES: std::ops::RangeInclusive<f64> = -60.0..=127.0;
/// The ROM bends a note by this much a semitone, in a straight line.
const BEND: f64 = 0.057_762_260_6;
const LONGEST_SECONDS: u8 = 10;
const LAST_REGISTER: u8 = 16;

impl tune::Listener for Board {
    fn write(&mut self, register: u8, value: u8) {
        self.ports.chip_address = register;
        self.write_chip(value);
    }

    fn wait(&mut self, cycles: u32) -> Result<()> {
        self.clock.spend_uninterrupted(cycles.into());
        self.miss_own_interrupts(cycles.into());
        self.rearm();
        self.poll()
    }
}

impl Board {
    /// BEEP.
    pub(crate) fn beep(&mut self, seconds: Number, pitch: Number) -> Result<()> {
        let (seconds, pitch) = (seconds.ok()?, pitch.ok()?.to_f64());
        let semitones = pitch.floor();
        if !PITCHES.contains(&semitones) || seconds.to_byte()? > LONGEST_SECONDS {
            return Err(Report::IntegerOutOfRange.into());
        }
        let hertz = MIDDLE_C_HERTZ * (semitones / 12.0).exp2() * (1.0 + (pitch - semitones) * BEND);
        let delay = Number::from(437_500.0 / hertz - 30.125).to_word()?;
        let waves = (seconds * hertz).to_word()?;
        self.poll()?;
        if waves == 0 { Ok(()) } else { self.beeper(waves - 1, delay) }
    }

    /// The ROM's BEEPER, with the values that it takes in DE and HL.
    pub(crate) fn beeper(&mut self, extra_waves: u16, delay: u16) -> Result<()> {
        let period = u64::from(delay) * 8 + 236;
        self.make_sound(Sound::Note { hertz: self.model.hertz() as f32 / period as f32 });
        let cycles = (u64::from(extra_waves) + 1) * period;
        self.clock.spend_uninterrupted(cycles);
        self.miss_own_interrupts(cycles);
        self.make_sound(Sound::Rest);
        self.enable_interrupts(true);
        self.poll()
    }

    /// PLAY.
    pub(crate) fn play(&mut self, strings: &[&[u8]]) -> Result<()> {
        let played = tune::play(strings, self);
        self.enable_interrupts(true);
        played.map_err(|fault| fault.halt)
    }

    /// One `register,value` pair of SOUND. The ROM takes the low byte of each and ignores signs.
    pub(crate) fn sound(&mut self, register: Number, value: Number) -> Result<()> {
        let low_byte = |number: Number| number.magnitude_and_sign().map_or(0xff, |(n, _)| n as u8);
        let (register, value) = (low_byte(register.ok()?), low_byte(value.ok()?));
        if register > LAST_REGISTER {
            return Err(Report::Nonsense.into());
        }
        self.poll()?;
        self.write_port(CHIP_ADDRESS.into(), register);
        self.write_port(CHIP_DATA.into(), value);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Machine;
    use crate::spec::model::Model;

    #[test]
    fn beep_has_the_limits_of_the_rom() {
        let mut zx = Machine::for_tests(Model::Spectrum);
        for (seconds, pitch) in [(0.0, 0.0), (0.1, -60.0), (0.01, 69.8), (10.4, 0.0)] {
            assert_eq!(zx.beep(seconds, pitch), Ok(()));
        }
        for (seconds, pitch) in [(0.1, 70.0), (0.1, -60.5), (10.5, 0.0), (-0.2, 0.0), (9.0, 60.0)] {
            assert_eq!(zx.beep(seconds, pitch), Err(Report::IntegerOutOfRange.into()));
        }
    }

    #[test]
    fn sound_takes_registers_up_to_16() {
        let mut zx = Machine::for_tests(Model::Ts2068);
        assert_eq!((zx.sound(16, 0), zx.sound(17, 0)), (Ok(()), Err(Report::Nonsense.into())));
        zx.sound(0, 300).unwrap();
        assert_eq!(zx.board.read_port(CHIP_DATA.into()), 44);
    }
}
