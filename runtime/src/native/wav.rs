//! A host that only listens, and writes what it hears to a WAV file.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

use hound::{SampleFormat, WavSpec, WavWriter};

use super::files;
use crate::host::pacer::Pacer;
use crate::host::{Activity, Controls, Frame, Host};

/// Well within the format's 32-bit length.
const MOST_HOURS: u32 = 6;

pub(super) struct Wav {
    writer: WavWriter<BufWriter<File>>,
    path: PathBuf,
    pacer: Pacer,
}

impl Wav {
    pub(super) fn create(path: &Path) -> io::Result<Wav> {
        let format = WavSpec {
            channels: 1,
            sample_rate: Frame::SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer =
            WavWriter::create(path, format).map_err(|e| files::cannot("write", path, e))?;
        Ok(Wav { writer, path: path.to_owned(), pacer: Pacer::new(1.0) })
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
            return Err(files::cannot("write", &self.path, why));
        }
        self.add(frame).map_err(|error| files::cannot("write", &self.path, error))
    }
}
