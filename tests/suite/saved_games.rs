//! A saved game outlives an edit of its program, and games that share a folder keep their saves.

use crate::harness::{Game, project_path};
use std::fs;
use std::process::Stdio;

const SPECTRUM: &[&str] = &["--machine", "spectrum"];
const ZX81: &[&str] = &["--machine", "zx81"];

/// Builds a listing, and gives it a file that another game has saved.
fn with_save_of(earlier: &Game, file: &str, listing: &str, machine: &[&str]) -> Game {
    let game = Game::from_listing(listing, machine);
    game.folder.write(file, earlier.folder.read(file));
    game
}

#[test]
fn a_zx81_save_outlives_mended_added_and_removed_lines() {
    let listing = "10 REM SCORE KEEPER\n20 LET H=0\n30 CLS\n40 PRINT \"BSET \";H\n50 INPUT C$\n\
        60 IF C$=\"N\" THEN INPUT H\n70 IF C$=\"S\" THEN SAVE \"SCORES\"\n\
        80 IF C$=\"L\" THEN LOAD \"SCORES\"\n85 IF C$=\"A\" THEN LOAD \"\"\n90 GOTO 30\n";
    let first = Game::from_listing(listing, ZX81);
    first.play("N\n77\nS\n").success();

    let mended = with_save_of(&first, "SCORES.p", &listing.replace("BSET", "BEST"), ZX81);
    for keys in ["L\n", "A\n"] {
        assert_eq!(mended.play(keys).success().rows()[0], "BEST 77");
    }
    let edited = listing.replace("10 REM SCORE KEEPER\n", "").replace("70 IF", "65 IF")
        + "67 IF C$=\"S\" THEN LET H=H+1\n";
    let edited = with_save_of(&first, "SCORES.p", &edited, ZX81);
    assert_eq!(edited.play("L\n").success().rows()[0], "BSET 78");
}

#[test]
fn a_renumbered_zx81_game_goes_on_in_its_loop_with_its_poked_remark() {
    let first = Game::from_listing(
        "10 REM X\n20 INPUT A\n30 IF A THEN LOAD \"G\"\n40 POKE 16514,9\n50 LET R=100\n\
         60 FOR I=1 TO 3\n70 IF I=2 THEN SAVE \"G\"\n80 PRINT I;\n85 NEXT I\n90 GOTO R\n\
         95 PRINT \"WRONG\"\n100 PRINT PEEK 16514\n",
        ZX81,
    );
    assert_eq!(first.play("0\n").success().rows()[0], "1239");
    let renumbered = "1 REM X\n2 INPUT A\n3 IF A THEN LOAD \"G\"\n4 POKE 16514,9\n5 LET R=12\n\
        6 FOR I=1 TO 3\n7 IF I=2 THEN SAVE \"G\"\n8 PRINT I;\",\";\n9 NEXT I\n10 GOTO R\n\
        11 PRINT \"WRONG\"\n12 PRINT PEEK 16514\n";
    let later = with_save_of(&first, "G.p", renumbered, ZX81);
    assert_eq!(later.play("1\n").success().rows()[0], "12,3,9");
}

const LOOPING: &str = "10 INPUT a: IF a THEN LOAD \"game\"\n20 LET n$=\"\": FOR i=1 TO 4\n\
    30 IF i=2 THEN SAVE \"game\" LINE 40: STOP\n40 LET n$=n$+STR$ i: NEXT i\n50 CLS : PRINT n$\n";

#[test]
fn a_save_with_a_start_line_outlives_renumbering_and_a_split_line() {
    let first = Game::from_listing(LOOPING, SPECTRUM);
    first.play("0\n").success();
    let renumbered = "100 INPUT a: IF a THEN LOAD \"game\"\n110 LET n$=\"\"\n\
        120 REM the rounds\n130 BORDER 7: CLS : FOR i=1 TO 4: LET n$=n$+\"-\"\n\
        140 IF i=2 THEN SAVE \"game\" LINE 145: STOP\n145 LET n$=n$+\"+\"\n\
        150 LET n$=n$+STR$ i: NEXT i\n160 CLS : PRINT n$\n";
    let later = with_save_of(&first, "game.tap", renumbered, SPECTRUM);
    assert_eq!(later.play("1\n").success().rows()[0], "1+2-+3-+4");

    let computed = renumbered.replace("LINE 145", "LINE 140+10");
    let later = with_save_of(&first, "game.tap", &computed, SPECTRUM);
    assert_eq!(later.play("1\n").success().rows()[0], "12-+3-+4");
}

