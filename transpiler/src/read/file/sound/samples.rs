//! The samples of a WAV, FLAC or MP3 file, a packet at a time.

use super::wav::{self, Packets, Sound};
use std::io::{Cursor, ErrorKind, Read};
use std::ops::RangeInclusive;
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::errors::{Error, Result};
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::{Hint, Score, Scoreable};
use symphonia::core::io::{MediaSourceStream, ReadOnlySource, ScopedStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};
use symphonia::default::formats::MpaReader;
use symphonia::default::{get_codecs, get_probe};

/// This many bytes of a file tell whether it is a recording. They hold an MP3's first frame.
pub const TELLING_LENGTH: usize = 4096;
const RATES: RangeInclusive<u32> = 4_000..=768_000;

/// Takes the rate, and some samples of each channel.
type Listener<'a> = &'a mut dyn FnMut(u32, &[Vec<f32>]);

pub fn is_recording(start: &[u8]) -> bool {
    match start {
        [b'f', b'L', b'a', b'C', 0 | 0x80, ..] | [b'I', b'D', b'3', 2..=4, 0, ..] => true,
        // A tape or a snapshot may start as an MP3's frame does, so a second frame must follow.
        [0xFF, second, ..] if second & 0xE6 == 0xE2 => {
            let start = &start[..start.len().min(TELLING_LENGTH)];
            let mut stream = MediaSourceStream::new(Box::new(Cursor::new(start)), <_>::default());
            let score = MpaReader::score(ScopedStream::new(&mut stream, start.len() as u64));
            matches!(score, Ok(Score::Supported(u8::MAX)))
        }
        _ => wav::is_wav(start),
    }
}

/// Gives the listener all that can be decoded. The error goes on from the file's name.
pub fn play(file: impl Read + Send + Sync, listener: Listener) -> std::result::Result<(), String> {
    let unreadable = |cause: &str| format!("is a sound recording that cannot be read ({cause})");
    play_file(file, listener).map_err(|error| match error {
        Error::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => "is cut short".into(),
        Error::DecodeError(cause) => unreadable(cause),
        Error::Unsupported(_) => unreadable(
            "bas2rs knows PCM, floating point, A-law, mu-law, IMA and Microsoft ADPCM, FLAC and \
             MP3; ffmpeg converts other encodings",
        ),
        other => unreadable(&other.to_string()),
    })
}

fn play_file(mut file: impl Read + Send + Sync, listener: Listener) -> Result<()> {
    let mut start = [0; 12];
    file.read_exact(&mut start)?;
    let mut file = start.chain(file);
    if wav::is_wav(&start)
        && let Sound::Packets(packets) = wav::read_header(&mut file)?
    {
        return play_packets(file, &packets, listener);
    }
    let stream = MediaSourceStream::new(Box::new(ReadOnlySource::new(file)), <_>::default());
    let mut reader = get_probe().probe(&Hint::new(), stream, <_>::default(), <_>::default())?;
    let track = reader.default_track(TrackType::Audio);
    let codec = track.and_then(|track| track.codec_params.as_ref()?.audio());
    let mut decoder = PacketDecoder::new(codec.ok_or(Error::DecodeError("it has no sound"))?)?;
    while let Some(packet) = reader.next_packet()? {
        decoder.play(&packet, listener);
    }
    Ok(())
}

/// Plays to the end of the file, whatever its header says. A chunk after the sound is only a click.
fn play_packets(mut file: impl Read, packets: &Packets, listener: Listener) -> Result<()> {
    let mut decoder = PacketDecoder::new(&packets.codec)?;
    let mut total = 0;
    loop {
        let mut bytes = Vec::with_capacity(packets.size as usize);
        if file.by_ref().take(packets.size).read_to_end(&mut bytes)? == 0 {
            break;
        }
        total += bytes.len() as u64;
        let packet = Packet::new(0, Timestamp::ZERO, Duration::new(packets.frames), bytes);
        decoder.play(&packet, listener);
    }
    if total < packets.promised {
        return Err(Error::IoError(ErrorKind::UnexpectedEof.into()));
    }
    Ok(())
}

struct PacketDecoder {
    codec: Box<dyn AudioDecoder>,
    rate: u32,
    channels: Vec<Vec<f32>>,
}

impl PacketDecoder {
    fn new(codec: &AudioCodecParameters) -> Result<PacketDecoder> {
        let rate = codec.sample_rate.unwrap_or_default();
        if !RATES.contains(&rate) {
            return Err(Error::DecodeError("its rate is not from 4 to 768 kHz"));
        }
        let codec = get_codecs().make_audio_decoder(codec, &<_>::default())?;
        Ok(PacketDecoder { codec, rate, channels: Vec::new() })
    }

    /// A packet that cannot be decoded is a dropout, which spoils only the block that it is in.
    fn play(&mut self, packet: &Packet, listener: Listener) {
        if let Ok(samples) = self.codec.decode(packet) {
            samples.copy_to_vecs_planar(&mut self.channels);
            listener(self.rate, &self.channels);
        }
    }
}
