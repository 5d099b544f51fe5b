//! From the lengths of pulses to the blocks that either family of machines would hear in them.
//!
//! A recording does not say which machine made it, so both decoders listen at once. A few hundred
//! pulses of 2,168 cycles and then a short one start a colour machine's block, in which two pulses
//! of 855 are a 0 and two of 1,710 a 1. Outside such a block, 4 quick waves and a rest are a ZX81's
//! 0, and 9 are its 1.

use crate::read::file::{salvage, stored::Tape};
use bas2rs_runtime::tape::{p, tap};
use std::ops::RangeInclusive;

/// Lengths are in the cycles of a Spectrum.
pub const CYCLES_A_SECOND: f64 = 3_500_000.0;
/// No machine could load more at once.
const LONGEST_BLOCK: usize = 65_535;

/// A pulse of a colour machine's leader is 2,168 cycles, and those of a bit 855 or 1,710.
const LEADER_WAVE: RangeInclusive<f64> = 3_650.0..=5_200.0;
const FEWEST_IN_LEADER: u32 = 256;
/// As shares of a leader's whole wave: the least for a 1, and the most for a bit or a sync pulse.
const ONE: f64 = 0.59;
const LONGEST_BIT: f64 = 1.1;
const LONGEST_SYNC: f64 = 0.3;

/// A ZX81's bit is a burst of 4 or 9 waves of 1,050 cycles, and then a rest of 4,700.
const ZX81_REST: RangeInclusive<f64> = 2_600.0..=17_500.0;
const ZX81_LONGEST_PULSE: f64 = 1_000.0;
const ZX81_ZERO: RangeInclusive<f64> = 2_000.0..=6_100.0;
const ZX81_ONE: RangeInclusive<f64> = 6_700.0..=12_000.0;
/// Fewer bytes than this, which are no program, are a chance pattern in noise.
const FEWEST_ZX81_BYTES: usize = 24;

/// A block and the second at which it began. It has no bytes if they made no sense.
pub struct Heard {
    pub seconds: f64,
    pub bytes: Vec<u8>,
    pub is_sound: bool,
}

#[derive(Default)]
pub struct Decoder {
    /// The cycles so far.
    pub time: f64,
    pub heard: Vec<Heard>,
    previous: f64,
    colour: Colour,
    /// How many pulses in a row could be a leader's, and the length of its wave.
    leader: (u32, f64),
    colour_bits: Bits,
    /// The length of a ZX81's burst, and of the rest since.
    burst: f64,
    gap: f64,
    zx81_bits: Bits,
}

#[derive(Clone, Copy, Default)]
enum Colour {
    #[default]
    Leader,
    Sync,
    FirstHalf,
    SecondHalf,
}

#[derive(Default)]
struct Bits {
    start: f64,
    count: usize,
    bytes: Vec<u8>,
}

impl Bits {
    fn push(&mut self, bit: bool, time: f64) {
        if self.count == 0 {
            self.start = time;
        }
        if self.count < LONGEST_BLOCK * 8 {
            self.bytes.resize(self.count / 8 + 1, 0);
            self.bytes[self.count / 8] |= u8::from(bit) << (7 - self.count % 8);
            self.count += 1;
        }
    }

    /// When they began, and the whole bytes.
    fn take(&mut self) -> (f64, Vec<u8>) {
        let Bits { start, count, mut bytes } = std::mem::take(self);
        bytes.truncate(count / 8);
        (start / CYCLES_A_SECOND, bytes)
    }
}

impl Decoder {
    /// Takes the time from one edge to the next.
    pub fn pulse(&mut self, length: f64) {
        self.for_colour(length);
        if let Colour::Leader = self.colour {
            self.for_zx81(length, length < ZX81_LONGEST_PULSE);
        }
        (self.previous, self.time) = (length, self.time + length);
    }

    /// Takes a time for which a ZX81's signal was loud, or quiet.
    pub fn burst_or_rest(&mut self, length: f64, is_burst: bool) {
        self.for_zx81(length, is_burst);
        self.time += length;
    }

    /// Ends any block, as a silence would.
    pub fn rest(&mut self) {
        let time = self.time;
        self.pulse(CYCLES_A_SECOND);
        self.time = time;
    }

    /// Whether a colour machine would be past a leader, and reading bits.
    pub fn is_in_block(&self) -> bool {
        !matches!(self.colour, Colour::Leader)
    }

