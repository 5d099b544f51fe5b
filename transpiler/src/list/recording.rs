//! A tape's blocks as a `.tzx` file, or as the sound that a real machine's LOAD listens for.

use crate::Machine;
use crate::diagnostic::Diagnostic;
use bas2rs_runtime::Family;
use bas2rs_runtime::tape::tzx::*;
use hound::{SampleFormat, WavSpec};
use std::io::{self, Write};
use std::iter::repeat_n;

/// Lengths are in cycles of this clock, as a `.tzx` has them.
const HERTZ: u64 = 3_500_000;

// The colour machines: a leader, two pulses to mark its end, and two pulses for each bit.
const SYNC: [u16; 2] = [667, 735];
/// It gives the last bit its closing edge.
const TAIL: u16 = 945;

// The ZX81: four cycles for a 0 and nine for a 1, the last of which ends in a gap.
const ZX81_CYCLES: [usize; 2] = [4, 9];
const ZX81_CYCLE: [u16; 2] = [530, 520];
const ZX81_LAST_CYCLE: [u16; 2] = [530, 4689];

const SAMPLE_RATE: u32 = 44_100;
/// Samples of eight bits are unsigned.
const SILENCE: u8 = 128;
const LOUDNESS: i8 = 100;
const MOST_MINUTES: u64 = 120;

pub fn tzx_file(blocks: &[Vec<u8>], machine: Machine) -> Vec<u8> {
    let mut file = [SIGNATURE, VERSION].concat();
    file.extend(hardware_block(machine));
    for block in blocks {
        match machine.model().family() {
            Family::Colour => file.extend(standard_block(block)),
            Family::Zx81 => {
                let body = generalised_body(block);
                file.push(GENERALISED);
                file.extend((body.len() as u32).to_le_bytes());
                file.extend(body);
            }
        }
    }
    file
}

/// A list of one computer, on which the tape runs.
fn hardware_block(machine: Machine) -> [u8; 5] {
    const RUNS: u8 = 0;
    let computer = match machine {
        Machine::Spectrum => 0x01,
        Machine::Spectrum128 => 0x03,
        Machine::Ts2068 => 0x07,
        Machine::Zx81 => 0x0D,
        // The format has a number only for the TS1500.
        Machine::Ts1000 | Machine::Ts1500 => 0x2A,
    };
    [HARDWARE, 1, COMPUTER, computer, RUNS]
}

/// No leader, and then the bits in an alphabet of two symbols.
fn generalised_body(block: &[u8]) -> Vec<u8> {
    const STARTS_HIGH: u8 = 3;
    let longest = 2 * ZX81_CYCLES[1];
    let mut body = PAUSE_MILLISECONDS.to_le_bytes().to_vec();
    body.extend([0; 6]);
    body.extend((8 * block.len() as u32).to_le_bytes());
    body.extend([longest as u8, 2]);
    for bit in 0..2 {
        body.push(STARTS_HIGH);
        body.extend(
            zx81_bit(bit).chain(repeat_n(0, longest)).take(longest).flat_map(u16::to_le_bytes),
        );
    }
    [&body, block].concat()
}

fn zx81_bit(bit: usize) -> impl Iterator<Item = u16> {
    repeat_n(ZX81_CYCLE, ZX81_CYCLES[bit] - 1).chain([ZX81_LAST_CYCLE]).flatten()
}

/// The length of each half of each wave, starting with a high one.
fn pulses(block: &[u8], family: Family) -> Box<dyn Iterator<Item = u16> + '_> {
    let bits =
        block.iter().flat_map(|&byte| (0..8).rev().map(move |at| usize::from(byte >> at & 1)));
    match family {
        Family::Colour => {
            let leader = repeat_n(ROM_LEADER, leader_pulses(block));
            Box::new(
                leader.chain(SYNC).chain(bits.flat_map(|bit| [ROM_BITS[bit]; 2])).chain([TAIL]),
            )
        }
        Family::Zx81 => Box::new(bits.flat_map(zx81_bit)),
    }
}

/// A tape's sound. It is made as it is written, since an hour of it takes 159 MB.
pub struct Sound {
    blocks: Vec<Vec<u8>>,
    family: Family,
}

impl Sound {
    pub fn new(blocks: Vec<Vec<u8>>, family: Family) -> Result<Sound, Diagnostic> {
        let sound = Sound { blocks, family };
        let mut cycles = 0;
        for (length, _) in sound.levels() {
            cycles += length;
            if cycles > MOST_MINUTES * 60 * HERTZ {
                let message = format!("the tape would play for over {MOST_MINUTES} minutes");
                return Err(Diagnostic::error(message));
            }
        }
        Ok(sound)
    }

    /// Each level, with the cycles for which it lasts.
    fn levels(&self) -> impl Iterator<Item = (u64, i8)> {
        let pause = (HERTZ * u64::from(PAUSE_MILLISECONDS) / 1000, 0);
        let blocks = self.blocks.iter().flat_map(move |block| {
            let levels = [LOUDNESS, -LOUDNESS].into_iter().cycle();
            pulses(block, self.family).map(u64::from).zip(levels).chain([pause])
        });
        // A decoder that measures from edge to edge needs one to end the last pause.
        let click = [LOUDNESS, -LOUDNESS, LOUDNESS, 0].map(|level| (HERTZ / 1000, level));
        [pause].into_iter().chain(blocks).chain(click)
    }

    /// It never seeks, so `file` may be a pipe.
    pub fn write_wav(&self, file: &mut impl Write) -> io::Result<()> {
        let format = WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 8,
            sample_format: SampleFormat::Int,
        };
        let samples_in = |cycles: u64| cycles * u64::from(SAMPLE_RATE) / HERTZ;
        let samples = samples_in(self.levels().map(|(length, _)| length).sum()) as u32;
        // The length of the rest of the file is its second word, and that of the samples its last.
        let mut header = format.into_header_for_infinite_file();
        let end = header.len();
        header[4..8].copy_from_slice(&(end as u32 - 8 + samples).to_le_bytes());
        header[end - 4..].copy_from_slice(&samples.to_le_bytes());
        file.write_all(&header)?;

        let mut cycles = 0;
        for (length, level) in self.levels() {
            for _ in samples_in(cycles)..samples_in(cycles + length) {
                file.write_all(&[SILENCE.wrapping_add_signed(level)])?;
            }
            cycles += length;
        }
        Ok(())
    }
}
