//! From the samples of one channel to the edges in it.

use super::pulses::{CYCLES_A_SECOND, Decoder};
use std::collections::VecDeque;
use std::f32::consts::TAU;

/// Each channel is heard in all these ways, since no one of them suits every recording.
pub const HEARINGS: [Hearing; 7] = [
    // A clean square wave, and one with hum. Most hiss lies above 5 kHz.
    Hearing { follows: Follows::Wave, bass: 10.0, treble: 5_000.0, hysteresis: 0.14 },
    Hearing { follows: Follows::Wave, bass: 300.0, treble: 5_000.0, hysteresis: 0.14 },
    // One that has lost its bass, and overshoots after each edge. The second bears loud hiss too.
    Hearing { follows: Follows::Wave, bass: 4_000.0, treble: 5_000.0, hysteresis: 0.14 },
    Hearing { follows: Follows::Wave, bass: 300.0, treble: 1_500.0, hysteresis: 0.08 },
    // A muffled one, without hiss and with it.
    Hearing { follows: Follows::Turns, bass: 4_000.0, treble: 3_000.0, hysteresis: 0.06 },
    Hearing { follows: Follows::Turns, bass: 2_000.0, treble: 2_000.0, hysteresis: 0.2 },
    Hearing { follows: Follows::Loudness, bass: 1_500.0, treble: 5_000.0, hysteresis: 0.14 },
];
/// In hertz: quick enough for a ZX81's bursts, and too slow for the waves in them.
const LOUDNESS: f32 = 500.0;
/// In seconds: how early a peak counts, so that hiss has ended when a block starts, and how long.
const LOOK_AHEAD: f32 = 0.01;
const PEAK_MEMORY: f32 = 0.05;

pub struct Hearing {
    follows: Follows,
    /// In hertz: what is below the one is cut, and what is above the other.
    bass: f32,
    treble: f32,
    /// An edge must pass its mark by this share of the recent swing.
    hysteresis: f32,
}

#[derive(Clone, Copy, Default)]
enum Follows {
    /// An edge is where the wave crosses its middle.
    #[default]
    Wave,
    /// An edge is where the wave turns back. A muffled short pulse may never reach the middle.
    Turns,
    /// Hiss and ringing put false edges into a ZX81's rests, but leave them quiet.
    Loudness,
}

/// Finds the edges in one channel.
#[derive(Default)]
pub struct Ear {
    cycles_a_sample: f64,
    follows: Follows,
    hysteresis: f32,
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
    /// The furthest that the level has gone since the last edge.
    furthest: f32,
    is_high: bool,
    /// The samples since the last edge.
    elapsed: f64,
    decoder: Decoder,
}

impl Ear {
    pub fn new(rate: u32, Hearing { follows, bass, treble, hysteresis }: Hearing) -> Ear {
        let share = |hertz: f32| 1.0 - (-TAU * hertz / rate as f32).exp();
        Ear {
            cycles_a_sample: CYCLES_A_SECOND / f64::from(rate),
            follows,
            hysteresis,
            slow: share(bass),
            fast: share(treble),
            rise: share(LOUDNESS),
            decay: 0.5 / (PEAK_MEMORY * rate as f32),
            waiting: vec![0.0; (LOOK_AHEAD * rate as f32) as usize].into(),
            ..Ear::default()
        }
    }

    pub fn hear(&mut self, sample: f32) {
        // The small addition keeps digital silence from decaying into slow subnormal numbers.
        let sample = if sample.abs() < 1e12 { sample + 1e-12 } else { 0.0 };
        self.middle += (sample - self.middle) * self.slow;
        self.smooth += (sample - self.middle - self.smooth) * self.fast + 1e-20;
        self.loudness += (self.smooth.abs() - self.loudness) * self.rise;
        let signal = match self.follows {
            Follows::Wave | Follows::Turns => self.smooth,
            Follows::Loudness => self.loudness,
        };
        let swing = (self.top - self.bottom).max(1e-9);
        self.top = signal.max(self.top - swing * self.decay);
        self.bottom = signal.min(self.bottom + swing * self.decay);
        self.waiting.push_back(signal);
        let level = self.waiting.pop_front().unwrap_or_default();
        self.elapsed += 1.0;
        self.furthest =
            if self.is_high { self.furthest.max(level) } else { self.furthest.min(level) };
        let mark = match self.follows {
            Follows::Wave | Follows::Loudness => self.bottom + swing / 2.0,
            Follows::Turns => self.furthest,
        };
        // An edge is timed at the threshold, between two samples. The middle would not do, since
        // a long level sinks towards it.
        let past = if self.is_high { -self.hysteresis } else { self.hysteresis };
        let threshold = mark + swing * past;
        if (level > threshold) != self.is_high {
            let late = f64::from((level - threshold) / (level - self.previous));
            let late = if (0.0..=1.0).contains(&late) { late } else { 0.0 };
            let length = (self.elapsed - late) * self.cycles_a_sample;
            match self.follows {
                Follows::Wave | Follows::Turns => self.decoder.pulse(length),
                Follows::Loudness => self.decoder.burst_or_rest(length, self.is_high),
            }
            (self.elapsed, self.furthest, self.is_high) = (late, level, !self.is_high);
        }
        self.previous = level;
    }

    pub fn finish(mut self) -> Decoder {
        (0..self.waiting.len()).for_each(|_| self.hear(self.middle + self.smooth));
        self.decoder.rest();
        self.decoder
    }
}
