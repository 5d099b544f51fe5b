//! Recordings in the forms that ffmpeg and SoX write.

use crate::harness::{BAS2RS, Finish, Folder};

const LISTING: &str = "  10 PRINT \"hi\"\n  20 PRINT 6*7\n";

/// A folder with the recording `a.wav`.
fn recorded() -> Folder {
    let folder = Folder::new();
    folder.write("a.bas", LISTING);
    folder.bas2rs(&["list", "a.bas", "-o", "a.wav"]).success();
    folder
}

#[test]
fn a_recording_may_come_through_a_pipe() {
    let folder = recorded();
    let mut recording = folder.read("a.wav");
    recording[4..8].fill(255);
    recording[40..44].fill(255);
    let listed = folder.command(BAS2RS).args(["list", "-"]).finish_with(&recording).success();
    assert!(listed.stdout.ends_with(LISTING) && !listed.stderr.contains("warning"), "{listed:?}");
}

#[test]
#[ignore = "needs ffmpeg and SoX"]
fn what_ffmpeg_and_sox_write_is_read() {
    let folder = recorded();
    // Most of the header's leader is left out, to save time.
    folder.command("sox").args("a.wav -b 16 b.wav trim 4.5 gain -6".split(' ')).finish().success();
    for (tool, arguments) in [
        ("ffmpeg", "-c:a pcm_f64le -rf64 always -f wav out"),
        ("ffmpeg", "-c:a pcm_s24le -write_bext 1 -metadata title=odd -f wav out"),
        ("ffmpeg", "-c:a pcm_s64le -f w64 out"),
        ("ffmpeg", "-c:a adpcm_ima_wav -ac 2 -f wav out"),
        ("ffmpeg", "-c:a adpcm_ms -f wav out"),
        ("ffmpeg", "-c:a pcm_alaw -f wav out"),
        ("ffmpeg", "-c:a libmp3lame -f wav out"),
        ("ffmpeg", "-f mp3 out"),
        ("ffmpeg", "-id3v2_version 0 -f mp3 out"),
        ("ffmpeg", "-f flac out"),
        ("sox", "-B -t wav out"),
        ("sox", "-e mu-law -r 8000 -t wav out"),
        ("sox", "-t wav out lowpass 1000"),
        ("sox", "-t wav out highpass 2000"),
    ] {
        let input = if tool == "sox" { "-R b.wav" } else { "-y -i b.wav" };
        folder.command(tool).args(input.split(' ')).args(arguments.split(' ')).finish().success();
        let listed = folder.bas2rs(&["list", "out"]);
        let is_clean = listed.stdout.ends_with(LISTING) && !listed.stderr.contains("warning");
        assert!(is_clean, "{tool} {arguments}: {listed:?}");
    }
}
