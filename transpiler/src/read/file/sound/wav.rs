//! The WAV container, in all its forms: RIFF, RIFX, RF64 and Wave64.
//!
//! Symphonia decodes the samples. Its own reader of the container takes only RIFF, and only with
//! the right lengths, which a recorder that was stopped or that wrote to a pipe never filled in.

use std::io::{self, Read};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::*;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};
use symphonia::core::errors::{Error, Result};

const PCM: u64 = 1;
const MS_ADPCM: u64 = 2;
const FLOAT: u64 = 3;
const A_LAW: u64 = 6;
const MU_LAW: u64 = 7;
const IMA_ADPCM: u64 = 0x11;
const MP3: u64 = 0x55;
/// The encoding is then at the start of a GUID.
const EXTENSIBLE: u64 = 0xFFFE;

/// The fields of a `fmt ` chunk, up to the encoding of an extensible one.
const FORMAT_LENGTH: u64 = 26;
/// Writers put a length above this where they do not know it.
const LONGEST_STATED: u64 = 0x7F00_0000;
const MOST_CHANNELS: u64 = 256;
const FRAMES_A_PACKET: u64 = 1024;

/// What follows the header.
pub enum Sound {
    Packets(Packets),
    /// Its frames describe themselves.
    Mp3,
}

pub struct Packets {
    pub codec: AudioCodecParameters,
    /// The bytes and the frames of one packet.
    pub size: u64,
    pub frames: u64,
    /// The bytes that the header promises. A recording may well hold more.
    pub promised: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Container {
    LittleEndian,
    BigEndian,
    /// Names have 16 bytes and lengths 8, and a length counts both.
    Wave64,
}

impl Container {
    fn of(start: &[u8]) -> Option<Container> {
        match (start.get(..4)?, start.get(8..12)?) {
            (b"RIFF" | b"RF64" | b"BW64", b"WAVE") => Some(Container::LittleEndian),
            (b"RIFX", b"WAVE") => Some(Container::BigEndian),
            (b"riff", b"\xA5\xD6\x28\xDB") => Some(Container::Wave64),
            _ => None,
        }
    }

    fn number(self, bytes: &[u8]) -> u64 {
        let append = |value: u64, byte: &u8| value << 8 | u64::from(*byte);
        match self {
            Container::BigEndian => bytes.iter().fold(0, append),
            Container::LittleEndian | Container::Wave64 => bytes.iter().rev().fold(0, append),
        }
    }

    /// The name and length of the next chunk, and the padding after it.
    fn chunk(self, file: &mut impl Read) -> io::Result<([u8; 4], u64, u64)> {
        let name = take(file)?;
        if self == Container::Wave64 {
            let rest: [u8; 20] = take(file)?;
            let length = self.number(&rest[12..]).saturating_sub(24);
            Ok((name, length, length.wrapping_neg() % 8))
        } else {
            let length = self.number(&take::<4>(file)?);
            Ok((name, length, length % 2))
        }
    }
}

pub fn is_wav(start: &[u8]) -> bool {
    Container::of(start).is_some()
}

/// Reads up to the first sample.
pub fn read_header(file: &mut impl Read) -> Result<Sound> {
    let form = Container::of(&take::<12>(file)?).ok_or(Error::DecodeError("it is no WAV"))?;
    if form == Container::Wave64 {
        take::<28>(file)?;
    }
    let mut format = Vec::new();
    loop {
        let (name, length, padding) = form.chunk(file)?;
        if &name == b"data" {
            let promised = if length > LONGEST_STATED { 0 } else { length };
            return sound(form, format, promised);
        }
        let mut body = file.take(length + padding);
        if &name == b"fmt " && format.is_empty() {
            body.by_ref().take(FORMAT_LENGTH.min(length)).read_to_end(&mut format)?;
        }
        io::copy(&mut body, &mut io::sink())?;
    }
}

fn sound(form: Container, mut format: Vec<u8>, promised: u64) -> Result<Sound> {
    format.resize(FORMAT_LENGTH as usize, 0);
    let [tag, channels, rate, block, bits, sub_tag] =
        [0..2, 2..4, 4..8, 12..14, 14..16, 24..26].map(|field| form.number(&format[field]));
    let encoding = if tag == EXTENSIBLE { sub_tag } else { tag };
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(Error::DecodeError("its header does not give from 1 to 256 channels"));
    }
    let mut codec = AudioCodecParameters::new();
    codec.with_sample_rate(rate as u32).with_channels(Channels::Discrete(channels as u16));
    let (size, frames) = match (encoding, bits) {
        (MP3, _) => return Ok(Sound::Mp3),
        // A block opens with a few whole samples for each channel, and then has two to a byte.
        (MS_ADPCM, 4) if block > 7 * channels => {
            codec.for_codec(CODEC_ID_ADPCM_MS);
            (block, (block - 7 * channels) * 2 / channels + 2)
        }
        (IMA_ADPCM, 4) if block > 0 && block.is_multiple_of(4 * channels) => {
            codec.for_codec(CODEC_ID_ADPCM_IMA_WAV);
            (block, (block - 4 * channels) * 2 / channels + 1)
        }
        // These pass for two channels of 32 bits, of which one has the sound.
        (PCM, 64) => {
            codec.for_codec(sample_codec(form, PCM, 4)?);
            codec.with_channels(Channels::Discrete(2 * channels as u16));
            (FRAMES_A_PACKET * channels * 8, FRAMES_A_PACKET)
        }
        _ => {
            let width = bits.div_ceil(8);
            codec.for_codec(sample_codec(form, encoding, width)?);
            (FRAMES_A_PACKET * channels * width, FRAMES_A_PACKET)
        }
    };
    codec.with_max_frames_per_packet(frames).with_frames_per_block(frames);
    Ok(Sound::Packets(Packets { codec, size, frames, promised }))
}

/// For samples that stand alone, each of `width` bytes.
fn sample_codec(form: Container, encoding: u64, width: u64) -> Result<AudioCodecId> {
    let (little_endian, big_endian) = match (encoding, width) {
        (PCM, 1) => return Ok(CODEC_ID_PCM_U8),
        (A_LAW, 1) => return Ok(CODEC_ID_PCM_ALAW),
        (MU_LAW, 1) => return Ok(CODEC_ID_PCM_MULAW),
        (PCM, 2) => (CODEC_ID_PCM_S16LE, CODEC_ID_PCM_S16BE),
        (PCM, 3) => (CODEC_ID_PCM_S24LE, CODEC_ID_PCM_S24BE),
        (PCM, 4) => (CODEC_ID_PCM_S32LE, CODEC_ID_PCM_S32BE),
        (FLOAT, 4) => (CODEC_ID_PCM_F32LE, CODEC_ID_PCM_F32BE),
        (FLOAT, 8) => (CODEC_ID_PCM_F64LE, CODEC_ID_PCM_F64BE),
        _ => return Err(Error::Unsupported("its encoding")),
    };
    Ok(if form == Container::BigEndian { big_endian } else { little_endian })
}

fn take<const N: usize>(file: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}
