//! Recordings of cassettes. Samples become edges, and the pulses between those become blocks.

mod ear;
pub mod pulses;
mod samples;
mod wav;

use super::stored::Tape;
use ear::{Ear, HEARINGS};
use pulses::Decoder;
pub use samples::{TELLING_LENGTH, is_recording};
use std::io::Read;

/// The most that a WAV's lengths can describe. It holds a side of a C90 at 192 kHz in 24-bit stereo.
pub const RECORDING_LIMIT: u64 = 4 << 30;

pub fn read(recording: impl Read + Send + Sync) -> Tape {
    // Each channel is heard by itself, since one may be silent, or another's inverse.
    let mut ears = Vec::new();
    let played = samples::play(recording, &mut |rate, channels| {
        if ears.len() < channels.len() {
            ears.resize_with(channels.len(), || HEARINGS.map(|way| Ear::new(rate, way)));
        }
        for (ears, samples) in ears.iter_mut().zip(channels) {
            for &sample in samples {
                ears.iter_mut().for_each(|ear| ear.hear(sample));
            }
        }
    });
    let mut tape = Tape::default();
    if let Some(mut best) = best(ears.into_iter().flatten().map(Ear::finish).collect()) {
        tape.take_heard(&mut best);
    }
    tape.damage = tape.damage.or(played.err());
    if tape.blocks.is_empty() {
        tape.damage.get_or_insert("is a sound recording in which no program can be heard".into());
    }
    tape
}

/// The decoder with the most bytes in sound blocks. A ZX81's have no checksum, so among equals it
/// is the one that most others agree with. Then it is the one that heard most of the damaged ones.
fn best(mut decoders: Vec<Decoder>) -> Option<Decoder> {
    let sound_blocks = |decoder: &Decoder| -> Vec<Vec<u8>> {
        decoder.heard.iter().filter(|it| it.is_sound).map(|it| it.bytes.clone()).collect()
    };
    let sound: Vec<_> = decoders.iter().map(sound_blocks).collect();
    let merit = |&index: &usize| {
        let heard = &decoders[index].heard;
        (
            sound[index].iter().map(Vec::len).sum::<usize>(),
            sound.iter().filter(|&other| *other == sound[index]).count(),
            heard.iter().map(|block| block.bytes.len()).sum::<usize>(),
            heard.len(),
        )
    };
    let index = (0..decoders.len()).max_by_key(merit)?;
    Some(decoders.swap_remove(index))
}
