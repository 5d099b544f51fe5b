//! Replays a recorded game, to show that changes to the Rust have left its behaviour alone.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

#[test]
fn the_recording_ends_on_the_same_screen() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("replay");
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();

    let output = Command::new(env!("CARGO_BIN_EXE_GAME"))
        .args(["--headless", "--dump", "screen", "--replay"])
        .arg(tests.join("recording"))
        .current_dir(&folder)
        .stdin(Stdio::null())
        .output()
        .unwrap();

    let expected = fs::read(tests.join("final-screen")).unwrap();
    assert!(
        fs::read(folder.join("screen")).is_ok_and(|screen| screen == expected),
        "the game ended on another screen:\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}
