//! PLAY's strings, turned into writes to the sound chip and waits between them.
//!
//! Each string is a voice, and is read only as far as it has been played. In `PLAY "3cO4d"` the
//! length and the first note are read, and 11 ticks pass. Then the volume goes to 0, the `O4` and
//! the `d` are read, and after one silent tick the volume comes back.

use crate::spec::{Halt, Report, Result};
use std::collections::VecDeque;

/// The first strings are the chip's channels. The others are for MIDI, and only take time.
const CHANNELS: u8 = 3;
const NOISE_PITCH: u8 = 6;
const MIXER: u8 = 7;
const FIRST_VOLUME: u8 = 8;
const ENVELOPE_PERIOD: u8 = 11;
const ENVELOPE_SHAPE: u8 = 13;
const TONES_ONLY: u8 = 0xF8;
/// As a volume, this follows the envelope.
const ENVELOPE: u8 = 0x1F;
/// For W0 to W7.
const SHAPES: [u8; 8] = [0, 4, 11, 13, 8, 12, 14, 10];
/// For the lengths 0 to 12. Only a tie can ask for 0.
const TICKS: [u16; 13] = [128, 6, 9, 12, 18, 24, 36, 48, 72, 96, 4, 8, 16];
const FIRST_TRIPLET: u8 = 10;
const MOST_QUEUED_NOTES: usize = 10;
/// Above c, for the notes a to g.
const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];
const REST: u8 = 0x80;
const DEEPEST_BRACKETS: usize = 4;
const CHIP_HERTZ: f64 = 1_773_450.0;
/// The ROM's cycles for reading a command or a note, for working out a tempo, and between waits.
const COMMAND_CYCLES: u32 = 1_300;
const TEMPO_CYCLES: u32 = 12_000;
const ROUND_CYCLES: u32 = 3_500;

/// Whatever a tune is played to.
pub trait Listener {
    fn write(&mut self, register: u8, value: u8);

    /// Lets some of the processor's cycles pass. An error ends the tune.
    fn wait(&mut self, cycles: u32) -> Result<()>;
}

/// Why a tune ended early, and how much of the last string had been read.
pub struct Fault {
    pub halt: Halt,
    pub offset: usize,
}

/// Plays at most eight strings, and leaves the chip silent.
pub fn play(strings: &[&[u8]], listener: &mut dyn Listener) -> Result<(), Fault> {
    let mut voices: Vec<Voice> =
        strings.iter().zip(0..8).map(|(it, n)| Voice::new(it, n)).collect();
    let finished = (0xFF_u16 << voices.len()) as u8;
    let mut player = Player { listener, finished, tick: tick_cycles(120), shape: 0 };
    let played = player.play(&mut voices);
    listener.write(MIXER, 0xFF);
    (0..CHANNELS).for_each(|channel| listener.write(FIRST_VOLUME + channel, 0));
    played.map_err(|halt| Fault { halt, offset: voices.last().map_or(0, |voice| voice.at) })
}

/// A tick is a delay loop of 26 cycles, run 100 times fewer than would make 2.5 s over the tempo.
fn tick_cycles(tempo: u16) -> u32 {
    let passes = (2.5 / f64::from(tempo) / 7.33e-6).round() as u32;
    130 + 26 * (passes - 100)
}

/// Note 69 is at 440 Hz. The chip can go no lower than note 21.
fn period(note: u8) -> u16 {
    let hertz = 440.0 * ((f64::from(note.max(21)) - 69.0) / 12.0).exp2();
    // The ROM's table has this one a step low.
    if note == 51 { 712 } else { (CHIP_HERTZ / 16.0 / hertz).round() as u16 }
}

#[derive(Default)]
struct Voice<'a> {
    text: &'a [u8],
    number: u8,
    at: usize,
    octave: u8,
    volume: u8,
    length: u8,
    /// The ticks left of the note that sounds, and then those of the rest of its triplet.
    ticks: VecDeque<u16>,
    /// Where each open bracket's phrase starts, and where those that are being repeated end.
    starts: Vec<usize>,
    ends: Vec<usize>,
    /// It has had a `)` with no `(`, which repeats for ever.
    is_endless: bool,
}