    /// Whole waves are measured, since a recording may lengthen one half at the other's expense.
    fn for_colour(&mut self, length: f64) {
        let (wave, (count, leader)) = (self.previous + length, self.leader);
        self.colour = match self.colour {
            Colour::Leader if count >= FEWEST_IN_LEADER && length < leader * LONGEST_SYNC => {
                Colour::Sync
            }
            Colour::Leader => {
                if LEADER_WAVE.contains(&wave) {
                    self.leader =
                        (count + 1, leader + (wave - leader) / f64::from(count.min(63) + 1));
                } else {
                    // A click does not spoil a leader.
                    self.leader.0 =
                        count.min(4 * FEWEST_IN_LEADER).saturating_sub(FEWEST_IN_LEADER / 4);
                }
                Colour::Leader
            }
            Colour::Sync => Colour::FirstHalf,
            Colour::FirstHalf if length < leader * LONGEST_BIT => Colour::SecondHalf,
            Colour::SecondHalf if wave < leader * LONGEST_BIT && !self.is_leader_again(wave) => {
                self.colour_bits.push(wave > leader * ONE, self.time);
                Colour::FirstHalf
            }
            // What looked like a sync pulse was a click, and the leader goes on.
            Colour::SecondHalf if self.is_leader_again(wave) && self.colour_bits.count < 8 => {
                self.colour_bits.take();
                Colour::Leader
            }
            half => {
                // The last pulse of a block may run on into the silence.
                if let Colour::SecondHalf = half {
                    self.colour_bits.push(self.previous * 2.0 > leader * ONE, self.time);
                }
                let (seconds, bytes) = self.colour_bits.take();
                let is_sound = tap::is_sound(&bytes);
                if bytes.len() > 1 {
                    self.heard.push(Heard { seconds, bytes, is_sound });
                }
                self.leader.0 = 0;
                Colour::Leader
            }
        };
    }

    /// Between bytes, a wave as long as a leader's is the start of one.
    fn is_leader_again(&self, wave: f64) -> bool {
        let share = wave / self.leader.1;
        (0.93..LONGEST_BIT).contains(&share) && self.colour_bits.count.is_multiple_of(8)
    }

    /// Bursts are timed and not counted, since ringing and hiss add edges and lose them.
    fn for_zx81(&mut self, length: f64, is_burst: bool) {
        if is_burst {
            let is_inside = self.burst > 0.0 && self.gap < *ZX81_REST.start();
            self.burst += length + if is_inside { self.gap } else { 0.0 };
            self.gap = 0.0;
            return;
        }
        self.gap += length;
        if self.burst < *ZX81_ZERO.start() {
            self.gap += std::mem::take(&mut self.burst);
        }
        if self.gap < *ZX81_REST.start() {
            return;
        }
        let burst = std::mem::take(&mut self.burst);
        let is_bit = ZX81_ZERO.contains(&burst) || ZX81_ONE.contains(&burst);
        if is_bit {
            self.zx81_bits.push(ZX81_ONE.contains(&burst), self.time);
        }
        if (is_bit || burst == 0.0) && ZX81_REST.contains(&self.gap) || self.zx81_bits.count == 0 {
            return;
        }
        let (seconds, mut bytes) = self.zx81_bits.take();
        // There is no checksum, but a bit that was lost or gained moves the end marker.
        let whole_length = p::split_name(&bytes).and_then(|(name, file)| {
            let length = p::Saved::read(file).ok()?.length();
            (file.get(length - 1) == Some(&0x80)).then_some(name.len() + length)
        });
        if whole_length.is_some() || bytes.len() >= FEWEST_ZX81_BYTES {
            bytes.truncate(whole_length.unwrap_or_else(|| salvage::zx81_length_to_keep(&bytes)));
            self.heard.push(Heard { seconds, bytes, is_sound: whole_length.is_some() });
        }
    }
}

impl Tape {
    /// Adds the blocks that a decoder has found so far, each with its time.
    pub fn take_heard(&mut self, decoder: &mut Decoder) {
        for block in decoder.heard.drain(..) {
            let seconds = block.seconds as u64;
            let time = format!("{}:{:02}", seconds / 60, seconds % 60);
            if block.bytes.is_empty() {
                let damage = format!("has a block that cannot be read, at {time} on the tape");
                self.damage.get_or_insert(damage);
            } else {
                self.times.insert(self.blocks.len(), time);
                self.blocks.push(block.bytes);
            }
        }
    }
}
