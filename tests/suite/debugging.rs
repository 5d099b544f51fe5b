//! Finding a fault in a listing: `--debug`, `--trace` and `--start`.

use crate::harness::{Folder, Game};

const TYPO: &str = "10 DIM n(3): LET total=0\n20 FOR i=1 TO 3: GO SUB 100: NEXT i\n30 STOP\n\
    100 READ n(i): IF i=3 THEN LET total=n(i+1)+totl\n110 RETURN\n900 DATA 4,5\n910 DATA 6\n";

#[test]
fn a_debug_build_explains_its_report() {
    let played = Game::from_listing(TYPO, &["--debug"]).play("").failure(1, "");
    let expected = "3 Subscript wrong, 100:3
  100:3 LET total=n(i+1)+totl
  total = 0
  n(i+1) is out of range: it asks for (4), and the DIM is n(3)
  i = 3
  totl has no value
  last DATA read: line 910
  GO SUB stack, next RETURN first: 20:3
";
    assert!(played.stderr.contains(expected), "{}", played.stderr);
}

#[test]
fn a_debug_build_explains_a_zx81s_report() {
    let listing = "10 LET A$=\"ABC\"\n20 LET N=4\n30 PRINT A$(N)\n";
    let game = Game::from_listing(listing, &["--debug", "--machine", "zx81"]);
    game.play("").failure(1, "3/30").failure(1, "has 3 characters").failure(1, "N = 4");
}

#[test]
fn the_trace_has_each_line_as_it_runs() {
    let listing = "10 FOR i=1 TO 2: GO SUB 40\n20 NEXT i\n30 STOP\n40 REM sub\n50 RETURN\n";
    let game = Game::from_listing(listing, &["--debug"]);
    game.play_with("", &["--trace", "trace"]).success();
    let turn = "40 REM sub\n50 RETURN\n20 NEXT i\n";
    let expected = format!("10 FOR i=1 TO 2: GO SUB 40\n{turn}10:2 GO SUB 40\n{turn}30 STOP\n");
    assert_eq!(game.folder.text("trace"), expected);
}

#[test]
fn with_no_terminal_it_ends_by_listing_the_variables() {
    let folder = Folder::new();
    let listing = "10 DIM n(9): LET n(2)=.5: LET a$=\"x\": FOR i=1 TO 3: GO SUB 30\n\
        20 STOP\n30 LET z=1: INPUT q\n";
    folder.write("p.bas", listing);
    let run = |flags: &[&str]| folder.bas2rs(&[&["run", "p.bas"], flags].concat()).success().stderr;
    let variables = "Variables:\n  a$ = \"x\"\n  i = 1 (FOR ... TO 3 STEP 1)\n  \
        n(9) = 0, 0.5, 0, 0, 0, 0, 0, 0, ...\n";
    assert!(run(&["--trace", "trace"]).ends_with(&format!("{variables}  z = 1\n")));
    let stack = "GO SUB stack, next RETURN first: 10:6\n";
    let expected = format!("Breakpoint at 30:1 LET z=1\n{variables}{stack}");
    let paused = run(&["--break", "20", "--break=30"]);
    assert!(paused.ends_with(&expected), "{paused}");
    folder.bas2rs(&["run", "p.bas", "--break", "31"]).failure(2, "past the last line");
}

#[test]
fn a_trace_needs_a_debug_build() {
    Game::from_listing(TYPO, &[]).play_with("", &["--trace", "trace"]).failure(2, "--debug");
}

#[test]
fn a_binary_starts_where_it_is_told_or_says_why_not() {
    let listing = "10 LET a=2: PRINT \"FIRST\"\n20 PRINT \"SECOND\"\n30 PRINT a\n";
    let started = ["SECOND", "2 Variable not found, 30:1"];
    assert_eq!(Game::from_listing(listing, &["--start", "15"]).play("").rows(), started);
    let debug = Game::from_listing(listing, &["--debug"]);
    assert_eq!(debug.play_with("", &["--start", "20"]).rows(), started);
    Game::from_listing(listing, &[]).play_with("", &["--start", "20"]).failure(1, "--start 20");
}

#[test]
fn a_profile_adds_up_to_the_machine_time_and_puts_the_dearest_line_first() {
    let filler: String = (100..300).map(|line| format!("{line} REM\n")).collect();
    let listing = format!(
        "10 LET far=900: FOR i=1 TO 50\n20 LET s=SQR i\n30 GO SUB far\n40 NEXT i: GO SUB far: STOP\n{filler}900 RETURN\n"
    );
    let played =
        Game::from_listing(&listing, &["--debug"]).play_with("", &["--profile", "--stats"]);
    let rows: Vec<Vec<&str>> =
        played.stderr.lines().map(|row| row.split_whitespace().collect()).collect();
    let row = |first: &str| rows.iter().position(|row| row.first() == Some(&first)).unwrap();
    let number = |text: &str| text.trim_end_matches('%').parse::<f64>().unwrap();
    let lines = &rows[row("Line") + 1..row("The")];
    assert_eq!((lines[0][0], lines[0][1], lines[1][0]), ("20", "50", "30"));
    assert_eq!(rows[row("40")][1], "50", "a RETURN starts no run");
    assert!(rows[row("The")].ends_with(&["starting", "up"]));
    assert!(number(lines[1][4]) > number(lines[1][3]) * 0.8, "most of line 30 is its search");
    let total = rows[row("In")][2];
    assert_eq!(total, rows[row("machine")][2]);
    let sum: f64 = lines.iter().map(|line| number(line[2])).sum();
    assert!((sum / number(total) - 1.0).abs() < 0.02, "{}", played.stderr);

    let exact = Game::from_listing(&listing, &[]);
    assert!(exact.play_with("", &["--stats"]).stderr.contains(total));
    exact.play_with("", &["--profile"]).failure(2, "--debug");
}
