//! The AY-3-8912 sound chip of the TS2068 and the 128K.

use psg::{ChipType, PSG};

pub(super) const SAMPLE_RATE: u32 = 44_100;
pub(crate) const CHIP_VOLUMES: std::ops::Range<u8> = 8..11;

/// The chip sits behind this trait so that a program which never uses it does not link it.
pub(super) trait Voice {
    fn write(&mut self, register: u8, value: u8);
    fn is_sounding(&self) -> bool;
    fn sample(&mut self) -> f32;
}

pub(super) struct Chip {
    psg: PSG,
    /// A bit for each channel whose volume is not 0.
    sounding: u16,
}

impl Chip {
    pub(super) fn new(hertz: u32) -> Option<Chip> {
        let mut psg = PSG::new(hertz.into(), SAMPLE_RATE).ok()?;
        psg.set_chip_type(ChipType::AY);
        // Every register starts at 0, but for the mixer, which the ROM leaves with all channels off.
        (0..14).for_each(|register| psg.set_register(register, 0));
        psg.set_register(7, 0xff);
        Some(Chip { psg, sounding: 0 })
    }
}

impl Voice for Chip {
    fn write(&mut self, register: u8, value: u8) {
        self.psg.set_register(register, value);
        if CHIP_VOLUMES.contains(&register) {
            self.sounding &= !(1 << register);
            self.sounding |= u16::from(value & 0x1f != 0) << register;
        }
    }

    fn is_sounding(&self) -> bool {
        self.sounding != 0
    }

    fn sample(&mut self) -> f32 {
        let (left, right) = self.psg.render();
        (left + right) as f32 * 0.2
    }
}
