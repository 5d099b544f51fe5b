//! Plays those blocks of a `.tzx` that make a sound, and keeps the bytes that are in it.
//!
//! Where a block states its bits they are taken as they are, at any speed. All else is played to
//! the decoder, which hears only what a ROM would.

use super::generalised::{self, Level, Stream, Symbol};
use crate::read::file::sound::pulses::{CYCLES_A_SECOND, Decoder};
use crate::read::file::stored::{CUT_SHORT, Tape};
use crate::read::refusal::SIZE_LIMIT;
use bas2rs_runtime::tape::tzx::little_endian;
use bas2rs_runtime::tape::tzx::{ROM_BITS, ROM_LEADER, leader_pulses};
use flate2::read::ZlibDecoder;
use std::io::Read;
use std::ops::RangeInclusive;

const CYCLES_A_MILLISECOND: f64 = CYCLES_A_SECOND / 1000.0;
/// The whole waves that the ROM takes for a 0, and for a 1.
const ROM_WAVES: [RangeInclusive<usize>; 2] = [1_200..=2_200, 2_900..=3_900];
/// Past this many pulses of a tone, more only take time.
const AMPLE_TONE: usize = 1024;

const NOTHING_HEARD: &str = "holds sound in which no program can be heard";

/// Stands for a tape whose player has run out of room.
pub fn too_long() -> Tape {
    Tape { damage: Some("plays for more than the limit of 16 MiB".into()), ..Tape::default() }
}

#[derive(Default)]
pub struct Player {
    pub tape: Tape,
    decoder: Decoder,
    /// The level, for how long it has lasted, and the level of the next pulse.
    is_high: bool,
    held: f64,
    is_next_high: bool,
    /// The bits of the last block, while no pause or pulse has ended it.
    open_bits: Option<usize>,
    /// How many more pulses may be played that the file does not spell out.
    room: usize,
}

impl Player {
    pub fn new() -> Player {
        Player { room: 2 * SIZE_LIMIT, ..Player::default() }
    }

    pub fn finish(mut self, is_cut_short: bool, has_sound: bool) -> Tape {
        self.end_sound();
        if is_cut_short {
            self.tape.damage = Some(CUT_SHORT.into());
        } else if self.tape.blocks.is_empty() && has_sound {
            self.tape.damage.get_or_insert(NOTHING_HEARD.into());
        }
        self.tape
    }

    pub fn standard(&mut self, head: &[u8], body: &[u8]) {
        self.leader(ROM_LEADER.into(), leader_pulses(body));
        self.take_bits(&bit_stream(ROM_BITS.map(usize::from), 8, body));
        self.pause(little_endian(head));
    }

    pub fn turbo(&mut self, head: &[u8], body: &[u8]) {
        let [leader, zero, one, count, pause] = [0, 6, 8, 10, 13].map(|at| word(head, at));
        if count > 0 {
            self.leader(leader, count);
        }
        self.take_bits(&bit_stream([zero, one], head[12], body));
        self.pause(pause);
    }

    pub fn tone(&mut self, length: usize, count: usize) -> Option<()> {
        let length = length as f64;
        // An even number are left out, so that the level is right.
        let left_out = count.saturating_sub(AMPLE_TONE) & !1;
        self.room = self.room.checked_sub(count - left_out)?;
        (left_out..count).for_each(|_| self.pulse(length));
        self.decoder.time += left_out as f64 * length;
        Some(())
    }

    pub fn pulses(&mut self, body: &[u8]) {
        body.chunks(2).for_each(|length| self.pulse(little_endian(length) as f64));
    }

    pub fn pure_data(&mut self, head: &[u8], body: &[u8]) -> Option<()> {
        self.data(&bit_stream([word(head, 0), word(head, 2)], head[4], body))?;
        self.pause(word(head, 5));
        Some(())
    }

    pub fn direct(&mut self, head: &[u8], body: &[u8]) {
        let step = word(head, 0) as f64;
        for at in 0..used_bits(head[4], body) {
            self.hold(body[at / 8] << (at % 8) >= 0x80, step);
        }
        self.is_next_high = self.is_high;
        self.pause(word(head, 2));
    }

    pub fn square_wave(&mut self, body: &[u8]) -> Option<()> {
        let Some((head, runs)) = body.split_at_checked(10) else { return Some(()) };
        self.runs(little_endian(&head[2..5]), head[5], runs)?;
        self.pause(word(head, 0));
        Some(())
    }

    /// Pulses as a `.csw` packs them, in samples at `rate` a second.
    pub fn runs(&mut self, rate: usize, compression: u8, packed: &[u8]) -> Option<()> {
        const ZLIB: u8 = 2;
        let step = CYCLES_A_SECOND / rate.max(1) as f64;
        let mut unpacked = Vec::new();
        let mut runs = packed;
        if compression == ZLIB {
            // What comes before any damage is still worth hearing.
            _ = ZlibDecoder::new(packed).take(self.room as u64 + 1).read_to_end(&mut unpacked);
            self.room = self.room.checked_sub(unpacked.len())?;
            runs = &unpacked;
        }
        while let Some(&short) = runs.split_off_first() {
            let long = if short == 0 { runs.split_off(..4) } else { None };
            self.pulse(long.map_or(short.into(), little_endian) as f64 * step);
        }
        Some(())
    }

