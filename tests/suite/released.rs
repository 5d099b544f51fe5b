//! What users stored with each release still opens: the rows of `tests/released/README.md`.

use crate::harness::{Folder, Outcome, project_path};
use serde_json::Value;
use std::fs;

const FIRST: &str = "187bcd2";
const SECOND: &str = "770656b";

fn copy_of_release(commit: &str) -> Folder {
    let (folder, release) = (Folder::new(), project_path("tests/released").join(commit));
    let mut waiting = vec![release.clone()];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(fs::read_dir(path).unwrap().map(|file| file.unwrap().path()));
        } else {
            let name = path.strip_prefix(&release).unwrap().to_str().unwrap();
            folder.write(name, fs::read(&path).unwrap());
        }
    }
    folder
}

#[track_caller]
fn assert_screen(played: Outcome, screen: &str) {
    assert_eq!(played.success().stdout, screen.replace('\r', ""));
}

#[test]
fn saved_tapes_load() {
    let folder = copy_of_release(FIRST);
    folder.write("answer", "2\n");
    for name in ["scores", "game"] {
        let listing = format!("{name}.bas");
        let played = folder.bas2rs(&["run", &listing, "--tapes", "tapes", "--keys", "answer"]);
        assert_screen(played, &folder.text(&format!("{name}.screen")));
    }
}

#[test]
fn a_key_file_and_a_recording_reach_their_screen() {
    let folder = copy_of_release(FIRST);
    // The listing has no sign of its machine, and a key file names none.
    let by_keys = ["--machine", "ts2068", "--keys", "keys.txt", "--seed", "9"];
    for flags in [&by_keys[..], &["--replay", "keys.log"]] {
        let played = folder.bas2rs(&[&["run", "keys.bas"], flags].concat());
        assert_screen(played, &folder.text("keys.screen"));
    }
}

#[test]
fn a_names_file_names_the_variable_and_the_subroutine() {
    let emitted =
        copy_of_release(FIRST).bas2rs(&["emit", "keys.bas", "--names", "names.txt"]).success();
    assert!(emitted.stdout.contains("player") && emitted.stdout.contains("fn show_luck("));
    assert!(!emitted.stderr.contains("warning"), "{}", emitted.stderr);
}

#[test]
fn json_findings_keep_their_keys() {
    fn has_keys_of(new: &Value, old: &Value) -> bool {
        match old {
            Value::Object(old) => old.iter().all(|(key, old)| has_keys_of(&new[key], old)),
            Value::Array(old) => {
                new.is_array() && old.iter().enumerate().all(|(at, old)| has_keys_of(&new[at], old))
            }
            _ => std::mem::discriminant(new) == std::mem::discriminant(old),
        }
    }
    let folder = copy_of_release(FIRST);
    let found = folder.bas2rs(&["check", "--json", "keys.bas", "scores.bas"]).success().stdout;
    let [new, old] = [&found, &folder.text("check.json")].map(|j| serde_json::from_str(j).unwrap());
    assert!(has_keys_of(&new, &old), "{found}");
}

#[test]
fn every_flag_is_still_taken() {
    for folder in [FIRST, SECOND].map(copy_of_release) {
        for row in folder.text("flags.txt").lines() {
            let mut words: Vec<_> = row.split(' ').collect();
            let flag = words.pop().unwrap();
            words.push("--help");
            let help = folder.bas2rs(&words).success().stdout;
            assert!(help.split([' ', '\n', ',']).any(|word| word == flag), "{row}");
        }
    }
}

#[test]
fn a_program_takes_its_own_save_in_place_of_its_built_in_block() {
    let folder = copy_of_release(SECOND);
    folder.write("answer", "1\n");
    let flags = ["run", "archive/climb.tap", "--tapes", "tapes", "--keys", "answer"];
    assert_screen(folder.bas2rs(&flags), &folder.text("climb.screen"));
}

/// That release took a listing with no sign of its machine for a TS2068's.
#[test]
fn a_recording_keeps_the_machine_that_was_guessed() {
    let folder = copy_of_release(SECOND);
    let played = folder.bas2rs(&["run", "guessed.bas", "--replay", "guessed.log"]);
    assert!(played.stderr.contains("TS2068 (the recording was made on it)"), "{}", played.stderr);
    assert_screen(played, &folder.text("guessed.screen"));
}
