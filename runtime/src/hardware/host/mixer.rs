//! Turns BEEP's notes, the speaker bit and the sound chip's registers into samples.

use std::collections::VecDeque;
use std::ops::Range;

use super::chip::{Chip, SAMPLE_RATE, Voice};

const RATE: f32 = SAMPLE_RATE as f32;
const SPEAKER_VOLUME: f32 = 0.25;
/// A note fades in and out over 2 ms, so that it does not click.
const FADE_STEP: f32 = 1.0 / (0.002 * RATE);
/// A speaker's cone drifts back to rest; this is the share of its offset left after a sample.
const DRIFT: f32 = 0.997;
const INAUDIBLE: f32 = 1.0 / 32768.0;

#[derive(Clone, Copy)]
pub(crate) enum Sound {
    Note { hertz: f32 },
    Rest,
    Speaker(bool),
    Register(u8, u8),
}

/// A square wave with its edges smoothed over a sample, against aliasing.
#[derive(Default)]
struct Tone {
    playing: bool,
    loudness: f32,
    phase: f32,
    step: f32,
}

impl Tone {
    fn sample(&mut self) -> f32 {
        let fade = if self.playing { FADE_STEP } else { -FADE_STEP };
        self.loudness = (self.loudness + fade).clamp(0.0, 1.0);
        if self.loudness == 0.0 {
            self.phase = 0.0;
            return 0.0;
        }
        self.phase = (self.phase + self.step).fract();
        let square = if self.phase < 0.5 { 1.0 } else { -1.0 };
        self.loudness * (square + self.edge(self.phase) - self.edge((self.phase + 0.5).fract()))
    }

    /// The correction near a rising edge at phase 0.
    fn edge(&self, phase: f32) -> f32 {
        if phase < self.step {
            -(1.0 - phase / self.step).powi(2)
        } else if phase > 1.0 - self.step {
            (1.0 - (1.0 - phase) / self.step).powi(2)
        } else {
            0.0
        }
    }
}

#[derive(Default)]
pub(crate) struct Mixer {
    /// What has yet to be heard, with its time in cycles.
    pending: VecDeque<(u64, Sound)>,
    tone: Tone,
    speaker: bool,
    chip: Option<Box<dyn Voice>>,
    last_level: f32,
    cone: f32,
}

impl Mixer {
    pub(crate) fn add(&mut self, time: u64, sound: Sound) {
        self.pending.push_back((time, sound));
    }

    pub(crate) fn fit_chip(&mut self, hertz: u32) {
        if self.chip.is_none() {
            self.chip = Chip::new(hertz).map(|chip| Box::new(chip) as _);
        }
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.pending.is_empty()
            && !self.tone.playing
            && self.tone.loudness == 0.0
            && self.cone.abs() < INAUDIBLE
            && !self.chip.as_ref().is_some_and(|chip| chip.is_sounding())
    }

    /// Spreads the sounds of `cycles` over `samples`.
    pub(crate) fn render(&mut self, cycles: Range<u64>, samples: &mut [i16]) {
        if self.is_silent() {
            return samples.fill(0);
        }
        let (length, count) = (cycles.end - cycles.start, samples.len() as u64);
        let mut from = cycles.start;
        for (sample, index) in samples.iter_mut().zip(1..) {
            let to = cycles.start + length * index / count;
            let speaker = self.mean_speaker_level(from..to);
            let level = speaker * 2.0 * SPEAKER_VOLUME
                + self.chip.as_mut().map_or(0.0, |chip| chip.sample());
            self.cone = self.cone * DRIFT + level - self.last_level;
            self.last_level = level;
            *sample = ((self.cone + self.tone.sample() * SPEAKER_VOLUME) * 32767.0) as i16;
            from = to;
        }
    }

    /// Applies what happens during `cycles`, and gives the share of them with the speaker bit set.
    fn mean_speaker_level(&mut self, cycles: Range<u64>) -> f32 {
        let (mut high, mut since) = (0, cycles.start);
        while let Some(&(time, sound)) = self.pending.front().filter(|next| next.0 < cycles.end) {
            let time = time.max(since);
            high += u64::from(self.speaker) * (time - since);
            since = time;
            self.pending.pop_front();
            self.apply(sound);
        }
        high += u64::from(self.speaker) * (cycles.end - since);
        high as f32 / (cycles.end - cycles.start).max(1) as f32
    }

    /// Applies what a host did not listen to.
    pub(crate) fn skip_to(&mut self, time: u64) {
        self.mean_speaker_level(time..time);
    }

    fn apply(&mut self, sound: Sound) {
        match sound {
            Sound::Note { hertz } => {
                (self.tone.playing, self.tone.step) = (true, (hertz / RATE).min(0.5))
            }
            Sound::Rest => self.tone.playing = false,
            Sound::Speaker(level) => self.speaker = level,
            Sound::Register(register, value) => {
                if let Some(chip) = &mut self.chip {
                    chip.write(register, value);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rising_edges(samples: &[i16]) -> usize {
        samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count()
    }

    #[test]
    fn a_note_keeps_its_pitch_at_another_tempo_and_fades_in() {
        let mut mixer = Mixer::default();
        mixer.add(0, Sound::Note { hertz: 441.0 });
        let mut samples = [0; 4450];
        mixer.render(0..3_500_000, &mut samples);
        assert_eq!(rising_edges(&samples), 44);
        assert!(samples[0].abs() < 100 && samples[120].abs() > 8000);
    }

    #[test]
    fn the_speaker_comes_to_rest_when_its_bit_stays_set() {
        let mut mixer = Mixer::default();
        mixer.add(0, Sound::Speaker(true));
        let mut samples = [0; 4410];
        mixer.render(0..350_000, &mut samples);
        assert!(samples[0] > 16000);
        assert!(mixer.is_silent());
    }
}
