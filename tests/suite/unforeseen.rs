//! A default build does as `--plain` does, even with what the compiler could not foresee.
//!
//! `tests/cases/unforeseen` has the cases whose result is a screen of the ROM's.

use crate::harness::{Folder, Game};

const SPECTRUM: &[&str] = &["--machine", "spectrum"];

#[test]
fn a_saved_game_may_hold_values_that_the_listing_never_gives() {
    let listing = "10 LET lives=3: DIM a(3): INPUT q: IF q THEN LOAD \"game\"\n\
        20 SAVE \"game\" LINE 30\n30 CLS : PRINT lives: LET a(lives)=1\n";
    let game = Game::from_listing(listing, SPECTRUM);
    game.play("0\n").success();
    // As if its player had typed LET lives=99 before saving.
    let mut tape = game.folder.read("game.tap");
    let lives = tape.windows(4).position(|bytes| bytes == b"\xF3\0\0\x03").unwrap() + 3;
    tape[lives] = 99;
    *tape.last_mut().unwrap() ^= 3 ^ 99;
    game.folder.write("game.tap", tape);
    assert_eq!(game.play("1\n").rows(), ["99", "3 Subscript wrong, 30:3"]);
}

#[test]
fn a_string_that_looks_like_our_rust_stays_as_it_is() {
    let folder = Folder::new();
    let texts = ["const DATA_: DataList = &[", "row_number!(0);", "// x", "zx.print(("];
    for text in texts {
        let long = format!("{}{text}", " ".repeat(84));
        folder.write(
            "a.bas",
            format!("10 PRINT \"{text}\": READ a$: DATA \"{text}\",\"{long}{long}\""),
        );
        let rust = folder.bas2rs(&["emit", "a.bas"]).success().stdout;
        assert!(rust.contains(&format!("zx.println({text:?})")), "{rust}");
        let rows = rust.split("\\\n").map(str::trim_start);
        let joined = rows.collect::<String>().replace("\\x20", " ");
        assert!(joined.contains(&format!("\"{long}{long}\"")), "{rust}");
    }
}

#[test]
fn assigning_a_variable_that_a_trapped_fn_hides_stops_with_the_cause() {
    let listing = "10 DEF FN f(x)=1/x: ON ERR GO TO 20: PRINT FN f(0)\n20 ON ERR RESET: LET x=2\n";
    let played = Game::from_listing(listing, &[]).play("");
    assert_eq!(played.status, Some(1));
    assert!(
        played.stderr.contains("line 20: ON ERR trapped an error inside a FN"),
        "{}",
        played.stderr
    );
}

#[test]
fn free_after_a_string_was_worked_out_stops_with_the_cause() {
    let listing = "10 INPUT n: LET a$=\"abc\": GO TO n\n20 PRINT LEN (a$+a$)+FREE\n\
        30 PRINT CHR$ 65;PEEK 23653\n40 PRINT VAL \"1+1\"+FREE\n\
        50 LET a$=a$+STR$ FREE: PRINT FREE;a$+a$\n";
    let game = Game::from_listing(listing, &[]);
    for line in [20, 30, 40] {
        game.play(&format!("{line}\n")).failure(1, &format!("line {line}: FREE or STKEND"));
    }
    assert_eq!(game.play("50\n").success().rows().last(), Some(&"0 OK, 50:2"));
}

#[test]
fn a_sum_may_reach_nsppc_and_chr_may_spell_usr() {
    let steering = "10 LET a=23602+2*LEN STR$ PI: LET n=0: GO TO 50\n\
        50 LET n=n+1: PRINT n: IF n>2 THEN STOP\n60 POKE a,1\n";
    assert_eq!(Game::from_listing(steering, SPECTRUM).play("").rows()[..3], ["1", "2", "3"]);
    let calling = "10 LET a=1: FOR i=0 TO 8: READ x: POKE 40000+i,x: NEXT i\n\
        20 DATA 42,75,92,35,35,35,54,77,201\n30 LET a$=CHR$ 192+\"40000\": LET z=VAL a$: PRINT a\n";
    assert_eq!(Game::from_listing(calling, SPECTRUM).play("").rows()[0], "77");
}

#[test]
fn a_jump_by_nsppc_in_a_condition_waits_for_then_or_is_lost() {
    let listing = "10 INPUT q: FOR i=0 TO 5: READ x: POKE 40000+i,x: NEXT i\n\
        20 DATA 33,68,92,54,1,201: POKE 23618,100: POKE 23619,0\n\
        30 IF q*USR 40000 THEN PRINT \"a\"\n40 PRINT \"no\": STOP\n100 PRINT \"yes\"\n";
    let game = Game::from_listing(listing, SPECTRUM);
    assert_eq!(game.play("1\n").rows()[..2], ["a", "yes"]);
    assert_eq!(game.play("0\n").rows()[0], "no");
}
