//! Each warning, beside the nearest listing that must not get it.

use crate::image::Image;
use crate::pipeline::warnings;
use crate::testing::program;
use bas2rs_runtime::Model::{self, Spectrum};
use bas2rs_runtime::tape::tap::{Header, Kind, padded_name, split};

fn found_after(model: Model, listing: &str, change: impl FnOnce(&mut Image)) -> Vec<String> {
    let (mut image, tree) = program(model, &listing.replace(" | ", "\n"));
    change(&mut image);
    warnings(&image, &tree, &Default::default())
        .iter()
        .map(|w| format!("{} {}", w.line.unwrap(), w.message))
        .collect()
}

#[track_caller]
fn check(listing: &str, expected: &[&str]) {
    let found = found_after(Spectrum, listing, |_| {});
    let agree = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
    assert!(agree && found.len() == expected.len(), "{found:#?}");
}

#[test]
fn a_for_with_the_wrong_letter_shows_at_both_ends() {
    check(
        "10 FOR k=1 TO 2: NEXT k | 20 FOR j=1 TO 2 | 30 FOR j=1 TO 2 | 40 NEXT k | 50 NEXT j",
        &["30 FOR j reuses the variable of the loop in line 20", "40 NEXT k has no FOR of its own"],
    );
}

#[test]
fn loops_may_have_several_ends_or_beginnings() {
    check("10 FOR i=1 TO 9: IF i=2 THEN NEXT i: STOP | 20 PRINT i: NEXT i", &[]);
    check("10 IF RND THEN FOR i=1 TO 9 | 20 IF RND THEN FOR i=9 TO 1 STEP -1 | 30 NEXT i", &[]);
    check("10 FOR i=1 TO 9: IF RND THEN FOR i=1 TO 5: NEXT i: STOP | 20 NEXT i", &[]);
    check("10 GO TO 30 | 20 NEXT i: STOP | 30 FOR i=1 TO 2: GO TO 20", &[]);
}

#[test]
fn names_that_nothing_defines() {
    check(
        "10 LET a=1: PRINT a;b;b;a$;a(1);FN f(1) | 20 LET c(1)=2",
        &[
            "10 nothing assigns the variable b",
            "10 nothing assigns the variable a$",
            "10 nothing assigns the variable a()",
            "10 there is no DEF FN f",
            "20 nothing assigns the variable c()",
        ],
    );
    check("10 DEF FN f(x,s$)=x+LEN s$: INPUT a$: READ b: PRINT FN f(b,a$)", &[]);
    let saved_a = |image: &mut Image| image.variables = b"a\0\0\x01\0\0".to_vec();
    assert_eq!(found_after(Spectrum, "10 PRINT a", saved_a), [""; 0]);
}

#[test]
fn jumps_to_missing_lines() {
    check("10 GO SUB 15: GO TO 0 | 20 RETURN", &["10 this jumps to line 15"]);
    check("10 GO TO VAL \"99\"", &["10 this jumps to line 99"]);
}

#[test]
fn lines_that_nothing_reaches() {
    check(
        "10 GO TO 50 | 20 REM | 30 CLS | 40 CLS | 50 CLS",
        &["30 nothing reaches lines 30 to 40"],
    );
    check("10 GO TO 30*RND | 20 CLS | 30 CLS", &[]);
    check("10 STOP | 20 DATA 1 | 30 CLEAR | 40 SAVE \"a\" LINE 60: STOP | 60 CLS", &[]);
}

#[test]
fn loads_that_the_tape_cannot_serve() {
    let listing = "10 LOAD \"\" CODE | 20 LOAD \"a\" SCREEN$ | 30 LOAD \"b\" CODE | 40 LOAD \"a\"";
    let found = found_after(Spectrum, listing, |image| {
        let name = padded_name(b"a");
        let header = Header { kind: Kind::Bytes, name, length: 1, start: 0, text_length: 0 };
        let blocks: Vec<_> = split(&header.file(&[0])).0.into_iter().map(Vec::from).collect();
        image.later_blocks = blocks.into();
    });
    assert_eq!(found.iter().map(|warning| &warning[..2]).collect::<Vec<_>>(), ["30", "40"]);
    check("10 SAVE \"a\" CODE 1,2: LOAD \"a\" CODE", &[]);
}

