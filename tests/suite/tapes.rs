//! SAVE and LOAD in built programs, and tapes that hold more than one program.

use crate::harness::{Finish, Folder, Game, Outcome};
use std::fs;

const SPECTRUM: &[&str] = &["--machine", "spectrum"];

/// The tape that `bas2rs list` makes of a listing.
fn tape_of(name: &str, listing: &str) -> Vec<u8> {
    let (folder, source) = (Folder::new(), format!("{name}.bas"));
    folder.write(&source, listing);
    folder.bas2rs(&["list", &source, "--machine", "spectrum", "-o", "out.tap"]).success();
    folder.read("out.tap")
}

fn game_from(tape: &[u8]) -> Game {
    Game::from_file(&Folder::new().write("whole.tap", tape), SPECTRUM)
}

#[test]
fn a_high_score_table_comes_back_on_the_next_run() {
    let game = Game::from_listing(
        "10 DIM h(2): ON ERR GO TO 30\n20 LOAD \"scores\" DATA h()\n\
         30 ON ERR RESET : LET h(2)=h(2)+1.5: SAVE \"scores\" DATA h(): CLS : PRINT h(2)\n",
        &[],
    );
    for total in ["1.5", "3", "4.5"] {
        assert_eq!(game.play_with("", &["--tapes", "saves"]).success().rows()[0], total);
    }
    assert!(game.folder.path("saves/scores.tap").is_file());
}

#[test]
fn a_ts2068s_own_save_names_its_machine_once() {
    let listing = "# machine: ts2068\n10 SAVE \"sv\" LINE 30: SAVE \"sv\" CODE 40000,2\n\
        20 SAVE \"sv\" LINE 30: VERIFY \"sv\": VERIFY \"sv\" CODE : LOAD \"sv\"\n30 CLS\n";
    let game = Game::from_listing(listing, &[]);
    assert_eq!(game.play("x x x").success().rows(), ["0 OK, 30:1"]);
    assert_eq!(game.folder.read("sv.tap").windows(6).filter(|it| it == b"bas2rs").count(), 1);
    let checked = game.folder.bas2rs(&["check", "sv.tap", "--json"]).success();
    assert!(checked.stdout.contains("the tape says so"), "{}", checked.stdout);
}

#[test]
fn a_saved_game_goes_on_inside_its_loop() {
    let game = Game::from_listing(
        "10 INPUT a: IF a THEN LOAD \"game\"\n20 LET n$=\"\": FOR i=1 TO 4: LET n$=n$+STR$ i\n\
         30 IF i=2 THEN SAVE \"game\" LINE 40: STOP\n40 NEXT i: CLS : PRINT n$\n",
        SPECTRUM,
    );
    assert_eq!(game.play("0\n").success().rows(), ["9 STOP statement, 30:3"]);
    assert_eq!(game.play("1\n").success().rows()[0], "1234");
    assert_eq!(game_from(&game.folder.read("game.tap")).play("").success().rows()[0], "1234");
}

#[test]
fn a_zx81_goes_on_after_its_save_with_its_screen() {
    let game = Game::from_listing(
        "10 INPUT A\n20 IF A THEN LOAD \"GAME\"\n30 LET B=7\n40 PRINT \"BEFORE\"\n\
         50 SAVE \"GAME\"\n60 PRINT B+A\n",
        &["--machine", "zx81"],
    );
    let rows = ["BEFORE", "7", "0/60"];
    assert_eq!(game.play("0\n").success().rows(), rows);
    assert_eq!(game.play("1\n").success().rows(), rows);
    assert_eq!(Game::from_file(&game.folder.path("GAME.p"), &[]).play("").success().rows(), rows);
}

#[test]
fn a_zx81_loads_its_save_and_not_an_older_file_in_capitals() {
    let listing = "10 INPUT A\n20 IF A=0 THEN LOAD \"GAME\"\n30 IF A=1 THEN LOAD \"\"\n\
        40 SAVE \"GAME\"\n50 PRINT A\n";
    let game = Game::from_listing(listing, &["--machine", "zx81"]);
    game.play("5\n").success();
    fs::rename(game.folder.path("GAME.p"), game.folder.path("GAME.P")).unwrap();
    assert_eq!(game.play("0\n").success().rows()[0], "5");
    game.play("6\n").success();
    for answer in ["0\n", "1\n"] {
        assert_eq!(game.play(answer).success().rows()[0], "6");
    }
}

