//! Each pass, as `emit --ir` shows its work.

use crate::{Input, Options};

fn ir(listing: &str) -> String {
    let options = Options { shows_ir: true, ..Options::default() };
    crate::translate(&[Input::new("test.bas", listing.as_bytes())], &options).unwrap().rust
}

/// The rows whose first word passes the test.
fn rows(listing: &str, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let wanted = |row: &&str| is_wanted(row.split_whitespace().next().unwrap());
    ir(listing).lines().filter(wanted).map(str::to_owned).collect()
}

fn code(listing: &str) -> Vec<String> {
    rows(listing, |word| !["#", "at", "spend", "poll"].contains(&word))
}

#[test]
fn a_jump_over_a_line_becomes_the_opposite_test() {
    let code = code("10 IF RND>.5 THEN GO TO 30\n20 PRINT 1\n30 PRINT 2");
    assert_eq!(code[1..3], ["  if (lessorequal:bool (rnd:real) 0.5)", "    do (println 1)?"]);
    assert!(!code.iter().any(|row| row.contains("break")), "{code:#?}");
}

#[test]
fn a_value_that_nothing_reads_leaves_only_its_effects() {
    let code = code("10 LET a=PEEK 0: LET b=a+1: LET c=RND: PRINT a");
    assert_eq!(
        code[1..4],
        ["  let a:int (peek:int 0)?", "  set _ (rnd:real)", "  do (println a)?"]
    );
}

#[test]
fn a_local_is_declared_in_the_least_block_that_holds_its_uses() {
    let inner = code("10 FOR i=1 TO 3: LET s=i: PRINT s: NEXT i");
    assert_eq!(inner[2], "    let s:int i");
    let outer = code("10 IF PEEK 0 THEN LET a=1: GO TO 30\n20 LET a=2\n30 PRINT a");
    assert_eq!([&outer[1], &outer[3], &outer[5]], ["  let a:int", "    set a 1", "    set a 2"]);
}

#[test]
fn a_run_of_statements_is_charged_once() {
    let charges = rows("10 LET a=1: LET b=a+1: LET c=b*b: PRINT c", |word| word == "spend");
    assert_eq!(charges.len(), 1, "{charges:?}");
}

#[test]
fn a_loop_that_may_wait_polls_and_a_brief_one_does_not() {
    assert!(ir("10 IF INKEY$=\"\" THEN GO TO 10").contains("poll"));
    assert!(!ir("10 DIM a(3): FOR i=1 TO 3: LET a(i)=i: NEXT i: PRINT a(2)").contains("poll"));
}

#[test]
fn a_subroutine_takes_what_it_reads_and_returns_what_is_read() {
    let listing = "10 LET a=PEEK 0: GO SUB 100: PRINT b: LET a=3: GO SUB 100: PRINT b: STOP\n\
                   100 LET t=a+1: LET b=t*2: RETURN";
    assert_eq!(rows(listing, |word| word == "fn")[1], "fn subroutine_100(a:int) -> (int)");
}

#[test]
fn a_subroutine_that_nothing_calls_is_left_out() {
    let listing = "10 IF 0 THEN GO SUB 100\n20 STOP\n100 PRINT: RETURN";
    assert_eq!(rows(listing, |word| word == "fn").len(), 1);
}
