//! `--record` and `--replay` without a display. The terminal's and window's tests record live games.

use crate::harness::{Game, project_path};

#[test]
fn a_game_of_muncher_replays_to_the_same_screen() {
    let game = Game::from_file(&project_path("programs/muncher2.bas"), &[]);
    let keys = format!("1\n1{}", "55557777888866665\\{0}".repeat(8));
    let played = game.play_with(&keys, &["--seed", "9", "--record", "log", "--stats"]).success();
    let replayed = game.play_with("", &["--replay", "log", "--stats"]).success();
    assert_eq!((&replayed.stdout, &replayed.stderr), (&played.stdout, &played.stderr));
    assert_ne!(played.stdout, game.play_with("1\n1", &["--seed", "9"]).stdout);
}

#[test]
fn a_recording_stops_where_its_run_was_stopped() {
    let game = Game::from_listing("10 LET n=0\n20 LET n=n+1: PRINT AT 0,0;n: GO TO 20", &[]);
    let played = game.play_with("", &["--max-seconds", "3", "--record", "log"]).success();
    assert_eq!(game.play_with("", &["--replay", "log"]).success().stdout, played.stdout);
}

#[test]
fn a_written_recording_feeds_each_source() {
    let game = Game::from_listing("10 PRINT IN 31;\" \";PEEK 23672;\" \";INKEY$\n20 GO TO 20", &[]);
    game.folder.write("log", "bas2rs recording 1\nin 18\nframes 300\ninkey 122\nbreak 9000000\n");
    let replayed = game.play_with("", &["--replay", "log"]).failure(1, "L BREAK into program");
    assert_eq!(replayed.rows()[0], "18 44 z");

    game.folder.write("log", "bas2rs recording 1\nkey 13\n");
    game.play_with("", &["--replay", "log"]).failure(1, "line 10: the recording does not fit");
}

/// With the test above, this holds every source of version 1, which later releases must read.
#[test]
fn a_written_recording_starts_pauses_and_is_interrupted() {
    let listing = "10 PRINT \"skipped\"\n20 PAUSE 500: PRINT PEEK 23560: INPUT a$";
    let game = Game::from_listing(listing, &["--start", "20"]);
    let opening = "bas2rs recording 1\nstart 20\npause 3\npeek 65\nkey 104 *2\n";
    game.folder.write("log", format!("{opening}interrupt 17\n"));
    let replayed = game.play_with("", &["--replay", "log"]).failure(1, "H STOP in INPUT");
    assert_eq!(replayed.rows()[0], "65");

    game.folder.write("log", format!("{opening}quit 90000000\n"));
    assert_eq!(game.play_with("", &["--replay", "log"]).success().rows(), ["65", "\"hhL\""]);
}

#[test]
fn every_kind_of_break_is_continued_and_changes_nothing() {
    let listing = "\
10 LET t=0: FOR i=1 TO 900: GO SUB 90: NEXT i
20 FOR i=1 TO 50: PRINT i: NEXT i
30 PAUSE 0: INPUT \"n? \";n: PRINT t+n: STOP
90 LET t=t+i: RETURN";
    let game = Game::from_listing(listing, &[]);
    let go_on = "key 232\n";
    let log = [
        "bas2rs recording 1\nbreak 2000000\n",
        // N and then BREAK at `scroll?`, and BREAK in the PAUSE.
        "key 110\n",
        "interrupt 13\n",
        "interrupt 21\n",
        // STOP as the answer, and BREAK between its digits.
        "key 226\nkey 13\n",
        "key 52\ninterrupt 17\n",
        "key 50\nkey 13\n",
    ];
    game.folder.write("log", log.join(go_on));
    let replayed = game.play_with("", &["--replay", "log"]).success();
    assert_eq!(replayed.stdout, game.play_with("a42\n", &[]).success().stdout);
    assert!(replayed.stdout.contains("405492"));

    // The letter did nothing there when release 187bcd2 recorded it.
    game.folder.write("log", "bas2rs recording 1\nbreak 2000000\nkey 99\n");
    game.play_with("", &["--replay", "log"]).failure(1, "L BREAK into program");
}

#[test]
fn a_zx81_continues_on_a_fresh_screen_when_one_is_full() {
    let game =
        Game::from_listing("10 FOR I=1 TO 24\n20 PRINT I\n30 NEXT I", &["--machine", "zx81"]);
    game.folder.write("log", "bas2rs recording 1\nkey 232\n");
    assert_eq!(game.play_with("", &["--replay", "log"]).success().rows(), ["23", "24", "0/30"]);
}

#[test]
fn a_game_refuses_another_machines_recording() {
    let game = Game::from_listing("10 PRINT 1", &[]);
    game.folder.write("log", "bas2rs recording 1\n# \"program\" on the TS2068\n");
    let refusal = "recorded on the TS2068, and this game is for the ZX Spectrum";
    let replayed = game.play_with("", &["--replay", "log"]);
    assert!(replayed.status != Some(0) && replayed.stderr.contains(refusal), "{}", replayed.stderr);
}

#[test]
fn what_a_ts1000_records_and_saves_says_so() {
    let listing = "10 SAVE \"SAVED\"";
    let game = Game::from_listing(listing, &["--machine", "ts1000"]);
    game.play_with("", &["--record", "log", "--tapes", "."]).success();
    let said = game.folder.bas2rs(&["list", "SAVED.p"]).success().stderr;
    assert!(said.contains("machine: TS1000"), "{said}");

    game.folder.write("program.bas", listing);
    let said = game.folder.bas2rs(&["run", "program.bas", "--", "--replay=log"]).success().stderr;
    assert!(said.contains("TS1000 (the recording was made on it)"), "{said}");
}
