//! Pitch and length, measured from `--wav`.

use crate::harness::Game;

const RATE: f64 = 44_100.0;
const AUDIBLE: u16 = 500;

fn listen(listing: &str, machine: &str) -> Vec<i16> {
    let game = Game::from_listing(listing, &["--machine", machine]);
    game.play_with("", &["--wav", "sound.wav"]).success();
    let reader = hound::WavReader::open(game.folder.path("sound.wav")).unwrap();
    let format = reader.spec();
    assert_eq!((format.channels, format.bits_per_sample, format.sample_rate), (1, 16, 44_100));
    reader.into_samples().map(Result::unwrap).collect()
}

/// The stretches of sound between silences of a tenth of a second.
fn notes(samples: &[i16]) -> Vec<&[i16]> {
    let loud: Vec<_> =
        (0..samples.len()).filter(|&at| samples[at].unsigned_abs() > AUDIBLE).collect();
    loud.chunk_by(|a, b| b - a < 4410).map(|run| &samples[run[0]..run[run.len() - 1]]).collect()
}

fn hertz(note: &[i16]) -> f64 {
    let middle = &note[note.len() / 4..note.len() * 3 / 4];
    let rises: Vec<_> =
        (1..middle.len()).filter(|&at| middle[at - 1] < 0 && middle[at] >= 0).collect();
    (rises.len() - 1) as f64 * RATE / (rises[rises.len() - 1] - rises[0]) as f64
}

#[track_caller]
fn assert_near(found: f64, wanted: f64, share: f64) {
    assert!((found / wanted - 1.0).abs() < share, "{found} is not {wanted}");
}

#[test]
fn beep_has_its_pitch_and_length_and_does_not_click() {
    let samples = listen("10 BEEP 1,0: PAUSE 25: BEEP .5,21: PAUSE 5", "spectrum");
    let notes = notes(&samples);
    assert_eq!(notes.len(), 2);
    for (note, (seconds, pitch)) in notes.iter().zip([(1.0, 261.63), (0.5, 880.0)]) {
        assert_near(note.len() as f64 / RATE, seconds, 0.01);
        assert_near(hertz(note), pitch, 0.002);
        let edges = note[..10].iter().chain(&note[note.len() - 10..]);
        assert!(edges.into_iter().all(|sample| sample.unsigned_abs() < 4 * AUDIBLE));
    }
}

#[test]
fn the_sound_chip_plays_while_the_program_goes_on() {
    let samples = listen("10 SOUND 0,250;1,0;7,62;8,15: PAUSE 120: SOUND 8,0: PAUSE 30", "ts2068");
    let notes = notes(&samples);
    assert_eq!(notes.len(), 1);
    assert_near(notes[0].len() as f64 / RATE, 2.0, 0.02);
    assert_near(hertz(notes[0]), 1_764_000.0 / 16.0 / 250.0, 0.002);
}

#[test]
fn play_has_its_pitches_and_lengths() {
    let samples = listen("10 PLAY \"T120 5c&a&7A&O2N5a\": PAUSE 20", "spectrum128");
    let notes = notes(&samples);
    assert_eq!(notes.len(), 4);
    let wanted = [(0.5, 261.63), (0.5, 440.0), (1.0, 880.0), (0.5, 55.0)];
    for (note, (seconds, pitch)) in notes.iter().zip(wanted) {
        println!("{:.3} s, {:.2} Hz", note.len() as f64 / RATE, hertz(note));
        assert_near(note.len() as f64 / RATE, seconds, 0.06);
        assert_near(hertz(note), pitch, 0.005);
    }
}

#[test]
fn a_48k_spectrum_sounds_the_chip_by_out() {
    let set = |register: u8, value: u8| format!("OUT 65533,{register}: OUT 49149,{value}");
    let on = [set(0, 252), set(7, 62), set(8, 15)].join(": ");
    let samples = listen(&format!("10 {on}: PAUSE 50: {}: PAUSE 20", set(8, 0)), "spectrum");
    assert_near(hertz(notes(&samples)[0]), 440.0, 0.005);
}

#[test]
fn the_speaker_bit_clicks() {
    let listing = "10 FOR i=1 TO 3: OUT 254,16: PAUSE 10: OUT 254,0: PAUSE 10: NEXT i";
    assert_eq!(notes(&listen(listing, "spectrum")).len(), 6);
}

#[test]
#[cfg(unix)]
fn ctrl_c_leaves_a_whole_file() {
    use super::waiting::{Running, eventually};
    use rustix::process::{Pid, Signal, kill_process};
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;
    use std::process::Stdio;

    let game = Game::from_listing("10 BEEP 1,0: INPUT a\n20 BEEP .1,0: GO TO 20", &[]);
    // First it is waiting for its input, and then it is running.
    for (keys, length) in [("", 50_000), ("1\n", 200_000)] {
        let path = game.folder.path(&format!("{length}.wav"));
        let mut command = game.command();
        command.arg("--wav").arg(&path).stdin(Stdio::piped()).stdout(Stdio::null());
        let mut running = Running(command.spawn().unwrap());
        running.0.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
        let size = || path.metadata().map_or(0, |file| file.len());
        eventually(|| if size() > length { Ok(()) } else { Err("there is no sound".into()) });
        kill_process(Pid::from_child(&running.0), Signal::INT).unwrap();
        assert_eq!(running.status().signal(), Some(Signal::INT.as_raw()));
        assert_eq!(44 + 2 * u64::from(hound::WavReader::open(&path).unwrap().len()), size());
    }
}
