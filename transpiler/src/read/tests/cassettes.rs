//! Recordings that are made here, from the timings of the ROMs.

use super::*;
use crate::read::transcribe;
use bas2rs_runtime::tape::tap;
use fastrand::Rng;
use hound::{SampleFormat, WavSpec, WavWriter};

const SILENCE: u32 = 700_000;

pub fn bits(bytes: &[u8]) -> impl Iterator<Item = bool> {
    bytes.iter().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1))
}

/// The cycles from each edge to the next.
pub fn colour_pulses(tape: &[u8]) -> Vec<u32> {
    let block = |block| {
        let data = bits(block).flat_map(|bit| [if bit { 1710 } else { 855 }; 2]);
        [2168; 600].into_iter().chain([667, 735]).chain(data).chain([SILENCE])
    };
    [SILENCE].into_iter().chain(tap::split(tape).0.into_iter().flat_map(block)).collect()
}

pub fn zx81_pulses(file: &[u8]) -> Vec<u32> {
    let bit = |bit| [525; 17].into_iter().take(if bit { 17 } else { 7 }).chain([5075]);
    [SILENCE]
        .into_iter()
        .chain(bits(&[&[0xA6], file].concat()).flat_map(bit))
        .chain([SILENCE])
        .collect()
}

/// Whether each sample is high.
fn levels(pulses: &[u32], cycles_a_sample: f64) -> Vec<bool> {
    let (mut levels, mut time) = (Vec::new(), 0.0);
    for (index, &pulse) in pulses.iter().enumerate() {
        time += f64::from(pulse) / cycles_a_sample;
        levels.resize(time as usize, index % 2 == 1);
    }
    levels
}