    pub fn generalised(&mut self, body: &[u8]) -> Option<()> {
        if let Some(bytes) = generalised::early_zx81_data(body) {
            self.end_sound();
            self.take_bits(&bit_stream(ROM_BITS.map(usize::from), 8, bytes));
            self.end_bits();
            return Some(());
        }
        let Some(block) = generalised::read(body) else { return Some(()) };
        for run in block.pilot.chunks(3) {
            for _ in 0..word(run, 1) {
                self.symbol(block.pilot_alphabet.get(usize::from(run[0])))?;
            }
        }
        self.data(&block.data)?;
        self.pause(block.pause);
        Some(())
    }

    pub fn set_level(&mut self, is_high: bool) {
        self.is_next_high = is_high;
    }

    pub fn pause(&mut self, milliseconds: usize) {
        if milliseconds > 0 {
            self.end_bits();
            self.edge();
            self.decoder.pulse(milliseconds as f64 * CYCLES_A_MILLISECOND);
            (self.is_high, self.is_next_high) = (false, false);
            self.tape.take_heard(&mut self.decoder);
        }
    }

    /// Starts a block whose bits are stated.
    fn leader(&mut self, length: usize, count: usize) {
        self.end_sound();
        self.decoder.time += length as f64 * count as f64;
    }

    pub fn data(&mut self, stream: &Stream) -> Option<()> {
        if let [zero, one] = &stream.alphabet[..]
            && is_bit(zero)
            && is_bit(one)
        {
            let waves = [zero.length().min(one.length()), zero.length().max(one.length())];
            let is_the_roms = ROM_WAVES[0].contains(&waves[0]) && ROM_WAVES[1].contains(&waves[1]);
            // After a leader that the decoder has heard, other kinds of block may go on from these.
            if !is_the_roms || !self.decoder.is_in_block() {
                // A ZX81's bits are bursts of many waves, and its files have no leader to part them.
                if zero.pulses.len() != 2 {
                    self.end_bits();
                }
                self.take_bits(stream);
                return Some(());
            }
        }
        stream.indices().try_for_each(|index| self.symbol(stream.alphabet.get(index)))
    }

    /// Takes a stream of two symbols, of which the longer is a 1.
    fn take_bits(&mut self, stream: &Stream) {
        if self.open_bits.is_none() {
            self.end_sound();
            self.tape.blocks.push(Vec::new());
        }
        let lengths = [0, 1].map(|index| stream.alphabet[index].length());
        let one = usize::from(lengths[0] <= lengths[1]);
        let count = self.open_bits.get_or_insert(0);
        let Some(block) = self.tape.blocks.last_mut() else { return };
        for index in stream.indices() {
            block.resize(*count / 8 + 1, 0);
            block[*count / 8] |= u8::from(index == one) << (7 - *count % 8);
            *count += 1;
            self.decoder.time += lengths[index] as f64;
        }
    }

    /// A byte that lacks some of its bits is never loaded.
    fn end_bits(&mut self) {
        if let Some(count) = self.open_bits.take()
            && let Some(block) = self.tape.blocks.last_mut()
        {
            block.truncate(count / 8);
            self.tape.blocks.pop_if(|block| block.is_empty());
        }
    }

    fn end_sound(&mut self) {
        self.end_bits();
        self.edge();
        self.decoder.rest();
        self.tape.take_heard(&mut self.decoder);
    }

    /// One that its alphabet lacks makes no sound.
    fn symbol(&mut self, symbol: Option<&Symbol>) -> Option<()> {
        self.room = self.room.checked_sub(symbol.map_or(0, |it| it.pulses.len()).max(1))?;
        if let Some(symbol) = symbol {
            self.is_next_high = match symbol.start {
                Level::Opposite => !self.is_high,
                Level::Same => self.is_high,
                Level::Low => false,
                Level::High => true,
            };
            symbol.pulses.iter().for_each(|&length| self.pulse(length as f64));
        }
        Some(())
    }

    fn pulse(&mut self, length: f64) {
        if length > 0.0 {
            self.hold(self.is_next_high, length);
        }
        self.is_next_high = !self.is_next_high;
    }

    /// A level may last from one block or symbol into the next.
    fn hold(&mut self, is_high: bool, length: f64) {
        self.end_bits();
        if is_high != self.is_high {
            self.edge();
        }
        self.is_high = is_high;
        self.held += length;
    }

    fn edge(&mut self) {
        if self.held > 0.0 {
            self.decoder.pulse(std::mem::take(&mut self.held));
        }
    }
}

/// Whether a symbol is whole waves, as a bit is on either family of machines.
fn is_bit(symbol: &Symbol) -> bool {
    symbol.start != Level::Same && symbol.pulses.len().is_multiple_of(2)
}

/// Bits of two equal pulses each.
fn bit_stream(pulses: [usize; 2], used_in_last: u8, bytes: &[u8]) -> Stream<'_> {
    let symbol = |pulse| Symbol { start: Level::Opposite, pulses: vec![pulse; 2] };
    Stream { alphabet: pulses.map(symbol).into(), count: used_bits(used_in_last, bytes), bytes }
}

/// Only the top bits of the last byte may be in use. A count outside 1 to 8 is taken for all.
fn used_bits(used_in_last: u8, bytes: &[u8]) -> usize {
    let unused = if (1..8).contains(&used_in_last) { 8 - used_in_last } else { 0 };
    (8 * bytes.len()).saturating_sub(unused.into())
}

fn word(bytes: &[u8], at: usize) -> usize {
    little_endian(&bytes[at..at + 2])
}
