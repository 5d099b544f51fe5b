//! What users stored with each release still opens: the rows of `tests/released/README.md`.

use crate::harness::{Folder, Outcome, project_path};
use serde_json::Value;
use std::fs;

fn copy_of_release() -> Folder {
    let (folder, release) = (Folder::new(), project_path("tests/released/187bcd2"));
    for inner in ["", "tapes"] {
        for file in fs::read_dir(release.join(inner)).unwrap().map(|file| file.unwrap().path()) {
            if file.is_file() {
                let name = file.strip_prefix(&release).unwrap().to_str().unwrap();
                folder.write(name, fs::read(&file).unwrap());
            }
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
    let folder = copy_of_release();
    folder.write("answer", "2\n");
    for name in ["scores", "game"] {
        let listing = format!("{name}.bas");
        let played = folder.bas2rs(&["run", &listing, "--tapes", "tapes", "--keys", "answer"]);
        assert_screen(played, &folder.text(&format!("{name}.screen")));
    }
}

#[test]
fn a_key_file_and_a_recording_reach_their_screen() {
    let folder = copy_of_release();
    for flags in [&["--keys", "keys.txt", "--seed", "9"][..], &["--replay", "keys.log"]] {
        let played = folder.bas2rs(&[&["run", "keys.bas"], flags].concat());
        assert_screen(played, &folder.text("keys.screen"));
    }
}

#[test]
fn a_names_file_names_the_variable_and_the_subroutine() {
    let emitted = copy_of_release().bas2rs(&["emit", "keys.bas", "--names", "names.txt"]).success();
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
    let folder = copy_of_release();
    let found = folder.bas2rs(&["check", "--json", "keys.bas", "scores.bas"]).success().stdout;
    let [new, old] = [&found, &folder.text("check.json")].map(|j| serde_json::from_str(j).unwrap());
    assert!(has_keys_of(&new, &old), "{found}");
}

#[test]
fn every_flag_is_still_taken() {
    let folder = copy_of_release();
    for row in folder.text("flags.txt").lines() {
        let mut words: Vec<_> = row.split(' ').collect();
        let flag = words.pop().unwrap();
        words.push("--help");
        let help = folder.bas2rs(&words).success().stdout;
        assert!(help.split([' ', '\n', ',']).any(|word| word == flag), "{row}");
    }
}