#[test]
fn a_built_in_block_gives_way_only_to_the_same_programs_save() {
    // It loads the block twice, so that the second time it has gone by.
    let listing = "10 LOAD \"pic\" CODE : LET a=PEEK 40000: LOAD \"pic\" CODE\n\
        20 CLS : PRINT a;PEEK 40000\n30 INPUT n: POKE 40000,n: SAVE \"pic\" CODE 40000,1\n";
    let other =
        Game::from_listing("10 INPUT n: POKE 40000,n: SAVE \"pic\" CODE 40000,1\n", SPECTRUM);
    other.play("1\n").success();
    let (folder, block) = (other.folder.root().to_str().unwrap(), other.folder.read("pic.tap"));
    let with_block = |listing: &str| game_from(&[tape_of("game", listing), block.clone()].concat());
    let (game, edited) = (with_block(listing), with_block(&format!("5 REM mended\n{listing}")));
    let play = |game: &Game, keys| {
        let played = game.play_with(keys, &["--tapes", folder]).success();
        (played.rows()[0].to_owned(), played.stderr.contains("not known which program"))
    };

    other.play("2\n").success();
    assert_eq!(play(&game, "3\n"), ("11".into(), false));
    assert_eq!(play(&game, ""), ("33".into(), false));
    other.play("4\n").success();
    assert_eq!(play(&game, ""), ("33".into(), false));
    assert_eq!(play(&edited, ""), ("33".into(), false));
    fs::remove_file(other.folder.path(".bas2rs-savers")).unwrap();
    assert_eq!(play(&game, ""), ("44".into(), true));

    // The block of a game whose own tape lies in the folder is nobody's save.
    let its_tape = [tape_of("pic", "10 LOAD \"\" CODE\n"), other.folder.read("pic.tap")];
    other.folder.write("pic.tap", its_tape.concat());
    assert_eq!(play(&game, ""), ("11".into(), false));
}

#[test]
fn a_loader_reaches_its_code_and_the_programs_after_it() {
    let maker = Game::from_listing("10 POKE 40000,42: SAVE \"bytes\" CODE 40000,1\n", SPECTRUM);
    maker.play("").success();
    let tape = [
        tape_of("loader", "10 CLEAR 39999: LET a=1: LOAD \"\" CODE : LOAD \"second\"\n"),
        maker.folder.read("bytes.tap"),
        tape_of("unused", "10 PRINT \"WRONG\"\n"),
        tape_of("second", "10 POKE 40000,PEEK 40000+1: LOAD \"\"\n"),
        tape_of("third", "10 PRINT PEEK 40000: PRINT a\n"),
    ];
    let played = game_from(&tape.concat()).play("").failure(1, "2 Variable not found, 10:2");
    let names = ["Bytes: bytes", "Program: unused", "Program: second", "Program: third", "43"];
    assert_eq!(played.rows()[..5], names);
}

#[test]
fn merge_adds_the_lines_of_a_later_program_and_keeps_variables_and_data() {
    let first = "10 READ a: MERGE \"more\"\n20 READ b: PRINT a;b\n30 PRINT \"OLD\"\n90 DATA 1,2\n";
    let tape = [tape_of("first", first), tape_of("more", "30 PRINT \"NEW\"\n40 STOP\n")];
    let rows = ["Program: more", "12", "NEW", "9 STOP statement, 40:1"];
    assert_eq!(game_from(&tape.concat()).play("").success().rows(), rows);
}

#[test]
fn a_port_goes_on_after_merge_with_the_variables_that_it_had() {
    let first = "10 LET a=4: LET n$=\"four\": MERGE \"more\"\n20 PRINT n$: GO SUB 100: STOP\n";
    let more = "15 PRINT \"skipped\"\n100 PRINT a*a: RETURN\n";
    let tape = [tape_of("first", first), tape_of("more", more)];
    let folder = Folder::new();
    let game = Game::from_file(&folder.write("game.tap", tape.concat()), &["--port"]);
    assert_eq!(game.play("").success().rows()[..3], ["Program: more", "four", "16"]);
}