impl<'a> Voice<'a> {
    fn new(text: &'a [u8], number: u8) -> Voice<'a> {
        Voice { text, number, octave: 5, volume: 15, length: 5, ..Voice::default() }
    }

    fn peek(&mut self) -> Option<u8> {
        while matches!(self.text.get(self.at), Some(b' ' | b'\r')) {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    fn take(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.at += 1)
    }

    /// A space ends a number, and no digits at all are 0.
    fn number(&mut self) -> Result<u16> {
        let mut number: u16 = 0;
        while let Some(&digit @ b'0'..=b'9') = self.text.get(self.at) {
            self.at += 1;
            let longer =
                number.checked_mul(10).and_then(|it| it.checked_add((digit - b'0').into()));
            number = longer.ok_or(Report::NumberInTuneTooBig)?;
        }
        Ok(number)
    }

    /// The ROM looks only at the low byte.
    fn byte(&mut self, allowed: std::ops::RangeInclusive<u8>) -> Result<u8> {
        let byte = self.number()? as u8;
        if allowed.contains(&byte) { Ok(byte) } else { Err(Report::OutOfRange.into()) }
    }

    fn open_bracket(&mut self) -> Result<()> {
        if self.starts.len() == DEEPEST_BRACKETS {
            return Err(Report::TooManyBrackets.into());
        }
        self.starts.push(self.at);
        Ok(())
    }

    fn close_bracket(&mut self) -> Result<()> {
        if self.ends.last() == Some(&self.at) {
            if self.ends.len() == 1 && self.is_endless {
                self.at = 0;
                self.starts.pop();
            } else {
                self.ends.pop();
            }
            return Ok(());
        }
        if self.ends.len() > DEEPEST_BRACKETS {
            return Err(Report::TooManyBrackets.into());
        }
        self.ends.push(self.at);
        self.is_endless |= self.starts.is_empty();
        self.at = self.starts.pop().unwrap_or(0);
        Ok(())
    }

    /// Reads any length and its ties. A triplet's length lasts for two more notes.
    fn read_length(&mut self) -> Result<()> {
        self.ticks = VecDeque::from([0]);
        if !self.peek().is_some_and(|first| first.is_ascii_digit()) {
            self.ticks[0] = TICKS[usize::from(self.length)];
            return Ok(());
        }
        let mut length = self.byte(1..=12)?;
        loop {
            let (ticks, last) = (TICKS[usize::from(length)], self.ticks.len() - 1);
            self.ticks[last] = self.ticks[last].wrapping_add(ticks);
            if length < FIRST_TRIPLET {
                self.length = length;
            } else {
                self.ticks.extend([ticks, ticks]);
            }
            if self.ticks.len() > MOST_QUEUED_NOTES {
                return Err(Report::TooManyTiedNotes.into());
            } else if self.peek() != Some(b'_') {
                return Ok(());
            }
            self.take();
            length = self.byte(0..=12)?;
        }
    }

    /// The semitones above the octave's c, or `REST`. `None` at the end of the string.
    fn read_note(&mut self) -> Result<Option<u8>> {
        let mut shift: u8 = 0;
        while let Some(character) = self.take() {
            let (letter, octave) = match character {
                b'&' => return Ok(Some(REST)),
                b'#' | b'$' => {
                    shift = shift.wrapping_add_signed(if character == b'#' { 1 } else { -1 });
                    continue;
                }
                b'a'..=b'g' => (character - b'a', 0),
                b'A'..=b'G' => (character - b'A', 12),
                _ => return Err(Report::InvalidNoteName.into()),
            };
            return Ok(Some(shift.wrapping_add(SEMITONES[usize::from(letter)] + octave)));
        }
        Ok(None)
    }
}

struct Player<'a> {
    listener: &'a mut dyn Listener,
    /// A bit for each voice that has ended, or that there never was.
    finished: u8,
    /// In cycles.
    tick: u32,
    shape: u8,
}

impl Player<'_> {
    fn play(&mut self, voices: &mut [Voice]) -> Result<()> {
        self.listener.write(MIXER, TONES_ONLY);
        self.write_word(ENVELOPE_PERIOD, u16::MAX);
        voices.iter_mut().try_for_each(|voice| self.obey_commands(voice))?;
        for voice in playing(voices, self.finished) {
            // At the end of a string the ROM takes its own list of voices for a note.
            let note = self.next_note(voice)?.unwrap_or(self.finished);
            if note != REST {
                self.tune(voice, note)?;
                self.set_volume(voice, voice.volume);
            }
        }
        while let Some(shortest) = playing(voices, self.finished).map(|voice| voice.ticks[0]).min()
        {
            // The ROM counts before it tests, so a wait of no ticks is one of 65,536.
            self.wait_ticks(u32::from(shortest.wrapping_sub(2)) + 1)?;
            let mut starting = Vec::new();
            for voice in playing(voices, self.finished) {
                voice.ticks[0] -= shortest;
                if voice.ticks[0] == 0 && self.change_note(voice)? {
                    starting.push(&*voice);
                }
            }
            self.listener.wait(ROUND_CYCLES)?;
            self.wait_ticks(1)?;
            starting.into_iter().for_each(|voice| self.set_volume(voice, voice.volume));
        }
        Ok(())
    }

