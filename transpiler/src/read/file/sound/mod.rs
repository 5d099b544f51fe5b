//! Recordings of cassettes. Samples become edges, and the pulses between those become blocks.

pub mod pulses;

use super::stored::Tape;
use super::tzx;
use hound::{SampleFormat, WavReader};
use pulses::{CYCLES_A_SECOND, Decoder};
use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::io::Read;
use std::ops::RangeInclusive;

/// The most that a WAV's lengths can describe. It holds a side of a C90 at 192 kHz in 24-bit stereo.
pub const RECORDING_LIMIT: u64 = 4 << 30;
const RATES: RangeInclusive<u32> = 8_000..=384_000;

/// Each channel is heard in these ways, each with the hertz below which it is cut. The first suits a
/// clean square wave, and the second takes out hum.
const EARS: [(Follows, f32); 3] =
    [(Follows::Wave, 10.0), (Follows::Wave, 300.0), (Follows::Loudness, 1_500.0)];
/// An edge must pass the middle of the recent swing by this share of it.
const HYSTERESIS: f32 = 0.14;
/// In hertz: quick enough for a ZX81's bursts, and too slow for the waves in them.
const LOUDNESS: f32 = 500.0;
/// Most hiss lies above this many hertz.
const HIGHEST: f32 = 5_000.0;
/// In seconds: how early a peak counts, so that hiss has ended when a block starts, and how long.
const LOOK_AHEAD: f32 = 0.01;
const PEAK_MEMORY: f32 = 0.05;

pub fn is_recording(start: &[u8]) -> bool {
    start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WAVE")
}

/// Listens to a WAV in constant memory, and gives a `.tzx` that reads just as the WAV would.
pub fn transcribe(recording: impl Read) -> Vec<u8> {
    tzx::write(&read(recording))
}

pub fn read(recording: impl Read) -> Tape {
    listen(recording).unwrap_or_else(|cause| Tape {
        damage: Some(format!("is a sound recording that cannot be read ({cause})")),
        ..Tape::default()
    })
}

fn listen(recording: impl Read) -> hound::Result<Tape> {
    let mut wav = WavReader::new(recording)?;
    let spec = wav.spec();
    if !RATES.contains(&spec.sample_rate) {
        return Err(hound::Error::FormatError("its rate is not from 8 to 384 kHz"));
    }
    // Each side is heard by itself, since one may be silent, or the other's inverse.
    let ears = |_| EARS.map(|kind| Ear::new(spec.sample_rate, kind));
    let mut ears: Vec<_> = (0..spec.channels.min(2)).map(ears).collect();
    let samples: Box<dyn Iterator<Item = hound::Result<f32>>> = match spec.sample_format {
        SampleFormat::Float => Box::new(wav.samples()),
        SampleFormat::Int => Box::new(wav.samples::<i32>().map(|sample| Ok(sample? as f32))),
    };
    let mut fault = None;
    for (sample, channel) in samples.zip((0..usize::from(spec.channels)).cycle()) {
        match (sample, ears.get_mut(channel)) {
            (Ok(sample), Some(ears)) => ears.iter_mut().for_each(|ear| ear.hear(sample)),
            (Ok(_), None) => {}
            (Err(hound::Error::IoError(_)), _) => {
                fault = Some("is cut short");
                break;
            }
            (Err(error), _) => return Err(error),
        }
    }
    let decoders = ears.into_iter().flatten().map(Ear::finish);
    let merit = |decoder: &Decoder| {
        let sound = decoder.heard.iter().filter(|block| block.is_sound);
        (sound.map(|block| block.bytes.len()).sum::<usize>(), decoder.heard.len())
    };
    let mut tape = Tape::default();
    decoders.max_by_key(merit).into_iter().for_each(|mut best| tape.take_heard(&mut best));
    let silence = "is a sound recording in which no program can be heard";
    let otherwise = fault.or(tape.blocks.is_empty().then_some(silence));
    tape.damage = tape.damage.or(otherwise.map(String::from));
    Ok(tape)
}

impl Tape {
    /// Adds the blocks that a decoder has found so far, each with its time.
    pub(super) fn take_heard(&mut self, decoder: &mut Decoder) {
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

#[derive(Clone, Copy)]
enum Follows {
    Wave,
    /// Hiss and ringing put false edges into a ZX81's rests, but leave them quiet.
    Loudness,
}

/// Finds the edges in one channel.
struct Ear {
    cycles_a_sample: f64,
    follows: Follows,
    /// How far each filter moves towards a sample, and each peak towards the other.
    slow: f32,
    fast: f32,
    rise: f32,
    decay: f32,
    middle: f32,
    smooth: f32,
    loudness: f32,
    top: f32,
    bottom: f32,
    waiting: VecDeque<f32>,
    previous: f32,
    is_high: bool,
    /// The samples since the last edge.
    elapsed: f64,
    decoder: Decoder,
}

impl Ear {
    fn new(rate: u32, (follows, lowest): (Follows, f32)) -> Ear {
        let share = |hertz: f32| 1.0 - (-TAU * hertz / rate as f32).exp();
        Ear {
            cycles_a_sample: CYCLES_A_SECOND / f64::from(rate),
            follows,
            slow: share(lowest),
            fast: share(HIGHEST),
            rise: share(LOUDNESS),
            decay: 0.5 / (PEAK_MEMORY * rate as f32),
            middle: 0.0,
            smooth: 0.0,
            loudness: 0.0,
            top: 0.0,
            bottom: 0.0,
            waiting: vec![0.0; (LOOK_AHEAD * rate as f32) as usize].into(),
            previous: 0.0,
            is_high: false,
            elapsed: 0.0,
            decoder: Decoder::default(),
        }
    }

    fn hear(&mut self, sample: f32) {
        // The small addition keeps digital silence from decaying into slow subnormal numbers.
        let sample = if sample.abs() < 1e12 { sample + 1e-12 } else { 0.0 };
        self.middle += (sample - self.middle) * self.slow;
        self.smooth += (sample - self.middle - self.smooth) * self.fast + 1e-20;
        self.loudness += (self.smooth.abs() - self.loudness) * self.rise;
        let signal = match self.follows {
            Follows::Wave => self.smooth,
            Follows::Loudness => self.loudness,
        };
        let swing = (self.top - self.bottom).max(1e-9);
        self.top = signal.max(self.top - swing * self.decay);
        self.bottom = signal.min(self.bottom + swing * self.decay);
        self.waiting.push_back(signal);
        let level = self.waiting.pop_front().unwrap_or_default();
        self.elapsed += 1.0;
        // An edge is timed at the threshold, between two samples. The middle would not do, since
        // a long level sinks towards it.
        let past = if self.is_high { -HYSTERESIS } else { HYSTERESIS };
        let threshold = self.bottom + swing * (0.5 + past);
        if (level > threshold) != self.is_high {
            let late = f64::from((level - threshold) / (level - self.previous));
            let late = if (0.0..=1.0).contains(&late) { late } else { 0.0 };
            let length = (self.elapsed - late) * self.cycles_a_sample;
            match self.follows {
                Follows::Wave => self.decoder.pulse(length),
                Follows::Loudness => self.decoder.burst_or_rest(length, self.is_high),
            }
            (self.elapsed, self.is_high) = (late, !self.is_high);
        }
        self.previous = level;
    }

    fn finish(mut self) -> Decoder {
        (0..self.waiting.len()).for_each(|_| self.hear(self.middle + self.smooth));
        self.decoder.rest();
        self.decoder
    }
}