/// The screens are those of the Spectrum's and the TS2068's ROMs, which agree.
#[test]
fn merge_skips_the_lines_that_it_replaces_even_with_the_same_text() {
    let first = "10 PRINT 1\n20 MERGE \"\"\n30 PRINT 3\n40 PRINT 4\n";
    for later in ["30 PRINT 3\n", "20 PRINT \"a longer line\"\n30 PRINT 5\n"] {
        let tape = [tape_of("first", first), tape_of("more", later)];
        let rows = ["1", "Program: more", "4", "0 OK, 40:1"];
        assert_eq!(game_from(&tape.concat()).play("").success().rows(), rows);
    }
}

/// A tape of one program, with these bytes for its variables and this for its auto-start line.
fn tape_with(listing: &str, variables: &[u8], start: u16) -> Vec<u8> {
    const TEXT_OFFSET: usize = 24;
    let plain = tape_of("plain", listing);
    let text = &plain[TEXT_OFFSET..plain.len() - 1];
    let words = [(text.len() + variables.len()) as u16, start, text.len() as u16];
    let header = [&b"\0\0made up   "[..], words.map(u16::to_le_bytes).as_flattened()].concat();
    let framed = |block: Vec<u8>| {
        let parity = block.iter().fold(0, |parity, byte| parity ^ byte);
        [&(block.len() as u16 + 1).to_le_bytes(), &block[..], &[parity]].concat()
    };
    [header, [&[0xFF], text, variables].concat()].map(framed).concat()
}

#[test]
fn an_auto_start_line_of_16384_is_none() {
    let tape = tape_with("10 PRINT \"FIRST\"\n", &[], 16384);
    assert_eq!(game_from(&tape).play("").success().rows()[0], "FIRST");
}

#[test]
fn an_end_marker_among_the_saved_variables_hides_new_ones() {
    let a_is_5_then_the_end = [b'a', 0, 0, 5, 0, 0, 0x80];
    let tape = tape_with("10 LET a=a+1: PRINT a: LET b=1: PRINT b\n", &a_is_5_then_the_end, 10);
    assert_eq!(game_from(&tape).play("").rows(), ["6", "2 Variable not found, 10:4"]);
}

#[test]
fn a_program_that_was_not_compiled_in_stops_the_run() {
    let game = Game::from_listing("10 LOAD \"other\"\n", SPECTRUM);
    game.play("").failure(1, "R Tape loading error");
    game.folder.write("other.tap", tape_of("other", "10 PRINT \"ANOTHER PROGRAM\"\n"));
    game.play("").failure(1, "not compiled into this one");
}

#[test]
fn start_keeps_the_variables_that_a_tape_was_saved_with() {
    let maker = Game::from_listing(
        "10 LET a=5: DIM b$(3): LET b$=\"kept\": SAVE \"v\" LINE 10: STOP\n20 PRINT a;b$\n",
        SPECTRUM,
    );
    maker.play("").success();
    let game = Game::from_file(&maker.folder.path("v.tap"), &["--machine=spectrum", "--start=20"]);
    assert_eq!(game.play("").success().rows(), ["5kep", "0 OK, 20:1"]);
}

#[test]
fn a_name_stays_in_the_folder_and_a_strange_file_is_kept() {
    let game = Game::from_listing("10 SAVE \"../up\" CODE 0,1: SAVE \"mine\" CODE 0,1\n", &[]);
    game.folder.write("saves/mine.tap", "not a tape");
    game.play_with("", &["--tapes", "saves"]).success();
    assert!(!game.folder.path("up.tap").exists());
    assert!(game.folder.path("saves/%2E%2E%2Fup.tap").exists());
    assert_eq!(game.folder.text("saves/mine.tap.1.bak"), "not a tape");
}

/// Fills and saves 20,000 bytes, or with an answer of 0 loads them and shows both ends.
#[cfg(unix)]
const BIG_SAVE: &str = "10 DIM a$(20000): INPUT n\n\
    20 IF n THEN LET a$(1)=STR$ n: LET a$(20000)=STR$ n: SAVE \"big\" DATA a$(): STOP\n\
    30 LOAD \"big\" DATA a$(): CLS : PRINT a$(1);a$(20000)\n";