#[test]
fn uses_of_the_rom() {
    check("10 PRINT USR 3582;USR 40000;PEEK 15616", &[]);
    check("10 PRINT USR 1234 | 20 PRINT PEEK 5", &["10 USR 1234 calls", "20 PEEK 5 reads"]);
}

#[test]
fn pokes_into_the_program() {
    check("10 REM .. | 20 PRINT \"a\": POKE 23756,0: POKE 23760,0: POKE 23769,0", &[]);
    check("10 REM .. | 20 PRINT \"a\": POKE 23767,224", &["20 this POKE rewrites line 20"]);
}

#[test]
fn a_slip_in_a_name_gets_the_name_or_the_number() {
    let hints = |listing: &str| {
        let (image, tree) = program(Spectrum, &listing.replace(" | ", "\n"));
        let found = warnings(&image, &tree, &Default::default());
        found
            .into_iter()
            .filter_map(|w| w.hint)
            .filter(|h| h.starts_with("did"))
            .collect::<Vec<_>>()
    };
    assert_eq!(hints("10 LET score=1: PRINT scroe"), ["did you mean `score`?"]);
    assert_eq!(hints("10 LET score=1: LET scroe=score+1"), ["did you mean `score`?"]);
    assert_eq!(hints("10 LET a1=1: PRINT al"), ["did you mean `a1`?"]);
    assert_eq!(hints("10 PRINT lO0;RDN"), ["did you mean `100`?", "did you mean `RND`?"]);
    assert_eq!(hints("10 LET posx=1: LET posy=posx: LET a=b"), [""; 0]);
}

/// The ROM gives a report for the first of each pair, and none for the second.
const LIMITS: [(&str, &str); 17] = [
    ("INK 12", "INK 9"),
    ("PRINT PAPER 10;1", "PRINT PAPER 9.4;1"),
    ("BORDER 8", "BORDER 7"),
    ("PLOT 300,10", "PLOT -255,10"),
    ("PLOT OVER 2;0,0", "PLOT BRIGHT 8;0,175"),
    ("DRAW 0,176", "DRAW 255,175"),
    ("PRINT AT 25,5;1", "PRINT AT 21,31;1"),
    ("PRINT AT 5,32;1", "LPRINT AT 25,5;1"),
    ("POKE 40000,256", "POKE 40000,-255"),
    ("BEEP 1,75", "BEEP .01,69"),
    ("PRINT CHR$ 256", "PRINT CHR$ 255"),
    ("LET n=0: PRINT 1/n", "LET n=1: PRINT 1/n"),
    ("DIM a(10): PRINT a(11)", "DIM a(10): DIM a(11): PRINT a(11)"),
    ("DIM a(2,2): LET a(1)=0", "DIM a$(2,2): LET a$(1)=\"\""),
    ("DIM a(3): FOR i=1 TO 3: NEXT i: PRINT a(i)", "DIM a(3): FOR i=1 TO 3: PRINT a(i): NEXT i"),
    ("LET a$=\"x\": PRINT a$(0)", "LET a$=\"xyz\": PRINT a$(3): DIM a$(1)"),
    ("LET n=n+1", "LET n=0: LET n=n+1"),
];

#[test]
fn statements_that_are_sure_to_fail() {
    for (fails, works) in LIMITS {
        check(&format!("10 {fails}"), &["10 this is sure to fail"]);
        check(&format!("10 {works}"), &[]);
    }
    let on_zx81 = |listing| found_after(Model::Zx81, listing, |_| {});
    assert_eq!(on_zx81("10 PLOT 64,0 | 20 PLOT 63,43"), ["10 this is sure to fail: x is 64"]);
}

#[test]
fn lines_that_the_analysis_proves_dead() {
    let game = "10 LET lives=3 | 20 LET lives=lives-1: IF lives=0 THEN GO TO 40 | 30 GO TO 10 | \
        40 PRINT \"GAME OVER\" | 50 RUN";
    check(game, &["40 lines 40 to 50 can never run"]);
    check(&game.replace("GO TO 10", "GO TO 20"), &[]);
    check("10 GO TO 20+10*INT (RND*2) | 20 RUN | 30 RUN | 40 RUN", &["40 this line can never run"]);
    check("10 IF a THEN GO TO 30 | 20 RUN | 30 CLS", &["10 nothing assigns"]);
}
