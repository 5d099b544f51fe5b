//! Replays a recorded game, to show that changes to the Rust have left its behaviour alone.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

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
    let shown = String::from_utf8_lossy(&output.stdout) + String::from_utf8_lossy(&output.stderr);
    let screen = fs::read(folder.join("screen")).unwrap_or_else(|_| panic!("{shown}"));

    if env::var_os("ACCEPT").is_some() {
        fs::write(tests.join("final-screen"), &screen).unwrap();
    }
    assert!(
        fs::read(tests.join("final-screen")).is_ok_and(|expected| screen == expected),
        "{shown}\nThe game ended on another screen. If it is right, run this with ACCEPT=1."
    );
}