/// Saves with a limit on the size of files that the tape passes when it is partly written.
#[cfg(unix)]
fn save_beyond_a_size_limit(game: &Game, preparation: &str) -> Outcome {
    let script = format!("{preparation} ulimit -c 0; ulimit -f 8; exec \"$0\" --headless");
    game.folder.command("sh").args(["-c", &script]).arg(&game.binary).finish_with(b"2\n")
}

#[cfg(unix)]
#[test]
fn a_program_killed_in_the_middle_of_a_save_leaves_the_old_file_whole() {
    let game = Game::from_listing(BIG_SAVE, &[]);
    game.play("1\n").success();
    let old = game.folder.read("big.tap");

    // Passing the limit raises a signal that kills.
    assert_eq!(save_beyond_a_size_limit(&game, "").status, None);
    let mut files = fs::read_dir(game.folder.root()).unwrap().map(|file| file.unwrap().path());
    let draft = files.find(|file| file.extension().is_some_and(|end| end == "tmp")).unwrap();
    assert!((1..old.len()).contains(&fs::read(&draft).unwrap().len()));

    assert_eq!(game.folder.read("big.tap"), old);
    assert_eq!(game.play("0\n").success().rows()[0], "11");
    assert!(!draft.exists());
    game.play("3\n").success();
    assert_eq!(game.play("0\n").success().rows()[0], "33");
}

#[cfg(unix)]
#[test]
fn a_full_disk_gives_a_report_and_changes_nothing() {
    let game = Game::from_listing(BIG_SAVE, &[]);
    game.play("1\n").success();
    let count_files = || fs::read_dir(game.folder.root()).unwrap().count();
    let before = (game.folder.read("big.tap"), count_files());
    save_beyond_a_size_limit(&game, "trap '' XFSZ;")
        .failure(1, "J Invalid I/O device")
        .failure(1, "cannot write");
    assert_eq!((game.folder.read("big.tap"), count_files()), before);
}

#[test]
fn a_damaged_file_gives_a_report() {
    let game = Game::from_listing(
        "10 INPUT a: IF a THEN SAVE \"d\" CODE 30000,9\n20 LOAD \"d\" CODE\n",
        &[],
    );
    game.play("1\n").success();
    let mut tape = game.folder.read("d.tap");
    *tape.last_mut().unwrap() ^= 1;
    game.folder.write("d.tap", &tape);
    game.play("0\n").failure(1, "R Tape loading error").failure(1, "d.tap is damaged");
}

#[test]
#[ignore = "needs listbasic and tzxlist"]
fn other_tools_read_what_is_saved() {
    let lines = [
        "10 DIM n(3): DIM t$(2,4)",
        "20 SAVE \"all\" LINE 30",
        "30 SAVE \"all\" DATA n()",
        "40 SAVE \"all\" DATA t$()",
        "50 SAVE \"all\"SCREEN$",
    ];
    let game = Game::from_listing(&lines.join("\n"), SPECTRUM);
    game.play("").success();

    let read_by = |tool| game.folder.command(tool).arg("all.tap").finish().success();
    let listed = read_by("listbasic");
    let squeezed = |line: &&str| line.replace(' ', "");
    assert!(listed.rows().iter().map(squeezed).eq(lines.iter().map(squeezed)), "{listed:?}");

    let Outcome { stdout, .. } = read_by("tzxlist");
    for header in ["\" LINE 30", "\" DATA N()", "\" DATA T$()", "Bytes: \"all       \""] {
        assert!(stdout.contains(header), "no {header:?} in:\n{stdout}");
    }
    assert_eq!(stdout.matches("(PASS)").count(), 8, "{stdout}");
}

#[test]
fn variables_are_saved_in_the_order_of_their_making() {
    let listing = "10 LET k=5: LET h=.5: DIM a(2): LET a$=\"x\": FOR i=1 TO 3: LET t=i*2: NEXT i\n\
        20 GO SUB 100: FOR j=1 TO 2: IF j=2 THEN SAVE \"g\" LINE 30\n25 NEXT j\n\
        30 PRINT k;h;t;i;j;loc: STOP\n100 LET loc=7: LET loc=loc+1: RETURN\n";
    let [optimised, plain] = [&[][..], &["--plain"]].map(|flags| {
        let game = Game::from_listing(listing, flags);
        game.play("").success();
        game.folder.read("g.tap")
    });
    assert_eq!(optimised, plain);
}
