//! A host that only listens, and writes what it hears to a WAV file.

use std::io::{self, BufWriter};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::output::Output;
use crate::hardware::host::pacer::Pacer;
use crate::hardware::host::{Activity, Controls, Frame, Host};

/// Well within the format's 32-bit length.
const MOST_HOURS: u32 = 6;

pub(super) struct Wav {
    writer: WavWriter<BufWriter<Output>>,
    output: Output,
    pacer: Pacer,
}

impl Wav {
    pub(super) fn new(output: Output) -> io::Result<Wav> {
        let format = WavSpec {
            channels: 1,
            sample_rate: Frame::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer = WavWriter::new(BufWriter::new(output.clone()), format)
            .map_err(|why| output.cannot_write(why))?;
        Ok(Wav { writer, output, pacer: Pacer::new(1.0, 1.0) })
    }

    fn add(&mut self, frame: &mut Frame) -> hound::Result<()> {
        let mut samples = vec![0; self.pacer.samples(frame.duration())];
        frame.sound(&mut samples);
        samples.into_iter().try_for_each(|sample| self.writer.write_sample(sample))?;
        if frame.activity() == Activity::Ended { self.writer.flush() } else { Ok(()) }
    }
}

impl Host for Wav {
    fn frame(&mut self, frame: &mut Frame<'_>, _: &mut Controls) -> io::Result<()> {
        if self.writer.len() > MOST_HOURS * 3600 * Frame::SAMPLE_RATE {
            let why = format!("the sound has lasted {MOST_HOURS} hours; use --max-seconds");
            return Err(self.output.cannot_write(why));
        }
        self.add(frame).map_err(|error| self.output.cannot_write(error))
    }
}