    fn wait_ticks(&mut self, count: u32) -> Result<()> {
        (0..count).try_for_each(|_| self.listener.wait(self.tick))
    }

    /// Gives whether a note follows the one that has ended.
    fn change_note(&mut self, voice: &mut Voice) -> Result<bool> {
        self.set_volume(voice, 0);
        voice.ticks.pop_front();
        if voice.ticks.is_empty() {
            self.obey_commands(voice)?;
        }
        let has_ended = |player: &Player, voice: &Voice| player.finished >> voice.number & 1 != 0;
        if has_ended(self, voice) && voice.ticks.len() <= 1 {
            return Ok(false);
        }
        match self.next_note(voice)? {
            Some(note) if note != REST && !has_ended(self, voice) => {
                self.tune(voice, note).map(|()| true)
            }
            _ => Ok(false),
        }
    }

    fn next_note(&mut self, voice: &mut Voice) -> Result<Option<u8>> {
        self.listener.wait(COMMAND_CYCLES)?;
        let note = voice.read_note()?;
        self.finished |= u8::from(note.is_none()) << voice.number;
        Ok(note)
    }

    /// As far as the next note, whose length it reads.
    fn obey_commands(&mut self, voice: &mut Voice) -> Result<()> {
        loop {
            self.listener.wait(COMMAND_CYCLES)?;
            let Some(command) = voice.take() else {
                self.finished |= 1 << voice.number;
                return Ok(());
            };
            match command {
                b'!' => while voice.take().is_some_and(|character| character != b'!') {},
                b'N' => {}
                b'(' => voice.open_bracket()?,
                b')' => voice.close_bracket()?,
                b'H' => self.finished = 0xFF,
                b'M' => self.listener.write(MIXER, !voice.byte(0..=63)?),
                b'O' => voice.octave = voice.byte(0..=8)?,
                b'T' => self.set_tempo(voice)?,
                b'U' => voice.volume = ENVELOPE,
                b'V' => {
                    voice.volume = voice.byte(0..=15)?;
                    // The ROM forgets that a later string has no volume register.
                    self.listener.write(FIRST_VOLUME + voice.number, voice.volume);
                }
                b'W' => self.shape = SHAPES[usize::from(voice.byte(0..=7)?)],
                b'X' => self.write_word(ENVELOPE_PERIOD, voice.number()?),
                b'Y' => _ = voice.byte(1..=16)?,
                b'Z' => _ = voice.number()?,
                _ => {
                    voice.at -= 1;
                    return voice.read_length();
                }
            }
        }
    }

    fn set_tempo(&mut self, voice: &mut Voice) -> Result<()> {
        let tempo @ 60..=240 = voice.number()? else { return Err(Report::OutOfRange.into()) };
        if voice.number == 0 {
            self.tick = tick_cycles(tempo);
            self.listener.wait(TEMPO_CYCLES)?;
        }
        Ok(())
    }

    fn tune(&mut self, voice: &Voice, semitones: u8) -> Result<()> {
        let note @ 0..=127 = semitones.wrapping_add(12 * voice.octave) else {
            return Err(Report::NoteOutOfRange.into());
        };
        if voice.number == 0 {
            self.listener.write(NOISE_PITCH, (127 - note) / 4);
        }
        if voice.number < CHANNELS {
            self.write_word(2 * voice.number, period(note));
            if voice.volume == ENVELOPE {
                self.listener.write(ENVELOPE_SHAPE, self.shape);
            }
        }
        Ok(())
    }

    fn set_volume(&mut self, voice: &Voice, volume: u8) {
        if voice.number < CHANNELS {
            self.listener.write(FIRST_VOLUME + voice.number, volume);
        }
    }

    fn write_word(&mut self, register: u8, value: u16) {
        let [low, high] = value.to_le_bytes();
        self.listener.write(register, low);
        self.listener.write(register + 1, high);
    }
}

fn playing<'v, 'a>(
    voices: &'v mut [Voice<'a>],
    finished: u8,
) -> impl Iterator<Item = &'v mut Voice<'a>> {
    voices.iter_mut().filter(move |voice| finished >> voice.number & 1 == 0)
}