/// Each channel has its own gain, and all have hiss.
pub fn wav(pulses: &[u32], rate: u32, depth: u16, gains: &[f32], speed: f64) -> Vec<u8> {
    let sample_format = if depth == 32 { SampleFormat::Float } else { SampleFormat::Int };
    let spec = WavSpec {
        channels: gains.len() as u16,
        sample_rate: rate,
        bits_per_sample: depth,
        sample_format,
    };
    let (mut file, mut random) = (std::io::Cursor::new(Vec::new()), Rng::with_seed(rate.into()));
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for is_high in levels(pulses, 3_500_000.0 * speed / f64::from(rate)) {
        for gain in gains {
            let level = gain * if is_high { 0.4 } else { -0.4 } + 0.1 + (random.f32() - 0.5) * 0.15;
            match sample_format {
                SampleFormat::Float => writer.write_sample(level),
                SampleFormat::Int => {
                    writer.write_sample((level * (1 << (depth - 1)) as f32) as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// The same pulses as a direct recording, as sequences, and as a square wave.
pub fn sampled_tzx(pulses: &[u32]) -> [Vec<u8>; 3] {
    let levels = levels(pulses, 79.0);
    let packed = levels
        .chunks_exact(8)
        .map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
    let direct = [
        b"\x15\x4F\0\0\0\x08",
        &(packed.len() as u32).to_le_bytes()[..3],
        &packed.collect::<Vec<_>>(),
    ]
    .concat();
    let sequence = |part: &[u32]| {
        let lengths = part.iter().flat_map(|&pulse| (pulse.min(65535) as u16).to_le_bytes());
        [0x13, part.len() as u8].into_iter().chain(lengths).collect::<Vec<_>>()
    };
    let runs = pulses.iter().flat_map(|pulse| match u8::try_from(pulse / 79) {
        Ok(short) => vec![short],
        Err(_) => [&[0], &(pulse / 79).to_le_bytes()[..]].concat(),
    });
    let body: Vec<u8> = b"\0\0\x44\xAC\0\x01\0\0\0\0".iter().copied().chain(runs).collect();
    let square = [&[0x18], &(body.len() as u32).to_le_bytes()[..], &body].concat();
    [direct, pulses.chunks(255).flat_map(sequence).collect(), square]
        .map(|it| [b"ZXTape!\x1A\x01\x14", &it[..]].concat())
}

/// A ZX81 program with hardly any screen, which is quick to record.
pub fn short_p_file() -> Vec<u8> {
    let mut image = image(files::p_file(), None);
    image.zx81_state.truncate(bas2rs_runtime::tape::p::SYSTEM_LENGTH);
    image.zx81_state.extend([118; 25]);
    list::p_file(&image).unwrap()
}

#[test]
fn a_recording_of_any_usual_kind_gives_the_tape_back() {
    let (tape, p) = (files::tape(), short_p_file());
    for (rate, depth, gains, speed) in [
        (22_050, 8, &[1.0][..], 1.05),
        (44_100, 16, &[-1.0, 1.0], 0.95),
        (48_000, 24, &[0.0, -1.0], 1.0),
        (32_000, 32, &[2.0], 1.0),
    ] {
        let heard = reading(wav(&colour_pulses(&tape), rate, depth, gains, speed), None);
        assert_eq!(messages(&heard), "", "{rate}");
        assert_eq!(list::tap_file(&heard.image.unwrap()).unwrap(), tape, "{rate}");
        let heard = reading(wav(&zx81_pulses(&p), rate, depth, gains, speed), None);
        assert_eq!(messages(&heard), "", "{rate}");
        let heard = heard.image.unwrap();
        assert_eq!((list::p_file(&heard).unwrap(), &*heard.name), (p.clone(), "A"), "{rate}");
    }
}

/// A file of one channel at 22,050 Hz, in which the lengths of the whole and of the sound are given.
fn riff(encoding: u16, depth: u16, chunks: &[u8], length: u32, sound: &[u8]) -> Vec<u8> {
    let format = [encoding, 1, 22_050, 0, 0, 0, depth.div_ceil(8), depth].map(u16::to_le_bytes);
    let length = length.to_le_bytes();
    [b"RIFF", &length[..], b"WAVEfmt \x10\0\0\0", &format.concat(), chunks, b"data", &length, sound]
        .concat()
}

#[test]
fn a_wav_may_have_any_chunks_lengths_and_encoding() {
    let tape = list::tap_file(&image("1 CLS", None)).unwrap();
    let levels = levels(&colour_pulses(&tape), 3_500_000.0 / 22_050.0);
    let sound = |low: &[u8], high: &[u8]| -> Vec<u8> {
        levels.iter().flat_map(|&is_high| if is_high { high } else { low }).copied().collect()
    };
    let (plain, unknown) = (sound(&[40], &[200]), u32::MAX);
    let whole = riff(1, 8, b"", plain.len() as u32, &plain);
    let rifx =
        b"RIFX\0\0\0\0WAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x56\x22\0\0\0\0\0\x02\0\x10data\0\0\0\0";
    let files = [
        riff(1, 8, b"bext\x03\0\0\0odd\0LIST\x04\0\0\0INFO", unknown, &plain),
        riff(1, 8, b"", 0, &plain),
        riff(1, 8, b"", 1000, &plain),
        [&whole[..], b"LIST\x04\0\0\0INFO"].concat(),
        [b"RF64", &riff(1, 8, b"ds64\x02\0\0\0\0\0", unknown, &plain)[4..]].concat(),
        [&rifx[..], &sound(&[0xC0, 0], &[0x40, 0])].concat(),
        riff(1, 12, b"", unknown, &sound(&[0, 0xC0], &[0, 0x40])),
        riff(3, 64, b"", unknown, &sound(&(-0.5f64).to_le_bytes(), &0.5f64.to_le_bytes())),
        riff(6, 8, b"", unknown, &sound(&[0x2A], &[0xAA])),
        riff(7, 8, b"", unknown, &sound(&[0x10], &[0x90])),
        wav(&colour_pulses(&tape), 11_025, 16, &[0.0, 0.0, 0.0, 1.0], 1.0),
    ];
    for (index, file) in files.iter().enumerate() {
        let heard = reading(file, None);
        assert_eq!(messages(&heard), "", "{index}");
        assert_eq!(list::tap_file(&heard.image.unwrap()).unwrap(), tape, "{index}");
    }
    assert_says(&reading(&whole[..whole.len() - 99], None), "cut short, but this program is whole");
    assert_says(&reading(riff(0x31, 0, b"", 0, &plain), None), "ffmpeg converts other encodings");
}

#[test]
fn a_muffled_recording_is_heard_or_blamed() {
    let pulses = colour_pulses(&files::tape());
    // Two stages, each of which cuts what is above 800 Hz.
    let mut stages = [0.0f32; 2];
    let muffled = levels(&pulses, 3_500_000.0 / 22_050.0).into_iter().flat_map(|is_high| {
        stages[0] += (f32::from(is_high) - 0.5 - stages[0]) * 0.2;
        stages[1] += (stages[0] - stages[1]) * 0.2;
        stages[1].to_le_bytes()
    });
    let heard = reading(riff(3, 32, b"", 0, &muffled.collect::<Vec<_>>()), None);
    assert_eq!(messages(&heard), "");
    assert_eq!(list::tap_file(&heard.image.unwrap()).unwrap(), files::tape());

    let garbled = wav(&colour_pulses(&tap::join([[0; 9]])), 22_050, 8, &[1.0], 1.0);
    assert_says(&reading(garbled, None), "a recording in which no header can be heard");
}

#[test]
fn a_tape_may_start_as_an_mp3_does() {
    let file = [tap::join([[0; 0xFBFF]]), files::tape()].concat();
    assert_eq!(image(file, None).name, "loader");
}

#[test]
fn a_tzx_may_hold_only_pulses() {
    for file in sampled_tzx(&colour_pulses(&files::tape())) {
        assert_eq!(list::tap_file(&image(file, None)).unwrap(), files::tape());
    }
    for file in sampled_tzx(&zx81_pulses(&short_p_file())) {
        assert_eq!(list::p_file(&image(file, None)).unwrap(), short_p_file());
    }
}

#[test]
fn early_versions_of_eightyone_had_their_own_block() {
    let body =
        [&b"\x01\0\0\0\0\0\x10\x02"[..], &[0; 65], b"\x88\x13\xA6", &files::p_file()].concat();
    let file =
        [&b"ZXTape!\x1A\x01\x14\x19"[..], &(body.len() as u32).to_le_bytes(), &body].concat();
    assert_eq!(list::p_file(&image(file, None)).unwrap(), files::p_file());
}

#[test]
fn a_block_that_cannot_be_read_is_named_with_its_time() {
    let with_dropout = |mut pulses: Vec<u32>, at: usize| {
        pulses[0] = 3_500_000 * 62;
        pulses[at] = 100_000;
        wav(&pulses, 22_050, 8, &[1.0], 1.0)
    };
    let colour = colour_pulses(&files::tape());
    for (file, message) in [
        (with_dropout(colour.clone(), 1700), "the program `loader`, at 1:03 on the tape"),
        (with_dropout(colour.clone(), colour.len() - 99), "block 6, at 1:0"),
        (with_dropout(zx81_pulses(&short_p_file()), 9000), "cannot be read, at 1:02 on the tape"),
        (wav(&[SILENCE], 8_000, 8, &[1.0], 1.0), "no program can be heard"),
        (wav(&colour, 22_050, 8, &[1.0], 1.0)[..9000].into(), "Error None: test is cut short"),
        (b"RIFF\0\0\0\0WAVEdata\0\0\0\0".into(), "a sound recording that cannot be read"),
    ] {
        assert_says(&reading(transcribe(&file[..]), None), message);
    }
}