#[test]
fn neither_another_part_nor_another_program_is_taken_for_an_earlier_version() {
    let first = Game::from_listing(LOOPING, SPECTRUM);
    first.play("0\n").success();
    let other_part = LOOPING.replace("SAVE \"game\"", "SAVE \"part two\"");
    let stranger = "10 INPUT z: LOAD \"game\"\n20 SAVE \"game\" LINE 40\n";
    for listing in [&other_part, stranger] {
        let game = with_save_of(&first, "game.tap", listing, SPECTRUM);
        game.play("1\n").failure(1, "not compiled into this one");
    }
}

#[test]
fn a_zx81_finds_its_save_after_another_game_has_saved_under_that_name() {
    let game = Game::from_listing(
        "10 INPUT A\n20 IF A=0 THEN LOAD \"GAME\"\n30 SAVE \"GAME\"\n40 PRINT A\n",
        ZX81,
    );
    let other =
        Game::from_listing("10 LET Z=1\n20 CLS\n30 FAST\n40 SAVE \"GAME\"\n50 STOP\n", ZX81);
    let folder = ["--tapes", game.folder.root().to_str().unwrap()];
    other.play_with("", &folder).success();
    game.play("5\n").success();
    other.play_with("", &folder).success();
    fs::remove_file(game.folder.path("GAME.p.1.bak")).unwrap();
    assert_eq!(game.play("0\n").success().rows()[0], "5");
}

#[test]
fn games_that_save_to_one_tape_at_once_lose_no_block() {
    const GAMES: usize = 4;
    const BLOCKS: usize = 12;
    // Each block is a header of 21 bytes, and 5 for its one byte of data.
    const BLOCK_LENGTH: usize = 26;
    let listing = format!("10 INPUT a: FOR i=1 TO {BLOCKS}: SAVE \"all\" CODE a+i,1: NEXT i\n");
    let game = Game::from_listing(&listing, SPECTRUM);
    let start = |number: usize| {
        let keys = game.folder.write(&format!("{number}.keys"), format!("{}\n", 100 * number));
        game.command().args(["--headless", "--keys"]).arg(keys).stdout(Stdio::null()).spawn()
    };
    for running in (1..=GAMES).map(start).collect::<Vec<_>>() {
        assert!(running.unwrap().wait().unwrap().success());
    }
    assert_eq!(game.folder.read("all.tap").len(), GAMES * BLOCKS * BLOCK_LENGTH);
}

#[test]
fn a_row_of_the_first_record_still_says_whose_a_save_is() {
    let release = project_path("tests/released/770656b");
    let game = Game::from_file(&release.join("archive/climb.tap"), SPECTRUM);
    for file in ["best.tap", ".bas2rs-savers"] {
        game.folder.write(file, fs::read(release.join("tapes").join(file)).unwrap());
    }
    let screen = fs::read_to_string(release.join("climb.screen")).unwrap();
    let played = game.play("1\n").success();
    assert_eq!((played.stdout, played.stderr), (screen.replace('\r', ""), String::new()));

    game.play("200\n").success();
    assert_eq!(game.folder.text(".bas2rs-savers").lines().count(), 1);
    assert_eq!(game.play("1\n").success().rows()[0], "best 200");
}

#[test]
fn a_save_may_hold_values_and_lack_variables_that_this_version_never_would() {
    let listing = "10 INPUT a: IF a THEN LOAD \"g\"\n20 LET w$=\"oak\": SAVE \"w\" DATA w$()\n\
        30 LOAD \"w\" DATA w$(): LET n=2.5\n40 SAVE \"g\" LINE 50\n50 CLS : PRINT n*2\n";
    let first = Game::from_listing(listing, SPECTRUM);
    first.play("0\n").success();
    let listed = first.folder.bas2rs(&["list", "g.tap", "--machine", "spectrum"]).success();
    assert!(listed.stdout.contains("2.5"), "{}", listed.stdout);

    let edited = listing.replace("n=2.5", "n=2: LET lives=3") + "60 PRINT lives\n";
    let played = with_save_of(&first, "g.tap", &edited, SPECTRUM).play("1\n");
    assert_eq!(played.rows(), ["5", "2 Variable not found, 60:1"]);
}
