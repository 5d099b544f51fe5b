//! Replays the recordings in `tests/runs`, to show that changes to the Rust have left the game alone.

mod screen;

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

/// The screen that a recording ends on, as bytes and as text.
fn replay(recording: &Path) -> (Vec<u8>, String) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();

    let mut game = Command::new(env!("CARGO_BIN_EXE_GAME"));
    game.args(["--headless", "--max-seconds", "SECONDS", "--dump", "screen", "--replay"]);
    game.arg(recording).current_dir(&folder).env_remove("BAS2RS_ROMS").stdin(Stdio::null());
    let output = game.output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout);
    let shown = format!("{text}{}", String::from_utf8_lossy(&output.stderr));
    let dump = fs::read(folder.join("screen")).unwrap_or_else(|_| panic!("{shown}"));
    (screen::without_report(dump, &text), shown)
}

#[test]
fn each_recording_ends_on_its_screen() {
    let runs = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/runs");
    let mut changed = Vec::new();
    for file in fs::read_dir(runs).unwrap() {
        let recording = file.unwrap().path();
        if recording.extension().is_none_or(|ending| ending != "log") {
            continue;
        }
        let (screen, shown) = replay(&recording);
        let expected = recording.with_extension("screen");
        if env::var_os("ACCEPT").is_some() {
            let has_failed = shown.lines().any(|row| row.starts_with("error: "));
            assert!(!has_failed, "{} ends in an error:\n{shown}", recording.display());
            fs::write(expected, screen).unwrap();
        } else if fs::read(expected).ok() != Some(screen) {
            println!("{} now ends on:\n{shown}", recording.display());
            changed.push(recording);
        }
    }
    assert!(changed.is_empty(), "If those screens are right, run this with ACCEPT=1.");
}
