//! The headless contract, and the game's command line.

use crate::harness::{Finish, Game};

const DIVIDER: &str = "10 INPUT \"n? \";n\n20 PRINT 6/n\n30 IF n<>1 THEN GO TO 10";

#[test]
fn in_a_pipe_keys_come_from_standard_input_and_the_screen_goes_to_standard_output() {
    let game = Game::from_listing(DIVIDER, &[]);
    let played = game.command().finish_with(b"2\n1\n").success();
    assert_eq!(played.rows(), ["3", "6", "0 OK, 30:1"]);
    assert_eq!(played.stderr, "");
}

#[test]
fn running_out_of_keys_is_a_success_and_shows_the_prompt() {
    let played = Game::from_listing(DIVIDER, &[]).play("2\n4").success();
    assert_eq!(played.rows(), ["3", "n? 4L"]);
}

#[test]
fn a_report_goes_to_standard_error_with_its_line() {
    let played = Game::from_listing(DIVIDER, &[]).play("0\n").failure(1, "6 Number too big, 20:1");
    assert!(played.stderr.contains("20 PRINT 6/n"), "{}", played.stderr);
}

#[test]
fn a_wrong_call_has_status_2_and_names_its_cause() {
    let game = Game::from_listing(DIVIDER, &[]);
    game.folder.write("short", "abc");
    game.folder.write("odd.keys", "\\{300}");
    for (flags, message) in [
        (&["--fast"][..], "invalid option '--fast'"),
        (&["--seed", "-1"], "--seed takes a whole number"),
        (&["--keys", "absent"], "cannot read absent"),
        (&["--keys", "odd.keys"], "\\{300} is above 255"),
        (&["--font", "short"], "a font has 768 bytes, not 3"),
        (&["--replay", "short"], "not a recording"),
        (&["--dump", "absent/dump"], "there is no such folder"),
        (&["--tapes", "short"], "it is not a folder"),
        (&["--trace", "trace"], "--debug"),
    ] {
        assert_eq!(game.play_with("", flags).failure(2, message).stdout, "");
    }
    game.command().arg("--terminal").finish().failure(2, "needs standard output to be a terminal");
    assert!(game.command().arg("--help").finish().success().stdout.contains("--max-seconds N"));
}

#[test]
fn start_begins_at_another_line() {
    let listing = "10 PRINT \"one\": GO TO 30\n20 STOP\n30 PRINT \"two\"";
    let game = Game::from_listing(listing, &["--start", "30"]);
    game.play_with("", &["--start", "20"]).failure(1, "build it with --start 20");
    assert_eq!(game.play_with("", &["--start", "30"]).success().rows(), ["two", "0 OK, 30:1"]);
}

#[test]
fn max_seconds_ends_an_endless_program() {
    for listing in ["10 GO TO 10", "10 PAUSE 60000: GO TO 10"] {
        let played =
            Game::from_listing(listing, &[]).play_with("", &["--max-seconds", "5", "--stats"]);
        let stats = played.success().stderr;
        assert!(stats.starts_with("machine time: 5.0"), "{stats}");
    }
}

#[test]
fn a_zx81_gives_its_time_in_fast_and_as_played() {
    let game = Game::from_listing("10 GOTO 10", &["--machine", "zx81"]);
    let stats = game.play_with("", &["--max-seconds", "10", "--stats"]).success().stderr;
    assert!(
        stats.starts_with("machine time: 10.0") && stats.contains("as played: 40.0"),
        "{stats}"
    );
}

#[test]
fn the_printer_goes_to_its_file() {
    let game = Game::from_listing("10 LPRINT \"total \";6*7", &[]);
    game.play_with("", &["--printer", "paper"]).success();
    assert_eq!(game.folder.text("paper"), "total 42\n");
}

#[test]
fn the_fullest_screen_is_found_behind_a_title_and_questions_and_nothing_is_saved() {
    let picture = "CLS: FOR i=1 TO 8: CIRCLE INK i/2;128,88,i*9: NEXT i: PAUSE 50";
    let listing = format!(
        "10 PRINT \"Press S\"
20 IF INKEY$<>\"s\" THEN GO TO 20
30 INPUT \"Name? \";n$: INPUT \"Level? \";l: IF l<>3 THEN GO TO 30
40 SAVE \"guess\" CODE 0,1: INPUT \"Address? \";a: IF a<32768 THEN STOP
50 {picture}: CLS: PRINT nothing"
    );
    let game = Game::from_listing(&listing, &[]);
    game.play_with("", &["--fullest", "--screenshot", "found.png"]).success();
    let wanted = Game::from_listing(&format!("10 {picture}: PAUSE 0"), &[]);
    wanted.play_with("", &["--screenshot", "wanted.png"]).success();
    assert!(game.folder.read("found.png") == wanted.folder.read("wanted.png"));
    assert!(!game.folder.root().join("guess.tap").exists());
    let silent = Game::from_listing("10 BEEP 1,0", &[]);
    silent.play_with("", &["--fullest", "--screenshot", "listed.png"]).success();
    silent.play_with("", &["--screenshot", "blank.png"]).success();
    assert!(silent.folder.read("listed.png").len() > silent.folder.read("blank.png").len());
    game.play_with("", &["--fullest"]).failure(2, "--screenshot");
}
