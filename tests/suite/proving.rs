//! An export plays its port beside the exact build, and takes back the liberties that show.

use crate::harness::{Folder, Outcome};

/// Exports a listing to `port`, and gives what was said.
fn export(folder: &Folder, listing: &str, recorded: Option<&str>) -> Outcome {
    folder.write("game.bas", listing);
    let mut arguments = vec!["emit", "game.bas", "--machine", "spectrum", "--crate", "port"];
    if let Some(readings) = recorded {
        folder.write("log", format!("bas2rs recording 1\n{readings}"));
        arguments.extend(["--recording", "log"]);
    }
    folder.bas2rs(&arguments)
}

fn typed(text: &str) -> String {
    text.bytes().chain([13]).map(|code| format!("key {code}\n")).collect()
}

#[track_caller]
fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "no {wanted:?} in:\n{text}");
}

#[test]
fn a_rounding_that_shows_is_taken_back_for_its_variable_alone() {
    // Ten tenths are 1 to the ROM's eight digits, but its last bits are not those of an f64.
    let listing = "10 LET t=0: LET h=2.5\n20 FOR i=1 TO 10: LET t=t+.1: LET h=h*2: NEXT i\n\
        30 PRINT t-1,h\n";
    let folder = Folder::new();
    let said = export(&folder, listing, None).success().stderr;
    assert_has(&said, "Took back numbers:t. ");
    assert_has(&said, "The port agrees");
    assert_has(&folder.text("port/README.md"), "Remains, but not for `t`");
    assert_has(&folder.text("port/src/main.rs"), "Number");
}

#[test]
fn an_answer_that_names_a_variable_makes_it_visible() {
    let listing = "10 LET cash=INT (RND*9)+20: LET day=INT (RND*7)\n\
        20 INPUT \"Stake? \";stake: PRINT stake,cash,day\n";
    let folder = Folder::new();
    let said = export(&folder, listing, Some(&typed("cash"))).success().stderr;
    assert_has(&said, "Took back variables:cash. ");
    assert!(folder.path("port/tests/runs/recorded-at-5.screen").is_file());

    // The recording stays, and still counts.
    assert_has(&export(&folder, listing, None).success().stderr, "Took back variables:cash. ");
}

#[test]
fn the_clock_and_stray_keys_cost_no_liberty() {
    let listing = "10 LET p=INT (RND*9)\n20 LET k$=INKEY$: PRINT AT 0,0;p,PEEK 23672\n\
        30 IF k$=\"p\" THEN INPUT n: LET p=p+n\n40 GO TO 20\n";
    let recorded = "inkey 0\nframes 7\ninkey 0\nbreak 5000\n";
    let said = export(&Folder::new(), listing, Some(recorded)).success().stderr;
    assert_has(&said, "only up to its first BREAK");
    assert_has(&said, "screens of 4 runs");
    assert!(!said.contains("Took back") && !said.contains("differs"), "{said}");

    let misfit = export(&Folder::new(), listing, Some(&typed("1")));
    misfit.failure(1, "does not fit this program");
}

#[test]
fn a_literal_port_says_why() {
    let folder = Folder::new();
    folder.write("game.bas", "10 LET a=1: PRINT PEEK (PEEK 23627+256*PEEK 23628)\n");
    let said = folder.bas2rs(&["emit", "game.bas", "--port"]).success().stderr;
    assert_has(&said, "is literal, with a state for each line, because it finds its variables");
}

#[test]
fn a_port_that_thinks_faster_is_not_blamed_for_it() {
    let listing = "10 INPUT n\n20 FOR i=1 TO 200000: LET n=n+1: NEXT i\n30 PRINT n\n";
    let said = export(&Folder::new(), listing, None).success().stderr;
    assert!(said.contains("The port agrees") && !said.contains("Took back"), "{said}");
}

#[test]
fn a_variable_that_the_basic_never_set_is_reported_and_costs_no_liberty() {
    let listing = "10 INPUT n: IF n>200 THEN LET bonus=RND\n20 PRINT n+bonus\n";
    let said = export(&Folder::new(), listing, None).success().stderr;
    assert_has(&said, "the BASIC itself stops with \"2 Variable not found, 20:1\"");
    assert!(!said.contains("Took back"), "{said}");
}
